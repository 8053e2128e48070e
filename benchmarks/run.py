"""Time satcli against its peers and against itself at other sizes.

    python3 benchmarks/run.py

It installs this checkout, d20, dice and jrnl into throwaway virtual environments, and hledger from
Debian if that is missing. Each figure is the median wall time of a whole process. The commands
that are compared take turns, so that a busy moment slows them alike.
"""

import argparse
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import serving
import workloads
from timing import Job, at_the_prompt, in_turn, redraw, report

CHECKOUT = Path(__file__).resolve().parent.parent
GROUPS = ("peers", "history", "verify", "world", "notebook", "serve", "growth", "whole")
LAST_OF_FORMAT_2 = "a3dcaf2fec4e94ec7b3a9961e4e0fcbb1c1f312f"
ROLL = ["roll", "magena", "fin", "-r", "3"]
IN_WORDS = ["magena", "fin", "3"]
CLOSE = 0.2
"""Five times the usual rounds, for a row that is nearer its target than 21 can tell."""


def install(folder: Path, *requirements: str) -> Path:
    if not folder.exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    pip = [folder / "bin/pip", "install", "-q", "--disable-pip-version-check"]
    subprocess.run([*pip, *requirements], check=True, stdout=sys.stderr)
    return folder / "bin"


def hledger() -> str:
    if not shutil.which("hledger"):
        sudo = ["sudo"] * (os.geteuid() != 0)
        for step in (["update"], ["install", "-y", "hledger"]):
            subprocess.run([*sudo, "apt-get", "-qq", *step], check=True, stdout=sys.stderr)
    return "hledger"


