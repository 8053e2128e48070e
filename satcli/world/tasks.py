"""Long tasks, duels and clocks: successes that are added up over several rolls or ticks."""

import re
from abc import abstractmethod
from collections.abc import Container, Iterator
from typing import Annotated, Literal, NamedTuple, Unpack

from ..errors import Message, Remedy, SatError, Unavailable, UsageError, option
from ..ledger.changes import Change, adding, replacing, setting
from ..ledger.entry import WHO, Entry, Integer, SearchedKey, noted
from ..ledger.sections import (
    NO_KEY,
    NOBODY,
    SECTIONS,
    AnyPlace,
    Number,
    PerThing,
    Values,
    Who,
    same_table,
)
from ..ledger.shapes import COUNT, FLAG, RANK, TEXT, Group, Pair, Whole, checked_name
from ..ledger.state import State
from ..ledger.telling import Telling
from ..options import Option, RecordOptions, Several, as_list
from ..text import names
from ..text.names import Key, fold
from ..text.phrases import counted, dotted, listing, pips, quoted
from .characters import FOR_THE_GM, UNTIL_REVEALED, character_key

MOST_POINTS = 5
"""What the last roller can earn from a task that fails."""


_LONGEST_BAR = 12


_SPANS = "second|minute|hour|day|night|week|month|season|year|round|turn|shift"


class Task(NamedTuple):
    """In a duel, `successes` are those of the first it is `between`, and `against` the other's."""

    name: str = ""
    needs: int = 0
    rolls: int = 0  # How many are allowed, or 0 for any number.
    each: str = ""
    between: tuple[Who, ...] = ()
    successes: int = 0
    against: int = 0
    rolled: int = 0
    closed: bool = False
    secret: bool = False
    gm_notes: str = ""

    @property
    def state(self) -> Literal["open", "done", "failed"]:
        if max(self.successes, self.against) >= self.needs and self.successes != self.against:
            return "done"
        return "failed" if self.closed or 0 < self.rolls <= self.rolled else "open"

    @property
    def sides(self) -> dict[Who, int]:
        """Each duellist's successes."""
        return dict(zip(self.between, (self.successes, self.against), strict=False))

    @property
    def winner(self) -> Who | None:
        if not self.between or self.state != "done":
            return None
        return self.between[self.against > self.successes]

    @property
    def points(self) -> int:
        """What the roll that left the task like this earns."""
        failed = self.state == "failed" and not self.between
        return min(self.needs - self.successes, MOST_POINTS) if failed else 0

    def after(self, who: Who, own: int, other: int = 0, rolls: int = 1) -> "Task":
        """With `own` more successes for `who`, and `other` more for their opponent."""
        if self.between[1:] == (who,):
            own, other = other, own
        return self._replace(
            successes=self.successes + own, against=self.against + other, rolled=self.rolled + rolls
        )


TASKS = "tasks"


NEEDED = Whole(1, 999)


# These are in the order of the fields of `Task`.
TASK_NAME = PerThing(
    "name",
    TEXT,
    "The name shown. Without it, the key.",
    table=TASKS,
    names_a_thing=True,
    may_be_users_own=True,
)


TASK_NEEDS = PerThing(
    "needs",
    NEEDED,
    "The successes that finish it.",
    table=TASKS,
    number=Number(adds_up=False, may_be_negative=False, goes_at_zero=True),
    called="successes needed",
    may_be_users_own=True,
)


TASK_ROLLS = PerThing(
    "rolls",
    RANK,
    "How many rolls are allowed, if not any number.",
    table=TASKS,
    number=Number(adds_up=False, may_be_negative=False, goes_at_zero=True),
    called="rolls allowed",
    may_be_users_own=True,
)


TASK_EACH = PerThing(
    "each",
    TEXT,
    "The time that a roll takes.",
    table=TASKS,
    called="time for a roll",
    may_be_users_own=True,
)


BETWEEN = PerThing(
    "between",
    Pair(WHO),
    "In a duel, the two characters' keys.",
    table=TASKS,
    called="sides",
    in_words=lambda sides, name_of: listing(map(name_of, sides)),
    may_be_users_own=True,
)


SUCCESSES = PerThing(
    "successes",
    COUNT,
    "So far; in a duel, the first one's.",
    table=TASKS,
    number=Number(adds_up=True, may_be_negative=False, goes_at_zero=True),
    is_reminder=True,
    restarts_when_set=True,
    may_be_users_own=True,
    written_at_zero=True,
)


