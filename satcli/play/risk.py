"""The Risk roll: enough successes win, and the margin becomes excess or points."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Self

from ..errors import UsageError, option
from ..model import RollRequest, State
from ..model.entries import RiskEntry, replace
from ..model.options import ContestOptions, NewRollOptions, RiskOptions, declared
from ..model.slots import EXCESS, AnyPlace
from ..rules import risk as rule
from ..rules.stream import Faces
from .pool import PoolGame

if TYPE_CHECKING:
    from ..rules.odds import Odds


class RiskGame(PoolGame[RiskEntry]):
    called, target_name, targets = "a Risk roll", "risk", rule.RISKS
    options = (*declared(RiskOptions, ContestOptions, NewRollOptions), "attribute")

    @property
    def target(self) -> int:
        return self.roll.risk

    def aimed_at(self, target: int) -> Self:
        return type(self)(replace(self.roll, risk=target))

    def check_aimed(self) -> None:
        if self.target:
            return
        risk, hard = option("risk", short=True), option("difficulty", "hard", short=True)
        others = "" if self.roll.who else f" Or roll an obstacle ({hard}), or plain dice (2d6)."
        raise UsageError(f"What is the Risk? Add {risk} with a number from 1 to 5.{others}")

    def judged(self, odds: "Odds") -> "Odds":
        from ..rules.odds import without_points

        return without_points(odds) if self.roll.npc else odds

    def prepare(self, state: State, request: RollRequest) -> None:
        super().prepare(state, request)
        self.roll = replace(self.roll, risk=request.risk or self.roll.risk)

    def play(self, faces: Faces, ask: rule.Chooser | None) -> None:
        result = self.play_pool(faces, ask)
        points = 0 if self.roll.npc else result.points
        self.roll = replace(self.roll, won=result.won, excess=result.excess, points=points)

    def replaces(self) -> Collection[AnyPlace]:
        return [EXCESS.of(self.roll.who)]

    def flaw(self) -> str:
        return super().flaw() or ("" if self.target else "it has no risk")
