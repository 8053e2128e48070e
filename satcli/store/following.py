"""Reading one version of a file after another, without parsing again what has not changed."""

import time
from collections.abc import Sequence
from pathlib import Path

from ..errors import SatError
from ..ledger.entry import Entry
from ..ledger.frozen import replace
from .journal import Journal, Warn
from .snapshot import Snapshot
from .toml.document import NEXT_RECORD, Document, Piece
from .toml.history import StoredHistory

_COARSEST_CLOCK = 2.5
"""Seconds within which some file systems give two saves the same time."""


def version(path: Path) -> object:
    """What tells one save from the next. It changes once more when the last is safely past."""
    try:
        about = path.stat()
    except OSError:
        return None
    is_fresh = time.time() - about.st_mtime < _COARSEST_CLOCK
    return about.st_ino, about.st_size, about.st_mtime_ns, about.st_ctime_ns, is_fresh


class FollowedJournal(Journal):
    """A journal that spends memory to read the file's later versions quickly."""

    def __init__(self, like: Journal, warn: Warn) -> None:
        super().__init__(like.path, warn, like._template)
        self.takes_prefixes, self.on_wait = like.takes_prefixes, like.on_wait
        self._entries: dict[bytes, Entry] = {}

    def _parse(self, data: bytes) -> Snapshot:
        if not data and self._snapshot:
            raise SatError(f"{self.path} is empty now. If it is open in an editor, save it again.")
        snapshot = super()._parse(data)
        history = _RememberedHistory(snapshot.document, self._warn_once, self._entries)
        return replace(snapshot, history=history)

    def _checked_length(self, data: bytes) -> int:
        was = self._upgraded
        older = was.snapshot.older_records if was and not was.is_due else b""
        if older and data.startswith(older, data.find(NEXT_RECORD) + 1):
            return len(older)
        return super()._checked_length(data)


class _RememberedHistory(StoredHistory):
    """Records are known by their text, so it does not matter where a merge has put them."""

    def __init__(self, document: Document, warn: Warn, entries: dict[bytes, Entry]) -> None:
        super().__init__(document, warn)
        self._entries = entries

    def read(self, pieces: Sequence[Piece]) -> list[Entry]:
        document = self._document
        records = [record for piece in pieces for record in document.records(piece)]
        texts = [document.data[record.start : record.end] for record in records]
        pairs = zip(texts, records, strict=True)
        if new := {text: record for text, record in pairs if text not in self._entries}:
            self._entries.update(zip(new, super().read(list(new.values())), strict=True))
        return [self._entries[text] for text in texts]
