"""Running git."""

import os
import re
import subprocess
from pathlib import Path

from ...errors import SatError


def git(folder: Path, *arguments: str, check: bool = True) -> bytes:
    done = _run(folder, arguments)
    if check and done.returncode:
        raise SatError(f"git failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def repository_folder(campaign: Path) -> Path:
    """The campaign's folder, once git has agreed that it is in a work tree."""
    question = ("rev-parse", "--is-inside-work-tree")
    done = _run(campaign.parent, question, LC_ALL="C")
    if done.stdout == b"false\n" or b"not a git repository (or any" in done.stderr:
        raise SatError(f"{campaign.name} is not in a git repository. To make one: git init")
    if done.returncode:
        git(campaign.parent, *question)  # For its complaint, in the user's own language.
    return campaign.parent


def unmerged_stages(campaign: Path) -> set[int]:
    """The versions that git holds of a conflicted file: 1 the base, 2 ours and 3 theirs."""
    listed = git(campaign.parent, "--literal-pathspecs", "ls-files", "-u", "--", campaign.name)
    return {int(stage) for stage in re.findall(rb"(?m)^\d+ \w+ (\d)\t", listed)}


def _run(
    folder: Path, arguments: tuple[str, ...], **env: str
) -> "subprocess.CompletedProcess[bytes]":
    command = ["git", *arguments]
    try:
        return subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True)
    except FileNotFoundError:
        raise SatError("git is not installed, or not on the PATH. Install it first.") from None
