"""Git: installing the merge driver, acting as it, and resolving a conflict from the index."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from satcli.errors import SatError
from satcli.store import disk
from satcli.store.merge import Outcome, merge_files

DRIVER = "satcli"


def set_up(campaign: Path) -> tuple[Path, bool]:
    """Returns the `.gitattributes` that names the driver, and whether it had to be changed."""
    campaign = campaign.resolve()
    folder = _repository_folder(campaign)
    # The interpreter by its full path, since git's PATH need not have a virtual environment's.
    # -P keeps a folder named satcli in the repository from standing in for the program.
    python = shlex.quote(Path(sys.executable).as_posix()).replace("%", "%%")
    settings = {
        "name": "satcli campaign",
        "driver": f"{python} -P -m satcli merge --label %P %O %A %B",
    }
    for key, value in settings.items():
        _git(folder, "config", "--local", "--replace-all", f"merge.{DRIVER}.{key}", value)
    attributes = folder / ".gitattributes"
    if _git(folder, "check-attr", "merge", "--", campaign.name).endswith(f": {DRIVER}\n".encode()):
        return attributes, False
    pattern = re.sub(r"([][*?\\])", r"\\\1", f"/{campaign.name}").replace(" ", "[[:space:]]")
    with disk.explained("write", attributes):
        old = attributes.read_bytes() if attributes.exists() else b""
        newline = "\r\n" if b"\r\n" in old else "\n"
        line = newline * (old[-1:] not in (b"", b"\n")) + f"{pattern} merge={DRIVER}{newline}"
        with attributes.open("ab") as file:
            file.write(line.encode(errors="surrogateescape"))
    return attributes, True


def merge_as_driver(name: str, base: Path, ours: Path, theirs: Path, prefer: str) -> Outcome:
    """Git's protocol: the result replaces `ours`."""
    versions = [disk.read(path) for path in (base, ours, theirs)]
    try:
        outcome = merge_files(name, versions, prefer)
    except SatError as error:
        # Left alone, the file would look merged and hold our side only.
        labels = ("-L", "ours", "-L", "base", "-L", "theirs")
        _git(Path(), "merge-file", *labels, "--", str(ours), str(base), str(theirs), check=False)
        raise SatError(f"{error}\nGit merged {name} line by line instead. Check it.") from None
    disk.replace(ours, [outcome.data], versions[1])
    return outcome


def merge_from_index(campaign: Path, prefer: str) -> Outcome:
    """Resolve a conflicted file, and tell git so unless a true conflict remains."""
    target = campaign.resolve()
    folder = _repository_folder(target)
    listed = _git(folder, "--literal-pathspecs", "ls-files", "--unmerged", "--", target.name)
    stages = {int(stage) for stage in re.findall(rb"^\d+ \w+ (\d)\t", listed, re.MULTILINE)}
    if not stages:
        raise SatError(
            f"Git has no conflict in {campaign}, so there is nothing to merge. If conflict marks "
            "were committed, delete the lines of <<<, === and >>> by hand, then run: sat verify"
        )
    if not {2, 3} <= stages:
        raise SatError(f"One side deleted {campaign}. To keep it: git add {campaign}")
    versions = [
        _git(folder, "cat-file", "--filters", f":{stage}:./{target.name}")
        if stage in stages
        else b""
        for stage in (1, 2, 3)
    ]
    with disk.locked(target):
        current = disk.read(target)
        outcome = merge_files(str(campaign), versions, prefer)
        if b"<<<<<<<" not in current and current != versions[1]:
            _check_untouched(campaign, current, merge_files(str(campaign), versions))
        disk.replace(target, [outcome.data], current)
    if prefer or not outcome.conflicts:
        _git(folder, "--literal-pathspecs", "add", "--", target.name)
    return outcome


def _check_untouched(campaign: Path, current: bytes, merged: Outcome) -> None:
    """Merging again from the index must not throw away what was done since the merge stopped."""
    without_ids = (re.sub(rb'(?m)^id = ".*"|\r', b"", data) for data in (current, merged.data))
    if len(set(without_ids)) > 1:
        raise SatError(
            f"{campaign} was edited since the merge stopped. To keep it as it is: git add "
            f"{campaign}. To start again: git checkout --merge {campaign}"
        )


def _repository_folder(campaign: Path) -> Path:
    if _git(campaign.parent, "rev-parse", "--is-inside-work-tree", check=False) != b"true\n":
        raise SatError(f"{campaign.name} is not in a git repository. To make one: git init")
    return campaign.parent


def _git(folder: Path, *arguments: str, check: bool = True) -> bytes:
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, capture_output=True, check=False)
    except FileNotFoundError:
        raise SatError("git is not installed, or not on the PATH. Install it first.") from None
    if check and done.returncode:
        raise SatError(f"git failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout
