"""Tasks and duels, in the words of the story."""

import re

from ..model import State, counted, listing
from ..model.entries import TaskEntry
from ..rules.tasks import Task
from .telling import Telling, dotted, pips

_LONGEST_BAR = 12
_SPANS = "second|minute|hour|day|night|week|month|season|year|round|turn|shift"


def tell(state: State, entry: TaskEntry) -> Telling:
    task = entry.progress
    if entry.action == "add":
        return Telling(f"New {kind_of(task)}: {task.name}, {terms(state, task)}")
    if entry.action == "close":
        return Telling(f"The {kind_of(task)} is closed", task=task)
    way = "on" if entry.count > 0 else "back"
    whose = entry.who and f" for {state.name_of(entry.who)}"
    title = f"The {kind_of(task)} moves {way} by {abs(entry.count)}{whose}"
    return Telling(title, task=task, aftermath=ending(state, task))


def kind_of(task: Task) -> str:
    return "duel" if task.between else "task"


def terms(state: State, task: Task) -> str:
    sides = task.between and f"between {listing(map(state.name_of, task.between))}, "
    rolls = f" in {counted(task.rolls, 'roll')}" if task.rolls else ""
    each = task.each and f", {task.each} a roll"
    return f"{sides or ''}needing {counted(task.needs, 'success', 'successes')}{rolls}{each}"


def scores(state: State, task: Task) -> list[tuple[str, int]]:
    """The successes of each side, after its name if it is a duel."""
    sides = [(f"{state.name_of(who)} ", count) for who, count in task.sides.items()]
    return sides or [("", task.successes)]


def bar(task: Task, successes: int) -> str:
    return pips(successes, task.needs, _LONGEST_BAR)


def time_spent(task: Task) -> str:
    """The rolls made, and the time that they took."""
    rolls = counted(task.rolled, "roll") if task.rolled else ""
    rolls = f"{task.rolled} of {counted(task.rolls, 'roll')}" if task.rolls else rolls
    return f"{rolls}, {time_for(task, task.rolled)}" if task.each and task.rolled else rolls


def time_for(task: Task, rolls: int) -> str:
    plain = re.fullmatch(rf"(?i)(?:(?:an?|one|([0-9]{{1,6}})) )?({_SPANS})s?", task.each)
    if rolls == 1:
        return task.each
    return counted(rolls * int(plain[1] or 1), plain[2]) if plain else f"{rolls} × {task.each}"


def progress(state: State, task: Task, bars: bool = True) -> str:
    sides = (
        f"{name}{bar(task, count) + ' ' if bars else ''}{count}/{task.needs}"
        for name, count in scores(state, task)
    )
    return dotted(f"{task.name}: {', '.join(sides)}", time_spent(task))


def ending(state: State, task: Task | None) -> list[str]:
    if not task or task.state == "open":
        return []
    if task.winner:
        return [f"{state.name_of(task.winner)} wins the duel {task.name}!"]
    if task.state == "done":
        return [f"The task {task.name} is done!"]
    if task.between:
        return [f"The duel {task.name} ends undecided."]
    return [f"The task {task.name} fails, {task.needs - task.successes} short."]
