"""What the rolls that are won or lost share: a target, reward dice, helpers and odds."""

from abc import abstractmethod
from collections.abc import Collection, Sequence
from typing import ClassVar, Self, TypeVar

from ..errors import SatError, UsageError, option
from ..model import RollRequest, State, counted, names, reward_dice
from ..model.changes import Change, adding
from ..model.entries import Contest, Helper, replace
from ..model.slots import BOWL, REWARD_DICE, Values
from ..rules.obstacle import ObstacleRoll
from ..rules.odds import Odds
from ..rules.risk import RiskRoll
from .bowl import check_other_player, how_to_get_a_die
from .game import Game, given_or

C = TypeVar("C", bound=Contest)


class Shortfall(SatError):
    """The sheets do not hold what a roll needs."""

    def __init__(self, reason: str, remedy: str) -> None:
        super().__init__(f"{reason} {remedy}")
        self.reason = reason


class ContestGame(Game[C]):
    target_name: ClassVar[str]
    targets: ClassVar[Collection[int]]

    @property
    @abstractmethod
    def target(self) -> int:
        """The Risk or difficulty, or 0 if neither the request nor the scene names one."""

    @property
    @abstractmethod
    def terms(self) -> RiskRoll | ObstacleRoll:
        """The roll as the rules see it."""

    @abstractmethod
    def aimed_at(self, target: int) -> Self: ...
    @abstractmethod
    def missing_target(self) -> UsageError: ...
    @abstractmethod
    def odds(self) -> Odds: ...

    @abstractmethod
    def odds_with_one_more(self) -> dict[str, Odds]:
        """The odds with one more of each thing that a player might bargain for."""

    @abstractmethod
    def conclude(self, state: State) -> list[Change]:
        """Fill in what the result means for the state as it is now, and return the changes."""

    def prepare(self, state: State, request: RollRequest) -> None:
        super().prepare(state, request)
        self.roll = replace(self.roll, spent=given_or(request.spend, self.roll.spent))
        if request.helpers is not None:
            self.roll = replace(self.roll, helpers=self._helpers(state, request.helpers))

    def take_dice(self, state: State, request: RollRequest) -> None:
        if not self.target:
            raise self.missing_target()
        self.check_needs(state)
        self.real = request.real_faces(single_digits=True)
        if self.real:
            self.roll = replace(self.roll, final=request.final)
        if request.final and len(self.real) != self.terms.pool:
            raise UsageError(
                f"{option('final')} gives {counted(len(self.real), 'face')}, but this roll ends "
                f"with a pool of {self.terms.pool}.{self.pool_note()} Give one face for each die."
            )

    def check_needs(self, state: State) -> None:
        roll = self.roll
        for who in roll.involved:
            if who not in state.characters:
                raise Shortfall(f"{who} is no longer in the campaign.", "Roll for somebody else.")
        if roll.spent > (count := state.get(REWARD_DICE.of(roll.who))):
            held = reward_dice(count) if count else "no reward die"
            reason = f"{state.name_of(roll.who)} holds {held}, so cannot spend {roll.spent}."
            raise Shortfall(reason, how_to_get_a_die(state, roll.who))
        for helper in roll.helpers:
            if not state.get(REWARD_DICE.of(helper.who)):
                reason = f"{state.name_of(helper.who)} holds no reward die, so cannot help."
                raise Shortfall(reason, how_to_get_a_die(state, helper.who))

    def settle(self, state: State) -> C:
        """A roll is void if what it needed has gone since it was prepared."""
        try:
            self.check_needs(state)
        except Shortfall as shortfall:
            return replace(self.roll, void=shortfall.reason)
        changes = self.conclude(state)
        return replace(self.roll, void="", changes=tuple(changes))

    def effects(self, before: Values) -> list[Change]:
        roll = self.roll
        changes = adding(REWARD_DICE.of(roll.who), -roll.spent)
        for helper in roll.helpers:
            changes += adding(REWARD_DICE.of(helper.who), -1)
        if roll.rules.spent_dice == "bowl":
            changes += adding(BOWL, roll.reward_dice)
        return changes

    def flaw(self) -> str:
        return super().flaw() or ("" if self.target else f"it has no {self.target_name}")

    def _helpers(self, state: State, given: Sequence[str]) -> tuple[Helper, ...]:
        helpers: dict[str, Helper] = {}
        for word, how in (names.split_helper(text, state.characters) for text in given):
            helper = state.character(word)
            if self.roll.who:
                check_other_player(helper, state.sheet(self.roll.who), "help")
            if helper.key in helpers:
                raise SatError(f"{helper.name} can spend one die on a roll. Name each helper once.")
            helpers[helper.key] = Helper(helper.key, how)
        return tuple(helpers.values())
