"""Rolling on a random table."""

from ..errors import SatError
from ..model import RollRequest, State
from ..model.entries import Hit, TableEntry, replace
from ..model.options import NewRollOptions, declared
from ..rules.notation import parse_stored
from ..rules.plain import PlainResult, play_notation
from ..rules.risk import Chooser
from ..rules.stream import Faces
from ..rules.tables import Row, Table, parse_span
from .dice import PlainGame


class TableGame(PlainGame[TableEntry]):
    called, options = "a table roll", declared(NewRollOptions)

    def take_dice(self, state: State, request: RollRequest) -> None:
        self.table = state.tables[self.roll.table]
        self.real = request.real_faces(max(self.table.notation.sides) < 10)

    def play(self, faces: Faces, ask: Chooser | None) -> None:
        roll = self.roll
        table = self.table or table_of(Hit(roll.total, roll.notation, roll.row, roll.result))
        (total, notation, row, result), (self.thrown, dice, _) = hit(table, faces)
        roll = replace(roll, dice=tuple(dice), total=total)
        self.roll = replace(roll, notation=notation, row=row, result=result)

    def throw_again(self, state: State, request: RollRequest, old: TableEntry) -> None:
        """The rows may have been rewritten since, so the dice and the result stay as they are."""
        self.prepare(state, request)


def prepared(state: State, word: str, request: RollRequest) -> TableGame:
    game = TableGame(TableEntry(table=state.key_in(state.tables, word)))
    game.prepare(state, request)
    return game


def hit(table: Table, faces: Faces) -> tuple[Hit, PlainResult]:
    result = play_notation(table.notation, faces)
    row = table.row_for(result.total)
    return Hit(result.total, str(table.notation), row.span, row.text), result


def table_of(stored: Hit) -> Table:
    """As much of a table as a record keeps, which is enough to play it again."""
    span = parse_span(stored.row)
    if not span:
        raise SatError("It does not say which row of the table it hit.")
    return Table(parse_stored(stored.notation), (Row(*span, stored.result),))
