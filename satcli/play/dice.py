"""Plain dice."""

from collections.abc import Sequence
from typing import TypeVar

from ..errors import UsageError, example
from ..model import Change, RollRequest, State, Values
from ..model.entries import DiceEntry, NpcEntry, TableEntry, replace
from ..model.options import NewRollOptions, declared
from ..rules.notation import parse_stored, read
from ..rules.plain import Thrown, play_notation
from ..rules.risk import Chooser
from ..rules.stream import Faces
from .game import Game

P = TypeVar("P", bound=DiceEntry | TableEntry | NpcEntry)


class PlainGame(Game[P]):
    """A roll that needs no sheet, and follows neither game."""

    thrown: Sequence[Thrown] = ()

    def take_dice(self, state: State, request: RollRequest) -> None:
        self.real = request.real_faces(self.has_small_dice(request))

    def effects(self, before: Values) -> list[Change]:
        return []

    def d6_faces(self) -> Sequence[int]:
        roll = self.roll
        if roll.void or isinstance(roll, NpcEntry) or (isinstance(roll, TableEntry) and roll.hits):
            return ()
        return roll.faces if parse_stored(roll.notation).sides == {6} else ()


class DiceGame(PlainGame[DiceEntry]):
    called, options = "plain dice", ("notation", *declared(NewRollOptions), "count")
    repeats = 1  # As the notation asks, with `6x`.

    def prepare(self, state: State, request: RollRequest) -> None:
        super().prepare(state, request)
        if request.notation is not None:
            typed = read(request.notation)
            if typed.repeats > 1 and "count" not in request.given:
                remedy = example("Leave it out.", "Use roll_many.")
                raise UsageError(f"{typed.repeats}x repeats a roll, and this is one roll. {remedy}")
            note = " · ".join(filter(None, [request.note, typed.comment])) or self.roll.note
            self.roll = replace(self.roll, notation=str(typed.notation), note=note)
            self.repeats = typed.repeats

    def has_small_dice(self, request: RollRequest) -> bool:
        return max(parse_stored(self.roll.notation).sides) < 10

    def play(self, faces: Faces, ask: Chooser | None) -> None:
        notation = parse_stored(self.roll.notation)
        self.thrown, dice, total = play_notation(notation, faces)
        won = bool(notation.test) and notation.passes(total)
        self.roll = replace(self.roll, dice=tuple(dice), total=total, won=won)
