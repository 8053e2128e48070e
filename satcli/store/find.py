"""Which campaign is meant."""

import os
import re
import sys
from pathlib import Path

from ..errors import Message, Remedy, SatError
from ..text.phrases import quoted
from .decoding import decoded
from .disk import explained

FILE_NAME = "campaign.toml"
NOTEBOOK = ".gm.toml"
_CAMPAIGN_LINE = (
    r"""(?im)^\W*?(\[\[?\s*["']?(history|characters|bowl)\b"""
    r"""|(format|history|name)\s*=|characters\.)"""
)
_EXPORT_STARTS = ("id,at,", "<!doctype html>")


def find(given: str | os.PathLike[str] | None = None) -> Path | None:
    """The campaign that was named, else the one of this folder or the nearest above it."""
    named = given or os.environ.get("SAT_CAMPAIGN")
    with explained("look for a campaign in", os.fspath(named or "this folder")):
        if named:
            return named_file(
                Path(os.path.expanduser(named)), "" if given else " (from SAT_CAMPAIGN)"
            )
        for depth in range(len(Path.cwd().parents) + 1):
            if found := _within(Path(*[".."] * depth)):
                return found
    return None


def personal() -> Path:
    from typer import get_app_dir

    folder = get_app_dir("satcli")
    # The XDG specification says to ignore an empty or relative XDG_CONFIG_HOME; typer does not.
    if sys.platform != "win32" and not os.path.isabs(folder):
        folder = os.path.expanduser("~/.config/satcli")
    return Path(folder, "personal.toml")


def cache_folder() -> Path:
    """For someone without a home, a folder that cannot be made."""
    named = (os.environ.get(name, "") for name in ("XDG_CACHE_HOME", "LOCALAPPDATA"))
    folder = next(filter(os.path.isabs, [*named, os.path.expanduser("~/.cache")]), os.devnull)
    return Path(folder, "satcli")


def new_place(given: str) -> tuple[Path, str]:
    """The file for a new campaign in a folder or under a name, and the title that suggests."""
    target = Path(os.path.expanduser(given))
    if os.path.isdir(target) or given.endswith(("/", os.sep)) or not target.suffix:
        target = target if os.path.isfile(target) else target / FILE_NAME
    if target.name.endswith(NOTEBOOK):
        raise SatError(f"A name that ends in {NOTEBOOK} is for a GM's notebook. Choose another.")
    folder = Path(os.path.abspath(target)).parent.name
    return target, folder if target.name == FILE_NAME else target.stem


def looks_like_campaign(target: Path, campaign: Path) -> bool:
    """Whether a file is this campaign under any name, or another, even one that does not parse."""
    with explained("write", target):
        if ".toml" in (target.suffix.lower(), Path(os.path.realpath(target)).suffix.lower()):
            return True
        if not target.is_file():
            return False
        with target.open("rb") as file:
            start = decoded(str(target), file.read(2**16), errors="replace").text
        looks_so = not start.startswith(_EXPORT_STARTS) and re.search(_CAMPAIGN_LINE, start)
        return bool(looks_so) or (campaign.exists() and target.samefile(campaign))


def named_file(path: Path, source: str = "") -> Path:
    found = _within(path) if path.is_dir() else path if path.is_file() else None
    if not found:
        remedy = Message("Check the path, or start one: ", Remedy(f"init {quoted(str(path))}"))
        raise SatError(f"There is no campaign at {path}{source}. ", remedy)
    return found


def notebook_of(campaign: Path) -> Path:
    """Where a campaign's notebook is, or would be: beside the file itself, not beside a link."""
    real = Path(os.path.realpath(campaign)) if campaign.is_symlink() else campaign
    return real.with_name(real.name.removesuffix(".toml") + NOTEBOOK)


def campaign_of(path: Path) -> Path | None:
    """The campaign that a file is the notebook of, if it is one."""
    campaign = path.with_name(path.name.removesuffix(NOTEBOOK) + ".toml")
    return campaign if path.name.endswith(NOTEBOOK) and campaign.is_file() else None


def _within(folder: Path) -> Path | None:
    # A dead link is found too, and reported: going on to a parent would record in the wrong file.
    if os.path.lexists(folder / FILE_NAME):
        return folder / FILE_NAME
    files = (folder / "campaigns").glob("*.toml") if os.path.isdir(folder / "campaigns") else ()
    candidates = sorted(
        path for path in files if not (path.name.startswith(".") or campaign_of(path))
    )
    if len(candidates) > 1:
        choices = "".join(f"\n  -c {quoted(str(path))}" for path in candidates)
        remedy = "Name one with -c or SAT_CAMPAIGN, or use --personal"
        raise SatError(f"There are several campaigns here. {remedy}:{choices}")
    return candidates[0] if candidates else None
