"""The history: the log, the sessions, and what `verify` found."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from ...audit.stats import Tally
from ...audit.verify import Report
from ...model import Entry, State, counted
from ...model.entries import DiceEntry, Roll, SessionEntry
from ...model.slots import COMMITMENT
from ...model.wording import capitalised, how_much, what_is
from ...play.sessions import Session
from .. import story
from ..chapters import Sessions, chapters, session_words, summary
from ..owed import owed
from ..tasks import progress
from ..telling import dotted
from .lines import (
    BLANK,
    Line,
    Span,
    command,
    item,
    judged,
    labelled,
    line,
    notice,
    quiet,
    ruled,
    strong,
)
from .sheets import debt_line


def log_lines(
    state: State, entries: Sequence[Entry], sessions: Sessions, me: str = ""
) -> Iterator[Line]:
    if not entries:
        yield line("No records to show.")
    told, line_of = signed(state, entries, me)
    for number, (heading, group) in enumerate(chapters(told, sessions)):
        yield from [BLANK] if number else []
        yield line(strong(heading))
        yield from map(line_of, group)


def signed(
    state: State, entries: Sequence[Entry], me: str
) -> tuple[list[Entry], Callable[[Entry], Line]]:
    """The entries without the calls whose rolls are among them, and what makes a line of each.

    Authors are named if these records and their reader have more than one between them.
    """
    authors = {entry.id: entry.author for entry in entries}
    several = len({me, *authors.values()} - {""}) > 1
    answered = {entry.call for entry in entries if isinstance(entry, Roll)}

    def line_of(entry: Entry) -> Line:
        call = entry.call if isinstance(entry, Roll) and not entry.amends else ""
        row, author = entry_line(state, entry), authors.get(call, "") if call else entry.author
        return (
            row._replace(spans=[*row.spans, quiet(f" by {author}")]) if several and author else row
        )

    return [entry for entry in entries if entry.id not in answered], line_of


def entry_line(state: State, entry: Entry, when: str = "%H:%M") -> Line:
    told = story.tell(state, entry)
    title, note = told.title, "" if told.role in ("note", "reveal") else entry.note
    if told.role == "note":
        title = dotted(state.name_of(entry.who), entry.note)
    spans = [Span(title)]
    if told.verdict:
        shown = told.score if isinstance(entry, DiceEntry) else told.faces
        spans += [Span(": "), ruled(told.verdict.said.lower(), told.verdict.key)]
        spans += [Span(" "), Span(f"({shown})", whole=True)]
    elif told.role == "roll":
        spans += [Span(": "), strong(told.score)]
    bar = told.task and progress(state, told.task)
    spans += [Span(f" · {extra}") for extra in (note, bar, *told.aftermath) if extra]
    if entry.fate:
        spans = [notice(f"{entry.fate.upper()} "), *(s._replace(style="dim strike") for s in spans)]
    if marks := [mark for mark in story.marks(entry) if mark != entry.fate]:
        spans.append(quiet(f" ({', '.join(marks)})"))
    return Line(spans, quiet(f"{entry.id} {entry.at:{when}} "), hang=15)


def session_lines(
    sessions: Sequence[Session], rolls_in: Mapping[str, int], now: str
) -> Iterator[Line]:
    if not sessions:
        yield line("There are no sessions yet. To start one: ", command("sat session start"))
    for one in sessions:
        rolls = counted(rolls_in.get(one.id, 0), "roll")
        is_open = notice(" · open" if one.id == now else "")
        yield line(session_words(one), quiet(f" · {rolls}"), is_open)


def summary_lines(state: State, tally: Tally) -> list[Line]:
    return [labelled(label, 15, text) for label, text in summary(state, tally)]


def ended_lines(state: State, end: Entry, sessions: Sessions, tally: Tally) -> list[Line]:
    title = session_words(sessions[end.session]) if end.session in sessions else "Session"
    debts = [debt_line(debt) for debt in owed(state)]
    still_owed = [line("Still owed"), *debts] if debts else []
    return [
        line(strong(title), aside=end.id),
        *summary_lines(state, tally),
        *still_owed,
        *_key_lines(end),
    ]


def _key_lines(end: Entry) -> list[Line]:
    if not (isinstance(end, SessionEntry) and any(c.place == COMMITMENT for c in end.changes)):
        return []
    if end.key:
        return [
            line(
                "The key is in the record now. Once it is shared, ",
                command("sat verify"),
                " proves the dealt rolls.",
            )
        ]
    unproven = notice(
        "This clone does not have the session's key, so its dealt rolls are unproven."
    )
    return [line(unproven, " To leave the ending to the dealer: ", command(f"sat undo {end.id}"))]


def report_lines(state: State, report: Report) -> Iterator[Line]:
    if report.moved:
        yield line(f"Moved {counted(report.moved, 'record')} back into order.")
    checked = f"{counted(report.records, 'record')} with {counted(report.rolls, 'roll')}"
    failed = f"Checked {checked}, and {len(report.failures):,} failed:"
    yield line(judged(failed if report.failures else f"Verified {checked}.", not report.failures))
    yield from (item(strong(id), f": {'; '.join(reasons)}.") for id, reasons in report.failures)
    if report.unproven:
        rolls = counted(report.unproven, "dealt roll")
        yield line(notice(f"Unproven, as a session ended without its key: {rolls}."))
    if report.damage:
        yield line(judged("A table, scene or macro cannot be used until it is mended:", False))
        yield from map(item, report.damage)
    edits = counted(len(report.unexplained) + report.secret_edits, "value")
    unexplained = f"The history does not explain {edits}:"
    yield line(notice(unexplained) if report.edited else "The history explains the sheets.")
    for place, _, old, new, *_ in report.unexplained:
        now, was = how_much(state, place, new), how_much(state, place, old)
        yield item(f"{capitalised(what_is(state, place))}: {now}, where the history gives {was}")
    if report.secret_edits:
        yield item(f"{counted(report.secret_edits, 'secret value')}, shown with --gm")
    if report.adjustment:
        yield line("These are now recorded as an adjustment.", aside=report.adjustment.id)
    elif report.out_of_order:
        yield line("A merge left these out of order. To mend that: ", command("sat verify --mend"))
    elif report.failures:
        yield line("To see how the file was changed: ", command("git log -p"))
    elif report.edited:
        yield line("To record them as they are: ", command("sat verify --accept"))
