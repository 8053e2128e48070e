"""The files that the benchmark works on. The campaigns are made by satcli itself."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import cycle, islice
from pathlib import Path

PARTY = ("magena", "tobin", "łucja", "orrin", "wren")
ROLLS_A_SESSION = 50
_ROLLS = (
    '{} fin -r 3 -m "Fake an order from the mayor"',
    "{} pwr -r 4 -s climbing --adv rope",
    '{} -d hard -u stubborn -m "Over the wall"',
    "{} wis -r 2 --dis 1",
    "{} vol -r 3",
    "{} -d severe -u climbing",
    "{} 2d6+1",
)


def rolls(count: int) -> Iterator[str]:
    pairs = islice(zip(cycle(_ROLLS), cycle(PARTY)), count)
    return (f"roll {line.format(who)}\n" for line, who in pairs)


def campaign(sat: Path, folder: Path, size: int) -> Path:
    """Five characters and `size` rolls, in sessions."""
    path = folder / f"campaign-{size}.toml"
    if path.exists():
        return path
    subprocess.run([sat, "init", path], check=True, stdout=subprocess.DEVNULL)
    sheet = "--pwr 1 --fin 1 --wis 2 --skill climbing=1 --trait stubborn=2"
    lines = [f"char add {who.capitalize()} {sheet}\n" for who in PARTY]
    for number, line in enumerate(rolls(size)):
        if number % ROLLS_A_SESSION == 0:
            lines += ["session end\n"] * bool(number) + ["session start\n"]
        lines.append(line)
    half = len(lines) // 2
    for part in (lines[:half], lines[half:]):
        _run(sat, path, "".join(part))
    return path


def branches(sat: Path, base: Path) -> list[Path]:
    """Two copies that have each played an evening more."""
    sides = [base.with_name(f"{base.stem}-{side}.toml") for side in ("ours", "theirs")]
    for side in sides:
        shutil.copyfile(base, side)
        _run(sat, side, "".join(rolls(ROLLS_A_SESSION)))
    return sides


def jrnl_journal(folder: Path, size: int) -> tuple[tuple[Path, Path], Path]:
    """The journal and the place for its working copy, and jrnl's settings."""
    source, copy, settings = (folder / f"jrnl{end}" for end in ("-source.txt", ".txt", ".yaml"))
    entries = (
        f"[{at:%Y-%m-%d %H:%M}] Magena rolls 5 3 6 6 1.\nShe wins.\n\n" for at in _times(size)
    )
    source.write_text("".join(entries))
    values = {
        "journals": {"default": str(copy)},
        "colors": dict.fromkeys(("body", "date", "tags", "title"), "none"),
        "timeformat": "%Y-%m-%d %H:%M",
        "version": "v4.2",
    }
    settings.write_text("".join(f"{key}: {json.dumps(value)}\n" for key, value in values.items()))
    return (source, copy), settings


def hledger_journal(folder: Path, size: int) -> Path:
    path = folder / "hledger.journal"
    path.write_text(
        "".join(
            f"{at:%Y-%m-%d} Roll {n}\n    party:{PARTY[n % 2]}  {n % 5 + 1} points\n    table\n\n"
            for n, at in enumerate(_times(size))
        )
    )
    return path


def _times(count: int) -> Iterator[datetime]:
    return (datetime(2020, 1, 1) + timedelta(hours=hours) for hours in range(count))


def _run(sat: Path, path: Path, script: str) -> None:
    command = [sat, "-c", path, "run", "-", "--json"]
    subprocess.run(command, input=script.encode(), check=True, stdout=subprocess.DEVNULL)
