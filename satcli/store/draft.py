"""A file as it was read, with the records that are not saved yet."""

from collections.abc import Collection, Iterator
from itertools import chain, tee
from operator import attrgetter
from typing import Self

from ..ledger.entry import Entry
from ..ledger.frozen import replace
from ..ledger.history import History, Skim
from ..ledger.kinds import UndoEntry
from ..world.sessions import COMMITMENT
from .disk import Parts
from .snapshot import Snapshot, load


class Draft:
    """A `History` of both. It is `rewritten` if more has changed than records can say."""

    for_gm = False

    def __init__(self, snapshot: Snapshot, rewritten: bool = False) -> None:
        self.snapshot, self.rewritten = snapshot, rewritten
        self.state = snapshot.state
        self.entries: list[Entry] = []
        self._gone: Collection[str] = ()
        self._passed_over: tuple[int, list[Entry], set[str]] = 0, [], set()
        self._stored: Iterator[Entry] | None = None

    @property
    def is_changed(self) -> bool:
        return self.rewritten or bool(self.entries)

    def keep_what_is_read(self) -> None:
        """A script's lines read back over the same records again and again."""
        self._stored = reversed(self.snapshot.history)

    def parts(self) -> Parts:
        """The file's next version."""
        return self.snapshot.after(self.state, self.entries)

    def as_text(self) -> Snapshot:
        """That version, read back."""
        if not self.entries and self.state.values == self.snapshot.state.values:
            return self.snapshot
        return self.replaced_by(b"".join(self.parts())).snapshot

    def replaced_by(self, data: bytes) -> Self:
        """A draft that saves this data in place of the same file."""
        old = self.snapshot
        new = load(old.document.name, data)
        return type(self)(replace(new, data=old.data, notices=old.notices), rewritten=True)

    def __iter__(self) -> Iterator[Entry]:
        return chain(self.snapshot.history, self.entries)

    def __reversed__(self) -> Iterator[Entry]:
        stored = reversed(self.snapshot.history)
        if self._stored:
            self._stored, stored = tee(self._stored)
        entries = chain(reversed(self.entries), stored)
        return (entry for entry in entries if entry.id not in self._gone) if self._gone else entries

    def mentioning(self, word: str, *and_one_of: str) -> Iterator[Entry]:
        return chain(self.snapshot.history.mentioning(word, *and_one_of), self.entries)

    def mentioning_any(self, words: Collection[str], ids: Collection[str] = ()) -> Iterator[Entry]:
        return chain(self.snapshot.history.mentioning_any(words, ids), self.entries)

    def holding(self, ids: set[str]) -> set[str]:
        """Which of these ids its records have."""
        unsaved = ids.intersection(map(attrgetter("id"), reversed(self.entries)))
        return unsaved | self.snapshot.history.holding(ids - unsaved)

    def skimmed(self) -> list[Skim] | None:
        return None if self.entries else self.snapshot.history.skimmed()

    def without_undone(self) -> History:
        """Each of a script's undos would otherwise go back over all those before it."""
        from copy import copy

        seen, last, gone = self._passed_over
        if self.entries[seen - 1 : seen] != last:  # Some have been dropped since.
            seen, gone = 0, set()
        for entry in (entry for entry in self.entries[seen:] if isinstance(entry, UndoEntry)):
            if entry.restores or COMMITMENT in self.state.values:
                gone.clear()
            elif entry is not self.entries[-1]:
                gone.update(entry.reverses, [entry.id])
        seen = max(len(self.entries) - 1, 0)
        self._passed_over = seen, self.entries[seen - 1 : seen], gone
        brief = copy(self)
        brief._gone = gone
        return brief
