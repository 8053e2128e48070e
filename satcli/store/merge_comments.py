"""Merging comments. Each is known by its text and by the statement that it belongs to."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from satcli.ledger.names import fold
from satcli.store.editor import Editor, is_gap
from satcli.store.statements import Keys, Statement, statements

_Anchor = tuple[Keys, int] | None


class _Comment(NamedTuple):
    """`anchor` is the statement that it ends, is inside or stands above."""

    text: str
    span: tuple[int, int]
    anchor: _Anchor
    trailing: bool


_IN_PLACE = attrgetter("text", "anchor")
_ANYWHERE = attrgetter("text")


def merge_comments(editor: Editor, tops: Sequence[str]) -> None:
    """Give the editor our comments, with those that they added, moved or deleted."""
    base, ours, theirs = (list(_comments(top)) for top in tops)
    our_new = _unmatched(ours, base, _IN_PLACE)[0]
    their_new, deleted = _unmatched(theirs, base, _IN_PLACE)
    kept, deleted = _unmatched(ours, deleted, _IN_PLACE)
    # A line added below a comment gives it another anchor, without anybody having moved it.
    spared = _unmatched(our_new, deleted, _ANYWHERE)[0]
    kept = [comment for comment in kept if comment in spared or comment not in our_new]
    added = _unmatched(their_new, spared, _IN_PLACE)[0]

    held = list(_comments(editor.text))
    held, kept = _unmatched(held, kept, _IN_PLACE)
    held, added = _unmatched(held, added, _IN_PLACE)
    held, kept = _unmatched(held, kept, _ANYWHERE)
    for comment in reversed(held):
        _erase(editor, comment)
    for comment in [*kept, *added]:
        _write(editor, comment)


def comments_in(text: str) -> list[str]:
    return [comment.text for comment in _comments(text)]


def _unmatched(
    left: list[_Comment], right: list[_Comment], key: Callable[[_Comment], object]
) -> tuple[list[_Comment], list[_Comment]]:
    """What is left of each list once equal comments have been paired off."""

    def rest(comments: list[_Comment], others: list[_Comment]) -> list[_Comment]:
        partners = Counter(map(key, others))
        found = []
        for comment in comments:
            partners[key(comment)] -= 1
            if partners[key(comment)] < 0:
                found.append(comment)
        return found

    return rest(left, right), rest(right, left)


def _anchors(text: str) -> Iterator[tuple[Statement, _Anchor]]:
    """Each statement with a name that holds across versions: its path and which such it is."""
    seen: Counter[Keys] = Counter()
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
