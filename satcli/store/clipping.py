"""Moving parts of the top as text, so that comments and people's own keys go with them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from ..ledger.sections import KeyPath
from ..text.names import fold
from .snapshot import Snapshot
from .toml.editor import Cutting, Editor
from .toml.nodes import spelled
from .toml.reader import Reader
from .toml.rewrite import declare_format
from .toml.statements import Keys


class Clipping(NamedTuple):
    path: KeyPath  # Where it is to go.
    name: str  # Its last key, as it is to be written.
    cutting: Cutting
    value: object


def editor_of(snapshot: Snapshot) -> Editor:
    document = snapshot.document
    return Editor(document.top, document.newline)


def clipped(snapshot: Snapshot, paths: Iterable[KeyPath]) -> tuple[str, list[Clipping]]:
    """The top without what is at these paths, and that. A name in a list stays where it is."""
    editor, reader = editor_of(snapshot), snapshot.reader
    clippings, parents = [], dict[Keys, None]()
    for path in paths:
        for keys, value in _spellings(reader, path):
            clippings.append(Clipping(path, keys[-1], editor.cut(keys), value))
            is_sheet = keys[2:3] and not keys[3:]
            parents |= {} if is_sheet else {keys[:-1]: None}
    for parent in parents:
        editor.remove_if_empty(parent)
    declare_format(editor, reader)
    return editor.text, clippings


def pasted(snapshot: Snapshot, clippings: Iterable[Clipping]) -> str:
    """The top with the clippings in it."""
    editor = editor_of(snapshot)
    for path, name, cutting, value in clippings:
        editor.paste(cutting, spelled(snapshot.reader.nodes, path, (*path[:-1], name)), value)
    return editor.text


def _spellings(reader: Reader, path: KeyPath) -> list[tuple[Keys, Any]]:
    parent = reader.nodes.get(path[:-1])
    if not (parent and isinstance(parent.value, dict)):
        return []
    if path in reader.nodes:
        for keys, _ in reader.nodes[path].spelled:
            if fill := reader.fills.get(keys):
                fill()
        return reader.nodes[path].spelled
    # What could not be read has no node.
    tables = (pair for pair in parent.spelled if isinstance(pair[1], dict))
    return [((*at, k), v) for at, own in tables for k, v in own.items() if fold(k) == path[-1]]
