"""Noticing that git holds the campaign as unmerged, without running git for every record."""

import os
from contextlib import suppress
from pathlib import Path

from ...errors import SatError

# Git leaves at least one of these for as long as a merge, rebase, pick or stash is stopped.
_SIGNS = ("MERGE_HEAD", "MERGE_MSG", "AUTO_MERGE", "SQUASH_MSG", "rebase-merge", "rebase-apply")


def unfinished_merge(campaign: Path) -> list[str]:
    """A warning, if there is cause for one."""
    target = Path(os.path.realpath(campaign))
    with suppress(OSError, SatError):
        folder = _git_folder(target)
        if folder and any(os.path.lexists(folder / sign) for sign in _SIGNS):
            from .program import unmerged_stages

            if unmerged_stages(target):
                return [
                    f"That is recorded, but git has not finished merging {campaign}, and the other "
                    "side's records may be missing from it. Before you commit, run: sat merge"
                ]
    return []


def _git_folder(campaign: Path) -> Path | None:
    for folder in campaign.parents:
        entry = folder / ".git"
        if entry.is_dir():
            return entry
        if entry.is_file():  # A linked work tree or a submodule has only the folder's path here.
            return folder / os.fsdecode(entry.read_bytes()).removeprefix("gitdir:").strip()
    return None
