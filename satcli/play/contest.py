"""What both games' rolls share: a wish, reward dice, helpers and odds."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from ..errors import SatError, UsageError, option
from ..model import RollRequest, State, counted, names, reward_dice
from ..model.changes import Change, adding
from ..model.entries import GameRoll, Helper, replace
from ..model.slots import BOWL, REWARD_DICE, Values
from ..rules.obstacle import ObstacleRoll
from ..rules.risk import RiskRoll
from .bowl import check_other_player, how_to_get_a_die
from .game import Game, given_or

if TYPE_CHECKING:
    from ..rules.odds import Odds

C = TypeVar("C", bound=GameRoll)


class Shortfall(SatError):
    """The sheets do not hold what a roll needs."""

    def __init__(self, reason: str, remedy: str) -> None:
        super().__init__(f"{reason} {remedy}")
        self.reason = reason


class ContestGame(Game[C]):
    @property
    @abstractmethod
    def terms(self) -> RiskRoll | ObstacleRoll:
        """The roll as the rules see it."""

    def check_aimed(self) -> None:
        """Refuse a roll that needs a Risk or a difficulty, and has none."""

    @property
    def final_sizes(self) -> Sequence[int]:
        """How many faces may be given as the pool that the roll ended with."""
        return [self.terms.pool]

    @abstractmethod
    def odds(self) -> "Odds": ...

    @abstractmethod
    def odds_with_one_more(self) -> dict[str, "Odds"]:
        """The odds with one more of each thing that a player might bargain for."""

    @abstractmethod
    def conclude(self, state: State) -> list[Change]:
        """Fill in what the result means for the state as it is now, and return the changes."""

    def prepare(self, state: State, request: RollRequest) -> None:
        super().prepare(state, request)
        spent = given_or(request.spend, self.roll.spent)
        want = given_or(request.want, self.roll.want)
        self.roll = replace(self.roll, spent=spent, want=want.strip())
        if request.helpers is not None:
            self.roll = replace(self.roll, helpers=self._helpers(state, request.helpers))

    def take_dice(self, state: State, request: RollRequest) -> None:
        self.check_aimed()
        self.check_needs(state)
        self.real = request.real_faces(single_digits=True)
        if self.real:
            self.roll = replace(self.roll, final=request.final)
        if request.final and len(self.real) not in self.final_sizes:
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
        if not (roll.spent or roll.helpers):
            return []
        changes = adding(REWARD_DICE.of(roll.who), -roll.spent)
        for helper in roll.helpers:
            changes += adding(REWARD_DICE.of(helper.who), -1)
        if roll.rules.spent_dice == "bowl":
            changes += adding(BOWL, roll.reward_dice)
        return changes

    def _helpers(self, state: State, given: Sequence[str]) -> tuple[Helper, ...]:
        helpers: dict[str, Helper] = {}
        for word, how in (names.split_after_name(text, state.characters) for text in given):
            helper = state.character(word)
            if self.roll.who:
                check_other_player(helper, state.sheet(self.roll.who), "help")
            if helper.key in helpers:
                raise SatError(f"{helper.name} can spend one die on a roll. Name each helper once.")
            helpers[helper.key] = Helper(helper.key, how)
        return tuple(helpers.values())
