"""Exact odds of plain dice, from icepool."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

import icepool

from ..errors import SatError
from .dice_reach import bounds_after
from .dice_terms import OPERATIONS, Dice, Notation, Part

EXPLOSIONS = 5
"""How often one die's chain may explode in the odds. The die after that counts as it lies."""

# In steps as `_work` counts them; a second or two.
_MOST_WORK = 3_000_000
_MOST_TOTALS = 50_000


class _OutOfReach(Exception):
    pass


def total_odds(notation: Notation) -> dict[int, Fraction]:
    """The chance of each total, lowest first. A test of the total makes no difference."""
    # icepool recurses once for each die or side, so a great many are out of reach too.
    with suppress(_OutOfReach, RecursionError):
        budget = _Budget()
        budget.spend(sum(map(_work, notation.terms)))
        totals = _totals(notation.root, budget)
        denominator = totals.denominator()
        return {total: Fraction(ways, denominator) for total, ways in totals.items() if ways}
    raise SatError(
        f"The exact odds of {notation} are past the limit of what can be worked out at the "
        "table. Ask about fewer or smaller dice."
    )


def chance_to_pass(notation: Notation, totals: Mapping[int, Fraction]) -> Fraction:
    return sum((chance for total, chance in totals.items() if notation.passes(total)), Fraction(0))


class _Budget:
    def __init__(self) -> None:
        self._left = _MOST_WORK

    def spend(self, work: int) -> None:
        self._left -= work
        if self._left < 0:
            raise _OutOfReach


def _totals(part: Part, budget: _Budget) -> Any:
    if isinstance(part, Dice):
        return _term(part)
    totals: Any = icepool.Die([part.start])
    for sign, one in part.steps:
        other = _totals(one, budget)
        pairs = len(totals) * len(other)
        lowest, highest = bounds_after(_ends(totals), sign, _ends(other))
        if min(pairs, highest - lowest) > _MOST_TOTALS:
            raise _OutOfReach
        budget.spend(pairs)
        totals = OPERATIONS[sign](totals, other)
    return totals


def _ends(die: Any) -> tuple[int, int]:
    return die.min_outcome(), die.max_outcome()


def _term(term: Dice) -> Any:
    if term.digits:
        return sum(icepool.d6 * 10**place for place in range(term.number))
    first = _after_rerolls(term)
    if term.explosion and not term.compounds:
        if term.picks:
            return _picked(term, _exploded_pools(term, first))
        return term.number @ _chain(term, first, lambda value: term.score(term.clamped(value)))
    die = _mapped(_chain(term, first, lambda value: value), term.clamped)
    if term.picks:
        return _picked(term, [([die] * term.number, 1)])
    return term.number @ _mapped(die, term.score)


def _after_rerolls(term: Dice) -> Any:
    standing = [value for value in term.values if not term.is_rerolled(value)]
    if not term.once:
        return icepool.Die(standing)
    ways = Counter(dict.fromkeys(term.values, term.sides - len(standing)))
    return icepool.Die(ways + Counter(dict.fromkeys(standing, term.sides)))


def _mapped(die: Any, change: Callable[[int], Any]) -> Any:
    return icepool.Die([change(value) for value in die.outcomes()], times=die.quantities())


def _chain(term: Dice, first: Any, worth: Callable[[int], int]) -> Any:
    """The worth of one die and all that its explosions bring."""
    if not term.explosion:
        return first

    def followed_by(die: Any, rest: Any) -> Any:
        return _mapped(die, lambda v: rest + worth(v) if term.explodes_on(v) else worth(v))

    fresh: Any = icepool.Die(term.values)
    rest = _mapped(fresh, worth)
    for _ in range(EXPLOSIONS - 1):
        rest = followed_by(fresh, rest)
    return followed_by(first, rest)


def _exploded_pools(term: Dice, first: Any) -> list[tuple[list[Any], int]]:
    """Each pool that explosions can leave, with its weight.

    A pool is told by how many dice it has of each kind: known to have exploded, known not to
    have, or past the cut-off. Within a kind, the dice are alike and independent.
    """
    fresh: Any = icepool.Die(term.values)
    kinds = [*_split(term, first), *_split(term, fresh), dict(fresh.items())]
    # First dice and later ones are of the same kinds unless re-rolls set them apart.
    one_of = [icepool.Vector([int(n == kinds.index(kind)) for n in range(5)]) for kind in kinds]

    def followed_by(die: Any, exploded: Any, stopped: Any) -> Any:
        return _mapped(die, lambda value: exploded if term.explodes_on(value) else stopped)

    rest: Any = icepool.Die([one_of[4]])
    for _ in range(EXPLOSIONS - 1):
        rest = followed_by(fresh, rest + one_of[2], one_of[3])
    counts = term.number @ followed_by(first, rest + one_of[0], one_of[1])
    dice = [_mapped(icepool.Die(kind), term.clamped) if kind else None for kind in kinds]
    return [
        ([die for die, count in zip(dice, numbers, strict=True) for _ in range(count)], weight)
        for numbers, weight in counts.items()
    ]


def _split(term: Dice, die: Any) -> tuple[dict[int, int], dict[int, int]]:
    """A die's faces that explode, and its others."""
    exploding = {value: ways for value, ways in die.items() if term.explodes_on(value)}
    return exploding, {value: ways for value, ways in die.items() if value not in exploding}


def _picked(term: Dice, pools: list[tuple[list[Any], int]]) -> Any:
    # One evaluator for all the pools, as it remembers what they have in common.
    evaluator: Any = icepool.evaluator.SumEvaluator(term.score)
    sums = []
    for dice, _ in pools:
        ranks = term.ranks_kept(len(dice))
        sums.append(evaluator.evaluate(icepool.Pool(dice)[ranks.start : ranks.stop]))
    return icepool.Die(sums, times=[weight for _, weight in pools])


def _work(term: Dice) -> int:
    """A rough count of the steps needed, to refuse the hopeless before starting on it."""
    if term.digits:
        return int(term.sides**term.number)
    chain = EXPLOSIONS + 1 if term.explosion else 1
    work = (100 + len(term.rerolls)) * term.sides * chain
    if work > _MOST_WORK:
        return work
    more_exploding = max(sum(map(term.explodes_on, term.values)) - 1, 0)
    work += 3 * more_exploding * term.sides * chain**2
    scores = (2 + bool(term.failure) if term.success else term.sides) * chain
    if not term.picks:
        return work + ((term.number * scores) ** 2 // 2 if term.number > 1 else 0)
    kept = len(term.ranks_kept(term.number))
    picking = term.sides * chain * scores * kept**2 * term.number // 2
    if term.compounds or not term.explosion:
        return work + picking + 50 * term.number**2
    dice = term.number * chain
    pools = 50 * dice**2 + dice**4 // 20 + 3 * more_exploding**2 * dice**3
    # icepool is far slower to keep the low end of a pool that mixes kinds of dice.
    picking *= 2 if dice - 1 in term.ranks_kept(dice) else chain
    return work + (picking + pools) * (1 + term.number // 4 if term.rerolls else 1)
