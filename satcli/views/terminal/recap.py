"""The recap on a screen."""

from collections.abc import Iterator

from ...audit.recap import Recap
from ...model import State, entry_of
from ...model.entries import SceneEntry
from .. import recap as words
from .lines import BLANK, Line, command, item, labelled, line, quiet, strong

_LABELS = {"met": "Met", "gains": "Gains", "setbacks": "Setbacks", "open": "Still open"}


def recap_lines(state: State, recap: Recap) -> Iterator[Line]:
    yield line(strong(words.title(recap)))
    for entry in map(entry_of, recap.moments):
        told = words.moment(state, entry)
        yield line(told) if isinstance(entry, SceneEntry) else item(told)
    if recap.left_out:
        whole = f"sat log --session {recap.session.number}" if recap.session else "sat log"
        yield item(quiet(f"And {recap.left_out} more: "), command(whole))
    rows = {key: items for key, items in words.lists(state, recap).items() if items}
    if rows:
        yield BLANK
    elif not recap.moments:
        yield item("Nothing to tell yet.")
    yield from (labelled(_LABELS[key], 12, words.in_brief(items)) for key, items in rows.items())
