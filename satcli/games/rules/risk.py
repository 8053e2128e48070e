"""Satisfiction's Risk roll."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec import Struct

from ...dice.stream import Faces
from ...errors import UsageError
from ...house_rules import PUBLISHED, HouseRules
from ...limits import check_pool

RISKS = range(1, 6)
THROW = 5
SUCCESS = 5
LOST_CAUSE = 1


class RiskRoll(Struct, frozen=True):
    risk: int
    rating: int = 0
    level: int = 0
    advantages: int = 0
    disadvantages: int = 0
    rules: HouseRules = PUBLISHED

    @property
    def rounds(self) -> int:
        return min(self.rating, self.rules.attribute_rounds)

    @property
    def pool(self) -> int:
        return THROW + self.advantages

    @property
    def skill_takes_lost_causes(self) -> bool:
        return self.level >= 2


class Step(Struct, frozen=True):
    """The pool after a step, the places in it that are new, and the faces they replaced."""

    name: str
    dice: tuple[int, ...]
    places: tuple[int, ...] = ()
    replaced: tuple[int, ...] = ()


class Question(Struct, frozen=True):
    """A choice of dice to re-roll, by their places from 0. A skill takes one die at most."""

    step: str
    number: int
    total: int
    allowed: tuple[int, ...]
    automatic: tuple[int, ...]
    so_far: Sequence[Step]


Chooser = Callable[[Question], Sequence[int]]


class RiskResult(NamedTuple):
    steps: list[Step]
    dice: list[int]
    successes: int
    won: bool
    excess: int
    points: int


def automatic(question: Question) -> Sequence[int]:
    return question.automatic


def play_risk(roll: RiskRoll, faces: Faces, choose: Chooser = automatic) -> RiskResult:
    check_pool(roll.pool)
    pool = _Pool(faces, choose)
    pool.throw()
    pool.attribute_rounds(roll.rounds)
    if roll.disadvantages:
        pool.disadvantages(roll.disadvantages, roll.rules)
    if roll.advantages:
        pool.advantages(roll.advantages)
    if roll.level:
        pool.skill(roll.level, roll.skill_takes_lost_causes)
    return _count(roll, pool.steps)


def count_final(roll: RiskRoll, faces: Faces) -> RiskResult:
    """Count a roll that was played with real dice, given only the pool as it ended."""
    check_pool(roll.pool)
    dice = tuple(faces.throw(6, "the final pool") for _ in range(roll.pool))
    return _count(roll, [Step("final", dice)])


def check_pick(question: Question, places: Sequence[int]) -> None:
    dice = question.so_far[-1].dice
    if question.step == "skill" and len(places) > 1:
        raise UsageError("A skill re-rolls one die at a time. Pick one.")
    if len(set(places)) < len(places):
        raise UsageError("A round re-rolls each die once. Name each just once.")
    for place in places:
        if not 0 <= place < len(dice):
            raise UsageError(f"There is no die {place + 1}. Pick from 1 to {len(dice)}.")
        if place not in question.allowed:
            raise UsageError(
                f"Die {place + 1} is a 1, a Lost Cause: only a skill of level 2 or more may "
                "re-roll it. Pick another."
            )


def _count(roll: RiskRoll, steps: list[Step]) -> RiskResult:
    dice = list(steps[-1].dice)
    successes = dice.count(SUCCESS) + dice.count(6)
    margin = successes - roll.risk
    return RiskResult(steps, dice, successes, margin >= 0, max(margin, 0), max(-margin, 0))


class _Pool:
    """The dice on the table, with a method for each step of the rule."""

    def __init__(self, faces: Faces, choose: Chooser) -> None:
        self.steps: list[Step] = []
        self._dice: list[int] = []
        self._faces = faces
        self._choose = choose

    def throw(self) -> None:
        self._dice = [self._faces.throw(6, "the first throw") for _ in range(THROW)]
        self.steps.append(Step("throw", tuple(self._dice)))

    def attribute_rounds(self, rounds: int) -> None:
        for number in range(1, rounds + 1):
            allowed = self._places(above=LOST_CAUSE)
            failures = [place for place in allowed if self._dice[place] < SUCCESS]
            places = self._ask("attribute", number, rounds, allowed, failures)
            self._reroll("attribute", places, f"attribute round {number}")

    def disadvantages(self, count: int, rules: HouseRules) -> None:
        lowest_taken = SUCCESS if rules.disadvantage == "success" else LOST_CAUSE + 1
        for number in range(1, count + 1):
            top = max(self._dice)
            places = [self._dice.index(top)] if top >= lowest_taken else []
            self._reroll("disadvantage", places, f"Disadvantage {number}")
            if not places:
                break

    def advantages(self, count: int) -> None:
        self._dice += [self._faces.throw(6, f"Advantage {n + 1}") for n in range(count)]
        added = tuple(range(THROW, THROW + count))
        self.steps.append(Step("advantage", tuple(self._dice), added))

    def skill(self, level: int, takes_lost_causes: bool) -> None:
        for number in range(1, level + 1):
            allowed = self._places(above=0 if takes_lost_causes else LOST_CAUSE)
            failures = [place for place in allowed if self._dice[place] < SUCCESS]
            lowest = [min(failures, key=self._dice.__getitem__)] if failures else []
            places = self._ask("skill", number, level, allowed, lowest)
            if places or number == 1:
                self._reroll("skill", places, f"skill re-roll {number}")
            if not places:
                break

    def _places(self, above: int) -> list[int]:
        return [place for place, face in enumerate(self._dice) if face > above]

    def _ask(
        self, step: str, number: int, total: int, allowed: list[int], usual: list[int]
    ) -> list[int]:
        if self._choose is automatic or not allowed:
            return usual
        question = Question(step, number, total, tuple(allowed), tuple(usual), self.steps)
        places = self._choose(question)
        if places is not question.automatic:
            check_pick(question, places)
        return sorted(places)

    def _reroll(self, step: str, places: list[int], purpose: str) -> None:
        replaced = tuple(map(self._dice.__getitem__, places))
        for place in places:
            self._dice[place] = self._faces.throw(6, f"{purpose}, re-rolling a {self._dice[place]}")
        self.steps.append(Step(step, tuple(self._dice), tuple(places), replaced))
