"""Adding up a stretch of the history: luck, growth, generosity and the fairness of the dice."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction

from satcli.ledger.chances import odds_of
from satcli.ledger.kinds import GAMES, ROLLS
from satcli.ledger.names import fold
from satcli.ledger.records import Record, counts, rules_of
from satcli.rules import notation
from satcli.rules.progression import Skill, levels_gained

ENOUGH_ROLLS = 10
ENOUGH_FACES = 30
"""Five of each face to expect, the usual floor for a chi-square test."""


class Luck:
    """The rolls whose dice were left to chance, against their odds."""

    def __init__(self) -> None:
        self.wins = 0
        self.faces = [0] * 6
        self._chances: Counter[Fraction] = Counter()

    def add(self, roll: Record) -> None:
        if roll.kind in GAMES:
            self.wins += roll["won"]
            self._chances[odds_of(roll).win] += 1
        for face in _d6_faces(roll):
            if 1 <= face <= 6:
                self.faces[face - 1] += 1

    @property
    def rolls(self) -> int:
        return self._chances.total()

    @property
    def expected(self) -> Fraction:
        return sum((chance * n for chance, n in self._chances.items()), Fraction(0))

    @property
    def verdict(self) -> str:
        """Lucky or unlucky means two standard deviations from the wins expected."""
        variance = sum(float(chance * (1 - chance)) * n for chance, n in self._chances.items())
        if self.rolls < ENOUGH_ROLLS or variance < 1:
            return "too few rolls to say"
        ahead = float(self.wins - self.expected) / math.sqrt(variance)
        return "as the odds predict" if abs(ahead) < 2 else "lucky" if ahead > 0 else "unlucky"

    @property
    def chi_square(self) -> float | None:
        thrown = sum(self.faces)
        if thrown < ENOUGH_FACES:
            return None
        return sum((6 * count - thrown) ** 2 for count in self.faces) / (6 * thrown)

    @property
    def p_value(self) -> float | None:
        """How often fair dice are this uneven: the tail of chi-square with 5 degrees of freedom."""
        if (x := self.chi_square) is None:
            return None
        density = math.sqrt(2 * x / math.pi) * math.exp(-x / 2)
        return math.erfc(math.sqrt(x / 2)) + density * (1 + x / 3)

    @property
    def fairness(self) -> str:
        if (p := self.p_value) is None:
            return f"Too few dice to judge: {sum(self.faces)} of the {ENOUGH_FACES} needed."
        if p >= 0.05:
            return f"These look fair: fair dice are at least this uneven {p:.0%} of the time."
        if p >= 0.001:
            return f"A bit uneven: fair dice do this about once in {1 / p:.0f} times. Keep rolling."
        return "These look loaded: fair dice are this uneven less than once in 1,000 times."


class Tally:
    """What happened to one character, in one session or in the whole campaign."""

    def __init__(self) -> None:
        self.rolls = self.won = self.lost = self.points = self.left_out = 0
        self.dice_given = self.dice_received = self.dice_spent = 0
        self.seeded, self.real = Luck(), Luck()
        self.levels: dict[tuple[str, str, int], None] = {}
        self.setbacks: list[tuple[str, str]] = []
        self.gifts: Counter[tuple[str, str]] = Counter()

    def add(self, record: Record, only: str = "") -> None:
        """Count a record, or with `only`, that character's part in it."""
        if not counts(record):
            return
        who = record["who"]
        if record.kind in GAMES:
            self.dice_spent += sum(only in ("", helper["who"]) for helper in record["helpers"])
        if record.kind == "bowl" and record["action"] == "give":
            self.dice_given += only in ("", record["giver"])
            self.dice_received += only in ("", who)
            self.gifts[record["giver"], who] += 1
        if only not in ("", who):
            return
        if record.kind in ROLLS:
            self._roll(record)
        if record.kind == "setback" and record["action"] == "add":
            self.setbacks.append((who, record["setback"]))
        if record.kind in ("risk", "advance"):
            skill = fold(record["learn" if record.kind == "risk" else "skill"])
            self.levels |= dict.fromkeys((who, skill, level) for level in gained(record))

    def _roll(self, roll: Record) -> None:
        self.rolls += 1
        if roll.kind in GAMES:
            self.won += roll["won"]
            self.lost += not roll["won"]
            self.dice_spent += roll["spent"]
            self.points += roll.get("points", 0) if roll["who"] else 0
        if roll.get("final") or (roll["seed_chosen"] and not roll["real_dice"]):
            self.left_out += 1
        else:
            (self.real if roll["real_dice"] else self.seeded).add(roll)


def tally(records: Iterable[Record], only: str = "") -> Tally:
    total = Tally()
    for record in records:
        total.add(record, only)
    return total


def tallies(
    records: Iterable[Record], keys: Callable[[Record], Iterable[str]], only: str | None
) -> dict[str, Tally]:
    """A tally for each key. With `only` None the keys are characters, each counted alone."""
    found: dict[str, Tally] = {}
    for record in filter(counts, records):
        for key in dict.fromkeys(keys(record)):
            if key not in found:
                found[key] = Tally()
            found[key].add(record, key if only is None else only)
    return found


def gained(record: Record) -> range:
    """The levels that an advance, or a roll with `--learn`, brought its skill to."""
    reached = record["reached"]
    if not reached:
        return range(0)
    skill = Skill(reached.get("level", 0), reached.get("points", 0))
    added = record["points"] + record.get("granted", 0)
    return levels_gained(skill, added, rules_of(record).points_per_level)


def _d6_faces(roll: Record) -> list[int]:
    """Every d6 thrown, re-rolled or not: the final pool of a Risk roll leans towards successes."""
    if roll.kind in GAMES:
        return list(roll["faces" if roll.kind == "risk" else "dice"])
    six_sided = all(term.sides == 6 for term in notation.parse(roll["notation"]).terms)
    return list(roll["faces"]) if six_sided else []
