"""A spare copy of a campaign's latest records, in case an editor saves an old version over them.

It lies in the user's cache folder, and has only what the table knows. Before each save's records
stands a comment with the id that they follow and a digest of the version that they were added to.
So a file that ends at such an id has lost all that comes after, and unless it is just that
version, as after a checkout or the return to a backup, it has been edited too.
"""

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..errors import Message, Remedy
from ..ledger.entry import Entry
from ..ledger.frozen import replace
from ..ledger.kinds import EditingEntry
from ..text.phrases import counted
from .find import cache_folder
from .snapshot import Snapshot, load
from .toml.document import NEXT_RECORD
from .toml.literals import literal
from .toml.problems import parse

_MARK = b"\n# After "
_KEPT = 2**17
"""Bytes, or some 400 records. Up to twice as many are kept."""
_DAY = 24 * 3600


class Spare:
    """As it was when this was made, which has to be before the campaign is read."""

    def __init__(self, campaign: Path) -> None:
        name = sha256(os.fsencode(os.path.realpath(campaign))).hexdigest()[:16]
        self._path = cache_folder() / f"{name}.latest"
        self.set_aside = self._path.with_suffix(".lost")
        self._text = _read(self._path)

    def notice(self, snapshot: Snapshot) -> str:
        """What is to be said of this version, if anything."""
        if not (count := self._parted(snapshot)[1].count(NEXT_RECORD)):
            return ""
        return Message(
            f"{snapshot.document.name} has lost {counted(count, 'record')} from its end, as when "
            "an editor saves an old version. Unless you meant that, run: ",
            Remedy("verify --restore"),
        )

    def lost(self, snapshot: Snapshot) -> bytes:
        """The records that were lost within the last day, and those that this version has lost."""
        earlier = b"" if _is_older(self.set_aside, _DAY) else _read(self.set_aside)
        return earlier + self._parted(snapshot)[1]

    def keep(self, was: Snapshot, records: bytes | None) -> None:
        """Note a save, with None if it did more than add records. It is no error if that fails."""
        kept, lost = self._parted(was)
        new = b"%s%s\n%s" % (_mark(was), _digest(was), records or b"")
        with suppress(OSError):
            if not self._text:
                _tidy(self._path.parent)
            if lost:
                self.set_aside.write_bytes(self.lost(was))
            if records is None:  # Some may have gone into the notebook.
                self._path.write_bytes(b"")
            elif kept == self._text and len(kept) + len(new) < 2 * _KEPT:
                with self._path.open("ab") as file:
                    file.write(new)
            else:
                _, mark, rest = (kept + new)[-_KEPT:].partition(_MARK)
                self._path.write_bytes(mark + rest)

    def _parted(self, snapshot: Snapshot) -> tuple[bytes, bytes]:
        """What leads up to a version, and what that has lost by accident."""
        kept, mark, rest = self._text.partition(_mark(snapshot))
        is_meant = not mark or rest.startswith(_digest(snapshot))
        return kept, b"" if is_meant else mark + rest


def with_prep(records: bytes, entries: Iterable[Entry]) -> bytes:
    """A record leaves out the tables and macros that it adds, so comments have them."""
    lines = [records]
    for entry in entries:
        if isinstance(entry, EditingEntry) and entry.edits:
            added = [{} if edit.new is None else {"new": edit.new} for edit in entry.edits]
            lines.append(f"# Added {entry.id} = {literal(added)}\n".encode())
    return b"".join(lines)


def entries_in(name: str, text: bytes) -> Iterator[Entry]:
    """The records of a part of the spare copy, with what they add."""
    added = dict(re.findall(r"(?m)^# Added (\w+) (.*)", text.decode(errors="replace")))
    for entry in load(name, text).history:
        if isinstance(entry, EditingEntry) and entry.edits:
            if entry.id not in added:  # The copy was cut short.
                continue
            pairs = zip(entry.edits, parse(f"it {added[entry.id]}")["it"], strict=True)
            entry = replace(entry, edits=tuple(replace(edit, **new) for edit, new in pairs))
        yield entry


def _mark(snapshot: Snapshot) -> bytes:
    data = snapshot.document.data
    last = re.search(rb'\nid = "(\w+)"', data[data.rfind(NEXT_RECORD) :])
    return b"%s%s " % (_MARK, last[1] if last else _digest(snapshot))


def _digest(snapshot: Snapshot) -> bytes:
    """Of the top and the history's end and length, since a long history would take a while."""
    data = snapshot.document.data
    digest = sha256(memoryview(data)[: data.find(NEXT_RECORD)])
    end = data[-_KEPT:].rstrip()
    digest.update(b"%d%s" % (max(len(data) - _KEPT, 0) + len(end), end[-_KEPT // 2 :]))
    return digest.hexdigest()[:16].encode()


def _read(path: Path) -> bytes:
    with suppress(OSError):
        return path.read_bytes()
    return b""


def _is_older(path: Path, seconds: int) -> bool:
    with suppress(OSError):
        return time.time() - path.stat().st_mtime > seconds
    return False


def _tidy(folder: Path) -> None:
    """Make the folder, or clear out what is of campaigns that have lain idle for a month."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    for path in folder.iterdir():
        if path.suffix in (".latest", ".lost", ".checked") and _is_older(path, 30 * _DAY):
            path.unlink()
