"""Which campaign is meant."""

import os
from pathlib import Path

from satcli.errors import SatError
from satcli.ledger.names import typed
from satcli.store.disk import explained

FILE_NAME = "campaign.toml"


def find(given: str | os.PathLike[str] | None = None) -> Path | None:
    """The campaign that was named, else the one of this folder or the nearest above it."""
    named = given or os.environ.get("SAT_CAMPAIGN")
    with explained("look for a campaign in", os.fspath(named or "this folder")):
        if named:
            return _named(Path(os.path.expanduser(named)), "" if given else " (from SAT_CAMPAIGN)")
        for depth in range(len(Path.cwd().parents) + 1):
            if found := _within(Path(*[".."] * depth)):
                return found
    return None


def personal() -> Path:
    from typer import get_app_dir

    return Path(get_app_dir("satcli"), "personal.toml")


def _named(path: Path, source: str) -> Path:
    found = _within(path) if path.is_dir() else path if path.is_file() else None
    if not found:
        raise SatError(
            f"There is no campaign at {path}{source}. Check the path, or start one: "
            f"sat init {typed(str(path))}"
        )
    return found


def _within(folder: Path) -> Path | None:
    # A dead link is found too, and reported: going on to a parent would record in the wrong file.
    if os.path.lexists(folder / FILE_NAME):
        return folder / FILE_NAME
    files = (folder / "campaigns").glob("*.toml") if os.path.isdir(folder / "campaigns") else ()
    candidates = sorted(path for path in files if not path.name.startswith("."))
    if len(candidates) > 1:
        choices = "".join(f"\n  -c {typed(str(path))}" for path in candidates)
        raise SatError(
            "There are several campaigns here. Name one with -c or SAT_CAMPAIGN, or use "
            f"--personal:{choices}"
        )
    return candidates[0] if candidates else None
