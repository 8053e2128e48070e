"""Statistics: who is lucky, who has grown, and whether the dice are fair."""

from collections.abc import Mapping

from satcli.ledger.names import counted
from satcli.ledger.state import State
from satcli.ledger.stats import Luck, Tally
from satcli.views.log import recap_lines
from satcli.views.text import BLANK, Line, Span, bar, grid, item, line, quiet, strong


def kinds_of_dice(tally: Tally) -> dict[str, Luck]:
    """The seeded dice, and the real ones if there were any."""
    real = {"Real dice": tally.real} if tally.real.rolls or any(tally.real.faces) else {}
    return {"Seeded dice": tally.seeded} | real


def stats_lines(state: State, title: str, total: Tally, parts: Mapping[str, Tally]) -> list[Line]:
    """`parts` are the characters or sessions that make up the total, by name."""
    lines = [line(strong(title)), *recap_lines(state, total)]
    if parts:
        rows = [["", "Rolls", "Points", "Levels", "Dice given", "Received"]]
        for name, part in parts.items():
            numbers = part.rolls, part.points, len(part.levels), part.dice_given, part.dice_received
            rows.append([name, *(f"{number:,}" for number in numbers)])
        lines += [BLANK, *grid(rows)]
    for kind, luck in kinds_of_dice(total).items():
        lucks = {name: kinds_of_dice(part).get(kind, Luck()) for name, part in parts.items()}
        lines += [BLANK, line(strong(kind)), *_luck({**lucks, "All": luck}), *_histogram(luck)]
    if total.left_out:
        left_out = counted(total.left_out, "roll")
        told = f"Luck and faces leave out {left_out} with a chosen seed or only a --final pool."
        lines += [BLANK, line(quiet(told), hang=0)]
    return lines


def _luck(lucks: Mapping[str, Luck]) -> list[Line]:
    shown = {name: luck for name, luck in lucks.items() if luck.rolls}
    rows = [
        [name, f"{luck.wins:,}/{luck.rolls:,}", f"{float(luck.expected):,.1f}"]
        for name, luck in shown.items()
    ]
    if not rows:
        return []
    heading, *lines = grid([["", "Won", "Expected"], *rows])
    verdicts = (Span(f"  {luck.verdict}", whole=True) for luck in shown.values())
    return [heading, *(line(*row.spans, v) for row, v in zip(lines, verdicts, strict=True)), BLANK]


def _histogram(luck: Luck) -> list[Line]:
    most = max(luck.faces)
    lines = [
        item(f"{face} ", bar(count / most, 30), f" {count:,}")
        for face, count in enumerate(luck.faces if most else (), 1)
    ]
    test = "" if luck.chi_square is None else f" (chi-square {luck.chi_square:.1f})"
    return [*lines, line("  ", luck.fairness, quiet(test))]
