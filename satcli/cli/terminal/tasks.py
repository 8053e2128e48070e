"""Tasks and duels, as bars."""

from collections.abc import Sequence

from ...ledger.entry import Entry
from ...ledger.frozen import replace
from ...ledger.state import State
from ...world.tasks import Task, bar, scores, task_shown_with, time_spent
from .lines import BAR, Line, Span, gm_notes, item, line, quiet, remedy, strong


def task_line(state: State, task: Task) -> Line:
    spans = [strong(f"{task.name} ")]
    for name, count in scores(state, task):
        spans += [
            Span(f" {name}"),
            Span(bar(task, count), BAR),
            Span(f" {count}/{task.needs} ", whole=True),
        ]
    spent = time_spent(task)
    return item(*spans, quiet(spent and f"· {spent} "), quiet("(secret) " if task.secret else ""))


def task_list(state: State, shown: Sequence[Task]) -> list[Line]:
    """Those that are open come first."""
    lines = []
    for task in sorted(shown, key=lambda task: task.state != "open"):
        ended = f"won by {state.name_of(task.winner)}" if task.winner else task.state
        ended = "closed" if task.closed and task.state == "failed" else ended
        each = f"{task.each} a roll" if task.each else ""
        about = each if task.state == "open" else ended
        row = task_line(state, task)
        lines.append(replace(row, lead=None, spans=[*row.spans, Span(about and f"· {about}")]))
        lines += gm_notes(task.gm_notes)
    add = remedy("task add NAME --needs N")
    return lines or [line("There are no tasks to show. To add one: ", add)]


def progress_lines(state: State, entry: Entry) -> list[Line]:
    """The bar of the task that a record worked on, if it did."""
    task = task_shown_with(entry)
    return [task_line(state, task)] if task else []
