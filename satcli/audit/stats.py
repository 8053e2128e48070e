"""Adding up a stretch of the history: luck, growth, generosity and the fairness of the dice."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple, get_args

from ..errors import option
from ..model import History, State, fold
from ..model.entries import AdvanceEntry, BowlEntry, Contest, Entry, RiskEntry, Roll, SetbackEntry
from ..model.history import with_originals
from ..model.options import Filters, Part, Scope, given
from ..model.secrets import seen_by
from ..model.shapes import OneOf
from ..model.slots import NPC
from ..play import sessions
from ..play.contest import ContestGame
from ..play.rolling import game_of
from ..play.skills import gained
from .query import select

ENOUGH_ROLLS = 10
ENOUGH_FACES = 30
"""Five of each face to expect, the usual floor for a chi-square test."""


class Luck:
    """The rolls whose dice were left to chance, against their odds."""

    def __init__(self) -> None:
        self.wins = 0
        self.faces = [0] * 6
        self._chances: Counter[Fraction] = Counter()

    def add(self, roll: Roll) -> None:
        game = game_of(roll)
        if isinstance(game, ContestGame):
            self.wins += game.roll.won
            self._chances[game.odds().win] += 1
        for face in game.d6_faces():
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

    @property
    def kinds_of_dice(self) -> dict[str, Luck]:
        """The seeded dice, and the real ones if there were any."""
        real = {"Real dice": self.real} if self.real.rolls or any(self.real.faces) else {}
        return {"Seeded dice": self.seeded} | real

    def add(self, entry: Entry, only: str = "") -> None:
        """Count an entry, or with `only`, that character's part in it."""
        if not entry.counts:
            return
        who = entry.who
        if isinstance(entry, Contest):
            self.dice_spent += sum(only in ("", helper.who) for helper in entry.helpers)
        if isinstance(entry, BowlEntry) and entry.action == "give":
            self.dice_given += only in ("", entry.giver)
            self.dice_received += only in ("", who)
            self.gifts[entry.giver, who] += 1
        if only not in ("", who):
            return
        if isinstance(entry, Roll):
            self._roll(entry)
        if isinstance(entry, SetbackEntry) and entry.action == "add":
            self.setbacks.append((who, entry.setback))
        if isinstance(entry, RiskEntry | AdvanceEntry):
            skill, levels = gained(entry)
            self.levels |= dict.fromkeys((who, fold(skill), level) for level in levels)

    def _roll(self, roll: Roll) -> None:
        self.rolls += 1
        if isinstance(roll, Contest):
            self.won += roll.won
            self.lost += not roll.won
            self.dice_spent += roll.spent
        if isinstance(roll, RiskEntry) and roll.who:
            self.points += roll.points
        if (isinstance(roll, Contest) and roll.final) or (roll.seed_chosen and not roll.real_dice):
            self.left_out += 1
        else:
            (self.real if roll.real_dice else self.seeded).add(roll)


class Stats(NamedTuple):
    """`who` is the one character counted, if any. The parts are by key and by number."""

    who: str
    total: Tally
    characters: dict[str, Tally]
    sessions: dict[int, Tally]


def of_party(state: State, entries: Iterable[Entry], only: str = "") -> list[Entry]:
    """Without what NPCs did, unless one of them is the `only` character asked about."""
    return [entry for entry in entries if entry.who == only or not state.get(NPC.of(entry.who))]


def tally(state: State, entries: Iterable[Entry], only: str = "") -> Tally:
    total = Tally()
    for entry in of_party(state, entries, only):
        total.add(entry, only)
    return total


def by_character(state: State, entries: Iterable[Entry]) -> dict[str, Tally]:
    found: dict[str, Tally] = defaultdict(Tally)
    for entry in of_party(state, entries):
        for who in dict.fromkeys(entry.involved if entry.counts else ()):
            if not state.get(NPC.of(who)):
                found[who].add(entry, who)
    return dict(found)


def stats(state: State, history: History, scope: Scope, by: Part) -> Stats:
    OneOf(*get_args(Part)).checked(option("by"), by)
    entries = select(state, history, given(scope, Filters))
    seen = seen_by(state, bool(scope.get("gm")))
    only = seen.character(scope["who"]).key if "who" in scope else ""
    characters = by_character(state, entries) if by == "character" and not only else {}
    found: dict[str, Tally] = defaultdict(Tally)
    for first, entry in with_originals(of_party(state, entries, only) if by == "session" else ()):
        if entry.counts:
            found[first.session].add(entry, only)
    known = sessions.by_id(history, state, gm=True).values() if found else ()
    by_number = {session.number: found[session.id] for session in known if session.id in found}
    return Stats(only, tally(state, entries, only), characters, by_number)
