"""Rolling on a random table."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import SatError
from ..model import RollRequest, State, fold
from ..model.entries import Hit, TableEntry, replace
from ..model.options import RepeatOptions, TableOptions, declared
from ..model.prepared import Prepared
from ..rules.plain import PlainResult, play_notation
from ..rules.risk import Chooser
from ..rules.stream import Faces
from ..rules.tables import Landing, Table, from_stored
from .dice import PlainGame


class Drawn(NamedTuple):
    """`hits` is empty unless something in braces was rolled."""

    hit: Hit
    hits: tuple[Landing, ...]
    result: PlainResult


class TableGame(PlainGame[TableEntry]):
    called, options = "a table roll", declared(TableOptions, RepeatOptions)

    def prepare(self, state: State, request: RollRequest) -> None:
        super().prepare(state, request)
        if request.table is not None:
            self.roll = replace(self.roll, table=state.key_in(state.tables, request.table))
            self.find_tables(state)

    def find_tables(self, state: State) -> None:
        if self.roll.table not in state.tables.names:
            raise SatError(f"The table {self.roll.table} is no longer in the campaign.")
        self.tables = state.tables

    def has_small_dice(self, request: RollRequest) -> bool:
        """Braces can lead to any dice, so there faces that are set apart are read whole."""
        assert self.tables
        table = self.tables[self.roll.table]
        is_spaced = table.has_braces and re.search(r"\d[\s,]+\d", str(request.faces))
        return max(table.notation.sides) < 10 and not is_spaced

    def play(self, faces: Faces, ask: Chooser | None) -> None:
        roll = self.roll
        if self.tables:
            drawn = draw(self.tables, roll.table, faces, roll.avoid)
        else:
            stored = Hit(roll.total, roll.notation, roll.row, roll.result)
            drawn = draw_again(stored, roll.hits, faces, roll.avoid)
        (total, notation, row, result), hits, (self.thrown, dice, _) = drawn
        roll = replace(roll, dice=tuple(dice), total=total, hits=hits)
        self.roll = replace(roll, notation=notation, row=row, result=result)

    def throw_again(self, state: State, request: RollRequest, old: TableEntry) -> None:
        """The rows may have been rewritten since, so the dice and the result stay as they are."""
        self.prepare(state, request)

    def avoid(self, earlier: Sequence[TableEntry]) -> None:
        """Throw again on the rows that were hit before, and on any with the same plain text."""
        assert self.tables
        spans, texts = {roll.row for roll in earlier}, {roll.result for roll in earlier}
        rows = self.tables[self.roll.table].rows
        taken = (row.span for row in rows if row.span in spans or row.text in texts)
        self.roll = replace(self.roll, avoid=tuple(taken))


def draw(tables: Prepared[Table], key: str, faces: Faces, avoid: Sequence[str] = ()) -> Drawn:
    table = tables[key]
    if not (avoid or table.has_braces):
        return _plainly(table, faces)
    from ..rules.generating import generate

    known = tables.names

    def named(name: str) -> Table | None:
        return tables[fold(name)] if fold(name) in known else None

    text, result, _, hits = generate(key, named, faces, avoid)
    return _drawn(text, result, hits)


def draw_again(hit: Hit, hits: Sequence[Landing], faces: Faces, avoid: Sequence[str] = ()) -> Drawn:
    """From what a record keeps of its tables, which is enough to play it again."""
    if not (hits or avoid):
        return _plainly(from_stored(hit.notation, hit.row, hit.result), faces)
    from ..rules.generating import regenerate

    only = Landing("", hit.notation, hit.total, hit.row, hit.result)
    text, result, _, again = regenerate(hits or [only], faces, avoid)
    return _drawn(text, result, again)


def _plainly(table: Table, faces: Faces) -> Drawn:
    result = play_notation(table.notation, faces)
    row = table.row_for(result.total)
    return Drawn(Hit(result.total, str(table.notation), row.span, row.text), (), result)


def _drawn(text: str, result: PlainResult, hits: tuple[Landing, ...]) -> Drawn:
    top = hits[0]
    return Drawn(Hit(top.total, top.notation, top.row, text), hits if hits[1:] else (), result)
