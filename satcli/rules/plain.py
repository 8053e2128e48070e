"""Rolling plain dice."""

from typing import NamedTuple

from ..errors import UsageError
from .limits import NOTATION_DICE
from .notation import Dice, Notation
from .stream import Faces


class Thrown(NamedTuple):
    """One term's dice in the order drawn, with the places of those that were not kept."""

    term: Dice
    values: list[int]
    dropped: frozenset[int]

    @property
    def kept(self) -> list[int]:
        return [value for place, value in enumerate(self.values) if place not in self.dropped]


class PlainResult(NamedTuple):
    thrown: list[Thrown]
    dice: list[int]
    total: int


def play_notation(notation: Notation, faces: Faces) -> PlainResult:
    """Draw term by term. An exploding die adds one on the right of its term."""
    spare = NOTATION_DICE - sum(term.number for term in notation.terms)
    thrown = []
    for term in notation.terms:
        values = _throw(term, faces, spare)
        spare -= len(values) - term.number
        thrown.append(Thrown(term, values, _dropped(values, term.keep)))
    total = sum(part.term.sign * sum(map(part.term.score, part.kept)) for part in thrown)
    dice = [value for part in thrown for value in part.kept]
    return PlainResult(thrown, dice, total + notation.modifier)


def _throw(term: Dice, faces: Faces, spare: int) -> list[int]:
    if term.digits:
        return [int("".join(str(faces.throw(6, str(term))) for _ in range(term.digits)))]
    values: list[int] = []
    wanted, purpose = term.number, str(term)
    while len(values) < wanted:
        face = faces.throw(term.sides, purpose)
        values.append(term.value(face))
        if term.explodes and face == term.sides:
            wanted += 1
            if wanted - term.number > spare:
                raise UsageError(
                    f"{term} exploded past the limit of {NOTATION_DICE:,} dice. Roll fewer."
                )
    return values


def _dropped(values: list[int], keep: int) -> frozenset[int]:
    if not keep:
        return frozenset()
    best_first = sorted(range(len(values)), key=values.__getitem__, reverse=keep > 0)
    return frozenset(best_first[abs(keep) :])
