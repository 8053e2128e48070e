"""The one way that records reach the file: under its lock, stamped, and saved before they show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from hashlib import sha256
from itertools import chain
from os import urandom
from pathlib import Path
from threading import RLock
from typing import TypeVar
from warnings import warn

from ..errors import SatError
from ..model import Entry, History, Roll, State, replace
from ..model.changes import impossible
from ..model.entries import PrepEntry, UndoEntry
from ..model.record import format_of
from ..model.secrets import Veil
from ..model.shapes import COUNT, RANK
from ..model.slots import PRICED, SESSION
from ..model.wording import capitalised, what_is
from . import disk
from .draft import Draft
from .git.clone import Settings, settings
from .git.unfinished import unfinished_merge
from .snapshot import Snapshot, load
from .toml.document import NEXT_RECORD
from .toml.literals import literal

T = TypeVar("T")
Warn = Callable[[str], None]
Action = Callable[[State, History], Entry]

_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz0123456789"
_ATTEMPTS = 3
_UPGRADED = "{} is now in format {}, which satcli 1.0 cannot open. All who share it must upgrade."


def new_id() -> str:
    return _id_from(urandom(8))


def _id_from(data: bytes) -> str:
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in data[:8])


def new_seed() -> str:
    return urandom(8).hex()


def new_campaign(name: str) -> bytes:
    """It starts in format 1, which every version reads."""
    return f"format = 1\nname = {literal(name)}\n\n[bowl]\ndice = 0\n".encode()


def stamped(entry: Entry, state: State, batch: str = "", author: str = "") -> Entry:
    if any(change.place.has(PRICED) for change in entry.changes):
        rules = entry.rules._replace(points_per_level=state.rules.points_per_level)
        entry = replace(entry, rules=rules)
    # An amendment stays in the session of its roll, or like it in none.
    amends = isinstance(entry, Roll) and entry.amends
    session = entry.session if amends else entry.session or state.get(SESSION)
    at = datetime.now().astimezone().replace(microsecond=0)
    # If an answer is lost and dealt again, the two are versions of one record, and not two rolls.
    own = _id_from(sha256(entry.answers.encode()).digest()) if entry.answers else new_id()
    return replace(entry, id=own, at=at, session=session, batch=batch, author=author)


def _applied(state: State, entry: Entry) -> State:
    """The state after an entry, which must be one that the file can hold."""
    after = state.after(entry.changes) if entry.changes else state
    if isinstance(entry, PrepEntry | UndoEntry) and entry.edits:
        from .toml.prep import edited

        after = edited(after, entry.edits)
    touched = [change.place for change in entry.changes]
    too_high = (RANK.high + 1) * state.rules.points_per_level
    past = [place for place in touched if place.has(PRICED) and after.get(place) >= too_high]
    for place in past or impossible(after.values, touched):
        limit = f"level {RANK.high}" if place.has(PRICED) else f"0 to {COUNT.high:,}"
        what = capitalised(what_is(state, place))
        raise SatError(f"{what} would go past the limit of {limit}. Use a smaller number.")
    for own in filter(None, map(state.own_key_over, touched)):
        raise SatError(
            f"That would overwrite the file's own {own[-1]}, which satcli cannot read. "
            "Rename that key, or write it as the warning says."
        )
    format = max(state.format, format_of(entry))
    return after if format == after.format else replace(after, format=format)


class Journal:
    """A campaign file. With `template`, it need not exist until something is recorded."""

    def __init__(self, path: Path, warn: Warn = warn, template: bytes = b"") -> None:
        self.path = path
        self.may_abbreviate: Callable[[str], bool] = lambda word: False
        self.on_wait: Callable[[], None] = lambda: None
        self.on_progress: Callable[[int, int], None] = lambda done, total: None
        self._template = template
        self.warn = warn
        self.latest = State()
        """The state after the last record made here, whatever others have recorded since."""
        self.has_recorded = False
        self._warned: set[str] = set()
        self._snapshot: Snapshot | None = None
        self._draft: Draft | None = None
        self._threads = RLock()

    @property
    def batch(self) -> str:
        """The id of the transaction that is open."""
        return self._draft.batch if self._draft else ""

    @property
    def clone(self) -> Settings:
        return settings(self.path)

    @property
    def stored_records(self) -> int:
        """About how many records the file held when it was last read."""
        return self._snapshot.data.count(NEXT_RECORD) if self._snapshot else 0

    @property
    def unsaved(self) -> int:
        """How many records the open transaction holds."""
        return len(self._draft.entries) if self._draft else 0

    def check_writable(self) -> None:
        if self._template:
            disk.create(self.path, self._template)
        disk.check_writable(self.path)

    def read(self) -> tuple[State, History]:
        with self._threads:
            draft = self._draft or Draft(self._load(), "")
            return replace(draft.state, may_abbreviate=self.may_abbreviate), draft

    def examined(self, examine: Callable[[Entry], T]) -> tuple[State, Iterator[tuple[Entry, T]]]:
        """Like `read`, with what a slow function makes of each entry. This may fork."""
        from .second_core import examined

        draft = self._draft or Draft(self._load(), "")
        unsaved = ((entry, examine(entry)) for entry in draft.entries)
        return draft.state, chain(
            examined(draft.snapshot.document, self._warn_once, examine), unsaved
        )

    def read_other(self, path: Path) -> tuple[State, History]:
        """Another campaign, which is only read. Its names are spelled out in full."""
        return Journal(path, self.warn).read()

    def state(self) -> State:
        return self.read()[0]

    def record(self, action: Action) -> Entry:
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
            state, count = draft.state, len(draft.entries)
            try:
                yield
            except BaseException:
                draft.state, draft.entries = state, draft.entries[:count]
                raise

    def refuse_in_transaction(self, what: str) -> None:
        if self.batch:
            raise SatError(f"{what} cannot be part of a transaction. Do it before or after.")

    def mend(self) -> int:
        """Put the records in order, and return how many had to move."""
        from .mending import mended

        self.refuse_in_transaction("Mending")
        self.check_writable()
        with self._threads, disk.locked(self.path, self.on_wait):
            snapshot = self._load()
            data, moved = mended(snapshot)
            if moved:
                disk.replace(self.path, [data], snapshot.data)
        return moved

    def _add(self, draft: Draft, action: Action) -> Entry:
        entry = stamped(action(*self.read()), draft.state, draft.batch, draft.author)
        self.latest = draft.state = _applied(draft.state, entry)
        # What is done in secret stays secret, even once its NPC or lore has been revealed.
        if not isinstance(entry, UndoEntry) and Veil(draft.state).covers(entry):
            entry = replace(entry, secret=True)
        draft.entries.append(entry)
        return entry

    @contextmanager
    def _writing(self, batch: str) -> Iterator[Draft]:
        self.check_writable()
        with disk.locked(self.path, self.on_wait), self._drafting(batch) as draft:
            yield draft
            if draft.entries:
                snapshot = draft.snapshot
                disk.replace(self.path, snapshot.after(draft.state, draft.entries), snapshot.data)
                self.has_recorded = True
                notices = snapshot.notices + unfinished_merge(self.path)
                if draft.state.format > snapshot.state.format:
                    notices.append(_UPGRADED.format(self.path, draft.state.format))
                for notice in notices:
                    self.warn(notice)

    @contextmanager
    def _drafting(self, batch: str) -> Iterator[Draft]:
        self._draft = Draft(self._load(), batch)
        self._draft.author = self.clone.author
        try:
            yield self._draft
        finally:
            self._draft = None

    def _load(self) -> Snapshot:
        if self._template and not self.path.exists():
            return load(str(self.path), self._template, self._warn_once)
        if self._snapshot is None or not disk.holds(self.path, self._snapshot.data):
            self._snapshot = self._parse(disk.read(self.path))
        return self._snapshot

    def _parse(self, data: bytes) -> Snapshot:
        return load(str(self.path), data, self._warn_once)

    def _warn_once(self, warning: str) -> None:
        # The line can move between two readings; what is said about it cannot.
        if (gist := warning.split(": ", 1)[-1]) not in self._warned:
            self._warned.add(gist)
            self.warn(warning)