class Bench:
    """Each public method is a group of rows, and yields whether each met its target."""

    def __init__(self, work: Path, rounds: int) -> None:
        self._work, self._rounds = work, rounds
        self._sat = install(work / "ours", str(CHECKOUT)) / "sat"
        self._peers = install(work / "peers", "d20", "dice", "jrnl")
        self._scratch = work / "scratch.toml"

    def peers(self) -> Iterator[bool]:
        d20 = Job([self._peers / "python", "-c", "import d20; print(d20.roll('5d6'))"])
        journal, settings = workloads.jrnl_journal(self._work, 10_000)
        jrnl = Job([self._peers / "jrnl", "--config-file", settings, "One more entry."], journal)
        script = workloads.script(self._work, "rolls", workloads.rolls(1000))
        roll = self._on(10_000, *ROLL)
        in_words = self._on(10_000, *IN_WORDS)
        uncached = in_words._replace(env=(("XDG_CACHE_HOME", os.devnull),))
        usual, first, dice = self._seconds(
            in_words, uncached, Job([self._peers / "roll", "5d6"]), share=CLOSE
        )
        yield report("Roll in plain words at 10,000, against `dice`", usual, dice, 1)
        yield report("The same with no cache folder", first, dice, None)
        piped, terminal, rolled, entry, thousand = self._seconds(
            roll,
            roll._replace(terminal=True),
            d20,
            jrnl,
            self._on(10_000, "run", script),
        )
        yield report("Roll with options at 10,000, against d20", piped, rolled, 0.95)
        yield report("The same on a terminal", terminal, rolled, 1.25)
        yield report("The same, piped, against jrnl at 10,000", piped, entry, 0.5)
        yield report("`run` of 1,000 rolls against one roll", thousand, piped, 10)
        prompt = at_the_prompt(self._on(10_000, "play"), " ".join(IN_WORDS), self._rounds)
        yield report(
            "A roll at the prompt against the one-liner on a terminal", prompt, terminal, 0.25
        )

    def history(self) -> Iterator[bool]:
        hard = ["odds", "-r", "3", "--rating", "2", "--level", "20", "--adv", "10", "--dis", "10"]
        times = self._seconds(self._on(100, *hard), self._on(100, *ROLL))
        yield report("`odds` at level 20, 10 and 10, against a roll", *times, 2)
        for name, words in {
            "Roll": ROLL,
            "`status`": ["status"],
            "`log -n 20`": ["log", "-n", "20"],
        }.items():
            times = self._seconds(self._on(10_000, *words), self._on(100, *words))
            yield report(f"{name} at 10,000 against 100", *times, 1.25)
        for line in ("show magena", "show Job3x", "recap"):
            times = self._seconds(*(self._on(size, *line.split()) for size in (10_000, 1000)))
            yield report(f"`{line}` at 10,000 against 1,000", *times, 2)
        roll_there = [self._sat, "-c", self._scratch, *ROLL, "-m"]
        times = [redraw(self._on(n, "watch"), roll_there, self._rounds) for n in (10_000, 1000)]
        yield report("A redraw of `watch` at 10,000 against 1,000", *times, 2)
        rolls = (self._on(10_000, "magena", dice) for dice in ("d20+str+prof", "d20+3+2"))
        yield report("A roll with values against one without", *self._seconds(*rolls), 1.1)
        looks = {
            "`replay` of the first roll": ["replay", workloads.first_roll(self._campaign(10_000))],
            "`log --session 1`": ["log", "--session", "1"],
            "`session list`": ["session", "list"],
        }
        roll, *times = self._seconds(
            *(self._on(10_000, *words) for words in (ROLL, *looks.values()))
        )
        for name, seconds in zip(looks, times, strict=True):
            yield report(f"{name} at 10,000, against a roll", seconds, roll, 1.5)

    def verify(self) -> Iterator[bool]:
        balance = Job([hledger(), "-f", workloads.hledger_journal(self._work, 10_000), "bal"])
        times = self._seconds(self._on(10_000, "verify"), balance, share=CLOSE)
        yield report("`verify` at 10,000 against `hledger bal`", *times, 1.2)

    def world(self) -> Iterator[bool]:
        big = workloads.world(self._sat, self._work, 300, 300)
        times = self._seconds(self._in(big, *ROLL), self._on(100, *ROLL))
        yield report("Roll with 300 sheets and 300 tables, against 5 and none", *times, 1.5)
        worlds = [workloads.world(self._sat, self._work, sheets) for sheets in (3000, 300)]
        for name, words in {
            "Roll": ROLL,
            "`status`": ["status"],
            "A Complete Escalation": ["roll", "magena", "-d", "6", "--dice", "18"],
            "`odds --party`": ["odds", "--party", "fin"],
        }.items():
            times = self._seconds(*(self._in(world, *words) for world in worlds), share=7)
            yield report(f"{name} with 3,000 sheets against 300", *times, 12)
        times = self._seconds(*map(self._completing, worlds), share=7)
        yield report("Completion with 3,000 sheets against 300", *times, 12)
        for name, lines, size in (
            ("`npc add`", "npc add Extra{} --fin 1\n", 300),
            ("undos", "undo\n", 100),
        ):
            scripts = [
                workloads.script(self._work, str(n), map(lines.format, range(n)))
                for n in (10 * size, size)
            ]
            jobs = [
                self._in(workloads.unbatched(self._campaign(10_000)), "run", one) for one in scripts
            ]
            yield report(
                f"`run` of {10 * size:,} {name} against {size}", *self._seconds(*jobs, share=7), 12
            )
        base = self._campaign(100)
        words = ["scene", "import", workloads.adventure(self._work, 300)]
        times = self._seconds(self._on(100, *words), self._on(100, *ROLL))
        yield report("`scene import` of 300 headings against a roll", *times, 10)
        merges = [
            self._merging(base, workloads.table_branches(self._sat, base, n))
            for n in (10_000, 1000)
        ]
        yield report(
            "Merging a new table of 10,000 rows against 1,000", *self._seconds(*merges, share=7), 12
        )

    def notebook(self) -> Iterator[bool]:
        path = workloads.with_secrets(self._sat, self._work, 300)
        plain = workloads.without_secrets(self._campaign(100))
        words = ["magena", "fin", "3", "climbing", "+rope"]
        for name, line, target in (("Roll", words, 1.2), ("`--gm` roll", [*words, "--gm"], None)):
            times = self._seconds(self._in(path, *line), self._in(plain, *line))
            yield report(f"{name} with 300 secrets against none", *times, target)
        release = install(self._work / "release", f"git+{CHECKOUT.as_uri()}@{LAST_OF_FORMAT_2}")
        small, large = (workloads.older(release / "sat", self._work, n) for n in (10_000, 100_000))
        copy = self._work / "upgraded.toml"
        made = (copy.with_suffix(".toml.format-2"),)
        upgrades = [
            Job([self._sat, "-c", copy, "note", "next"], (old, copy), gone=made)
            for old in (small, large)
        ]
        times = self._seconds(upgrades[0], self._on(10_000, "verify"), share=2)
        yield report("Upgrading 10,000 records against `verify`", *times, 3)
        times = self._seconds(*reversed(upgrades), share=7)
        yield report("Upgrading 100,000 against 10,000", *times, 12)

    def serve(self) -> Iterator[bool]:
        [line] = self._seconds(self._on(10_000, *IN_WORDS))
        served = serving.measure(self._sat, self._campaign(10_000), self._rounds)
        yield report("A tap at 10,000, against the one-liner", served.tap, line, 0.35)
        yield report("From its save to the last of six seats", served.from_a_seat, line, 1)
        yield report("The same for a roll in the terminal", served.from_the_terminal, line, 1)
        yield report(
            "CPU in each second with 50 pages waiting, against 2%", served.idle_share, 0.02, 1
        )
        yield report("A seat's first load, against its limit", served.first_load, 150_000, 1, "kB")
        yield report(
            "The server's peak memory, against its limit", served.peak_bytes, 150 << 20, 1, "MiB"
        )

    def growth(self) -> Iterator[bool]:
        sat, base = self._sat, self._campaign(100)

        def script(lines: int) -> Job:
            path = workloads.script(self._work, f"mixed-{lines}", workloads.mixed(lines))
            return self._in(base, "run", path)

        def answers(calls: int) -> Job:
            path, called = workloads.with_calls(sat, base, calls)
            return Job([sat, "-c", path, "session", "end"], (called, path))

        def undo(lines: int) -> Job:
            path, undone = workloads.undone_batch(sat, base, lines)
            return self._in(path, "undo", undone)

        def restore(lines: int) -> Job:
            path = workloads.with_lost_records(sat, base, lines)
            return Job([sat, "-c", path, "verify", "--git", "--restore"], (base, path))

        for name, job in {
            "`run` of a mixed script": script,
            "The dealer's answers": answers,
            "Undoing the undo of a batch": undo,
            "`verify --git --restore`": restore,
        }.items():
            times = self._seconds(job(10_000), job(1000), share=3)
            yield report(f"{name}, 10,000 against 1,000", *times, 12)

    def whole(self) -> Iterator[bool]:
        wholes = {f"`{words}`": words.split() for words in ("verify", "stats")}
        wholes |= {
            f"`export` {kind}": ["export", "--format", kind] for kind in ("md", "html", "csv")
        }
        sizes = 100_000, 10_000
        pairs = {name: [self._on(size, *words) for size in sizes] for name, words in wholes.items()}
        bases = list(map(self._campaign, sizes))
        pairs["A merge"] = [
            self._merging(base, workloads.branches(self._sat, base)) for base in bases
        ]
        for name, jobs in pairs.items():
            large, small = in_turn(max(self._rounds // 7, 1), *jobs)
            yield report(f"{name} at 100,000 against 10,000", large.seconds, small.seconds, 12)
            size = bases[0].stat().st_size
            yield report("Its peak memory against the file", large.peak_bytes, size, 25, "MiB")

    def _campaign(self, size: int) -> Path:
        return workloads.campaign(self._sat, self._work, size)

    def _in(self, campaign: Path, *arguments: object) -> Job:
        return Job([self._sat, "-c", self._scratch, *arguments], (campaign, self._scratch))

    def _on(self, size: int, *arguments: object) -> Job:
        return self._in(self._campaign(size), *arguments)

    def _merging(self, base: Path, sides: list[Path]) -> Job:
        return Job([self._sat, "merge", base, self._scratch, sides[1]], (sides[0], self._scratch))

    def _completing(self, campaign: Path) -> Job:
        asked = {"_SAT_COMPLETE": "complete_bash", "COMP_WORDS": "sat roll ext", "COMP_CWORD": "2"}
        return Job([self._sat], env=(*asked.items(), ("SAT_CAMPAIGN", str(campaign))))

    def _seconds(self, *jobs: Job, share: float = 1) -> list[float]:
        return [timing.seconds for timing in in_turn(max(round(self._rounds / share), 1), *jobs)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--rounds", type=int, default=21, help="of the quick commands")
    parser.add_argument("--keep", type=Path, help="a folder for the peers and data, to use again")
    parser.add_argument("--only", choices=GROUPS, action="append", help="just this group of rows")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as throwaway:
        work = (arguments.keep or Path(throwaway)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        os.environ["XDG_CACHE_HOME"] = str(work / "cache")
        bench = Bench(work, arguments.rounds)
        print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
        print("\n| Work | satcli | Against | Ratio | Target | |\n|---|--:|--:|--:|--:|---|")
        met = [row for group in arguments.only or GROUPS for row in getattr(bench, group)()]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
