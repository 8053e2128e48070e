"""Plain dice."""

from collections.abc import Sequence
from typing import TypeVar

from ..model import Change, RollRequest, State, Values
from ..model.entries import DiceEntry, TableEntry, replace
from ..model.options import NewRollOptions, declared
from ..rules.notation import parse, parse_stored
from ..rules.plain import Thrown, play_notation
from ..rules.risk import Chooser
from ..rules.stream import Faces
from .game import Game

P = TypeVar("P", bound=DiceEntry | TableEntry)


class PlainGame(Game[P]):
    """A roll that is neither won nor lost, and changes nothing."""

    thrown: Sequence[Thrown] = ()

    def effects(self, before: Values) -> list[Change]:
        return []

    def d6_faces(self) -> Sequence[int]:
        return self.roll.faces if parse_stored(self.roll.notation).sides == {6} else ()


class DiceGame(PlainGame[DiceEntry]):
    called, options = "plain dice", ("notation", *declared(NewRollOptions))

    def prepare(self, state: State, request: RollRequest) -> None:
        super().prepare(state, request)
        if request.notation is not None:
            self.roll = replace(self.roll, notation=str(parse(request.notation)))

    @property
    def has_small_dice(self) -> bool:
        return max(parse_stored(self.roll.notation).sides) < 10

    def take_dice(self, state: State, request: RollRequest) -> None:
        self.real = request.real_faces(self.has_small_dice)

    def play(self, faces: Faces, ask: Chooser | None) -> None:
        self.thrown, dice, total = play_notation(parse_stored(self.roll.notation), faces)
        self.roll = replace(self.roll, dice=tuple(dice), total=total)
