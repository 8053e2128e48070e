"""Merging what only people write at the top: rules, tables, scenes, macros and unknown keys."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..ledger.frozen import replace
from ..ledger.sections import SECTIONS, SHEETS, KeyPath, place_at
from ..ledger.shapes import shown
from ..ledger.state import State
from ..ledger.three_way import Clash, same, three_way
from ..store.snapshot import Snapshot
from ..store.toml.editor import Editor, Verbatim
from ..store.toml.nodes import spelled
from ..store.toml.problems import parse, salvage
from ..store.toml.reader import Reader
from ..store.toml.rewrite import rewrite
from ..store.toml.statements import Keys
from ..store.toml.top import read_top


class _Leaf(NamedTuple):
    keys: Keys
    value: Any


_Leaves = dict[KeyPath, _Leaf]


def merge_untracked(
    editor: Editor, snapshots: Sequence[Snapshot], prefer_theirs: bool, conflicts: list[str]
) -> tuple[State, Reader]:
    """Bring their edits into the editor, which holds our top. Returns what that now says."""
    base, ours, theirs = sides = [dict(_untracked(snapshot.reader)) for snapshot in snapshots]
    _spare_disputed_sheets(snapshots, sides)
    merged = _merged(base, ours, theirs, theirs if prefer_theirs else ours, conflicts)
    _add_their_sheets(editor, *snapshots)
    held = dict(_untracked(snapshots[1].reader))
    # Removals first: a table's rows may be giving way to a list of the same name.
    parents = _parents(merged)
    gone: dict[Keys, None] = {}
    for path in (path for path in held if path not in merged):
        emptied = path[0] != SHEETS and path[0] not in SECTIONS and path[:-1] not in parents
        gone[held[path].keys[:-1] if emptied and path[1:] else held[path].keys] = None
    for keys in gone:
        editor.remove(keys)
    source, nodes = Editor(snapshots[2].document.top, "\n"), _read(editor)[1].nodes
    editor.update(
        {
            spelled(nodes, path, leaf.keys): _as_written(leaf, source)
            for path, leaf in merged.items()
            if path not in held or not same(leaf.value, held[path].value)
        }
    )
    return _read(editor)


def _merged(
    base: _Leaves, ours: _Leaves, theirs: _Leaves, preferred: _Leaves, conflicts: list[str]
) -> _Leaves:
    merged: _Leaves = {}
    clashes: dict[KeyPath, str] = {}
    for path in {**ours, **theirs}:
        was, our, their = (s[path].value if path in s else None for s in (base, ours, theirs))
        try:
            value = three_way(was, our, their)
        except Clash:
            clashes[path] = f"was set to {_words(our)} on our side and {_words(their)} on theirs"
            continue
        leaf = theirs[path] if value is their and path in theirs else ours.get(path)
        if value is not None and leaf:
            merged[path] = leaf if leaf.value is value else leaf._replace(value=value)
    for path in _parents(merged) & merged.keys():
        if merged[path].value == {}:
            del merged[path]
        else:
            clashes[path] = "is a table on one side only"
    # A table that one side has broken by itself is no conflict.
    broken = (
        path
        for path in _broken_tables(merged, clashes)
        if _under(path, merged) not in (_under(path, ours), _under(path, theirs))
    )
    disputed = [path[:2] for path in clashes if path[0] == "tables" and len(path) > 2]
    for path in dict.fromkeys([*disputed, *broken]):
        clashes = {other: words for other, words in clashes.items() if other[:2] != path}
        clashes[path] = "was changed on both sides, in ways that do not fit together"
    for path, words in clashes.items():
        conflicts.append(f"{'.'.join(path)} {words}.")
        merged = {other: leaf for other, leaf in merged.items() if other[: len(path)] != path}
        merged |= _under(path, preferred)
    return merged


def _under(path: KeyPath, leaves: _Leaves) -> _Leaves:
    return {other: leaf for other, leaf in leaves.items() if other[: len(path)] == path}


def _parents(leaves: _Leaves) -> set[KeyPath]:
    return {path[:length] for path in leaves for length in range(len(path))}


def _broken_tables(merged: _Leaves, clashes: dict[KeyPath, str]) -> list[KeyPath]:
    """Random tables whose merged rows have gaps or overlaps."""
    data: dict[str, Any] = {}
    for path, leaf in merged.items():
        if path[0] == "tables" and not any(path[:length] in clashes for length in range(len(path))):
            table = data
            for key in path[:-1]:
                table = table.setdefault(key, {})
            table[path[-1]] = leaf.value
    reader = Reader()
    read_top(data, reader)
    return [keys[:2] for keys, _ in reader.problems]


def _spare_disputed_sheets(snapshots: Sequence[Snapshot], sides: Sequence[_Leaves]) -> None:
    """A sheet that one side deleted and the other changed is kept, so its own keys are too."""

    def sheet(side: int, who: str) -> tuple[object, _Leaves]:
        values = {p: value for p, value in snapshots[side].state.values.items() if p.who == who}
        own = {path: leaf for path, leaf in sides[side].items() if path[:2] == (SHEETS, who)}
        return values, own

    for deleter, keeper in ((1, 2), (2, 1)):
        gone = snapshots[0].state.characters.keys() - snapshots[deleter].state.characters.keys()
        for who in gone & snapshots[keeper].state.characters.keys():
            if sheet(keeper, who) != sheet(0, who):
                sides[deleter].update(sheet(0, who)[1])


def _as_written(leaf: _Leaf, source: Editor) -> object:
    """A value in the layout that its side gave it."""
    text = source.written(leaf.keys)
    if text and same(parse(f"value = {text}")["value"], leaf.value):
        return Verbatim(text)
    return leaf.value


def _add_their_sheets(editor: Editor, base: Snapshot, ours: Snapshot, theirs: Snapshot) -> None:
    """First, so that keys of their own on a new sheet, skill or task have somewhere to go."""
    known = {None, *ours.state.values, *base.state.values}
    new = {place: v for place, v in theirs.state.values.items() if place.owner not in known}
    labels = {**theirs.state.labels, **ours.state.labels}
    state = replace(ours.state, values={**ours.state.values, **new}, labels=labels)
    rewrite(editor, ours.reader.nodes, ours.state, state)


def _read(editor: Editor) -> tuple[State, Reader]:
    reader = Reader()
    return read_top(salvage(editor.text)[0], reader), reader


def _untracked(reader: Reader) -> Iterator[tuple[KeyPath, _Leaf]]:
    """The values that no record changes, by canonical path."""
    canonical = {keys: path for path, node in reader.nodes.items() for keys, _ in node.spelled}

    def walk(path: KeyPath, keys: Keys, value: Any) -> Iterator[tuple[KeyPath, _Leaf]]:
        path = canonical.get(keys, path)
        if path in (("history",), ("format",)):
            return
        is_own = keys not in canonical or path[:1] in (("tables",), ("macros",), ("scenes",))
        if isinstance(value, dict) and (value or not is_own):
            for key, item in value.items():
                yield from walk((*path, key), (*keys, key), item)
        elif is_own or not _is_tracked(path):
            yield path, _Leaf(keys, value)

    return walk((), (), reader.nodes[()].value)


def _is_tracked(path: KeyPath) -> bool:
    """Whether the path is a value that records change, a part of one, or a list of them."""
    named = place_at((*path, "any name"))
    return bool(place_at(path) or place_at(path[:-1]) or (named and named.name))


def _words(value: object) -> str:
    return "nothing" if value is None else shown(value)
