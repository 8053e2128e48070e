"""Exact odds of plain dice, from icepool."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from typing import Any

import icepool

from ..errors import SatError
from .notation import Dice, Notation

EXPLOSIONS = 5
"""How often one die's chain may explode in the odds. The die after that counts as it lies."""

# In steps as `_work` counts them; a second or two.
_MOST_WORK = 3_000_000


def total_odds(notation: Notation) -> dict[int, Fraction]:
    """The chance of each total, lowest first."""
    if _work(notation) <= _MOST_WORK:
        # icepool recurses once for each die or side, so a great many are out of reach too.
        with suppress(RecursionError):
            return _totals(notation)
    raise SatError(
        f"The exact odds of {notation} are past the limit of what can be worked out at the "
        "table. Ask about fewer or smaller dice."
    )


def _totals(notation: Notation) -> dict[int, Fraction]:
    totals: Any = icepool.Die([notation.modifier])
    for term in notation.terms:
        totals = totals + _term(term) if term.sign > 0 else totals - _term(term)
    denominator = totals.denominator()
    return {total: Fraction(ways, denominator) for total, ways in totals.items() if ways}


def _term(term: Dice) -> Any:
    values = [term.value(face) for face in range(1, term.sides + 1)]
    if term.keep:
        die: Any = icepool.Die(values)
        pool = (
            die.explode_to_pool(term.number, depth=EXPLOSIONS)
            if term.explodes
            else die.pool(term.number)
        )
        kept = pool.highest(term.keep) if term.keep > 0 else pool.lowest(-term.keep)
        return kept.sum(term.score)
    scores = [term.score(value) for value in values]
    chain: Any = icepool.Die(Counter(scores))
    for _ in range(EXPLOSIONS if term.explodes else 0):
        chain = icepool.Die([*scores[:-1], chain + scores[-1]])
    return term.number @ chain


def _work(notation: Notation) -> int:
    """A rough count of the steps needed, to refuse the hopeless before starting on it."""
    work, totals = 0, 1
    for term in notation.terms:
        chain = EXPLOSIONS + 1 if term.explodes else 1
        scores = (2 if term.comparison else term.sides) * chain
        spread = (abs(term.keep) or term.number) * scores
        work += 100 * term.sides * chain + totals * spread
        if term.keep:
            work += term.sides * spread * abs(term.keep) * term.number * chain**2 // 2
            dice = term.number * chain
            work += 50 * dice**2 + term.explodes * dice**4 // 20
        elif term.number > 1:
            work += spread**2 // 2
        totals += spread
    return work
