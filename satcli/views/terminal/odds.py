"""Odds, as percentages with their exact fractions, and as charts."""

from collections.abc import Sequence
from fractions import Fraction

from ...model.entries import RiskEntry
from ...model.state import State
from ...play.odds import Chance
from ...play.risk import RiskGame
from ...rules.obstacle import DIFFICULTIES
from ...rules.odds import chance_from
from ...rules.risk import Question
from .. import story
from . import rolls
from .chances import exact, fraction, percent
from .lines import BAR, BLANK, Bar, Block, Grid, Line, item, labelled, line, quiet, strong

_LABELS = 13


def odds_lines(state: State, chances: Sequence[Chance]) -> list[Block]:
    if len(chances) > 1:
        return _every_target(state, chances)
    [(game, odds, one_more)] = chances
    lines = [*rolls.heading(state, game.roll), line(strong(f"Chance to win: {exact(odds.win)}"))]
    rows = [["With one more", "Win", "Gain", "Reward Situation"]]
    for key, better in one_more.items():
        gain = f"+{float(better.win - odds.win) * 100:.1f}"
        rows.append([_thing(key), percent(better.win), gain, percent(better.reward)])
    if isinstance(game, RiskGame):
        lines.append(item(f"Points to expect: {float(odds.points):.2f}{fraction(odds.points)}"))
        needed, rows = game.target, [row[:3] for row in rows]
    else:
        lines.append(item(f"Reward Situation: {exact(odds.reward)}"))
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
    exact = [item(f"{_target(c)}: {exact(c.odds.win)}") for c in chances]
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
