"""Merging what only people write at the top: rules, tables, macros, unknown keys and comments."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from satcli.ledger.merge import interleave
from satcli.ledger.names import fold
from satcli.ledger.shapes import shown
from satcli.ledger.state import State
from satcli.ledger.values import Path, is_named, shape_at
from satcli.store.editor import Editor, Verbatim, is_gap
from satcli.store.literals import literal
from satcli.store.problems import salvage
from satcli.store.reader import Reader
from satcli.store.rewrite import rewrite, spelled
from satcli.store.snapshot import Snapshot
from satcli.store.statements import Keys, Statement, statements
from satcli.store.top import read_top


class _Leaf(NamedTuple):
    keys: Keys
    value: Any


class _Comment(NamedTuple):
    """`anchor` is the statement that it ends, is inside or stands above."""

    text: str
    span: tuple[int, int]
    anchor: tuple[Path, int] | None
    trailing: bool


def merge_untracked(
    editor: Editor, snapshots: Sequence[Snapshot], prefer_theirs: bool, conflicts: list[str]
) -> tuple[State, Reader]:
    """Bring their edits into the editor, which holds our top. Returns what that now says."""
    base, ours, theirs = (dict(_untracked(snapshot.reader)) for snapshot in snapshots)
    _add_their_sheets(editor, *snapshots)
    source = snapshots[2].editor()
    edits = []
    for path in {**theirs, **base}:
        was, our, their = (
            side[path].value if path in side else None for side in (base, ours, theirs)
        )
        if repr(their) in (repr(was), repr(our)):
            continue
        value = their
        if repr(our) != repr(was):
            value = _merged_list(was or [], our, their)
            if value is None:
                conflicts.append(
                    f"{'.'.join(path)} was set to {_words(our)} on our side and {_words(their)} "
                    "on theirs."
                )
                value = their if prefer_theirs else our
        if value is not our:
            edits.append((path, value))
    # Removals first: a table's rows may be giving way to a list of the same name.
    for path, value in sorted(edits, key=lambda edit: edit[1] is not None):
        if value is None:
            editor.remove(ours[path].keys)
            if path[0] != "characters":
                editor.remove_if_empty(ours[path].keys[:-1])
            continue
        keys = theirs[path].keys
        holder = source.holder(keys)
        if value is theirs[path].value and holder and holder.path == keys:
            value = Verbatim(value, source.text[slice(*holder.value)])
        editor.set(spelled(_read(editor)[1].entries, path, keys), value)
    return _read(editor)


def with_comments(editor: Editor, snapshots: Sequence[Snapshot]) -> None:
    """Add the comments that either side wrote, and take out those that either deleted."""
    base, ours, theirs = (list(_comments(snapshot.document.top)) for snapshot in snapshots)
    was, our, their = (Counter(comment.text for comment in side) for side in (base, ours, theirs))
    for text in was | our | their:
        changes = our[text] - was[text], their[text] - was[text]
        wanted = was[text] + (
            sum(changes) if changes[0] * changes[1] <= 0 else max(changes, key=abs)
        )
        held = [comment for comment in _comments(editor.text) if comment.text == text]
        for comment in held[max(wanted, 0) :][::-1]:
            _erase(editor, comment)
    missing = (our | their) - (was - our) - (was - their)
    missing -= Counter(comment.text for comment in _comments(editor.text))
    placed = {(comment.text, comment.anchor) for comment in _comments(editor.text)}
    for comment in [*theirs, *ours]:
        if missing[comment.text] > 0 and (comment.text, comment.anchor) not in placed:
            missing[comment.text] -= 1
            _write(editor, comment)


def comments_in(text: str) -> list[str]:
    return [comment.text for comment in _comments(text)]


def _add_their_sheets(editor: Editor, base: Snapshot, ours: Snapshot, theirs: Snapshot) -> None:
    """First, so that keys of their own on a new sheet or skill have somewhere to go."""
    new = {
        path: value
        for path, value in theirs.state.values.items()
        if path[0] == "characters"
        and path not in base.state.values
        and path not in ours.state.values
        and path[1] not in ours.state.characters
        and path[1] not in base.state.characters
    }
    labels = {**theirs.state.labels, **ours.state.labels}
    state = ours.state._replace(values={**ours.state.values, **new}, labels=labels)
    rewrite(editor, ours.reader.entries, ours.state, state)


def _read(editor: Editor) -> tuple[State, Reader]:
    reader = Reader()
    return read_top(salvage(editor.text)[0], reader), reader


def _untracked(reader: Reader) -> Iterator[tuple[Path, _Leaf]]:
    """The values that no record changes, by canonical path."""
    canonical = {keys: path for path, entry in reader.entries.items() for keys, _ in entry.spelled}

    def walk(path: Path, keys: Keys, value: Any) -> Iterator[tuple[Path, _Leaf]]:
        path = canonical.get(keys, path)
        if path == ("history",):
            return
        if isinstance(value, dict):
            for key, item in value.items():
                yield from walk((*path, key), (*keys, key), item)
        elif (
            not (keys in canonical and (shape_at(path) or is_named(path[:-1])))
            or path[0] == "tables"
        ):
            yield path, _Leaf(keys, value)

    return walk((), (), reader.entries[()].value)


def _merged_list(base: Any, ours: Any, theirs: Any) -> list[Any] | None:
    """Both sides' additions to a list, and both sides' removals."""
    if not all(isinstance(side, list) for side in (base, ours, theirs)):
        return None
    items: dict[str, Any] = {}
    sides = []
    for side in (base, ours, theirs):
        seen: Counter[str] = Counter()
        keys = []
        for item in side:
            seen[literal(item)] += 1
            keys.append(f"{seen[literal(item)]} {literal(item)}")
            items[keys[-1]] = item
        sides.append(keys)
    return [items[key] for key in interleave(*sides)]


def _words(value: Any) -> str:
    return "nothing" if value is None else shown(value)


def _anchors(text: str) -> Iterator[tuple[Statement, tuple[Path, int] | None]]:
    """Each statement with a name that holds across versions: its path and which such it is."""
    seen: Counter[Path] = Counter()
    for statement in statements(text):
        path = tuple(fold(key).replace("-", "_") for key in statement.path)
        seen[path] += 1
        yield statement, (path, seen[path]) if path else None


def _comments(text: str) -> Iterator[_Comment]:
    waiting: list[tuple[int, int]] = []
    for statement, anchor in _anchors(text):
        if not is_gap(text, statement):
            waiting += statement.comments
        if anchor:
            for start, end in waiting:
                trailing = start >= max(statement.start, statement.value[1])
                yield _Comment(text[start:end].rstrip(), (start, end), anchor, trailing)
            waiting = []
    yield from (_Comment(text[a:b].rstrip(), (a, b), None, False) for a, b in waiting)


def _erase(editor: Editor, comment: _Comment) -> None:
    start, end = comment.span
    before = editor.text[:start].rstrip(" \t")
    alone = before.endswith("\n") or not before
    editor.splice(len(before), editor.text.index("\n", end) + 1 if alone else end, "")


def _write(editor: Editor, comment: _Comment) -> None:
    anchors = list(_anchors(editor.text))
    home = next((s for s, anchor in anchors if anchor and anchor == comment.anchor), None)
    gap = next((s.start for s, _ in anchors if is_gap(editor.text, s)), len(editor.text))
    if home and comment.trailing and not home.comments:
        end = len(editor.text[: home.end].rstrip())
        editor.splice(end, end, f"  {comment.text}")
    else:
        at = home.start if home else gap
        editor.splice(at, at, f"{comment.text}\n")
