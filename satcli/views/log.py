"""The history: the log, sessions and their recaps, replays and what `verify` found."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from satcli.errors import SatError
from satcli.ledger.history import Session
from satcli.ledger.kinds import GAMES, ROLLS
from satcli.ledger.names import counted, listing, reward_dice
from satcli.ledger.play import replay
from satcli.ledger.records import Record, fate_of, revised
from satcli.ledger.state import State
from satcli.ledger.stats import Tally
from satcli.ledger.verify import Report
from satcli.ledger.wording import how_much, sentence, what_is
from satcli.views import rolls, story
from satcli.views.text import BLANK, Line, Span, command, item, labelled, line, quiet, strong


def chapters(
    records: Sequence[Record], sessions: Mapping[str, Session]
) -> Iterator[tuple[str, list[Record]]]:
    """The records under headings: their session, or outside of one, their day."""
    for key, group in groupby(records, lambda r: sessions.get(r["session"]) or r.at.date()):
        yield session_words(key) if isinstance(key, Session) else str(key), list(group)


def session_words(session: Session) -> str:
    parts = [f"Session {session.number}", session.title, str(session.started.date())]
    return " · ".join(filter(None, parts))


def log_lines(
    state: State, records: Sequence[Record], sessions: Mapping[str, Session]
) -> Iterator[Line]:
    if not records:
        yield line("No records to show.")
    for number, (heading, group) in enumerate(chapters(records, sessions)):
        yield from [BLANK] * bool(number)
        yield line(strong(heading))
        yield from (_entry(state, record) for record in group)


def _entry(state: State, record: Record) -> Line:
    fate, verdict = fate_of(record), story.verdict(record)
    told = [Span(record["note"] if record.kind == "note" else story.title(state, record))]
    if record.kind in GAMES:
        told += [Span(": "), Span(verdict, "won" if verdict == "won" else "lost")]
        told += [Span(" "), Span(f"({story.faces(record['dice'])})", whole=True)]
    elif record.kind in ROLLS:
        told += [Span(": "), strong(story.score(record))]
    extras = [record.kind != "note" and record["note"], *story.aftermath(state, record)]
    told += [Span(f" · {extra}") for extra in extras if extra]
    if fate:
        told = [Span(f"{fate.upper()} ", "notice"), *(s._replace(style="struck") for s in told)]
    if marks := [mark for mark in story.marks(record) if mark != fate]:
        told.append(quiet(f" ({', '.join(marks)})"))
    return line(quiet(f"{record.id} {record.at:%H:%M} "), *told, hang=15)


def session_lines(
    sessions: Sequence[Session], tallies: Mapping[str, Tally], now: str
) -> list[Line]:
    if not sessions:
        return [line("There are no sessions yet. To start one: ", command("sat session start"))]
    return [
        line(
            session_words(session),
            quiet(f" · {counted(tallies.get(session.id, Tally()).rolls, 'roll')}"),
            Span(" · open" * (session.id == now), "notice"),
        )
        for session in sessions
    ]


def recap(state: State, tally: Tally) -> dict[str, str]:
    """A stretch of play in four lines, by their labels."""
    name = state.name_of
    highest = {
        (who, skill): level for who, skill, level in sorted(tally.levels, key=lambda t: t[2])
    }
    levels = [
        f"{name(who)} reached level {level} in {story.skill_name(state, who, skill)}"
        for (who, skill), level in highest.items()
    ]
    gifts = [
        f"{name(giver)} gave {name(who)} {reward_dice(count)}"
        for (giver, who), count in tally.gifts.items()
    ]
    setbacks = [f"{name(who)} ({kind})" for who, kind in dict.fromkeys(tally.setbacks)]
    plain = tally.rolls - tally.won - tally.lost
    others = f", {plain:,} other" if plain else ""
    outcomes = f" ({tally.won:,} won, {tally.lost:,} lost{others})" if plain < tally.rolls else ""
    return {
        "Rolls": f"{tally.rolls:,}{outcomes}",
        "Levels gained": listing(levels) or "none",
        "Setbacks": listing(setbacks) or "none",
        "Dice given": listing(gifts) or "none",
    }


def recap_lines(state: State, tally: Tally) -> list[Line]:
    return [labelled(label, 15, text) for label, text in recap(state, tally).items()]


def replay_lines(state: State, roll: Record, faults: Sequence[str]) -> list[Line]:
    try:
        played = replay(roll)
    except SatError:
        lines = rolls.heading(state, roll)
    else:
        lines = rolls.roll_lines(state, revised(roll, **played.outcome), played)
        lines += [item(quiet(rolls.LEGEND))] * (roll.kind == "risk")
        draws = story.faces(played.outcome["faces"])
        lines += [labelled("Seed", 7, roll["seed"]), labelled("Draws", 7, draws)]
    if not faults:
        source = "its real dice" if roll["real_dice"] else "its seed"
        return [*lines, line(Span(f"The record matches {source}.", "won"))]
    return [*lines, line(Span("The record does not match:", "lost")), *map(item, faults)]


def report_lines(state: State, report: Report) -> list[Line]:
    checked = f"{counted(report.records, 'record')} with {counted(report.rolls, 'roll')}"
    if report.failures:
        lines = [line(Span(f"Checked {checked}, and {len(report.failures):,} failed:", "lost"))]
        for failure in report.failures:
            lines.append(item(strong(failure.id), f": {'; '.join(failure.reasons)}."))
    else:
        lines = [line(Span(f"Verified {checked}.", "won"))]
    if not report.unexplained:
        return [*lines, line("The history explains the sheets.")]
    values = counted(len(report.unexplained), "value")
    lines.append(line(Span(f"The history does not explain {values}:", "notice")))
    for change in report.unexplained:
        now, was = (how_much(state, change.path, value) for value in (change.new, change.old))
        what = sentence(what_is(state, change.path))
        lines.append(item(f"{what}: {now}, where the history gives {was}"))
    return lines
