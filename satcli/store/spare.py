"""A spare copy of a campaign's latest records, in case an editor saves an old version over them.

It lies in the user's cache folder, and has only what the table knows. Before each save's records
stands a comment with the id that they follow, so a file that ends at such an id has lost the rest.
"""

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..errors import Message, Remedy, SatError
from ..ledger.entry import Entry
from ..ledger.frozen import replace
from ..ledger.kinds import EditingEntry
from ..text.phrases import counted
from .clone.settings import folders_of
from .disk import Parts
from .find import cache_folder
from .snapshot import Snapshot, load
from .toml.document import NEXT_RECORD
from .toml.literals import literal
from .toml.problems import parse

_AFTER, _TOP = b"\n# After ", b"# The top is now "
_KEPT = 2**17
"""Bytes, or some 400 records. Up to twice as many are kept."""
_DAY = 24 * 3600


class Spare:
    """As it was when this was made, which has to be before the campaign is read."""

    def __init__(self, campaign: Path) -> None:
        self._campaign, self._folders = campaign, folders_of(campaign)
        branch = _read(self._folders.own / "HEAD") if self._folders else b""
        name = _digest(os.fsencode(os.path.realpath(campaign)), branch).decode()
        self._path = cache_folder() / f"{name}.latest"
        self._set_aside = self._path.with_suffix(".lost")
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

    def lost(self, snapshot: Snapshot) -> Iterator[Entry]:
        """The records that were lost within the last day, and those that this version has lost."""
        text = self._lost_earlier() + self._parted(snapshot)[1]
        added = dict(re.findall(r"(?m)^# Added (\w+) (.*)", text.decode(errors="replace")))
        for entry in load(str(self._set_aside), text).history:
            if not (isinstance(entry, EditingEntry) and entry.edits):
                yield entry
            elif entry.id in added:
                pairs = zip(entry.edits, parse(f"it {added[entry.id]}")["it"], strict=True)
                yield replace(entry, edits=tuple(replace(edit, **new) for edit, new in pairs))

    def forget_lost(self, snapshot: Snapshot) -> None:
        with suppress(OSError):
            self._set_aside.unlink(missing_ok=True)
            self._path.write_bytes(self._parted(snapshot)[0])

    def keep(self, was: Snapshot, parts: Parts, entries: Iterable[Entry] | None) -> None:
        """Note a save, with None if it did more than add records. It is no error if that fails."""
        kept, lost = self._parted(was)
        with suppress(OSError):
            if not self._text:
                _tidy(self._path.parent)
            if lost:
                self._set_aside.write_bytes(self._lost_earlier() + lost)
            if entries is None:  # Some may have gone into the notebook.
                self._path.write_bytes(b"")
                return
            _, top, *_, records = parts
            new = b"%s%s\n%s" % (_mark(was), _version(was), records) + _added_by(entries)
            new += b"%s%s\n" % (_TOP, sha256(top).hexdigest().encode())
            if kept == self._text and len(kept) + len(new) < 2 * _KEPT:
                with self._path.open("ab") as file:
                    file.write(new)
            else:
                _, mark, rest = (kept + new)[-_KEPT:].partition(_AFTER)
                self._path.write_bytes(mark + rest)

    def _parted(self, snapshot: Snapshot) -> tuple[bytes, bytes]:
        """What leads up to a version, and what that has lost by accident."""
        kept, mark, rest = self._text.partition(_mark(snapshot))
        return kept, mark + rest if mark and not self._is_meant(snapshot, rest) else b""

    def _is_meant(self, snapshot: Snapshot, rest: bytes) -> bool:
        """Whether this is a backup, has had its last records deleted by hand, or is a checkout."""
        has_effects = b"\nchanges = " in rest and rest.endswith(b"%s\n" % snapshot.top_digest)
        if has_effects or rest.startswith(_version(snapshot)):
            return True
        with suppress(SatError):
            if self._folders:
                from .clone.repository import Repository

                clone = Repository(self._campaign)
                return clone.version(clone.head()) == snapshot.data
        return False

    def _lost_earlier(self) -> bytes:
        return b"" if _is_older(self._set_aside, _DAY) else _read(self._set_aside)


def _added_by(entries: Iterable[Entry]) -> bytes:
    """A record leaves out the tables and macros that it adds, so comments have them."""
    lines = []
    for entry in entries:
        if isinstance(entry, EditingEntry) and entry.edits:
            added = [{} if edit.new is None else {"new": edit.new} for edit in entry.edits]
            lines.append(f"# Added {entry.id} = {literal(added)}\n")
    return "".join(lines).encode()


def _mark(snapshot: Snapshot) -> bytes:
    """With no records to go by, only the very same version has the same mark."""
    data = snapshot.document.data
    last = re.search(rb'\nid = "(\w+)"', data[data.rfind(NEXT_RECORD) :])
    return b"%s%s " % (_AFTER, last[1] if last else _version(snapshot))


def _version(snapshot: Snapshot) -> bytes:
    """It goes by the top and the history's end and length, as all of that would take a while."""
    data = snapshot.document.data
    end = data[-_KEPT:].rstrip()
    length = max(len(data) - _KEPT, 0) + len(end)
    return _digest(snapshot.top_digest, b"%d" % length, end[-_KEPT // 2 :])


def _digest(*parts: bytes) -> bytes:
    return sha256(b"".join(parts)).hexdigest()[:16].encode()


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
