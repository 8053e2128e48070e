"""`sat session` and `sat stats`."""

from typing import Annotated, Any, Literal

from satcli.cli.call import Call
from satcli.cli.options import Gm, ScopeFlags, argument, option
from satcli.cli.registry import command
from satcli.ledger import scenes
from satcli.ledger.history import involved, select, session_records, sessions
from satcli.ledger.owed import owed
from satcli.ledger.records import Record
from satcli.ledger.stats import Tally, tallies, tally
from satcli.store.journal import new_id
from satcli.views import log, objects, sheets
from satcli.views.stats import stats_lines
from satcli.views.text import Line, line, strong


@command("session", 'sat session start "The forged order"')
def session(call: Call) -> None:
    """Start, end and list evenings of play."""
    list_sessions(call)


@command("session start", 'sat session start "The forged order"')
def start(
    call: Call, title: Annotated[list[str] | None, argument("[TITLE]", "Its title.")] = None
) -> None:
    """Start a session. Records belong to it until it ends."""
    session_id = new_id()
    call.record(lambda state, _: scenes.session_start(state, session_id, " ".join(title or ())))


@command("session end", "sat session end")
def end(call: Call, gm: Gm = False) -> None:
    """End the session, and print its recap."""
    ended = call.journal().record(lambda state, _: scenes.session_end(state))
    state, history = call.read()
    total = tally(session_records(history, ended["session"], gm))

    def lines() -> list[Line]:
        known = sessions(history).get(ended["session"])
        heading = line(strong(log.session_words(known) if known else "Session"), aside=ended.id)
        debts = [sheets.debt_line(debt) for debt in owed(state)]
        return [
            heading,
            *log.recap_lines(state, total),
            *[line("Still owed")] * bool(debts),
            *debts,
        ]

    call.show(lines, lambda: [{**ended, "recap": objects.tally(total)}])


@command("session list", "sat session list")
def list_sessions(call: Call, gm: Gm = False) -> None:
    """List the sessions."""
    state, history = call.read()
    known = list(sessions(history, ends=True).values())
    totals = tallies(select(state, history, {"gm": gm}), _session_of, "")
    call.show(
        lambda: log.session_lines(known, totals, state.session),
        lambda: (objects.session(s, totals.get(s.id, Tally()), state.session) for s in known),
    )


@command(
    "stats",
    "sat stats",
    "sat stats --who magena --by session",
    more_help="Luck compares wins with the odds of the automatic choices. Undone rolls never "
    "count; chosen seeds and --final pools are left out of luck and faces.",
)
def stats(
    call: Call,
    flags: ScopeFlags,
    by: Annotated[
        Literal["character", "session", "campaign"],
        option(
            "--by",
            takes="PART",
            help="A row for each character (default) or session, or just the campaign.",
        ),
    ] = "character",
) -> None:
    """Show who is lucky, who has grown, and whether the dice are fair."""
    state, history = call.read()
    scope: Any = flags
    records = select(state, history, scope)
    only = state.character(scope["who"]).key if "who" in scope else ""
    total = tally(records, only)
    parts: list[tuple[str, dict[str, Any], Tally]] = []
    if by == "session":
        found = tallies(records, _session_of, only)
        for known in (one for one in sessions(history).values() if one.id in found):
            parts.append((f"Session {known.number}", {"session": known.number}, found[known.id]))
    elif by == "character" and not only:
        for who, part in tallies(records, involved, None).items():
            parts.append((state.name_of(who), {"who": who}, part))
    title = [
        state.name or "Campaign",
        state.name_of(only),
        f"Session {scope['session']}" if "session" in scope else "",
    ]
    call.show(
        lambda: stats_lines(
            state, " · ".join(filter(None, title)), total, {p[0]: p[2] for p in parts}
        ),
        lambda: [
            {"scope": "total", "who": only, **objects.tally(total)},
            *({"scope": by, **key, **objects.tally(part)} for _, key, part in parts),
        ],
    )


def _session_of(record: Record) -> list[str]:
    return [record["session"]]
