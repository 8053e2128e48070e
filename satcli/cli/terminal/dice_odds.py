"""The odds of plain dice, as a chart of their totals."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from textwrap import shorten

from ...dice.explosions import REMAINDER
from ...dice.plain_odds import DiceOdds
from ...text.chances import exact, fraction, percent
from .lines import Bar, Block, Cell, Grid, line, quiet, strong

_MOST_ROWS = 40
_RARE = Fraction(1, 1000)


def dice_lines(odds: DiceOdds) -> list[Block]:
    """Where something is left over, the rarest totals have no end to show."""
    dice, totals, cut, test, beaten, by_row = odds
    ends = "" if cut.remainder else f" · {min(totals):,} to {max(totals):,}"
    spread = f"{ends} · mean {float(odds.mean):z,.2f}"
    groups = _grouped(totals)
    is_under = bool(dice.test and dice.test.comparison.startswith("<"))
    rows: list[list[Cell]] = [["Total", "Chance", "At most" if is_under else "At least", "", ""]]
    below, likeliest = Fraction(0), max(groups.values())
    for (low, high), chance in groups.items():
        reach = below + chance if is_under else 1 - below
        numbers = f"{low}..{high}" if high > low else str(low), percent(chance), percent(reach)
        rows.append([*numbers, Bar(float(chance / likeliest), 16), quiet(fraction(chance, 13)[1:])])
        below += chance
    lines: list[Block] = [line(strong(str(dice)), spread), Grid(rows, "rrrll")]
    if test:
        lines.append(line("Chance to win: ", strong(_chance(test.win, test.is_exact))))
    if beaten:
        most = len(beaten.counts) - 1
        for number, chance in reversed(beaten.counts.items()):
            lines.append(
                line(f"Beats {number} of {most}: ", strong(_chance(chance, beaten.is_exact)))
            )
        lines += [line("A match: ", strong(exact(beaten.match)))] if beaten.match else []
    if 0 < len(by_row) < min(len(totals), _MOST_ROWS):
        hits = [
            [row.span, percent(p), shorten(row.text, 50, placeholder="…")]
            for row, p in by_row.items()
        ]
        lines.append(Grid([["Row", "Chance", ""], *hits], "rrl"))
    if cut.remainder or not (test.is_exact if test else True):
        share = f"at most 1 roll in {REMAINDER.denominator:,}"
        lines.append(line(quiet(f"Remainder: {share} explodes further than the chart follows.")))
    if not dice.test and any(term.success for term in dice.terms):
        lines.append(line("This counts dice one by one. To test a total, use vs, as in 2d6 vs 7."))
    return lines


def group_dice_lines(everyone: Sequence[tuple[str, DiceOdds]]) -> list[Block]:
    """A row for each who would roll."""
    rows: list[list[Cell]] = []
    for name, odds in everyone:
        chances = [f"wins {percent(odds.test.win)}"] if odds.test else []
        if odds.beaten:
            chances += [f"beats {n}: {percent(p)}" for n, p in reversed(odds.beaten.counts.items())]
        if len(odds.rows) <= _MOST_ROWS:
            chances += [f"{row.span}: {percent(p)}" for row, p in odds.rows.items()]
        mean = quiet(f"mean {float(odds.mean):z,.2f}")
        rows.append([strong(name), str(odds.notation), mean, " · ".join(chances)])
    return [Grid(rows, "llll", headed=False)]


def as_object(odds: DiceOdds) -> dict[str, object]:
    """The same for `--json`."""
    dice, totals, cut, test, beaten, rows = odds
    about = {"kind": "dice", "notation": str(dice), "totals": totals, "mean": odds.mean}
    about |= {"explosions": cut.depth, "remainder": cut.remainder}
    if test:
        about |= {"win": test.win, "exact": test.is_exact}
    if beaten:
        about |= {"beaten": beaten.counts, "match": beaten.match, "exact": beaten.is_exact}
    return about | ({"rows": {row.span: chance for row, chance in rows.items()}} if rows else {})


def _chance(chance: Fraction, is_exact: bool) -> str:
    return exact(chance) if is_exact else f"{float(chance):.7%}, give or take the remainder"


def _grouped(totals: Mapping[int, Fraction]) -> dict[tuple[int, int], Fraction]:
    """The rows of a chart. In a long one each rare end is one row, and the rest may be ranges."""
    first, last = min(totals), max(totals)
    if len(totals) > _MOST_ROWS:
        sums = dict(zip(totals, accumulate(totals.values()), strict=True))
        first = next(total for total, below in sums.items() if below > _RARE)
        last = next(total for total, below in sums.items() if below >= 1 - _RARE)
    fits = sum(first <= total <= last for total in totals) <= _MOST_ROWS
    step = 1 if fits else math.ceil((last - first + 1) / _MOST_ROWS)

    def row(total: int) -> float:
        return -1 if total < first else math.inf if total > last else (total - first) // step

    groups = (list(group) for _, group in groupby(totals, row))
    return {(g[0], g[-1]): sum(map(totals.__getitem__, g), Fraction(0)) for g in groups}
