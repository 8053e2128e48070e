"""The history as CSV, a row for each record."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence

from satcli.ledger.history import Session
from satcli.ledger.kinds import FIELDS, ROLLS
from satcli.ledger.records import Record, fate_of
from satcli.ledger.state import State
from satcli.views import story
from satcli.views.text import visible

_OWN = ("risk", "difficulty", "successes", "won", "excess", "points", "total", "result", "seed")
COLUMNS = (
    *("id", "at", "session", "kind", "who", "name", "what", "note", "dice"),
    *(*_OWN, "with", "aftermath", "changes", "status", "secret"),
)
# What a spreadsheet would run as a formula, or read as a number and then show differently.
_MISREAD = re.compile(r"\s*[-+=@＝＋－＠]|\t|(\d+[eE]\d+|0\d+|\d{12,})$")


def spreadsheet(
    state: State, records: Sequence[Record], sessions: Mapping[str, Session]
) -> Iterator[str]:
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    yield "\ufeff" + ",".join(COLUMNS) + "\r\n"
    rows = io.StringIO()
    writer = csv.writer(rows, quoting=csv.QUOTE_NONNUMERIC)
    for record in records:
        session = sessions.get(record["session"])
        fields = FIELDS[record.kind] if record.kind in (*ROLLS, "advance") else {}
        cells = [
            record.id,
            f"{record.at:%Y-%m-%d %H:%M:%S}",
            session.number if session else "",
            record.kind,
            record["who"],
            state.name_of(record["who"]),
            story.title(state, record),
            record["note"],
            story.faces(record["dice"]) if "dice" in fields else "",
            *(record[key] if key in fields else "" for key in _OWN),
            ", ".join(story.aids(state, record)),
            " ".join(story.aftermath(state, record)),
            ", ".join(story.changes(state, record)),
            fate_of(record) or "void" * (story.verdict(record) == "void"),
            record["secret"],
        ]
        writer.writerow(map(_cell, cells))
    yield rows.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if not isinstance(value, str):
        return value
    return "'" * bool(_MISREAD.match(value)) + visible(value)
