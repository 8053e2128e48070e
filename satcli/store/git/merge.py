"""Merging three versions of a campaign file: the common ancestor, ours and theirs."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import count
from typing import NamedTuple

from ...audit import merge as audit
from ...errors import SatError
from ...model import Entry, replace
from ..journal import new_id, stamped
from ..snapshot import Snapshot, check_top, load, record_text
from ..toml.document import join
from ..toml.editor import Editor
from ..toml.problems import parse
from ..toml.rewrite import rewrite
from .merge_comments import comments_in, merge_comments
from .merge_top import merge_untracked

SIDES = ("the common ancestor", "our side", "their side")
_TRAILING_COMMENTS = re.compile(r"(?<=\n)(?:[ \t]*#[^\n]*\n)+\Z")


class Outcome(NamedTuple):
    """The merged file, with marks where a conflict leaves a choice, and what each side brought."""

    data: bytes
    conflicts: list[str]
    has_marks: bool
    ours: int
    theirs: int


class _Block(NamedTuple):
    text: str
    entry: Entry
    run: int


class _Version(NamedTuple):
    top: str
    blocks: dict[str, _Block]
    added: str
    conflicts: list[str]


def merge_files(name: str, versions: Sequence[bytes], prefer: str = "") -> Outcome:
    """`prefer` is `ours` or `theirs`: the side that wins any conflict."""
    snapshots = [
        load(f"{name} ({side})", data, lambda warning: None)
        for side, data in zip(SIDES, versions, strict=True)
    ]
    parsed: dict[str, _Block] = {}
    histories = [_blocks(snapshot, parsed) for snapshot in snapshots]
    ids: dict[int, str] = {}
    merged = _merge(name, snapshots, histories, prefer == "theirs", ids)
    open_choice = merged.conflicts and not prefer
    other = _merge(name, snapshots, histories, True, ids) if open_choice else merged

    ours = snapshots[1]
    runs: list[list[str]] = [[] for _ in ours.document.runs]
    appended: list[str] = []
    for key, block in merged.blocks.items():
        text = _marked(block.text, other.blocks[key].text)
        (runs[block.run] if block.run < len(runs) else appended).append(text)
    appended += filter(None, [_marked(merged.added, other.added)])
    newline = ours.document.newline
    run_bytes = [b"\n".join(map(str.encode, run)).replace(b"\n", newline.encode()) for run in runs]
    parts = join(_marked(merged.top, other.top, newline), run_bytes, appended, newline)
    base, our_ids, their_ids = (set(history) for history in histories)
    return Outcome(
        b"".join([ours.mark, *parts]),
        merged.conflicts,
        merged[:3] != other[:3],
        len(our_ids - base),
        len(their_ids - base - our_ids),
    )


def common_ancestor(name: str, versions: Sequence[bytes]) -> bytes:
    """What to merge from, when branches have two nearest ancestors: those merged, if they agree."""
    with suppress(SatError):
        outcome = merge_files(name, versions)
        if not outcome.conflicts:
            return outcome.data
    return versions[0]


def _blocks(snapshot: Snapshot, parsed: dict[str, _Block]) -> dict[str, _Block]:
    """Each record's text by its id. What the versions share is parsed once."""
    blocks: dict[str, _Block] = {}
    document = snapshot.document
    for number, run in enumerate(document.runs):
        singles = [single for piece in run for single in document.records(piece)]
        heading = ""
        for single in singles:
            body = document.text(single).replace("\r\n", "\n")
            # Comments that touch the next header are about the next record.
            below = single is not singles[-1] and "#" in body and _TRAILING_COMMENTS.search(body)
            body = (body[: below.start()] if below else body).rstrip() + "\n"
            if body not in parsed:
                parsed[body] = _Block(body, snapshot.history.read([single])[0], number)
            block = parsed[body]
            key = block.entry.id
            while key in blocks:
                key += "+"
            blocks[key] = _Block(heading + block.text, block.entry, number)
            heading = below[0] if below else ""
    return blocks


