"""Walking parsed TOML whose keys may be spelled in any way, noting what is wrong as it goes."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar, cast

from ...ledger.sections import AnyPlace, KeyPath
from ...ledger.shapes import Fields, Mismatch, Shape, known_key, shown
from ...text.names import Key, fold, typo_of
from .nodes import Node, Nodes
from .statements import Keys

T = TypeVar("T")
# Too many keys of people's own, such as fear and lord, are a letter away from these.
_EVERYDAY_WORDS = {
    "gear",
    "lore",
    "away",
    "about",
    "npc",
    "secret",
    "favours",
    "favors",
    "tasks",
    "values",
    "maxima",
}


class Reader:
    def __init__(self) -> None:
        self.problems: list[tuple[Keys, str]] = []
        self.warnings: list[tuple[Keys, str]] = []
        self.nodes = Nodes()
        self.labels: dict[AnyPlace, str] = {}  # Of the names in what is unopened.
        self.unknown: dict[KeyPath, object] = {}
        self.fills: Mapping[Keys, Callable[[], list[str]]] = {}  # See `unparsed.Fill`.
        self.format = 0  # The one that the file declares, if any.

    def named(self, node: Node | None, what: str) -> dict[Key, Node]:
        """The nodes of a table whose keys are names."""
        found: dict[str, Node] = {}
        for keys, value in self._items(node, what):
            if not fold(keys[-1]):
                self.problems.append((keys, f"A name in {what} is empty. Give it at least a word."))
            elif node:
                self._file(found, (*node.path, fold(keys[-1])), keys, value)
        return cast("dict[Key, Node]", found)

    def keyed(
        self, node: Node | None, what: str, known: Collection[str], aliases: Mapping[str, str] = {}
    ) -> dict[str, Node]:
        """The nodes of a table with keys of its own. Others are kept, with a word on typos."""
        if node and (usual := self._usual(node, known)) is not None:
            return usual
        found: dict[str, Node] = {}
        spellings = {key: key for key in known} | dict(aliases)
        for keys, value in self._items(node, what):
            assert node
            if key := keys[-1] if keys[-1] in spellings else known_key(keys[-1], spellings):
                self._file(found, (*node.path, spellings[key]), keys, value)
                continue
            self.unknown[(*node.path, keys[-1])] = value
            everyday = _EVERYDAY_WORDS - {"secret"} if value is True else _EVERYDAY_WORDS
            if warning := typo_warning(keys[-1], (k for k in spellings if k not in everyday)):
                self.warnings.append((keys, warning))
        return found

    def fields(self, node: Node | None, whose: str, fields: Fields) -> dict[str, Any]:
        """The values of a table that has nothing nested."""
        return self.values(self.keyed(node, whose, fields), whose, fields)

    def values(self, nodes: Mapping[str, Node], whose: str, fields: Fields) -> dict[str, Any]:
        """Those that cannot be read are left out, so that their defaults stand."""
        found = {}
        for key, node in nodes.items():
            if field := fields.get(key):
                problems = len(self.problems)
                value = self.read(node, f"{whose}'s {key}", field.shape)
                if len(self.problems) == problems:
                    found[key] = value
        return found

    def read(self, node: Node, what: str, shape: Shape[T]) -> T:
        """The shape's empty value, if there is a problem."""
        for keys, _ in node.spelled[1:]:
            both = f"as {node.keys[-1]} and as {keys[-1]}"
            self.problems.append((keys, f"{what} is written twice, {both}. Keep one of them."))
        try:
            return shape.read(node.value)
        except Mismatch:
            self.problems.append((node.keys, shape.complaint(what, node.value)))
            return shape.empty

    @contextmanager
    def kept_if_unreadable(self, node: Node, wants: str) -> Iterator[dict[AnyPlace, object]]:
        """Collect what is read of a node. On any problem, keep it as the user's own instead."""
        problems, warnings = len(self.problems), len(self.warnings)
        found: dict[AnyPlace, object] = {}
        yield found
        if len(self.problems) > problems:
            found.clear()
            del self.problems[problems:], self.warnings[warnings:]
            for within in (self.nodes.made, self.unknown):
                for path in [path for path in within if path[: len(node.path)] == node.path]:
                    del within[path]
            self.unknown[node.path] = node.value
            # It goes by its line, as its name may be secret.
            key = next((k for k in reversed(node.path) if k in _EVERYDAY_WORDS), node.path[-1])
            key = "task" if node.path[0] == "tasks" and node.path[1:] else key
            warning = f"This {key} is kept, but has no effect. To be read, it must be {wants}."
            self.warnings.append((node.keys, warning))

    def _usual(self, node: Node, known: Collection[str]) -> dict[str, Node] | None:
        """Most tables are written once, with only known keys as satcli spells them."""
        (keys, table), *others = node.spelled
        if others or type(table) is not dict or not all(map(known.__contains__, table)):
            return None
        found = {}
        for key, value in table.items():
            path = (*node.path, key)
            self.nodes.made[path] = found[key] = Node(path, [((*keys, key), value)])
        return found

    def _items(self, node: Node | None, what: str) -> Iterable[tuple[Keys, Any]]:
        for keys, table in node.spelled if node else ():
            if isinstance(table, dict):
                yield from (((*keys, key), value) for key, value in table.items())
            else:
                remedy = f"it must be a table, with a line for each key under [{'.'.join(keys)}]"
                self.problems.append((keys, f"{what} is {shown(table)}; {remedy}."))

    def _file(self, found: dict[str, Node], path: KeyPath, keys: Keys, value: Any) -> None:
        node = self.nodes.made[path] = found.setdefault(path[-1], Node(path, []))
        node.spelled.append((keys, value))


def typo_warning(key: str, known: Iterable[str]) -> str:
    meant = typo_of(key, known)
    return f'"{key}" is kept, but has no effect. Did you mean {meant}?' if meant else ""