AGAINST = PerThing(
    "against",
    COUNT,
    "In a duel, the second one's.",
    table=TASKS,
    number=Number(adds_up=True, may_be_negative=False, goes_at_zero=True),
    is_reminder=True,
    restarts_when_set=True,
    may_be_users_own=True,
    called="successes against",
)


ROLLED = PerThing(
    "rolled",
    COUNT,
    "The rolls made so far.",
    table=TASKS,
    number=Number(adds_up=True, may_be_negative=False, goes_at_zero=True),
    is_reminder=True,
    restarts_when_set=True,
    may_be_users_own=True,
    called="rolls made",
)


CLOSED = PerThing(
    "closed", FLAG, "The GM has ended it.", table=TASKS, called="closing", may_be_users_own=True
)


TASK_SECRET = PerThing(
    "secret", FLAG, UNTIL_REVEALED, table=TASKS, called="secrecy", may_be_users_own=True
)


TASK_NOTES = PerThing("gm_notes", TEXT, FOR_THE_GM, table=TASKS, called="GM notes")


TERMS = (TASK_NEEDS, TASK_ROLLS, TASK_EACH, BETWEEN)


TASK = Group(Task, {key: section.field for key, section in SECTIONS[TASKS].items()})


class TaskOptions(RecordOptions, total=False):
    needs: Annotated[int, Option("The successes that finish it.", "N")]
    rolls: Annotated[int, Option("The rolls allowed. Default: any number.", "N")]
    each: Annotated[str, Option("The time that a roll takes.", "TEXT")]
    between: Annotated[Several, Option("A duel's sides.", "WHO,WHO", "", "characters", True)]


class OnTask:
    """A kind of record that may work on a task."""

    __slots__ = ()

    @property
    @abstractmethod
    def shown_task(self) -> Task | None: ...


def task_shown_with(entry: Entry) -> Task | None:
    """The task that a record worked on, as it left it."""
    return entry.shown_task if isinstance(entry, OnTask) else None


class TaskEntry(Entry, OnTask, frozen=True):
    """A task or duel was set, replaced, ticked, closed or removed. A duel is ticked for `who`."""

    kind: str = "task"
    action: Literal["", "add", "replace", "tick", "close", "remove"] = ""
    task: SearchedKey = NO_KEY  # Its key.
    stood: Annotated[Task, TASK] = Task()  # As it was set, or before the tick or the closing.
    count: Integer = 0  # The successes that the tick added.

    @property
    def others(self) -> tuple[Who, ...]:
        return self.stood.between

    @property
    def progress(self) -> Task:
        """The task as this left it."""
        ticked = self.stood.after(self.who, self.count, rolls=0)
        return ticked._replace(closed=self.action == "close")

    @property
    def shown_task(self) -> Task | None:
        return None if self.action in ("add", "remove") else self.progress

    def effects(self, before: Values) -> list[Change] | None:
        if self.action == "remove":
            return None
        if self.action == "close":
            return setting(before, CLOSED.of(self.task), True)
        if self.action == "tick":
            return moves(self.task, self.stood, self.progress)
        parts = zip(same_table(TASK_NAME.of(self.task)), self.stood, strict=True)
        if self.action == "replace":
            return [c for p, new in parts if p.section in TERMS for c in setting(before, p, new)]
        return [replacing(before, place, new) for place, new in parts if new or place in before]

    def tell(self, state: State) -> Telling:
        task = self.progress
        if self.action == "add":
            return Telling(f"New {kind_of(task)}: {task.name}, {terms(state, task)}")
        if self.action == "replace":
            return Telling(f"New terms for {task.name}: {terms(state, task)}", "bookkeeping")
        if self.action == "remove":
            return Telling(f"Removed the {kind_of(task)} {task.name}", "bookkeeping")
        if self.action == "close":
            return Telling(f"The {kind_of(task)} is closed", progress=progress(state, task))
        way = "on" if self.count > 0 else "back"
        whose = self.who and f" for {state.name_of(self.who)}"
        title = f"The {kind_of(task)} moves {way} by {abs(self.count)}{whose}"
        return Telling(title, progress=progress(state, task), aftermath=ending(state, task))

    def subjects(self) -> Iterator[AnyPlace]:
        yield from super().subjects()
        if self.task:
            yield TASK_NAME.of(self.task)


def task_of(state: State, key: Key) -> Task:
    return Task._make(map(state.values.get, same_table(TASK_NAME.of(key)), TASK.empty))


def all_tasks(state: State) -> list[Task]:
    return [task_of(state, key) for key in state.things(TASK_NAME)]


def open_tasks(state: State, but: Container[AnyPlace] = ()) -> list[Task]:
    """`but` has the places of the names of any to leave out."""
    keys = (key for key in state.things(TASK_NAME) if not (but and TASK_NAME.of(key) in but))
    return [task for key in keys if (task := task_of(state, key)).state == "open"]


