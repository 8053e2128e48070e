"""Reading and replacing a file, so that it is always the old one or the new one, whole."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..errors import Remedy, SatError
from ..limits import FILE_BYTES
from ..text.phrases import quoted
from . import locking
from .access import copy_access

Parts = Sequence[bytes | memoryview]
"""A file's bytes, which are not copied to be joined."""

_ABANDONED = 3600
"""Seconds after which a temporary file is surely no running command's."""

_BITE = 2**16
_TEMPORARY = ".sat-tmp"
_TOO_LARGE = f"the limit of {FILE_BYTES >> 20} MiB"
_FULL = "Free some space, then try again."
_FORBIDDEN = (
    "Close any program that has it open, or check the permissions of the file and its folder."
    if sys.platform == "win32"
    else "Check the permissions of the file and its folder."
)
_REMEDIES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: _FULL,
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.EROFS: "Copy it to a disk that can be written to.",
}


class ChangedMeanwhile(SatError):
    """Something that takes no lock, such as an editor, saved the file after it was read."""


@contextmanager
def explained(operation: str, path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "Check the path.")
        raise SatError(f"Cannot {operation} {path}: {error.strerror or error}. {remedy}") from None


def read(path: Path) -> bytes:
    def whole(file: BinaryIO) -> bytes:
        size = os.fstat(file.fileno()).st_size
        # A pipe has no size, so it is read up to the limit.
        data = b"" if size > FILE_BYTES else file.read() if size else file.read(FILE_BYTES + 1)
        if max(size, len(data)) > FILE_BYTES:
            raise SatError(f"{path} is larger than {_TOO_LARGE}. Split it into smaller files.")
        return data

    with explained("read", path):
        return locking.read_with(whole, path)


def holds(path: Path, data: bytes) -> bool:
    """Whether the file has exactly this data."""

    def is_same(file: BinaryIO) -> bool:
        # Small bites are several times quicker than one that needs fresh memory.
        at = 0
        while (bite := file.read(_BITE)) and data.startswith(bite, at):
            at += len(bite)
        return not bite and at == len(data)

    with explained("read", path):
        return locking.read_with(is_same, path)


def create(path: Path, data: bytes, private: bool = False) -> bool:
    """False if something is there. A `private` file, and any new folder, is its owner's alone."""
    with explained("create", path):
        for folder in reversed(path.parents):
            if not folder.is_dir():
                folder.mkdir(0o700 if private else 0o777, exist_ok=True)
        try:
            locking.retried(lambda: write_new(path, [data], private=private))
        except FileExistsError:
            return False
        sync_folder(path.parent)
    return True


def check_writable(path: Path) -> None:
    with explained("save", path):
        target = Path(locking.retried(lambda: os.path.realpath(path, strict=True)))
        if not _is_writable(target):
            allow = "attrib -R" if sys.platform == "win32" else "chmod u+w"
            raise SatError(f"{path} is read-only. To allow writing: {allow} {quoted(str(path))}")
        if not os.access(target.parent, os.W_OK):
            raise PermissionError(errno.EACCES, "its folder is read-only")


def replace(path: Path, parts: Parts, expected: bytes) -> None:
    """Save a new version of a file, if it still holds what is expected."""
    check_size(path, parts)
    target = Path(os.path.realpath(path))
    with explained("save", path):
        _sweep(target)
        _swap_in(target, parts, like=target, check=lambda: check_unchanged(path, expected))


def check_size(path: Path, parts: Parts) -> None:
    if sum(map(len, parts)) > FILE_BYTES:
        raise SatError(
            f"{path} would grow past {_TOO_LARGE}. Go on in a new file: ", Remedy("init PATH")
        )


def check_unchanged(path: Path, expected: bytes) -> None:
    """A file that is not there counts as empty."""
    is_same = holds(path, expected) and not locking.is_lost(path) if path.exists() else not expected
    if not is_same:
        raise ChangedMeanwhile(
            f"Another program saved {path} meanwhile. Its version stands, and nothing was "
            "recorded. Try again."
        )


def write(path: Path, data: bytes, private: bool = False) -> None:
    """Create or overwrite a file that takes no lock, such as an export, whole or not at all.

    What cannot be replaced is written in place: a device, a pipe, or a file in a read-only folder.
    """
    if private:
        create(path, b"", private=True)
    with explained("write", path):
        if not _try_to_replace(path, data):
            path.write_bytes(data)


@contextmanager
def locked(path: Path, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold the file's lock. `waiting` is called once, if the wait is long enough to notice."""
    with explained("save", path):
        holder = locking.acquire(path, waiting)
    try:
        yield
    finally:
        locking.release(holder)


def _is_writable(path: Path) -> bool:
    if sys.platform == "win32":
        # os.access would call a file read-only while it is being replaced.
        return bool(locking.retried(path.stat).st_mode & stat.S_IWRITE)
    return os.access(path, os.W_OK)


def _try_to_replace(path: Path, data: bytes) -> bool:
    try:
        if not stat.S_ISREG(path.stat().st_mode) or _names_a_descriptor(path):
            return False
        # A rename would get round the file's being read-only.
        if not _is_writable(path):
            return False
        like = path
    except FileNotFoundError:
        like = None
    target = Path(os.path.realpath(path))
    try:
        # With no lock, a recent temporary file may be that of a command still running.
        _sweep(target, older_than=_ABANDONED)
        _swap_in(target, [data], like)
    except OSError as error:
        # EBUSY is from a file that is mounted by itself, as in a container.
        if like and error.errno in (errno.EACCES, errno.EPERM, errno.EROFS, errno.EBUSY):
            return False
        raise
    return True


def _names_a_descriptor(path: Path) -> bool:
    """Whether the path leads to a file by way of an open descriptor, as /dev/stdout does."""
    folder = Path(os.path.realpath(path.parent))
    if folder.name == "fd" and folder.parts[1] in ("dev", "proc"):
        return True
    return path.is_symlink() and _names_a_descriptor(folder / path.readlink())


def _swap_in(
    target: Path,
    parts: Parts,
    like: Path | None,
    check: Callable[[], None] = lambda: None,
) -> None:
    """Write a file beside the target, call `check`, and rename the file into place."""
    # Process ids repeat, in containers and between the machines that share a folder.
    temporary = target.with_name(f"{_prefix(target)}{int.from_bytes(os.urandom(4))}{_TEMPORARY}")

    def rename() -> None:
        check()
        os.replace(temporary, target)

    write_new(temporary, parts, like)
    try:
        locking.retried(rename)
    finally:
        temporary.unlink(missing_ok=True)
    sync_folder(target.parent)


def write_new(path: Path, parts: Parts, like: Path | None = None, private: bool = False) -> None:
    mode = 0o600 if like or private else 0o666
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        try:
            if like:
                copy_access(like, path)
            file.writelines(parts)
            file.flush()
            _sync(file.fileno())
        except BaseException:
            with suppress(OSError):
                file.close()
            path.unlink(missing_ok=True)
            raise


def _prefix(target: Path) -> str:
    return f".{target.name[:50]}."


def _sweep(target: Path, older_than: float | None = None) -> None:
    """Remove the temporary files that killed commands left beside the target."""
    prefix = _prefix(target)
    try:
        names = os.listdir(target.parent)
    except PermissionError:
        return
    for name in names:
        number = name.removeprefix(prefix).removesuffix(_TEMPORARY)
        if number.isdecimal() and name == prefix + number + _TEMPORARY:
            leftover = target.with_name(name)
            with suppress(OSError):
                if older_than is None or time.time() - leftover.stat().st_mtime > older_than:
                    leftover.unlink()


def _sync(descriptor: int) -> None:
    """Wait until the data is on the disk. On macOS, fsync leaves it in the drive's cache."""
    if sys.platform == "darwin":
        import fcntl

        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            # Disks that lack the call refuse it in many ways, but these mean that data was lost.
            if error.errno in (errno.EIO, errno.ENOSPC, errno.EDQUOT):
                raise
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    # Windows and some network disks cannot do this. The file itself is saved by now.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
