"""The file as it was read, with the records that are not saved yet."""

from collections.abc import Collection, Iterator
from copy import copy
from itertools import chain, tee

from ..model import Entry, History
from ..model.entries import UndoEntry
from ..model.history import Skim
from ..model.slots import COMMITMENT
from .snapshot import Snapshot


class Draft:
    """A `History` of both."""

    def __init__(self, snapshot: Snapshot, batch: str) -> None:
        self.snapshot = snapshot
        self.batch = batch
        self.author = ""
        self.state = snapshot.state
        self.entries: list[Entry] = []
        self._gone: Collection[str] = ()
        # A script's lines read back over the same records again and again, so those are kept.
        self._stored = tee(reversed(snapshot.history), 1)[0] if batch else None

    def __iter__(self) -> Iterator[Entry]:
        return chain(self.snapshot.history, self.entries)

    def __reversed__(self) -> Iterator[Entry]:
        stored = copy(self._stored) if self._stored else reversed(self.snapshot.history)
        entries = chain(reversed(self.entries), stored)
        return (entry for entry in entries if entry.id not in self._gone) if self._gone else entries

    def mentioning(self, word: str, *and_one_of: str) -> Iterator[Entry]:
        return chain(self.snapshot.history.mentioning(word, *and_one_of), self.entries)

    def mentioning_any(self, words: Collection[str]) -> Iterator[Entry]:
        return chain(self.snapshot.history.mentioning_any(words), self.entries)

    def skimmed(self) -> list[Skim] | None:
        return None if self.entries else self.snapshot.history.skimmed()

    def without_undone(self) -> History:
        """Each of a script's undos would otherwise go back over all those before it."""
        gone: set[str] = set()
        for entry in self.entries:
            if isinstance(entry, UndoEntry) and (entry.restores or self.state.get(COMMITMENT)):
                gone.clear()
            elif isinstance(entry, UndoEntry) and entry is not self.entries[-1]:
                gone.update(entry.reverses, [entry.id])
        brief = copy(self)
        brief._gone = gone
        return brief
