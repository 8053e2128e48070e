"""Giving a new file the owner, permissions and extended attributes of the one it replaces."""

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

_POSIX_ACL = "system.posix_acl_access"
_ACLS = (_POSIX_ACL, "system.nfs4_acl")
# These vouch for the old contents, and would be false of the new.
_SIGNATURES = ("security.capability", "security.evm", "security.ima")


def copy_access(old: Path, new: Path) -> None:
    status = old.stat()
    if sys.platform != "win32":
        # Anybody may keep the group, but only root the owner.
        for owner in (-1, status.st_uid):
            with suppress(OSError):
                os.chown(new, owner, status.st_gid)
    if sys.platform == "linux":
        _copy_attributes(old, new)
    # An ACL has set the mode already, and on NFS a chmod would rewrite the ACL.
    if new.stat().st_mode != status.st_mode:
        with suppress(PermissionError):
            os.chmod(new, stat.S_IMODE(status.st_mode))


if sys.platform == "linux":

    def _copy_attributes(old: Path, new: Path) -> None:
        """Copy the extended attributes that the system lets us. An ACL is one, and is a must."""
        names = _attributes(old)
        if _POSIX_ACL not in names and _POSIX_ACL in _attributes(new):
            # It came from the folder's default.
            os.removexattr(new, _POSIX_ACL)
        for name in names:
            if name not in _ACLS + _SIGNATURES:
                with suppress(OSError):
                    os.setxattr(new, name, os.getxattr(old, name))
        # An ACL comes last, as it can take away the right to set the others.
        for name in _ACLS:
            if name in names:
                _copy_acl(old, new, name)

    def _copy_acl(old: Path, new: Path, name: str) -> None:
        try:
            os.setxattr(new, name, os.getxattr(old, name))
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise
            # Without its ACL, the same mode can let the whole group in.
            reason = f"its access control list cannot be kept ({error.strerror})"
            raise PermissionError(errno.EPERM, reason) from None

    def _attributes(path: Path) -> list[str]:
        try:
            return os.listxattr(path)
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOSYS, errno.ENODATA, errno.EINVAL):
                raise
            return []
