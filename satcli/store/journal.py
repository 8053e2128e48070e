"""The one way that records reach the file: under its lock, stamped, and saved before they show."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import chain
from pathlib import Path
from threading import RLock

from satcli.ledger.effects import applied
from satcli.ledger.history import History
from satcli.ledger.records import Record, changes_of, revised
from satcli.ledger.state import State
from satcli.ledger.values import is_skill
from satcli.rules.house import PUBLISHED
from satcli.store import disk
from satcli.store.literals import literal
from satcli.store.snapshot import Snapshot, load
from satcli.store.top import FORMAT

Action = Callable[[State, History], Record]

_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"
_ATTEMPTS = 3


def new_id() -> str:
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in secrets.token_bytes(8))


def new_seed() -> str:
    return secrets.token_hex(8)


def new_campaign(name: str) -> bytes:
    return f"format = {FORMAT}\nname = {literal(name)}\n\n[bowl]\ndice = 0\n".encode()


def stamped(record: Record, state: State, batch: str = "") -> Record:
    rules = record["rules"]
    per_level = state.rules.points_per_level
    if per_level != PUBLISHED.points_per_level and any(
        is_skill(c.path) for c in changes_of(record)
    ):
        rules = {**rules, "points_per_level": per_level}
    return revised(
        record,
        id=new_id(),
        at=datetime.now().astimezone().replace(microsecond=0),
        session=record["session"] or state.session,
        batch=batch,
        rules=rules,
    )


class _Draft:
    """The file as read, with the records that are not saved yet. It is a `History` of both."""

    def __init__(self, snapshot: Snapshot, batch: str) -> None:
        self.snapshot = snapshot
        self.batch = batch
        self.state = snapshot.state
        self.records: list[Record] = []

    def __iter__(self) -> Iterator[Record]:
        return chain(self.snapshot.history, self.records)

    def __reversed__(self) -> Iterator[Record]:
        return chain(reversed(self.records), reversed(self.snapshot.history))

    def mentioning(self, word: str, *and_one_of: str) -> Iterator[Record]:
        return chain(self.snapshot.history.mentioning(word, *and_one_of), self.records)


class Journal:
    """A campaign file. With `template`, it need not exist until something is recorded."""

    def __init__(self, path: Path, warn: Callable[[str], None], template: bytes = b"") -> None:
        self.path = path
        self.may_abbreviate: Callable[[str], bool] = lambda word: False
        self.on_wait: Callable[[], None] = lambda: None
        self._template = template
        self._warn = warn
        self.latest = State()
        """The state after the last record made here, whatever others have recorded since."""
        self._warned: set[str] = set()
        self._snapshot: Snapshot | None = None
        self._draft: _Draft | None = None
        self._threads = RLock()

    @property
    def batch(self) -> str:
        """The id of the transaction that is open."""
        return self._draft.batch if self._draft else ""

    @property
    def unsaved(self) -> int:
        """How many records the open transaction holds."""
        return len(self._draft.records) if self._draft else 0

    def check_writable(self) -> None:
        if self._template:
            disk.create(self.path, self._template)
        disk.check_writable(self.path)

    def read(self) -> tuple[State, History]:
        with self._threads:
            draft = self._draft or _Draft(self._load(), "")
            return draft.state._replace(may_abbreviate=self.may_abbreviate), draft

    def state(self) -> State:
        return self.read()[0]

    def record(self, action: Action) -> Record:
        """If an editor saves the file meanwhile, the action is taken again on what it saved."""
        with self._threads:
            if self._draft:
                return self._add(self._draft, action)
            for _ in range(_ATTEMPTS - 1):
                with suppress(disk.ChangedMeanwhile), self._writing("") as draft:
                    return self._add(draft, action)
            with self._writing("") as draft:
                return self._add(draft, action)

    @contextmanager
    def transaction(self, *, save: bool = True) -> Iterator[None]:
        """All of the records inside are saved at once, as a batch, or none is."""
        with self._threads:
            if self._draft is None:
                with self._writing(new_id()) if save else self._drafting(new_id()):
                    yield
                return
            draft = self._draft
            state, count = draft.state, len(draft.records)
            try:
                yield
            except BaseException:
                draft.state, draft.records = state, draft.records[:count]
                raise

    def _add(self, draft: _Draft, action: Action) -> Record:
        record = stamped(action(*self.read()), draft.state, draft.batch)
        self.latest = draft.state = applied(draft.state, record)
        draft.records.append(record)
        return record

    @contextmanager
    def _writing(self, batch: str) -> Iterator[_Draft]:
        self.check_writable()
        with disk.locked(self.path, self.on_wait), self._drafting(batch) as draft:
            yield draft
            if draft.records:
                snapshot = draft.snapshot
                disk.replace(self.path, snapshot.after(draft.state, draft.records), snapshot.data)
                for notice in snapshot.notices:
                    self._warn(notice)

    @contextmanager
    def _drafting(self, batch: str) -> Iterator[_Draft]:
        self._draft = _Draft(self._load(), batch)
        try:
            yield self._draft
        finally:
            self._draft = None

    def _load(self) -> Snapshot:
        if self._template and not self.path.exists():
            return load(str(self.path), self._template, self._warn_once)
        if self._snapshot is None or not disk.holds(self.path, self._snapshot.data):
            self._snapshot = load(str(self.path), disk.read(self.path), self._warn_once)
        return self._snapshot

    def _warn_once(self, warning: str) -> None:
        # The line can move between two readings; what is said about it cannot.
        if (gist := warning.split(": ", 1)[-1]) not in self._warned:
            self._warned.add(gist)
            self._warn(warning)
