"""Git: installing the merge driver, acting as it, and resolving a conflict from the index."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

from ...errors import SatError
from .. import disk
from .merge import Outcome, common_ancestor, merge_files

DRIVER = "satcli"
_MEND_FIRST = "Best abort the merge or rebase, mend that version on its own branch, and try again."
_MARK = re.compile(rb"(?m)^(<{7,}|={7,}|>{7,}|\|{7,})( .*)?\r?$")


def set_up(campaign: Path) -> tuple[Path, bool]:
    """Returns the `.gitattributes` that names the driver, and whether it had to be changed."""
    campaign = campaign.resolve()
    folder = _repository_folder(campaign)
    # The interpreter by its full path, since git's PATH need not have a virtual environment's.
    # -P keeps a folder named satcli in the repository from standing in for the program.
    python = shlex.quote(Path(sys.executable).as_posix()).replace("%", "%%")
    program = f"{python} -P -m satcli merge"
    settings = {
        f"{DRIVER}.name": "satcli campaign",
        f"{DRIVER}.driver": f"{program} --label %P %O %A %B",
        f"{DRIVER}.recursive": f"{DRIVER}-ancestor",
        f"{DRIVER}-ancestor.driver": f"{program} --ancestor %O %A %B",
    }
    for key, value in settings.items():
        _git(folder, "config", "--local", "--replace-all", f"merge.{key}", value)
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


def merge_as_driver(name: str, files: list[Path], prefer: str) -> Outcome:
    """Merge the base, ours and theirs. By git's protocol, the result replaces ours."""
    (base, ours, theirs), versions = files, list(map(disk.read, files))
    try:
        outcome = merge_files(name, versions, prefer)
    except SatError as error:
        # Left alone, the file would look merged and hold our side only.
        labels = ("-L", "ours", "-L", "base", "-L", "theirs")
        _git(Path(), "merge-file", *labels, "--", str(ours), str(base), str(theirs), check=False)
        raise SatError(f"{error}\nGit merged {name} line by line instead. {_MEND_FIRST}") from None
    disk.replace(ours, [outcome.data], versions[1])
    return outcome


def merge_ancestors(files: list[Path]) -> None:
    """Git's inner merge of two common ancestors, which must never leave conflict marks."""
    versions = list(map(disk.read, files))
    disk.replace(files[1], [common_ancestor(str(files[1]), versions)], versions[1])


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
    versions = [_version(target, f":{n}") if n in stages else b"" for n in (1, 2, 3)]
    if _MARK.search(versions[0]):
        versions[0] = _ancestor_of_criss_cross(target) or versions[0]
    with disk.locked(target):
        current = disk.read(target)
        try:
            outcome = merge_files(str(campaign), versions, prefer)
        except SatError as error:
            raise SatError(f"{error}\n{_MEND_FIRST}") from None
        # Without a conflict, a preference changes nothing.
        preferred = prefer and outcome.conflicts
        unsettled = merge_files(str(campaign), versions) if preferred else outcome
        if not _is_as_left(current, versions, unsettled.data):
            _check_still_ours(campaign, current, versions)
            outcome = merge_files(str(campaign), [versions[0], current, versions[2]], prefer)
        disk.replace(target, [outcome.data], current)
    if prefer or not outcome.conflicts:
        _git(folder, "--literal-pathspecs", "add", "--", target.name)
    return outcome


def _version(campaign: Path, revision: str, *, must_exist: bool = True) -> bytes:
    """With the line ends of the working copy."""
    name = f"{revision}:./{campaign.name}"
    return _git(campaign.parent, "cat-file", "--filters", name, check=must_exist)


def _ancestor_of_criss_cross(campaign: Path) -> bytes:
    """Without the driver, git joins two nearest ancestors line by line, marks and all."""

    def bases(*revisions: str) -> list[str]:
        listed = _git(campaign.parent, "merge-base", "--all", *revisions, check=False)
        return listed.decode().split()

    nearest = bases("HEAD", "MERGE_HEAD")[:2]
    revisions = bases(*nearest)[:1] + nearest if len(nearest) == 2 else []
    versions = [_version(campaign, revision, must_exist=False) for revision in revisions]
    return common_ancestor(campaign.name, versions) if len(versions) == 3 else b""


def _is_as_left(current: bytes, versions: list[bytes], merged: bytes) -> bool:
    """Whether nobody has typed or recorded anything in the file since the merge stopped."""

    def lines(data: bytes) -> list[bytes]:
        # The records that a merge adds get new ids each time.
        return re.sub(rb'(?m)^id = ".*"', b"", _MARK.sub(b"", data)).splitlines()

    if _MARK.search(current):
        return {*lines(current)} <= {line for data in (*versions, merged) for line in lines(data)}
    return lines(current) == lines(merged)


def _check_still_ours(campaign: Path, current: bytes, versions: list[bytes]) -> None:
    """A file that has nothing of theirs yet can be merged as our side, whatever it has gained."""
    base, ours, theirs = ({*data.splitlines()} for data in versions)
    their_ids = {line for line in theirs - ours - base if line.startswith(b"id = ")}
    untouched = current.splitlines() == versions[1].splitlines()
    if not untouched and (_MARK.search(current) or not their_ids - {*current.splitlines()}):
        raise SatError(
            f"{campaign} was edited since the merge stopped. Finish it by hand, then: git add "
            f"{campaign}. Or, to drop those edits: git checkout --ours {campaign} && sat merge"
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
