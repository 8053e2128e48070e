"""Reading, locking and replacing a file, so that it is always the old one or the new one, whole."""

import errno
import os
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import SatError
from ..rules.limits import FILE_BYTES

PATIENCE = 60
"""Seconds to wait for another command to finish with the file."""

_BLOCK = 2**15
_TEMPORARY = ".sat-tmp"
_TOO_LARGE = f"the limit of {FILE_BYTES >> 20} MiB"
_FULL = "Free some space, then try again."
_FORBIDDEN = "Check the permissions of the file and its folder."
_REMEDIES = {
    errno.ENOSPC: _FULL,
    errno.EDQUOT: _FULL,
    errno.EFBIG: _FULL,
    errno.EACCES: _FORBIDDEN,
    errno.EPERM: _FORBIDDEN,
    errno.EROFS: "Copy it to a disk that can be written to.",
}
_held: set[tuple[int, str]] = set()


class ChangedMeanwhile(SatError):
    """Something that takes no lock, such as an editor, saved the file after it was read."""


@contextmanager
def explained(deed: str, path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = _REMEDIES.get(error.errno or 0, "Check the path.")
        raise SatError(f"Cannot {deed} {path}: {error.strerror or error}. {remedy}") from None


def read(path: Path) -> bytes:
    with explained("read", path), path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        # A pipe has no size, so it is read up to the limit.
        data = b"" if size > FILE_BYTES else file.read() if size else file.read(FILE_BYTES + 1)
    if max(size, len(data)) > FILE_BYTES:
        raise SatError(f"{path} is larger than {_TOO_LARGE}. Split it into smaller files.")
    return data


def holds(path: Path, data: bytes) -> bool:
    """Compared a block at a time, which is several times faster than reading it whole."""
    with explained("read", path), path.open("rb") as file:
        blocks = (data[at : at + _BLOCK] for at in range(0, len(data), _BLOCK))
        return all(file.read(_BLOCK) == block for block in blocks) and not file.read(1)


def create(path: Path, data: bytes) -> bool:
    """False if something is there already."""
    with explained("create", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            _write_new(path, [data], 0o666)
        except FileExistsError:
            return False
        _sync_folder(path.parent)
    return True


def check_writable(path: Path) -> None:
    with explained("save", path):
        target = Path(os.path.realpath(path, strict=True))
        if not os.access(target, os.W_OK):
            raise SatError(f"{path} is read-only. To allow writing: chmod u+w {path}")
        if not os.access(target.parent, os.W_OK):
            raise PermissionError(errno.EACCES, "its folder is read-only")


def replace(path: Path, parts: Sequence[bytes | memoryview], expected: bytes) -> None:
    """Save a new version of a file, if it still holds what is expected."""
    if sum(map(len, parts)) > FILE_BYTES:
        raise SatError(f"{path} would grow past {_TOO_LARGE}. Go on in a new file: sat init PATH")
    target = Path(os.path.realpath(path))
    prefix = f".{target.name[:50]}."
    temporary = target.with_name(f"{prefix}{os.getpid()}{_TEMPORARY}")
    with explained("save", path):
        status = target.stat()
        _sweep(target.parent, prefix)
        _write_new(temporary, parts, 0o600, like=status)
        try:
            if not holds(target, expected):
                raise ChangedMeanwhile(
                    f"Another program saved {path} meanwhile. Its version stands, and nothing "
                    "was recorded. Try again."
                )
            os.replace(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)
        _sync_folder(target.parent)


@contextmanager
def locked(path: Path, waiting: Callable[[], None] = lambda: None) -> Iterator[None]:
    """`waiting` is called once, if the wait is long enough to notice."""
    holder = threading.get_ident(), os.path.realpath(path)
    if holder in _held:
        raise SatError(f"{path} is in a transaction here. Use the Campaign that opened it.")
    started, told = time.monotonic(), False
    with explained("save", path):
        while (descriptor := _try_lock(path)) is None:
            waited = time.monotonic() - started
            if waited > PATIENCE:
                raise SatError(
                    f"Another command has held {path} for {PATIENCE} seconds. Let it finish or "
                    "stop it, then try again."
                )
            if waited > 1 and not told:
                waiting()
                told = True
            time.sleep(0.01)
    _held.add(holder)
    try:
        yield
    finally:
        _held.discard(holder)
        os.close(descriptor)


if sys.platform == "win32":

    def _try_lock(path: Path) -> int | None:
        """Windows cannot replace an open file, so the lock is on a stand-in, out of sight."""
        import hashlib
        import msvcrt
        import tempfile

        key = hashlib.sha256(os.fsencode(os.path.normcase(path.resolve()))).hexdigest()
        stand_in = Path(tempfile.gettempdir(), f"satcli-{key}.lock")
        descriptor = os.open(stand_in, os.O_RDWR | os.O_CREAT)
        with suppress(PermissionError):
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
            return descriptor
        os.close(descriptor)
        return None

else:
    import fcntl

    def _try_lock(path: Path) -> int | None:
        descriptor = os.open(path, os.O_RDWR)
        with suppress(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # The last holder may have replaced the file since it was opened here.
            if os.path.samestat(os.fstat(descriptor), os.stat(path)):
                return descriptor
        os.close(descriptor)
        return None


def _write_new(
    path: Path, parts: Sequence[bytes | memoryview], mode: int, like: os.stat_result | None = None
) -> None:
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        try:
            if like:
                _copy_access(path, like)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        except BaseException:
            with suppress(OSError):
                file.close()
            path.unlink(missing_ok=True)
            raise


def _copy_access(path: Path, like: os.stat_result) -> None:
    if sys.platform != "win32":
        # Anybody may keep the group, but only root the owner.
        for owner in (-1, like.st_uid):
            with suppress(OSError):
                os.chown(path, owner, like.st_gid)
    with suppress(PermissionError):
        os.chmod(path, stat.S_IMODE(like.st_mode))


def _sweep(folder: Path, prefix: str) -> None:
    """Remove what a killed command left behind."""
    for name in os.listdir(folder):
        process = name.removeprefix(prefix).removesuffix(_TEMPORARY)
        if process.isdecimal() and name == prefix + process + _TEMPORARY:
            (folder / name).unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    # Windows and some network disks cannot do this. The file itself is saved by now.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
