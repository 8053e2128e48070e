"""Where each value stands in parsed TOML, whose keys may be spelled in any way."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct

from ...ledger.sections import KeyPath
from ...text.names import fold
from .statements import Keys


class Node(Struct, frozen=True):
    """What stands at a canonical path, under each spelling that the file has for it."""

    path: KeyPath
    spelled: list[tuple[Keys, Any]]

    @property
    def keys(self) -> Keys:
        return self.spelled[0][0]

    @property
    def value(self) -> Any:
        return self.spelled[0][1]

    @property
    def whole(self) -> Any:
        """Its value, or all of a table that is spelled in several ways."""
        tables = [value for _, value in self.spelled if isinstance(value, dict)]
        return {k: v for table in tables for k, v in table.items()} if tables[1:] else self.value


class Nodes(Mapping[KeyPath, Node]):
    """By canonical path. Those within an `unopened` sheet or task are made when asked for."""

    def __init__(self) -> None:
        self.made: dict[KeyPath, Node] = {}
        self.unopened: dict[KeyPath, Node] = {}

    def __getitem__(self, path: KeyPath) -> Node:
        if path[2:] and path[:2] in self.unopened:
            self._open(self.unopened.pop(path[:2]))
        return self.made[path]

    def __iter__(self) -> Iterator[KeyPath]:
        while self.unopened:
            self._open(self.unopened.popitem()[1])
        return iter(self.made)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _open(self, node: Node) -> None:
        for key, value in node.value.items() if isinstance(node.value, dict) else ():
            inner = Node((*node.path, fold(key)), [((*node.keys, key), value)])
            self.made[inner.path] = inner
            self._open(inner)


def spelled(nodes: Mapping[KeyPath, Node], path: KeyPath, own: Keys = ()) -> Keys:
    """A path in the file's spelling as far as the file has it, and from there on in its `own`."""
    length = next(n for n in range(len(path), -1, -1) if path[:n] in nodes)
    return nodes[path[:length]].keys + (own or path)[length:]
