"""The one way that records reach the files: under the lock, and saved before they show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from threading import RLock
from typing import TypeVar
from warnings import warn

from ..errors import SatError
from ..ledger.entry import Entry
from ..ledger.history import History
from ..ledger.state import State
from ..ledger.views import GmView, TableView
from ..text.phrases import quoted
from . import disk, find
from .both_files import BothFiles, Parsed
from .checked import checked_length, note_checked
from .clone import notebook_copy
from .clone.settings import Settings, settings
from .clone.unfinished_merge import unfinished_merge
from .draft import Draft
from .notebook_file import NotebookFile
from .snapshot import Snapshot, load
from .spare import Spare
from .stamping import new_id
from .toml.document import NEXT_RECORD
from .toml.literals import literal
from .toml.top import FORMAT
from .upgrade import Upgraded, upgraded

T = TypeVar("T")
Warn = Callable[[str], None]
Action = Callable[[State, History], Entry]

_ATTEMPTS = 3


class _Tried(Exception):
    pass


def new_campaign(name: str) -> bytes:
    return f"format = {FORMAT}\nname = {literal(name)}\n\n[bowl]\ndice = 0\n".encode()


class Journal:
    """A campaign and its notebook. With `template`, it is made with the first record."""

    def __init__(self, path: Path, warn: Warn = warn, template: bytes = b"") -> None:
        self.path = path
        self.takes_prefixes = False
        """Whether the start of a name will do for the name."""
        self.on_wait: Callable[[], None] = lambda: None
        self.on_progress: Callable[[int, int], None] = lambda done, total: None
        self.on_saved: Callable[[Draft], None] = lambda draft: None
        self._template = template
        self.warn = warn
        self.may_fork = False
        """Whether a long history may be checked in a second process."""
        self.gm = False
        """Whether what records may quote secrets."""
        self.latest: State = State()
        """The state after the last record made here, whatever others have recorded since."""
        self.has_recorded = False
        self.secrets_touched = 0
        """It goes up with each record that names a secret."""
        self.has_withdrawn = False
        """Whether something that the table knew has been hidden or unsaid."""
        self._warned: set[str] = set()
        self._snapshot: Snapshot | None = None
        self._upgraded: Upgraded | None = None
        self._files: BothFiles | None = None  # The one that is being written at.
        self._read_at: BothFiles | None = None
        self._parsed = Parsed()
        self._threads = RLock()

    @property
    def sees_all(self) -> bool:
        """Whether what records sees every secret, and not just those that it names in full."""
        return self.gm and self.takes_prefixes

    @property
    def batch(self) -> str:
        """The id of the transaction that is open."""
        return self._files.batch if self._files else ""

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
        return self._files.count if self._files else 0

    def check_writable(self) -> None:
        if self._template:
            disk.create(self.path, self._template, private=True)
        disk.check_writable(self.path)

    def stored(self) -> Snapshot:
        """The campaign as it is on the disk, before any upgrade."""
        upgraded = self._load()
        return self._snapshot or upgraded.snapshot

    def table_view(self) -> TableView:
        """What the table knows. The notebook is not opened."""
        with self._threads:
            files = self._files or self._new_files()
            return TableView(files.state, files.table)

    def gm_view(self) -> GmView:
        with self._threads:
            files = self.files(whole=True)
            return GmView(files.view(), files.history())

    def read(self, gm: bool = False) -> tuple[State, History]:
        """The view of whoever is reading, for a report that serves both."""
        return self.gm_view() if gm else self.table_view()

    def state(self, gm: bool = False) -> State:
        return self.read(gm)[0]

    def files(self, whole: bool = False) -> BothFiles:
        """Both files, to be read. For the `whole` notebook, git's older commits may be needed."""
        with self._threads:
            files = self._files or self._files_to_read()
            files.gm = whole or self.gm
            if whole and self.recover():
                return self.files()
            return files

    def recover(self) -> bool:
        """Take into the notebook any secrets that another clone's upgrade took from the file."""
        files = self._files or self._files_to_read()
        if b"had_secrets" not in files.table.snapshot.data or not self.clone.folder:
            return False
        from .recovering import lacking, recover

        if is_lacking := bool(lacking(files)):
            self.perform(recover)
        return is_lacking

    @contextmanager
    def examined(
        self, examine: Callable[[Entry], T]
    ) -> Iterator[tuple[State, Iterator[tuple[Entry, T]]]]:
        """Like `read`, with what a slow function makes of each entry. This may fork."""
        from .second_core import examined

        draft = (self._files or self._new_files()).table
        unsaved = ((entry, examine(entry)) for entry in draft.entries)
        with examined(draft.snapshot.document, self._warn_once, examine, self.may_fork) as stored:
            yield draft.state, chain(stored, unsaved)

    def record(self, action: Action) -> Entry:
        """An open record, made from what the table knows."""

        def add(files: BothFiles) -> Entry:
            entry = files.add(action(files.state, files.table))
            self.latest = files.state
            return entry

        return self.perform(add)

    def perform(self, work: Callable[[BothFiles], T]) -> T:
        """If an editor saves a file meanwhile, the work is done again on what it saved."""
        with self._threads:
            if self._files:
                self._files.gm = self.gm
                with self._files.all_or_nothing():
                    return work(self._files)
            for _ in range(_ATTEMPTS - 1):
                with suppress(disk.ChangedMeanwhile), self._writing("") as files:
                    return work(files)
            with self._writing("") as files:
                return work(files)

    def settle(self) -> None:
        """Save the upgrade, and move any secrets that were typed into the campaign."""

        def mark(files: BothFiles) -> None:
            files.table.rewritten = files.upgraded.is_due

        if self._load().is_due:
            self.perform(mark)

    @contextmanager
    def transaction(self, *, save: bool = True) -> Iterator[None]:
        """All of the records inside are saved at once, as a batch, or none is."""
        with self._threads:
            if self._files:
                with self._files.all_or_nothing():
                    yield
                return
            with self._writing(new_id()) if save else self._drafting(new_id()) as files:
                files.table.keep_what_is_read()
                yield

    @contextmanager
    def trial(self) -> Iterator[None]:
        """Nothing that is recorded inside is kept, even in a transaction."""
        with suppress(_Tried), self.transaction(save=False):
            yield
            raise _Tried

    def refuse_in_transaction(self, what: str) -> None:
        if self.batch:
            raise SatError(f"{what} cannot be part of a transaction. Do it before or after.")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """For any write to either file. The save of a command that was killed is settled first."""
        self.check_writable()
        with self._threads, disk.locked(self.path, self.on_wait):
            for notice in NotebookFile(self.path).finish_saving():
                self.warn(notice)
            yield

    def mend(self) -> int:
        """Put the records in order, and return how many had to move."""
        from .mending import mended

        def mend(files: BothFiles) -> int:
            data, moved = mended(files.table.snapshot)
            files.table = files.table.replaced_by(data) if moved else files.table
            return moved

        self.refuse_in_transaction("Mending")
        return self.perform(mend)

    @contextmanager
    def _writing(self, batch: str) -> Iterator[BothFiles]:
        with self.locked(), self._drafting(batch) as files:
            yield files
            notices = _save(files, self._snapshot or files.table.snapshot)
            self.on_saved(files.table)
            self.has_recorded |= files.table.is_changed or bool(files.count)
            for notice in notices:
                self.warn(notice)

    @contextmanager
    def _drafting(self, batch: str) -> Iterator[BothFiles]:
        self._files = files = self._new_files()
        files.batch, files.author = batch, self.clone.author
        try:
            yield files
        finally:
            self._files = None

    def _files_to_read(self) -> BothFiles:
        """The last one, while both files are as they were."""
        old, new = self._read_at, self._new_files()
        is_same = old and old.upgraded is new.upgraded and old.stored_notebook
        if not (old and is_same and is_same == new.stored_notebook):
            self._read_at = old = new
        return old

    def _new_files(self) -> BothFiles:
        files = BothFiles(self.path, self._load(), self._warn_once, self._parsed)
        files.may_abbreviate, files.gm = lambda word: self.takes_prefixes, self.gm
        return files

    def _load(self) -> Upgraded:
        if self._template and not self.path.exists():
            return Upgraded(load(str(self.path), self._template, self._warn_once))
        if not (self._upgraded and disk.holds(self.path, self._upgraded.snapshot.data)):
            if campaign := find.campaign_of(self.path):
                raise SatError(
                    f"{self.path} is a GM's notebook, which is read along with its campaign. "
                    f"Use: -c {quoted(str(campaign))} --gm"
                )
            spare = Spare(self.path)
            self._snapshot = self._parse(disk.read(self.path))
            if notice := spare.notice(self._snapshot):
                self._warn_once(notice)
            self._upgraded = upgraded(self._snapshot)
            if not self._upgraded.is_due:
                note_checked(self._snapshot)
        return self._upgraded

    def _parse(self, data: bytes) -> Snapshot:
        return load(str(self.path), data, self._warn_once, checked=self._checked_length(data))

    def _checked_length(self, data: bytes) -> int:
        return checked_length(data)

    def _warn_once(self, warning: str) -> None:
        # The line can move between two readings; what is said about it cannot.
        if (gist := warning.split(": ", 1)[-1]) not in self._warned:
            self._warned.add(gist)
            self.warn(warning)


