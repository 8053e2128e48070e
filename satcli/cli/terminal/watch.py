"""The players' screen: what goes where, and what gives way when there is little room."""

from collections.abc import Sequence

from ...games.bowl import BOWL, uses_bowl
from ...ledger.entry import Entry
from ...ledger.rolls import Roll
from ...ledger.sections import NOBODY
from ...ledger.state import State
from ...reports.board import Board, told_openly
from ...text.phrases import counted, dotted, listing
from ...world.cast import cast_of, cast_words
from ...world.notes import NoteEntry
from ...world.scenes import difficulty_words, present_scene
from ...world.sessions import SESSION_TITLE
from ...world.tasks import Task, bar, open_tasks, scores, task_shown_with, time_spent
from .canvas import Canvas, Row, beside, padded
from .lines import (
    BAR,
    Line,
    Span,
    line,
    notice,
    plain,
    quiet,
    ruled,
    strong,
    width,
)
from .values import value_spans
from .watch_party import others_row, party_rows
from .watch_roll import roll_rows

_TWO_COLUMNS = 72
_LONGEST_NAME = 16
_MOST_PICTURED = 8
_ROLL = 9
"""The rows that the last roll keeps however little it needs, so that the rest seldom jumps."""


def board_rows(canvas: Canvas, height: int, board: Board | None, trouble: str = "") -> list[Row]:
    """At most `height` rows. `trouble` is said on the last."""
    footer = [canvas.row(notice(trouble))] if trouble else []
    if board is None:
        return footer
    state, room = board.state, height - len(footer)
    rows = [_header(canvas, state), *_scene(canvas, max(room // 8, 1), state)]
    if (own := value_spans(state, NOBODY)) and room > 9:
        rows += canvas.rows(Line(own, hang=0), max(room // 16, 1))
    if (cast := cast_of(state)) and room > 5:
        here = line(quiet("With "), cast_words(state, cast), hang=5)
        rows += canvas.rows(here, max(room // 12, 1))
    if (asks := board.standing.asks) and room > 7:
        asked = listing(dict.fromkeys(state.name_of(ask.who) for ask in asks))
        rows.append(canvas.row(notice(f"To roll: {asked}"), f" · {asks[-1].words(state)}"))
    if board.handout and room > 7:
        # It is being read out, unless a roll has been made since.
        rows += _handout(canvas, room // (2 if board.is_being_told else 5), state, board.handout)
    is_rolling = bool(board.rolls) or not board.handout
    rows += [canvas.rule("Last roll")] if room > 7 and is_rolling else []
    room -= len(rows)
    most = min(room, 3) if board.is_being_told and room < 20 else max(room * 11 // 20, min(room, 3))
    roll = roll_rows(canvas, max(most, 0), state, board.rolls) if is_rolling else []
    roll += [Row()] * (min(_ROLL, room * 9 // 20, most) - len(roll)) if is_rolling else []
    room -= len(roll)
    table = _table(canvas, room - (room // 4 if room > 6 else 0), state)
    room -= len(table)
    recent = [entry for entry in board.recent if entry != board.handout]
    rows += roll + table + _recent(canvas, room, state, recent)
    return (rows + [Row()] * height)[: height - len(footer)] + footer


def _header(canvas: Canvas, state: State) -> Row:
    dice = state.get(BOWL)
    pictured = "● " * dice if canvas.draws_boxes and dice <= _MOST_PICTURED else ""
    bowl = [Span("  Bowl "), Span(pictured, "yellow"), strong(f"{dice:,}")] * uses_bowl(state)
    left = canvas.columns - width(plain(bowl))
    title = state.get(SESSION_TITLE)
    name = canvas.narrowed(left).row(strong(state.name or "Campaign"), title and f" · {title}")
    return canvas.row(*padded(name, left), *bowl)


def _scene(canvas: Canvas, room: int, state: State) -> list[Row]:
    scene = present_scene(state)
    terms = dotted(
        difficulty_words(scene.difficulty),
        f"Risk {scene.risk}" if scene.risk else "",
        f"escalated {counted(scene.escalations, 'time')}" if scene.escalations else "",
        "no way through" if scene.lost else "",
    )
    words = dotted(scene.situation, scene.obstacle)
    if not (words or terms):
        return []
    whole = line(Span(words, "bold cyan"), " · " if words and terms else "", notice(terms), hang=0)
    rows = canvas.rows(whole, room + 1)
    if len(rows) <= room or room == 1 or not terms:
        return canvas.rows(whole, room)
    return [
        *canvas.rows(line(Span(words, "bold cyan"), hang=0), room - 1),
        canvas.row(notice(terms)),
    ]


def _handout(canvas: Canvas, room: int, state: State, told: NoteEntry) -> list[Row]:
    name = state.name_of(told.who)
    text = line(
        strong(name and f"{name}: " if name != told.note else ""), Span(told.note, "italic"), hang=0
    )
    return [
        canvas.row(quiet("│ " if canvas.draws_boxes else "| "), *row)
        for row in canvas.narrowed(canvas.columns - 2).rows(text, room)
    ]


def _table(canvas: Canvas, room: int, state: State) -> list[Row]:
    """The party and the open tasks, side by side if the screen is wide enough."""
    going_on = open_tasks(state)
    if not going_on:
        return party_rows(canvas, room, state)
    if canvas.columns < _TWO_COLUMNS:
        bars = _tasks(canvas, room // 2, state, going_on)
        return party_rows(canvas, room - len(bars), state) + bars
    left = canvas.columns // 2 + 2
    bars = _tasks(canvas.narrowed(canvas.columns - left), room, state, going_on)
    return beside(party_rows(canvas.narrowed(left - 2), room, state), left, bars)


def _tasks(canvas: Canvas, room: int, state: State, going_on: Sequence[Task]) -> list[Row]:
    rows = [row for task in going_on for row in _task(canvas, state, task)]
    if len(rows) >= room > 1:
        groups = [_task(canvas, state, task) for task in going_on]
        while sum(map(len, groups)) > room - 2:
            groups.pop()
        rest = [task.name for task in going_on[len(groups) :]]
        rows = [row for group in groups for row in group]
        rows.append(others_row(canvas, rest, len(going_on)))
    return [canvas.rule("Tasks"), *rows] if room > 1 else []


def _task(canvas: Canvas, state: State, task: Task) -> list[Row]:
    """A bar after the task's name, or for a duel, a bar for each side below it."""
    left = max(min(canvas.columns - 24, _LONGEST_NAME + 8), 6)
    spent = time_spent(task) if task.rolls or task.each else ""
    rows = [canvas.row(strong(task.name), quiet(spent and f" · {spent}"))] if task.between else []
    for side, count in scores(state, task):
        name = canvas.narrowed(left - 1).row(f" {side}" if side else strong(task.name))
        score = Span(bar(task, count), BAR), Span(f" {count}/{task.needs}")
        row = [*padded(name, left), *score]
        time = [] if side or not spent else [quiet(f" · {spent}")]
        fits = width(plain(row + time)) <= canvas.columns
        rows += [canvas.row(*row, *time)] if fits else [canvas.row(*row)]
        rows += [canvas.row(quiet(f" {spent}"))] if time and not fits else []
    return rows


def _recent(canvas: Canvas, room: int, state: State, entries: Sequence[Entry]) -> list[Row]:
    """The newest is at the foot, and may take a second row."""
    rows: list[Row] = []
    for entry in reversed(entries):
        if (left := room - 1 - len(rows)) <= 0:
            break
        when, happened = quiet(f"{entry.at:%H:%M} "), _what_happened(state, entry)
        newest = Line(happened, when, hang=6)
        rows[:0] = [canvas.row(when, *happened)] if rows else canvas.rows(newest, min(left, 2))
    return [canvas.rule("Lately"), *rows] if rows else []


def _what_happened(state: State, entry: Entry) -> list[Span]:
    """Without a task's count, which secret rolls may have added to."""
    told = told_openly(state, entry)
    if told.role == "note":
        return [Span(dotted(state.name_of(entry.who), entry.note), "italic")]
    task = task_shown_with(entry)
    moved = task.name if task and told.role != "roll" else ""
    spans = [Span(dotted(moved, told.title))]
    if told.verdict:
        spans += [Span(": "), ruled(told.verdict.said.lower(), told.verdict.key)]
    elif told.role == "roll":
        spans += [Span(": "), strong(told.score)]
    note = "" if told.role == "reveal" else entry.note
    spans += [Span(f" · {extra}") for extra in (note, *told.aftermath) if extra]
    is_chosen = isinstance(entry, Roll) and entry.seed_chosen
    return [*spans, quiet(" (chosen seed)")] if is_chosen else spans
