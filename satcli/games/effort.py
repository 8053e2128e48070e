"""The open roll, and what it shares with the comparative roll: adding to a task."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, TypeVar

from ..dice.stream import Faces
from ..errors import Remedy, SatError, Unavailable, UsageError, option
from ..ledger.changes import Change
from ..ledger.entry import Entry, SearchedKey
from ..ledger.frozen import replace
from ..ledger.history import blocked
from ..ledger.sections import NO_KEY, AnyPlace, Values
from ..ledger.state import State
from ..ledger.telling import Telling
from ..options import declared
from ..text.phrases import quoted
from ..world import tasks
from ..world.tasks import TASK, TASK_NAME, OnTask, Task, TaskEntry, ending, task_of
from .options import ContestOptions, NewRollOptions, OpenOptions
from .pool import PoolGame, PoolRoll
from .request import RollRequest
from .rules.risk import Chooser

if TYPE_CHECKING:
    from .rules.odds import Odds


class Effort(PoolRoll, OnTask, frozen=True):
    task: SearchedKey = NO_KEY  # The key of the task or duel that it adds to.
    stood: Annotated[Task | None, TASK] = None  # That task before the roll, with the keys of one.

    @property
    @abstractmethod
    def progress(self) -> Task | None:
        """Its task as the roll left it."""

    @property
    def shown_task(self) -> Task | None:
        return None if self.void else self.progress

    def subjects(self) -> Iterator[AnyPlace]:
        yield from super().subjects()
        if self.task:
            yield TASK_NAME.of(self.task)


class OpenEntry(Effort, frozen=True):
    """An open roll, which is neither won nor lost."""

    kind: str = "open"

    @property
    def progress(self) -> Task | None:
        """Its task as the roll left it."""
        return self.stood and self.stood.after(self.who, self.successes)

    def game(self, later: Sequence[Entry] = ()) -> "OpenGame":
        return OpenGame(self, later)

    def tell_as_thrown(self, state: State) -> Telling:
        told, task = self.tell_pool(state), self.progress
        told = replace(
            told,
            terms=[*told.terms, f"Task {task.name}" if task else "Open"],
            attempt=f"{told.attempt} on the task {task.name}" if task else told.attempt,
            aftermath=[*ending(state, task), *told.aftermath],
            progress=tasks.progress(state, task) if task else "",
        )
        return self.tell_contest(state, told)


E = TypeVar("E", bound=Effort)


class EffortGame(PoolGame[E]):
    def prepare(self, state: State, request: RollRequest) -> None:
        if "risk" in request.given or "difficulty" in request.given:
            aim = "Risk" if "risk" in request.given else "difficulty"
            called = "A roll on a task" if request.task else self.called.capitalize()
            raise UsageError(f"{called} has no {aim}: it counts successes. Leave the {aim} out.")
        super().prepare(state, request)
        key = self.roll.task
        if request.task is not None:
            key = tasks.key_of(state, request.task) if request.task else NO_KEY
        if key != self.roll.task:
            self.roll = replace(self.roll, task=key, stood=task_of(state, key) if key else None)
            if self.roll.stood:
                tasks.check_open(self.roll.stood)

    def check_needs(self, state: State) -> None:
        super().check_needs(state)
        key = self.roll.task
        if key and key not in state.things(TASK_NAME):
            raise Unavailable("Its task is no longer in the campaign.", "Roll without it.")
        # Those who roll together all have their say, even if the first of them finishes it.
        if key and not (self.roll.amends or self.alongside):
            tasks.check_open(task_of(state, key))

    def conclude(self, state: State) -> list[Change]:
        if self.roll.task:
            self.roll = replace(self.roll, stood=self._task_in_its_turn(state))
            self.score()
        return super().conclude(state)

    @abstractmethod
    def score(self) -> None:
        """Fill in the points and the excess, which depend on the task."""

    def effects(self, before: Values) -> list[Change]:
        return super().effects(before) + tasks.moves(
            self.roll.task, self.roll.stood, self.roll.progress
        )

    def flaw(self) -> str:
        unfounded = bool(self.roll.task) != bool(self.roll.stood)
        return super().flaw() or ("it does not say how its task stood" if unfounded else "")

    def amended(self, state: State, request: RollRequest) -> E:
        old = self.roll
        later = self._later_on(old.task)
        for entry in later:
            if isinstance(entry, TaskEntry) and entry.action == "add":
                raise blocked(f"amend {old.id}", "its task has been set afresh since", entry)
        new = super().amended(state, request)
        for entry in later:
            earned = isinstance(entry, OpenEntry) and entry.points
            if earned and (new.task, new.successes) != (old.task, old.successes):
                problem = "its task has failed since, and the points for that would change"
                raise blocked(f"amend {old.id}", problem, entry)
        return new

    def as_asked(self) -> E:
        return replace(super().as_asked(), stood=None)

    def _later_on(self, key: str) -> Sequence[Effort | TaskEntry]:
        on_tasks = (entry for entry in self.later if isinstance(entry, Effort | TaskEntry))
        return [entry for entry in on_tasks if key and entry.task == key]

    def _task_in_its_turn(self, state: State) -> Task:
        """The task as it stands, but for an amendment without what came after its roll."""
        roll = self.roll
        turn = roll.stood.rolled if roll.stood else 0
        after = [e for e in self._later_on(roll.task) if e.stood and e.stood.rolled > turn]
        taken_back = (change.reverse() for entry in after for change in entry.own_changes)
        return task_of(state.after(taken_back) if after else state, roll.task)


class OpenGame(EffortGame[OpenEntry]):
    called = "an open roll"
    options = (*declared(OpenOptions, ContestOptions, NewRollOptions), "attribute")

    def prepare(self, state: State, request: RollRequest) -> None:
        super().prepare(state, request)
        if (task := self.roll.stood) and task.between:
            first = quoted(task.between[0])
            raise SatError(
                f"{task.name} is a duel, which takes one side's comparative rolls, as in: ",
                Remedy(f"roll {first} pwr {option('task', task.name)}"),
            )

    def judged(self, odds: "Odds") -> "Odds":
        from .rules.odds import Odds

        return Odds(odds.win, odds.successes)

    def play(self, faces: Faces, ask: Chooser | None) -> None:
        self.play_pool(faces, ask)
        self.score()

    def score(self) -> None:
        roll, task = self.roll, self.roll.progress
        points = task.points if task and roll.who and not roll.npc else 0
        self.roll = replace(roll, excess=0, points=points)
