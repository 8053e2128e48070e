"""Plain dice as they fell."""

from collections.abc import Sequence

from ...rules.plain import Thrown
from .lines import Line, Span, judged, labelled, quiet


def thrown_lines(thrown: Sequence[Thrown]) -> list[Line]:
    room = max(8, *(len(str(one.term)) + 1 for one in thrown)) + 2
    return [_term_line(one, room) for one in thrown]


def _term_line(thrown: Thrown, room: int) -> Line:
    term = thrown.term
    cells = []
    for place, value in enumerate(thrown.values):
        text = f"{value:+}".replace("+0", "0") if term.fudge else str(value)
        text += "!" if term.explodes and value == term.value(term.sides) else ""
        if place in thrown.dropped:
            cells.append(quiet(f"({text}) "))
        elif term.comparison and term.score(value):
            cells.append(judged(f"[{text}] ", True))
        else:
            cells.append(Span(f"{text} "))
    return labelled(f"-{term}" if term.sign < 0 else str(term), room, *cells)
