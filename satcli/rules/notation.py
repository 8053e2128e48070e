"""Reading dice notation such as `4d6kh3 + 2`."""

import operator
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, NoReturn

from ..errors import UsageError
from .limits import NOTATION_DICE, SIDES

COMPARISONS = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_SPELLED = {"ge": ">=", "le": "<=", "gt": ">", "lt": "<", "eq": "=", "==": "="}
_LARGEST_NUMBER = 10**9
_LONGEST = 1_000


class Dice(NamedTuple):
    """One term, such as `4d6kh3`. `keep` is negative when the lowest are kept."""

    sign: int
    number: int
    sides: int
    fudge: bool = False
    explodes: bool = False
    keep: int = 0
    comparison: str = ""
    target: int = 0
    digits: int = 0

    def value(self, face: int) -> int:
        """What a face shows: a Fudge die is a d3 read as -1, 0 or +1."""
        return face - 2 if self.fudge else face

    def score(self, value: int) -> int:
        """What a kept die adds to its term."""
        return int(COMPARISONS[self.comparison](value, self.target)) if self.comparison else value

    def __str__(self) -> str:
        if self.digits:
            return "d" + "6" * self.digits
        text = f"{self.number}d{'F' if self.fudge else self.sides}{'!' * self.explodes}"
        if self.keep:
            text += f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        return f"{text}{self.comparison}{self.target}" if self.comparison else text


class Notation(NamedTuple):
    terms: tuple[Dice, ...]
    modifier: int = 0

    @property
    def sides(self) -> set[int]:
        return {term.sides for term in self.terms}

    def __str__(self) -> str:
        text = "".join(f"{'+' if term.sign > 0 else '-'}{term}" for term in self.terms)
        return text.removeprefix("+") + (f"{self.modifier:+}" if self.modifier else "")


def one_die(sides: int) -> Notation:
    """A plain die, even of 66 sides."""
    return Notation((Dice(1, 1, sides),))


def reach(notation: Notation) -> Sequence[int] | None:
    """The totals that a table on these dice must cover, or None if they cannot be listed."""
    if any(term.explodes for term in notation.terms):
        return None
    totals: Sequence[int] = range(notation.modifier, notation.modifier + 1)
    for term in notation.terms:
        more = _reach(term)
        if isinstance(totals, range) and isinstance(more, range):
            totals = range(totals[0] + more[0], totals[-1] + more[-1] + 1)
        elif len(totals) * len(more) > SIDES:
            return None
        else:
            totals = sorted({total + other for total in totals for other in more})
    return totals


def _reach(term: Dice) -> Sequence[int]:
    if term.digits:
        return [term.sign * int("".join(faces)) for faces in product("123456", repeat=term.digits)]
    ends = term.value(1), term.value(term.sides)
    nearest_target = min(max(term.target, ends[0]), ends[1])
    scale = term.sign * (abs(term.keep) or term.number)
    scores = [scale * term.score(value) for value in (*ends, nearest_target)]
    return range(min(scores), max(scores) + 1)


def looks_like_notation(text: str) -> bool:
    """Whether dice were meant, rightly written or not."""
    return bool(re.match(r"(?i)\s*([-+(\d]|d\s*([\d%]|f\b))", text))


def is_notation(text: str) -> bool:
    try:
        parse(text)
    except UsageError:
        return False
    return True


def parse(text: str) -> Notation:
    if len(text) > _LONGEST:
        raise UsageError(f"Dice notation is limited to {_LONGEST:,} characters. Shorten it.")
    return parse_stored(text)


@lru_cache(maxsize=256)
def parse_stored(text: str) -> Notation:
    """A record's notation is written out in full, so may be longer than what was typed."""
    return _Parser(text).notation()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = re.sub(r"\s", " ", text).replace("−", "-")
        self._at = 0
        self._start = 0
        self._budget = NOTATION_DICE

    def notation(self) -> Notation:
        terms: list[Dice] = []
        modifier = 0
        operation = self._take("[-+]") or "+"
        while operation:
            sign = -1 if operation == "-" else 1
            number = self._number()
            start = self._start
            if number is None and (digits := self._take("d666?(?![0-9!k<>=gle])")):
                terms.append(Dice(sign, 1, 6, digits=len(digits) - 1))
            elif self._take("d"):
                terms.append(self._dice(sign, 1 if number is None else number, start))
            elif number is None:
                self._fail("Expected a number or dice here, as in 2d6+1.")
            else:
                modifier += sign * number
            operation = self._take("[-+]")
        if self._at < len(self._text):
            self._fail("Expected + or - here. Dice may end in !, kh3, kl1 or ge5, in that order.")
        if not terms:
            self._fail("There are no dice in this. Write them as in 2d6+1.", 0)
        if abs(modifier) > _LARGEST_NUMBER:
            self._fail(f"The numbers add up past the limit of {_LARGEST_NUMBER:,}.", 0)
        return Notation(tuple(terms), modifier)

    def _dice(self, sign: int, number: int, start: int) -> Dice:
        self._budget -= number
        if number == 0:
            self._fail("Roll at least one die.", start)
        if self._budget < 0:
            self._fail(f"Too many dice: the limit is {NOTATION_DICE:,}. Roll fewer.", start)
        fudge = bool(self._take("f"))
        sides = 3 if fudge else 100 if self._take("%") else self._number()
        if sides is None:
            self._fail("Expected the number of sides here, as in d6, d% or dF.")
        if not 1 <= sides <= SIDES:
            self._fail(f"A die has from 1 side to the limit of {SIDES:,}.")
        explodes = bool(self._take("!"))
        if explodes and sides == 1:
            self._fail("A d1 would explode for ever. Leave out the ! or use more sides.")
        return Dice(sign, number, sides, fudge, explodes, self._keep(number), *self._count())

    def _keep(self, number: int) -> int:
        which = self._take("k[hl]?")
        if not which:
            return 0
        keep = self._number()
        if keep is not None and not 1 <= keep <= number:
            self._fail(f"Keep from 1 to {number} of these dice.")
        return (keep or 1) * (-1 if which == "kl" else 1)

    def _count(self) -> tuple[str, int]:
        comparison = self._take("[<>=]=?|[gl][et]|eq")
        if not comparison:
            return "", 0
        target = self._number()
        if target is None:
            self._fail("Expected the number to compare each die with, as in 5d6ge5.")
        return _SPELLED.get(comparison, comparison), target

    def _number(self) -> int | None:
        digits = self._take("[0-9]+")
        if digits and (len(digits) > _LONGEST or int(digits) > _LARGEST_NUMBER):
            self._fail(
                f"That number is too large: the limits are {NOTATION_DICE:,} dice, "
                f"{SIDES:,} sides and {_LARGEST_NUMBER:,} to add."
            )
        return int(digits) if digits else None

    def _take(self, pattern: str) -> str:
        rest = self._text[self._at :].lstrip()
        self._start = self._at = len(self._text) - len(rest)
        found = re.match(pattern, rest, re.IGNORECASE | re.ASCII)
        if not found:
            return ""
        self._at += found.end()
        return found[0].lower()

    def _fail(self, problem: str, at: int | None = None) -> NoReturn:
        pointer = " " * (self._start if at is None else at) + "^"
        raise UsageError(f"{problem}\n  {self._text}\n  {pointer}")
