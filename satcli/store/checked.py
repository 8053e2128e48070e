"""Remembering how much of a long history has been searched, and found plain and free of secrets.

A note in the user's cache folder has only a length and the checksum of those bytes, so an edit
voids it. Nothing but time depends on a note: one that cannot be read or written is done without.
"""

import os
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from .find import cache_folder
from .snapshot import Snapshot
from .toml.document import NEXT_RECORD

_WORTH_A_NOTE = 2**18
"""Bytes, or some 800 records."""


def checked_length(data: bytes) -> int:
    """How many bytes at the start of a file's history need no search."""
    history = memoryview(data)[data.find(NEXT_RECORD) + 1 or len(data) :]
    if len(history) > _WORTH_A_NOTE:
        with suppress(OSError, ValueError):
            length, checksum = _note_on(history).read_text("utf-8").split()
            if checksum == _checksum(history[: int(length)]):
                return int(length)
    return 0


def note_checked(snapshot: Snapshot) -> None:
    """For a file that has been found to have no secrets."""
    older, unnoted = snapshot.older_records, len(snapshot.data) - snapshot.searched
    if min(len(older), unnoted) > _WORTH_A_NOTE:
        with suppress(OSError):
            note = _note_on(older)
            note.parent.mkdir(0o700, parents=True, exist_ok=True)
            note.write_text(f"{len(older)} {_checksum(older)}\n", "utf-8")


def _note_on(history: memoryview) -> Path:
    """A history is known by how it starts, wherever its file is."""
    return cache_folder() / f"{_checksum(history[:1000])}.checked"


def _checksum(records: memoryview) -> str:
    """Quick on any processor. It is of this installation too, as another may search for more."""
    return f"{crc32(records, crc32(ascii((__file__, os.path.getmtime(__file__))).encode())):08x}"
