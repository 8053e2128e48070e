"""`sat note`, `sat undo`, `sat log`, `sat replay` and `sat verify`."""

from typing import Annotated

from satcli.cli.call import Call
from satcli.cli.options import FilterFlags, Gm, Id, Note, argument, filters_of, option
from satcli.cli.registry import command
from satcli.errors import SatError
from satcli.ledger.history import History, Lookback, select, sessions_of
from satcli.ledger.records import Record
from satcli.ledger.state import State
from satcli.ledger.verify import adjustment, faults, verify
from satcli.views import log as view
from satcli.views import objects, text
from satcli.views.recorded import undo_lines

_USUAL = 20


@command("note", 'sat note "The mayor knows more than she says"')
def note(
    call: Call,
    words: Annotated[list[str], argument("TEXT", "The note.")],
    secret: Annotated[bool, option("--secret", help="Show it later only with --gm.")] = False,
) -> None:
    """Write a note into the history."""
    call.recorded(call.campaign().note(" ".join(words), secret=secret))


@command(
    "undo",
    "sat undo",
    more_help="Repeat it to walk further back. A script is undone as a whole. Undoing an undo by "
    "its id restores what it took back.",
)
def undo(call: Call, id: Id = None, note: Note = "") -> None:
    """Reverse a record's changes. Both stay in the history."""
    before = call.journal().state()
    record = call.campaign().undo(id, note=note)

    def lines() -> list[text.Line]:
        lookback = Lookback(call.read()[1])
        moved = [lookback.get(other) for other in record["reverses"] + record["restores"]]
        return undo_lines(before, call.journal().latest, record, moved)

    call.show(lines, lambda: [record])


@command(
    "log",
    "sat log",
    "sat log --who magena --lost --all",
    more_help=f"Without -n, --all, --session or --since, it shows the last {_USUAL} records.",
)
def log(call: Call, flags: FilterFlags) -> None:
    """Show the history."""
    filters = filters_of(flags, _USUAL)
    last = filters.pop("last")
    state, history = call.read()
    records = select(state, history, filters, last)  # type: ignore[arg-type]

    def lines() -> list[text.Line]:
        shown = list(view.log_lines(state, records, sessions_of(history, records)))
        if len(records) == last and "last" not in flags:
            more = (
                text.quiet(f"These are the last {last}. For more: "),
                text.command("sat log --all"),
            )
            shown.append(text.line(*more))
        return shown

    call.show(lines, lambda: records)


@command("replay", "sat replay")
def replay(call: Call, id: Id = None, gm: Gm = False) -> int:
    """Play a roll again from its seed, and check its record."""
    state, history = call.read()
    roll = Lookback(history).roll(state, id, gm)
    found = faults(roll)
    call.show(
        lambda: view.replay_lines(state, roll, found),
        lambda: [{**roll, "matches": not found, "mismatches": found}],
    )
    return 1 if found else 0


@command(
    "verify",
    "sat verify",
    "sat verify --accept",
    more_help="Exits 1 if a record does not follow from its inputs, or if two share an id.",
)
def check(
    call: Call,
    strict: Annotated[bool, option("--strict", help="Also fail on edits by hand.")] = False,
    accept: Annotated[
        bool, option("--accept", help="Record edits by hand as an adjustment.")
    ] = False,
) -> int:
    """Replay every record, and check the sheets against the history."""
    state, history = call.journal(or_personal=not accept).read()
    report = verify(state, history)
    accepting = accept and bool(report.unexplained) and not report.failures
    ok = not report.failures and (accepting or not (strict and report.unexplained))

    def accepted(now: State, history: History) -> Record:
        if verify(now, history).unexplained != report.unexplained:
            raise SatError("The campaign was edited meanwhile. Run this again.")
        return adjustment(now, report)

    record = call.journal().record(accepted) if accepting else {}
    lines = view.report_lines(state, report)
    if isinstance(record, Record):
        lines.append(text.line("These are now recorded as an adjustment.", aside=record.id))
    elif report.failures:
        lines.append(text.line("To see how the file was changed: ", text.command("git log -p")))
    elif report.unexplained:
        lines.append(text.line("To record them as they are: ", text.command("sat verify --accept")))
    call.show(lambda: lines, lambda: [{**record, **objects.report(report, ok)}])
    return 0 if ok else 1
