"""Odds, as percentages with their exact fractions, and as charts."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby

from ...model.entries import RiskEntry
from ...model.state import State
from ...play.odds import Chance
from ...play.risk import RiskGame
from ...rules.obstacle import DIFFICULTIES
from ...rules.odds import chance_from
from ...rules.risk import Question
from .. import story
from . import rolls
from .lines import BAR, BLANK, Bar, Block, Cell, Grid, Line, item, labelled, line, quiet, strong

_LABELS = 13
_MOST_ROWS = 40
_RARE = Fraction(1, 1000)
_LONGEST_FRACTION = 41


def percent(chance: Fraction) -> str:
    """Never rounded to a certainty."""
    text = f"{float(chance):.1%}"
    if chance in (0, 1):
        return text.replace(".0", "")
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def odds_lines(state: State, chances: Sequence[Chance]) -> list[Block]:
    if len(chances) > 1:
        return _every_target(state, chances)
    [(game, odds, one_more)] = chances
    lines = [*rolls.heading(state, game.roll), line(strong(f"Chance to win: {_exact(odds.win)}"))]
    rows = [["With one more", "Win", "Gain", "Reward Situation"]]
    for key, better in one_more.items():
        gain = f"+{float(better.win - odds.win) * 100:.1f}"
        rows.append([_thing(key), percent(better.win), gain, percent(better.reward)])
    if isinstance(game, RiskGame):
        lines.append(item(f"Points to expect: {float(odds.points):.2f}{_fraction(odds.points)}"))
        needed, rows = game.target, [row[:3] for row in rows]
    else:
        lines.append(item(f"Reward Situation: {_exact(odds.reward)}"))
        needed = 1
    return [*lines, BLANK, *_successes(odds.successes, needed), BLANK, _numbers(rows)]


def party_lines(state: State, rows: Sequence[Sequence[Chance]]) -> list[Block]:
    table = [["Chance to win", *map(_target, rows[0])]]
    notes = []
    for row in rows:
        name, told = state.name_of(row[0].game.roll.who), story.tell(state, row[0].game.roll)
        table.append([name, *(percent(chance.odds.win) for chance in row)])
        if going_in := ", ".join([*told.terms[:-1], *told.aids]):
            notes.append(item(quiet(f"{name}: {going_in}")))
    return [_numbers(table), BLANK, *notes] if notes else [_numbers(table)]


def question_lines(state: State, roll: RiskEntry, question: Question, shown: int) -> list[Line]:
    """The dice that a player picks from, and the odds. So many steps have been `shown` before."""
    step = "Skill re-roll" if question.step == "skill" else "Attribute round"
    chance = percent(chance_from(RiskGame(roll).terms, question))
    places = (quiet(f"{n + 1:>2}   ", whole=True) for n in range(len(question.so_far[-1].dice)))
    return [
        *([] if shown else [*rolls.heading(state, roll), item(quiet(rolls.LEGEND))]),
        *rolls.step_lines(roll, question.so_far[shown:], _LABELS),
        labelled("Die no.", _LABELS, *places),
        line(f"{step} {question.number} of {question.total} · chance to win: {chance}"),
    ]


def dice_lines(notation: str, totals: Mapping[int, Fraction], explosions: int) -> list[Block]:
    spread = f" · {min(totals):,} to {max(totals):,} · mean {float(mean_of(totals)):,.2f}"
    groups = _grouped(totals)
    rows: list[list[Cell]] = [["Total", "Chance", "At least", "", ""]]
    rest, most = Fraction(1), max(groups.values())
    for (low, high), chance in groups.items():
        numbers = f"{low}..{high}" if high > low else str(low), percent(chance), percent(rest)
        rows.append([*numbers, Bar(float(chance / most), 16), quiet(_fraction(chance, 13)[1:])])
        rest -= chance
    lines: list[Block] = [line(strong(notation), spread), Grid(rows, "rrrll")]
    if explosions:
        lines.append(line(f"Cut-off: these odds let each die explode at most {explosions} times."))
    if re.search("[<>=]", notation):
        lines.append(line("This counts dice one by one. For a total's chance, leave out the test."))
    return lines


def _grouped(totals: Mapping[int, Fraction]) -> dict[tuple[int, int], Fraction]:
    """The rows of a chart. In a long one each rare end is one row, and the rest may be ranges."""
    first, last = min(totals), max(totals)
    if len(totals) > _MOST_ROWS:
        sums = dict(zip(totals, accumulate(totals.values()), strict=True))
        first = next(total for total, below in sums.items() if below > _RARE)
        last = next(total for total, below in sums.items() if below >= 1 - _RARE)
    step = math.ceil((last - first + 1) / _MOST_ROWS)

    def row(total: int) -> float:
        return -1 if total < first else math.inf if total > last else (total - first) // step

    groups = (list(group) for _, group in groupby(totals, row))
    return {(g[0], g[-1]): sum(map(totals.__getitem__, g), Fraction(0)) for g in groups}


def mean_of(totals: Mapping[int, Fraction]) -> Fraction:
    return sum((total * chance for total, chance in totals.items()), Fraction(0))


def _every_target(state: State, chances: Sequence[Chance]) -> list[Block]:
    first = chances[0]
    is_risk = isinstance(first.game, RiskGame)
    rows = [["", *map(_target, chances)]]
    rows.append(["Win", *(percent(chance.odds.win) for chance in chances)])
    if is_risk:
        rows.append(["Points", *(f"{float(chance.odds.points):.2f}" for chance in chances)])
    elif first.odds.reward:
        rows.append(["Reward Situation", *(percent(chance.odds.reward) for chance in chances)])
    for key in first.one_more:
        better = (percent(chance.one_more[key].win) for chance in chances)
        rows.append([f"+1 {_thing(key)}", *better])
    heading = rolls.heading(state, first.game.aimed_at(0).roll)
    exact = [item(f"{_target(c)}: {_exact(c.odds.win)}") for c in chances]
    chart = [BLANK, *_successes(first.odds.successes, None)] if is_risk else []
    return [*heading, _numbers(rows), BLANK, line("Exactly"), *exact, *chart]


def _successes(chances: Sequence[Fraction], needed: int | None) -> list[Block]:
    """Counts too rare to see are left off the ends of a long chart."""
    seen = [n for n, chance in enumerate(chances) if len(chances) < 13 or chance >= 0.0005]
    rows = []
    for count in range(seen[0], seen[-1] + 1):
        wins = needed is not None and count >= needed
        bar = Bar(float(chances[count] / max(chances)), 28, "green" if wins else BAR)
        rows.append((f"{count:>3}", percent(chances[count]), bar, quiet("wins" if wins else "")))
    return [line("Successes"), Grid(rows, "rrll", headed=False)]


def _thing(key: str) -> str:
    return "Skill level" if key == "level" else key.replace("_", " ").capitalize()


def _numbers(rows: Sequence[Sequence[str]]) -> Grid:
    return Grid(rows, "l".ljust(len(rows[0]), "r"))


def _target(chance: Chance) -> str:
    game = chance.game
    return f"Risk {game.target}" if isinstance(game, RiskGame) else DIFFICULTIES[game.target]


def _exact(chance: Fraction) -> str:
    too_long = "" if chance in (0, 1) else " (the fraction is long: see --json)"
    return percent(chance) + (_fraction(chance) or too_long)


def _fraction(value: Fraction, longest: int = _LONGEST_FRACTION) -> str:
    short = 1 < value.denominator < 10 ** (longest // 2)
    return f" ({value})" if short else ""