def _merge(
    name: str,
    snapshots: Sequence[Snapshot],
    histories: Sequence[dict[str, _Block]],
    prefer_theirs: bool,
    ids: dict[int, str],
) -> _Version:
    """`ids` lets a record that the merge adds have the same id whichever side is preferred."""
    conflicts: list[str] = []
    blocks = _merge_blocks(histories, len(snapshots[1].document.runs), prefer_theirs, conflicts)
    _, ours, theirs = snapshots
    editor = Editor(ours.document.top, ours.document.newline)
    so_far, reader = merge_untracked(editor, snapshots, prefer_theirs, conflicts)
    numbers = count()

    def stamp(entry: Entry) -> Entry:
        record_id = ids.setdefault(next(numbers), new_id())
        entry = replace(stamped(entry, so_far), id=record_id, session="")
        return replace(entry, at=entries[-1].at) if entries else entry

    branches = [
        audit.Branch(snapshot.state, [block.entry for block in history.values()])
        for snapshot, history in zip(snapshots, histories, strict=True)
    ]
    entries = [block.entry for block in blocks.values()]
    merged = audit.merge(branches, audit.Branch(so_far, entries), prefer_theirs, stamp)
    state = replace(so_far, values=merged.values, labels={**theirs.state.labels, **so_far.labels})
    rewrite(editor, reader.nodes, so_far, state)
    tops = [snapshot.document.top for snapshot in snapshots]
    top = merge_comments(editor.text, tops, ours.document.newline)
    check_top(name, top, state)
    added = "\n".join(map(record_text, merged.entries))
    return _Version(top, blocks, added, conflicts + merged.conflicts)


def _merge_blocks(
    histories: Sequence[dict[str, _Block]], runs: int, prefer_theirs: bool, conflicts: list[str]
) -> dict[str, _Block]:
    base, ours, theirs = histories
    # A record that one side deleted stays if the other has undone or amended it since.
    new = (block for side in (ours, theirs) for key, block in side.items() if key not in base)
    named = {other for block in new for other in block.entry.switches}
    order = audit.interleave([key for key in base if key not in named], list(ours), list(theirs))
    last_of_ours = next((key for key in reversed(order) if key in ours), None)
    blocks = {}
    run = 0 if last_of_ours else runs
    for key in order:
        block = ours.get(key) or theirs[key]
        if key in ours and key in theirs and block.text != theirs[key].text:
            block = _both_edited(base.get(key), block, theirs[key], prefer_theirs, conflicts)
        run = ours[key].run if key in ours else run
        blocks[key] = block._replace(run=run)
        run = runs if key == last_of_ours else run
    return blocks


def _both_edited(
    base: _Block | None, ours: _Block, theirs: _Block, prefer_theirs: bool, conflicts: list[str]
) -> _Block:
    if base and base.text in (ours.text, theirs.text):
        return theirs if ours.text == base.text else ours
    was, our_data, their_data = (parse(b.text) if b else {} for b in (base, ours, theirs))
    if their_data not in (was, our_data) and our_data != was:
        conflicts.append(f"Both sides wrote record {ours.entry.id}, differently.")
        return theirs if prefer_theirs else ours
    kept, other = (theirs, ours) if our_data == was != their_data else (ours, theirs)
    known = Counter(comments_in(kept.text)) | Counter(comments_in(base.text if base else ""))
    missing = Counter(comments_in(other.text)) - known
    return kept._replace(text=kept.text + "".join(f"{text}\n" for text in missing.elements()))


def _marked(ours: str, theirs: str, newline: str = "\n") -> str:
    """Both texts in one, with git's marks around the lines that differ."""
    if ours == theirs:
        return ours
    left, right = (re.findall(r"[^\n]*\n", text) for text in (ours, theirs))
    lines = []
    for tag, a, b, c, d in SequenceMatcher(None, left, right, autojunk=False).get_opcodes():
        if tag == "equal":
            lines += left[a:b]
        else:
            lines += [f"<<<<<<< ours{newline}", *left[a:b], f"======={newline}", *right[c:d]]
            lines.append(f">>>>>>> theirs{newline}")
    return "".join(lines)