def add(
    state: State,
    name: str,
    needs: int | None = None,
    rolls: int | None = None,
    each: str = "",
    between: Several = (),
    note: str = "",
    secret: bool = False,
) -> TaskEntry:
    """The name of a finished task starts that afresh, and keeps it secret if it is."""
    name, known = checked_name("The task's name", name), state.things(TASK_NAME)
    key = (state.called(name, TASKS) and names.find(name, known)) or fold(name)
    if key in known and task_of(state, key).state == "open":
        raise SatError(
            f'The name "{name}" is taken. Choose another, or: ',
            Remedy(f"task close {quoted(name)}"),
        )
    if needs is None:
        call = Remedy(f"task add {quoted(name)} --needs 8", f"add_task({name!r}, needs=8)")
        raise UsageError("Say how many successes it needs, as in: ", call)
    sides = _sides(state, between)
    task = Task(
        name,
        needs=NEEDED.checked(option("needs"), needs),
        rolls=0 if rolls is None else NEEDED.checked(option("rolls"), rolls),
        each=TEXT.checked(option("each"), each).strip(),
        between=sides,
        secret=bool(secret) or task_of(state, key).secret,
    )
    entry = TaskEntry(action="add", task=key, stood=task)
    return noted(entry, note, secret).with_effects(state.values)


def tick(
    state: State, word: str, count: int, side: str | None, **how: Unpack[RecordOptions]
) -> TaskEntry:
    """A negative count turns it back, even once it is done."""
    key = key_of(state, word)
    task, count = task_of(state, key), Whole(-NEEDED.high, NEEDED.high).checked("The number", count)
    who = NOBODY if side is None else character_key(state, side)
    if count > 0 or task.closed:
        check_open(task)
    if task.between and who not in task.between:
        sides = listing((option("who", one) for one in task.between), "or")
        raise UsageError(f"{task.name} is a duel. Say whose successes they are: {sides}")
    if who and not task.between:
        raise UsageError(f"{task.name} is not a duel. Leave out {option('who')}.")
    if not count:
        raise UsageError("The number is 0. Give the successes to add, or to take away as in -1.")
    if -count > (has := task.sides.get(who, task.successes)):
        raise SatError(f"{task.name} stands at {has}. Take away no more than that.")
    entry = TaskEntry(action="tick", who=who, task=key, stood=task, count=count)
    return noted(entry, **how).with_effects(state.values)


def close(state: State, word: str, **how: Unpack[RecordOptions]) -> TaskEntry:
    key = key_of(state, word)
    if (task := task_of(state, key)).closed:
        raise SatError(f"{task.name} is closed already, so there is nothing to do.")
    return noted(TaskEntry(action="close", task=key, stood=task), **how).with_effects(state.values)


def moves(key: Key, old: Task | None, new: Task | None) -> list[Change]:
    """The changes that take a task from how it stood to how a roll or a tick left it."""
    if not (old and new):
        return []
    return [
        *adding(SUCCESSES.of(key), new.successes - old.successes),
        *adding(AGAINST.of(key), new.against - old.against),
        *adding(ROLLED.of(key), new.rolled - old.rolled),
    ]


def key_of(state: State, word: str) -> Key:
    known = state.things(TASK_NAME)
    if isinstance(word, str) and fold(word) in known:
        return fold(word)
    others = [known[key] for key in known if task_of(state, key).state == "open"]
    remedy = Message("To add it: ", Remedy(f"task add {quoted(str(word))} --needs N"))
    remedy = Message(f"There is {listing(others)}. ", remedy) if 0 < len(others) < 9 else remedy
    return state.match(word, known, "No task named", remedy)


def check_open(task: Task) -> None:
    if task.state != "open":
        how = "is done" if task.state == "done" else "is closed" if task.closed else "has failed"
        again = Message(
            "To start it afresh: ", Remedy(f"task add {quoted(task.name)} --needs {task.needs}")
        )
        raise Unavailable(f"The {'duel' if task.between else 'task'} {task.name} {how}.", again)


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


def _sides(state: State, between: Several) -> tuple[Who, ...]:
    words = list(map(str, as_list(between)))
    # One side alone is no duel, so its comma parts two names.
    words = words[0].split(",") if len(words) == 1 else words
    sides = tuple(character_key(state, word.strip()) for word in words if word)
    if sides and not len(sides) == len({*sides}) == 2:
        raise UsageError(f"A duel is between two characters. Name each with {option('between')}.")
    return sides
