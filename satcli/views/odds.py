"""Odds, as percentages with their exact fractions, and as charts."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby

from satcli.ledger.chances import Chance
from satcli.ledger.records import Record, revised
from satcli.ledger.state import State
from satcli.rules.obstacle import DIFFICULTIES
from satcli.views import rolls, story
from satcli.views.text import BLANK, Line, Span, bar, grid, item, line, quiet, strong

_ONE_MORE = {
    "advantage": "Advantage",
    "level": "Skill level",
    "rank": "Rank",
    "reward_die": "Reward die",
}
_BAR = 28
_MOST_ROWS = 40
_RARE = Fraction(1, 1000)
_LONGEST_FRACTION = 41


def percent(chance: Fraction) -> str:
    """Never rounded to a certainty."""
    text = f"{float(chance):.1%}"
    if chance in (0, 1):
        return text.replace(".0", "")
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)


def odds_lines(state: State, chances: Sequence[Chance]) -> list[Line]:
    if len(chances) > 1:
        return _every_target(state, chances)
    [(inputs, odds, one_more)] = chances
    lines = [*rolls.heading(state, inputs), line(strong(f"Chance to win: {_exact(odds.win)}"))]
    if inputs.kind == "risk":
        lines.append(item(f"Points to expect: {float(odds.points):.2f}{_fraction(odds.points)}"))
    else:
        lines.append(item(f"Reward Situation: {_exact(odds.reward)}"))
    lines += [BLANK, *_successes(odds.successes, inputs.get("risk", 1)), BLANK]
    rows = [["With one more", "Win", "Gain", "Reward Situation"]]
    for key, better in one_more.items():
        gain = f"+{float(better.win - odds.win) * 100:.1f}"
        rows.append([_ONE_MORE[key], percent(better.win), gain, percent(better.reward)])
    return lines + grid([row[: 3 if inputs.kind == "risk" else 4] for row in rows])


def party_lines(state: State, rows: Sequence[Sequence[Chance]]) -> list[Line]:
    table = [["Chance to win", *(_target(chance.inputs) for chance in rows[0])]]
    for row in rows:
        table.append([state.name_of(row[0].inputs["who"]), *(percent(c.odds.win) for c in row)])
    notes = [
        item(quiet(f"{state.name_of(inputs['who'])}: {', '.join(told)}"))
        for inputs, _, _ in (row[0] for row in rows)
        if (told := story.challenge(state, inputs)[:-1] + story.aids(state, inputs))
    ]
    return [*grid(table), *[BLANK] * bool(notes), *notes]


def dice_lines(notation: str, totals: Mapping[int, Fraction], explosions: int) -> list[Line]:
    mean = mean_of(totals)
    lowest, highest = min(totals), max(totals)
    lines = [line(strong(notation), f" · {lowest:,} to {highest:,} · mean {float(mean):,.2f}")]
    rows = _grouped(totals)
    labels = [f"{low}..{high}" if high > low else str(low) for low, high in rows]
    room = max(5, *map(len, labels))
    lines.append(item(quiet(f"{'Total':>{room}}  Chance  At least")))
    rest, most = Fraction(1), max(rows.values())
    for label, chance in zip(labels, rows.values(), strict=True):
        numbers = f"{label:>{room}}  {percent(chance):>6}  {percent(rest):>8}  "
        exact = quiet(_fraction(chance, 13))
        lines.append(item(Span(numbers, whole=True), bar(float(chance / most), 16), exact))
        rest -= chance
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


def _every_target(state: State, chances: Sequence[Chance]) -> list[Line]:
    first = chances[0]
    is_risk = first.inputs.kind == "risk"
    rows = [["", *(_target(chance.inputs) for chance in chances)]]
    rows.append(["Win", *(percent(chance.odds.win) for chance in chances)])
    if is_risk:
        rows.append(["Points", *(f"{float(chance.odds.points):.2f}" for chance in chances)])
    elif first.odds.reward:
        rows.append(["Reward Situation", *(percent(chance.odds.reward) for chance in chances)])
    for key in first.one_more:
        better = (percent(chance.one_more[key].win) for chance in chances)
        rows.append([f"+1 {_ONE_MORE[key]}", *better])
    heading = rolls.heading(state, revised(first.inputs, risk=0, difficulty=0))
    exact = [item(f"{_target(c.inputs)}: {_exact(c.odds.win)}") for c in chances]
    chart = [BLANK, *_successes(first.odds.successes, None)] if is_risk else []
    return [*heading, *grid(rows), BLANK, line("Exactly"), *exact, *chart]


def _successes(chances: Sequence[Fraction], needed: int | None) -> list[Line]:
    """Counts too rare to see are left off the ends of a long chart."""
    seen = [n for n, chance in enumerate(chances) if len(chances) < 13 or chance >= 0.0005]
    lines = [line("Successes")]
    for count in range(seen[0], seen[-1] + 1):
        wins = needed is not None and count >= needed
        drawn = bar(float(chances[count] / max(chances)), _BAR, "won" if wins else "bar")
        numbers = Span(f"{count:>3} {percent(chances[count]):>6}  ", whole=True)
        lines.append(item(numbers, drawn, quiet("  wins" * wins)))
    return lines


def _target(inputs: Record) -> str:
    return f"Risk {inputs['risk']}" if inputs.kind == "risk" else DIFFICULTIES[inputs["difficulty"]]


def _exact(chance: Fraction) -> str:
    fraction = _fraction(chance) or " (the fraction is long: see --json)" * (chance not in (0, 1))
    return percent(chance) + fraction


def _fraction(value: Fraction, longest: int = _LONGEST_FRACTION) -> str:
    short = 1 < value.denominator < 10 ** (longest // 2)
    return f" ({value})" if short else ""
