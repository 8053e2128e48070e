"""Time satcli against its peers and against itself at other sizes.

    python3 benchmarks/run.py

It installs this checkout, d20 and jrnl into throwaway virtual environments, and hledger from
Debian if that is missing. Each figure is the median wall time of a whole process. The commands
that are compared take turns, so that a busy moment slows them alike.
"""

import argparse
import os
import platform
import pty
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import workloads

CHECKOUT = Path(__file__).resolve().parent.parent
ROLL = ["roll", "magena", "fin", "-r", "3"]


class Job(NamedTuple):
    """`fresh` is a pair of files: before each run, the first is copied over the second."""

    command: list
    fresh: tuple = ()
    terminal: bool = False


class Timing(NamedTuple):
    seconds: float
    peak_bytes: int


def once(job: Job) -> Timing:
    if job.fresh:
        shutil.copyfile(*job.fresh)
        os.sync()
    reader, writer = pty.openpty() if job.terminal else os.pipe()
    environment = {k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "SAT_CAMPAIGN")}
    start = time.perf_counter()
    process = subprocess.Popen(
        job.command,
        stdin=subprocess.DEVNULL,
        stdout=writer,
        stderr=writer,
        env=environment | {"TERM": "xterm-256color"},
    )
    os.close(writer)
    last = b""
    try:
        while chunk := os.read(reader, 2**16):
            last = chunk
    except OSError:  # how a pseudo-terminal says that the other end has closed
        pass
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    os.close(reader)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"{job.command} failed: {last.decode(errors='replace')}")
    return Timing(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024))


def in_turn(rounds: int, *jobs: Job) -> list[Timing]:
    """After one round to warm the caches. The order varies, as a job's place sways its time."""
    order, places = random.Random(0), range(len(jobs))
    turns = [{n: once(jobs[n]) for n in order.sample(places, len(jobs))} for _ in range(rounds + 1)]
    runs = [[turn[n] for n in places] for turn in turns[1:]]
    return [
        Timing(statistics.median(t.seconds for t in own), max(t.peak_bytes for t in own))
        for own in zip(*runs, strict=True)
    ]


def report(work: str, ours: float, theirs: float, target: float, unit: str = "ms") -> bool:
    scale = 1000 if unit == "ms" else 2**-20
    met = ours / theirs <= target
    cells = [f"{value * scale:,.{unit != 'ms':d}f} {unit}" for value in (ours, theirs)]
    cells += [f"{ours / theirs:.2f}", f"≤ {target:g}", "met" if met else "**missed**"]
    print(f"| {work} | {' | '.join(cells)} |", flush=True)
    return met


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


def benchmark(work: Path, rounds: int) -> bool:
    sat = install(work / "ours", str(CHECKOUT)) / "sat"
    peers = install(work / "peers", "d20", "jrnl")
    files = {size: workloads.campaign(sat, work, size) for size in (100, 10_000, 100_000)}
    scratch = work / "scratch.toml"

    def on(size: int, *arguments: object, terminal: bool = False) -> Job:
        return Job([sat, "-c", scratch, *arguments], (files[size], scratch), terminal)

    def merge(size: int) -> Job:
        ours, theirs = workloads.branches(sat, files[size])
        return Job([sat, "merge", files[size], scratch, theirs], (ours, scratch))

    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, ", end="")
    print(f"{os.cpu_count()} cores. Files: ", end="")
    print(", ".join(f"{n:,} rolls {f.stat().st_size / 2**20:.2f} MiB" for n, f in files.items()))
    print("\n| Work | satcli | Against | Ratio | Target | |\n|---|--:|--:|--:|--:|---|")
    met = []

    d20 = Job([peers / "python", "-c", "import d20; print(d20.roll('5d6'))"])
    journal, settings = workloads.jrnl_journal(work, 10_000)
    jrnl = Job([peers / "jrnl", "--config-file", settings, "One more entry."], journal)
    script = work / "thousand.sat"
    script.write_text("".join(workloads.rolls(1000)))
    piped, terminal, dice, entry, thousand = in_turn(
        rounds,
        on(10_000, *ROLL),
        on(10_000, *ROLL, terminal=True),
        d20,
        jrnl,
        on(10_000, "run", script),
    )
    met.append(report("Roll at 10,000, piped, against d20", piped.seconds, dice.seconds, 1))
    met.append(report("The same on a terminal", terminal.seconds, dice.seconds, 1.25))
    met.append(report("The same against jrnl at 10,000", piped.seconds, entry.seconds, 0.5))
    met.append(report("`run` of 1,000 rolls against one roll", thousand.seconds, piped.seconds, 20))

    hard = ["odds", "-r", "3", "--rating", "2", "--level", "20", "--adv", "10", "--dis", "10"]
    odds, plain = in_turn(rounds, on(100, *hard), on(100, *ROLL))
    met.append(
        report("`odds` at level 20, 10 and 10, against a roll", odds.seconds, plain.seconds, 2)
    )

    for name, words in {
        "Roll": ROLL,
        "`status`": ["status"],
        "`log -n 20`": ["log", "-n", "20"],
    }.items():
        large, small = in_turn(rounds, on(10_000, *words), on(100, *words))
        met.append(report(f"{name} at 10,000 against 100", large.seconds, small.seconds, 1.25))

    balance = Job([hledger(), "-f", workloads.hledger_journal(work, 10_000), "bal"])
    ours, theirs = in_turn(max(rounds // 3, 1), on(10_000, "verify"), balance)
    met.append(report("`verify` at 10,000 against `hledger bal`", ours.seconds, theirs.seconds, 2))

    wholes = {f"`{words}`": words.split() for words in ("verify", "stats")}
    wholes |= {f"`export` {kind}": ["export", "--format", kind] for kind in ("md", "html", "csv")}
    pairs = {name: (on(100_000, *words), on(10_000, *words)) for name, words in wholes.items()}
    pairs["A merge"] = merge(100_000), merge(10_000)
    size = files[100_000].stat().st_size
    for name, jobs in pairs.items():
        large, small = in_turn(max(rounds // 7, 1), *jobs)
        met.append(report(f"{name} at 100,000 against 10,000", large.seconds, small.seconds, 12))
        met.append(report("Its peak memory against the file", large.peak_bytes, size, 25, "MiB"))
    return all(met)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--rounds", type=int, default=21, help="of the quick commands")
    parser.add_argument("--keep", type=Path, help="a folder for the peers and data, to use again")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as throwaway:
        work = (arguments.keep or Path(throwaway)).resolve()
        work.mkdir(parents=True, exist_ok=True)
        sys.exit(0 if benchmark(work, arguments.rounds) else 1)


if __name__ == "__main__":
    main()
