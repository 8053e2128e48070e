"""Random tables: rows over the totals of some dice."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import SatError
from .notation import Dice, Notation
from .obstacle import SITUATION_TEXTS


class Row(NamedTuple):
    low: int
    high: int
    text: str

    @property
    def span(self) -> str:
        return _span(self.low, self.high)


class Table(NamedTuple):
    notation: Notation
    rows: tuple[Row, ...]

    def row_for(self, total: int) -> Row:
        for row in self.rows:
            if row.low <= total <= row.high:
                return row
        raise SatError(f"The table has no row for {total}.")


def parse_span(text: str) -> tuple[int, int] | None:
    """Read `7` or `2-4`. As on percentile dice, `00` is 100."""
    found = re.fullmatch(r"\s*(-?[0-9]{1,10})\s*(?:(?:[-–—]|\.\.)\s*(-?[0-9]{1,10})\s*)?", text)
    if not found:
        return None
    low, high = int(found[1]), int(found[2] or found[1])
    if (found[2] or found[1]) == "00":
        low, high = low if found[2] else 100, 100
    return (low, high) if low <= high else None


def one_die(sides: int) -> Notation:
    return Notation((Dice(1, 1, sides),))


def listed(texts: Sequence[str]) -> Table:
    return Table(one_die(len(texts)), tuple(Row(n, n, text) for n, text in enumerate(texts, 1)))


def situation_table(reworded: Mapping[int, str]) -> Table:
    return listed([reworded.get(face, text) for face, text in SITUATION_TEXTS.items()])


def faults(table: Table) -> list[str]:
    """What keeps every total from having exactly one row."""
    if any(term.explodes for term in table.notation.terms):
        return ["its dice explode, so they have no highest total. Leave out the !"]
    lowest, highest = _bounds(table.notation)
    found = []
    uncovered = lowest
    for row in sorted(table.rows):
        if row.low < lowest or row.high > highest:
            found.append(
                f"row {row.span} is outside what {table.notation} can roll. "
                f"Keep the rows within {_span(lowest, highest)}"
            )
        elif row.low < uncovered:
            overlap = _span(row.low, min(row.high, uncovered - 1))
            found.append(f"its rows overlap at {overlap}. Give each total one row")
        elif row.low > uncovered:
            found.append(_gap(uncovered, row.low - 1))
        uncovered = max(uncovered, row.high + 1)
    if uncovered <= highest:
        found.append(_gap(uncovered, highest))
    return found


def _gap(low: int, high: int) -> str:
    return f"it has a gap at {_span(low, high)}. Add a row for that"


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}-{high}"


def _bounds(notation: Notation) -> tuple[int, int]:
    lowest = highest = notation.modifier
    for term in notation.terms:
        ends = term.value(1), term.value(term.sides)
        nearest_target = min(max(term.target, ends[0]), ends[1])
        scale = term.sign * (abs(term.keep) or term.number)
        scores = [scale * term.score(value) for value in (*ends, nearest_target)]
        lowest += min(scores)
        highest += max(scores)
    return lowest, highest
