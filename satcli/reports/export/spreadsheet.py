"""The history as CSV, a row for each record."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from ...games.dice_roll import DiceEntry
from ...games.progression import AdvanceEntry
from ...games.value_change import ChangeEntry
from ...ledger.entry import Entry
from ...ledger.record import entry_fields
from ...ledger.rolls import Roll
from ...ledger.state import State
from ...ledger.wording import change_words
from ...text.phrases import visible
from ...world.setbacks import is_dead
from ...world.tasks import progress, task_shown_with
from ..chapters import Sessions

_OWN = ("risk", "difficulty", "successes", "won", "excess", "points", "total", "result", "seed")
_WORKED_OUT = ("margin", "natural", "beaten", "match")
COLUMNS = (
    *("id", "at", "session", "kind", "who", "name", "what", "note", "dice"),
    *(*_OWN, "with", "aftermath", "changes", "status", "secret", "author", "call", "dead"),
    *_WORKED_OUT,
)
# What a spreadsheet would run as a formula, or read as a number and then show differently.
_MISREAD = re.compile(r"\s*[-+=@＝＋－＠]|\t|(\d+[eE]\d+|0\d+|\d{12,})$")


def spreadsheet(state: State, entries: Sequence[Entry], sessions: Sessions) -> Iterator[str]:
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff" + ",".join(COLUMNS) + "\r\n"
    rows = io.StringIO()
    writer = csv.writer(rows, quoting=csv.QUOTE_NONNUMERIC)
    for entry in entries:
        session, told = sessions.get(entry.session), entry.tell(state)
        figures = _figures(entry)
        cells = [
            entry.id,
            f"{entry.at:%Y-%m-%d %H:%M:%S}",
            session.number if session else "",
            entry.kind,
            entry.who,
            state.name_of(entry.who),
            told.title,
            entry.note,
            " ".join(map(str, entry.dice)) if isinstance(entry, ChangeEntry) else told.faces,
            *(figures.get(key, "") for key in _OWN),
            ", ".join(told.aids),
            " ".join(
                [
                    *told.aftermath,
                    *([progress(state, task, False)] if (task := task_shown_with(entry)) else []),
                ]
            ),
            ", ".join(change_words(state, entry.changes)),
            entry.fate or ("" if entry.counts else "void"),
            entry.secret,
            entry.author,
            entry.call if isinstance(entry, Roll) else "",
            is_dead(state, entry.who),
            *(figures.get(key, "") for key in _WORKED_OUT),
        ]
        writer.writerow(map(_cell, cells))
    yield rows.getvalue()


def _figures(entry: Entry) -> dict[str, object]:
    """A record's numbers, by column. Dice that were not tested are neither won nor lost."""
    fields = entry_fields(type(entry)) if isinstance(entry, Roll | AdvanceEntry) else {}
    figures = {key: getattr(entry, key) for key in _OWN if key in fields}
    if isinstance(entry, DiceEntry):
        figures |= entry.standing
        figures["natural"] = figures["natural"] or ""
        figures["won"] = entry.won if entry.is_tested else ""
    return figures


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    return f"'{visible(value)}" if _MISREAD.match(value) else visible(value)
