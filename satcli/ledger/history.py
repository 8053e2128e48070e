"""Reading the history: what is in play, the sessions, and the filters of `sat log`."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from itertools import islice
from typing import NamedTuple, Protocol, TypedDict

from satcli.errors import SatError, UsageError
from satcli.ledger import names
from satcli.ledger.kinds import FIELDS, GAMES, ROLLS
from satcli.ledger.records import Record, fate_of, revised, switches, with_fate
from satcli.ledger.shapes import COUNT, TEXT, Moment, checked
from satcli.ledger.state import State


class History(Protocol):
    """Records in file order, read no further than they are asked for."""

    def __iter__(self) -> Iterator[Record]: ...

    def __reversed__(self) -> Iterator[Record]: ...

    def mentioning(self, word: str, *and_one_of: str) -> Iterator[Record]:
        """At least the records whose stored text has these words, in any letter case."""
        ...


class Session(NamedTuple):
    number: int
    id: str
    title: str
    started: datetime
    ended: datetime | None = None


class Filters(TypedDict, total=False):
    who: str
    kind: str
    session: int
    won: bool
    since: date | str
    grep: str
    gm: bool


def newest_first(history: History) -> Iterator[Record]:
    """Each record with its fate, which is whatever the last record to name it says."""
    fates: dict[str, str] = {}
    hidden = set()
    for record in reversed(history):
        # A roll that was made secret by amending it is secret in its earlier versions too.
        if record.id in hidden:
            record = revised(record, secret=True)
        if record["secret"] and record.kind in ROLLS and fates.get(record.id) != "undone":
            hidden.add(record["amends"])
        yield with_fate(record, fates.get(record.id, ""))
        out = "undone" if record.kind == "undo" else "amended"
        for other, in_play in switches(record).items():
            fates.setdefault(other, "" if in_play else out)
        if record.kind == "undo":
            fates.setdefault(record["undoes"], "undone")


class Lookback:
    """The end of the history, newest first, read back only as far as it has been searched."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.seen: list[Record] = []
        self._ages: dict[str, int] = {}
        self._rest = newest_first(history)

    def __iter__(self) -> Iterator[Record]:
        age = 0
        while age < len(self.seen) or self._read_one():
            yield self.seen[age]
            age += 1

    def age(self, record_id: str) -> int:
        """How many records came after this one."""
        while record_id not in self._ages:
            if not self._read_one():
                raise SatError(f"Record {record_id} is missing from the history. Run: sat verify")
        return self._ages[record_id]

    def get(self, record_id: str) -> Record:
        return self.seen[self.age(record_id)]

    def original(self, record: Record) -> Record:
        """The roll as it was first made, before any amendment."""
        while record.kind in ROLLS and record["amends"]:
            if self.age(record["amends"]) <= self.age(record.id):
                break
            record = self.get(record["amends"])
        return record

    def named(self, state: State, word: str, *, batches: bool = False) -> list[Record]:
        """The record that an id or its prefix names, or a batch's records, newest first."""
        word = names.fold(checked("The id", word, TEXT))
        ids: dict[str, list[str]] = {}
        for record in self.history.mentioning(word):
            ids[record.id] = [record.id]
            if batches and record["batch"]:
                ids.setdefault(record["batch"], []).append(record.id)
        known = {key: key for key in ids if key.startswith(word)}
        if not known:
            known = {record.id: record.id for record in islice(self, 100)}
        key = state.match(word, known, "No record has the id", "To see the ids: sat log")
        return [self.get(record_id) for record_id in reversed(ids.get(key, [key]))]

    def roll(self, state: State, word: str | None, gm: bool) -> Record:
        """The roll with this id, or else the last one in play."""
        if word is None:
            for record in self:
                if record.kind in ROLLS and not fate_of(record) and (gm or not record["secret"]):
                    return record
            secrets = "" if gm else " For secret ones, the GM can add --gm."
            raise SatError(f"There is no roll to show. To make one: sat roll -r 3.{secrets}")
        [record] = self.named(state, word)
        if record["secret"] and not gm:
            raise SatError(f"{record.id} is secret. The GM can add --gm.")
        if record.kind not in ROLLS:
            raise SatError(
                f"{record.id} is not a roll but a record of kind {record.kind}. "
                "To see the rolls: sat log --kind roll"
            )
        return record

    def _read_one(self) -> bool:
        record = next(self._rest, None)
        if record is not None:
            self._ages.setdefault(record.id, len(self.seen))
            self.seen.append(record)
        return record is not None