def _save(files: BothFiles, as_read: Snapshot) -> list[str]:
    """Write what has changed, and return what is to be said of that."""
    table, was = files.table, files.upgraded
    has_secrets = files.opened is not None and files.opened.is_changed
    if not (table.is_changed or has_secrets):
        return []
    table.rewritten |= was.is_due
    notebook = files.notebook if has_secrets or was.taken else None
    parts = table.parts() if table.is_changed else []
    notices = list(table.snapshot.notices) if parts else []
    if was.taken or was.old_format:
        from .upgrade.saving import keep_old_file

        notices += keep_old_file(files.path, was)
    if notebook is None:
        disk.replace(files.path, parts, table.snapshot.data)
        if stored := files.stored_notebook:  # It may have been edited by hand.
            notices += notebook_copy.keep(files.path, stored, stored)
    else:
        file, data = NotebookFile(files.path), b"".join(notebook.parts())
        file.save([data], files.stored_notebook, parts, table.snapshot.data)
        notices += notebook.snapshot.notices
        notices += notebook_copy.keep(files.path, files.stored_notebook, data)
        if not (files.stored_notebook or was.taken):
            notices.append(
                f"Your secrets are kept in {file.path}, on this machine. "
                "Nobody else gets that file."
            )
    if parts:
        Spare(files.path).keep(as_read, parts, None if table.rewritten else table.entries)
    return notices + unfinished_merge(files.path)