def sessions(history: History, *, ends: bool = False) -> dict[str, Session]:
    """The sessions by id, numbered by where they start in the file. `ends` fills in `ended`."""
    # Starting or ending a session changes `session.id`, and so does undoing either.
    records = list(history.mentioning("session.id", "start", "undo", *["end"] * ends))
    in_play = {other: on for record in records for other, on in switches(record).items()}
    found: dict[str, Session] = {}
    for record in records:
        key = record["session"]
        if record.kind != "session" or not in_play.get(record.id, True):
            continue
        if record["action"] == "start":
            found.setdefault(key, Session(len(found) + 1, key, record["title"], record.at))
        elif key in found:
            found[key] = found[key]._replace(ended=record.at)
    return found


def sessions_of(history: History, records: Sequence[Record]) -> dict[str, Session]:
    return sessions(history) if any(record["session"] for record in records) else {}


def session_records(history: History, session: str, gm: bool) -> list[Record]:
    """One session's records, read no further back than its start."""
    found = []
    for record in newest_first(history):
        if record["session"] == session and (gm or not record["secret"]):
            found.append(record)
            if record.kind == "session" and record["action"] == "start":
                break
    return found[::-1]


def select(
    state: State, history: History, filters: Filters, last: int | None = None
) -> list[Record]:
    """The records that pass the filters, or the last so many of them, oldest first."""
    tests = _tests(state, history, filters)
    passing = (record for record in newest_first(history) if all(test(record) for test in tests))
    count = None if last is None else checked("The number of records", last, COUNT)
    return list(islice(passing, count))[::-1]


def involved(record: Record) -> list[str]:
    """The keys of the characters who had a part in a record."""
    keys = [record["who"]]
    if record.kind in GAMES:
        keys += [helper["who"] for helper in record["helpers"]]
    if record.kind == "risk":
        keys += record["carried"]
    if record.kind == "bowl":
        keys.append(record["giver"])
    return [key for key in keys if key]


def _tests(state: State, history: History, filters: Filters) -> list[Callable[[Record], bool]]:
    for key in filters.keys() - Filters.__annotations__.keys():
        raise UsageError(f"There is no filter {key}. Use {', '.join(Filters.__annotations__)}.")
    tests: list[Callable[[Record], bool]] = []
    if not filters.get("gm"):
        tests.append(lambda record: not record["secret"])
    if "who" in filters:
        who = state.character(filters["who"]).key
        tests.append(lambda record: who in involved(record))
    if "kind" in filters:
        kinds = _kinds(state, history, filters["kind"])
        tests.append(lambda record: record.kind in kinds)
    if "session" in filters:
        session = numbered_session(history, filters["session"]).id
        tests.append(lambda record: record["session"] == session)
    if "won" in filters:
        tests.append(lambda r: r.kind in GAMES and not r["void"] and r["won"] == filters["won"])
    if "since" in filters:
        since = checked("--since", filters["since"], _Since())
        # Without an offset, a time means the clock on the wall where the record was made.
        tests.append(
            lambda record: (
                record.at >= since
                if since.tzinfo and record.at.tzinfo
                else record.at.replace(tzinfo=None) >= since.replace(tzinfo=None)
            )
        )
    if "grep" in filters:
        text = names.fold(checked("--grep", filters["grep"], TEXT))
        tests.append(lambda record: any(text in names.fold(t) for t in _texts(state, record)))
    return tests


def numbered_session(history: History, number: int) -> Session:
    known = list(sessions(history).values())
    number = int(checked("--session", number, COUNT))
    if not 1 <= number <= len(known):
        raise SatError(
            f"There is no session {number}: the campaign has "
            f"{names.counted(len(known), 'session')}. To see them: sat session list"
        )
    return known[number - 1]


class _Since(Moment):
    wants = "a date such as 2026-12-25, or a time such as 2026-12-25T20:00"


def _kinds(state: State, history: History, word: str) -> tuple[str, ...]:
    word = names.fold(checked("--kind", word, TEXT))
    known = {kind: kind for kind in ("roll", *FIELDS)}
    if word not in known and any(record.kind == word for record in history.mentioning(word)):
        return (word,)
    kind = state.match(word, known, "No kind of record named", f"Use {names.listing(known, 'or')}.")
    return ROLLS if kind == "roll" else (kind,)


_SEARCHED = (
    *("note", "title", "situation", "obstacle", "skill", "learn", "setback", "table"),
    *("result", "notation", "adv_for", "dis_for", "helpers", "reward_table"),
)


def _texts(state: State, record: Record) -> Iterator[str]:
    yield from map(state.name_of, involved(record))
    values = [record.get(key) for key in _SEARCHED] + list(record.get("uses") or ())
    while values:
        value = values.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, list | dict):
            values += value.values() if isinstance(value, dict) else value
