"""Adding up a stretch of the history: luck, growth, generosity and the fairness of the dice."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterable
from typing import Literal, NamedTuple, cast, get_args

from ..errors import option
from ..games.all_games import Contest
from ..games.bowl import BowlEntry
from ..games.contest import ContestGame, GameRoll
from ..games.pool import PoolRoll
from ..games.progression import AdvanceEntry
from ..games.rolling import game_of
from ..games.versus import VersusEntry, VersusGame
from ..ledger.entry import Entry
from ..ledger.history import History, Lookback, narrowed_to, with_originals
from ..ledger.rolls import Roll
from ..ledger.sections import NOBODY, Who
from ..ledger.shapes import OneOf
from ..ledger.state import State
from ..options import Filters, Scope
from ..text.names import fold
from ..world import sessions
from ..world.characters import NPC
from ..world.setbacks import SetbackEntry
from .luck import Luck
from .query import ROLL_KINDS, characters, outcome, select

Part = Literal["character", "session", "campaign"]


class Tally:
    """What happened to one character, in one session or in the whole campaign."""

    def __init__(self) -> None:
        self.rolls = self.won = self.lost = self.points = self.left_out = 0
        self.dice_given = self.dice_received = self.dice_spent = 0
        self.seeded, self.real = Luck(), Luck()
        self.levels: dict[tuple[Who, str, int], None] = {}
        self.setbacks: list[tuple[Who, str]] = []
        self.gifts: Counter[tuple[Who, Who]] = Counter()

    @property
    def kinds_of_dice(self) -> dict[str, Luck]:
        """The seeded dice, and the real ones if there were any."""
        real = {"Real dice": self.real} if self.real.rolls or any(self.real.faces) else {}
        return {"Seeded dice": self.seeded} | real

    def add(self, entry: Entry, only: Collection[str] = (), npcs: Container[str] = ()) -> None:
        """Count the party's part in an entry, or with `only`, those characters'."""
        if not entry.counts or entry.is_prep:
            return
        who = entry.who
        if isinstance(entry, VersusEntry):
            other = entry.against.who
            if other in only or not (only or other in npcs):
                self._opposed(entry)
        if who in npcs and who not in only:
            return
        if isinstance(entry, GameRoll):
            self.dice_spent += sum(not only or helper.who in only for helper in entry.helpers)
        if isinstance(entry, BowlEntry) and entry.action == "give":
            self.dice_given += not only or entry.giver in only
            self.dice_received += not only or who in only
            self.gifts[entry.giver, who] += 1
        if only and who not in only:
            return
        if isinstance(entry, Roll) and entry.is_played:
            self._roll(entry)
        if isinstance(entry, SetbackEntry) and entry.action == "add":
            self.setbacks.append((who, entry.setback))
        if isinstance(entry, PoolRoll | AdvanceEntry):
            skill, levels = entry.gained
            self.levels |= dict.fromkeys((who, fold(skill), level) for level in levels)

    def _roll(self, roll: Roll) -> None:
        self._count(outcome(roll), roll.points if isinstance(roll, PoolRoll) and roll.who else 0)
        self.dice_spent += roll.spent if isinstance(roll, GameRoll) else 0
        if luck := self._luck(roll, roll.real_dice):
            game = game_of(roll)
            luck.add_faces(game.d6_faces())
            if isinstance(game, ContestGame) and isinstance(roll, Contest):
                luck.add_result(roll.won, game.odds().win)

    def _opposed(self, roll: VersusEntry) -> None:
        """The other side of a comparative roll is a roll too."""
        other, won = roll.against, not (roll.won or roll.tied)
        self._count(None if roll.tied else won, other.points)
        if luck := self._luck(roll, other.real_dice):
            luck.add_faces(other.faces)
            luck.add_result(won, VersusGame(roll).odds().loss)

    def _count(self, won: bool | None, points: int) -> None:
        self.rolls += 1
        self.won += won is True
        self.lost += won is False
        self.points += points

    def _luck(self, roll: Roll, real_dice: int) -> Luck | None:
        """Where a roll's dice are judged, if they were left to chance and all are known."""
        is_final = isinstance(roll, GameRoll) and roll.final
        if is_final if real_dice else roll.seed_chosen:
            self.left_out += 1
            return None
        return self.real if real_dice else self.seeded


class Stats(NamedTuple):
    """`only` has the characters counted, if not the party. The parts are by key and by number."""

    only: list[Who]
    total: Tally
    characters: dict[Who, Tally]
    sessions: dict[int, Tally]

    @property
    def who(self) -> Who:
        """The one character counted, if it is just one."""
        return self.only[0] if len(self.only) == 1 else NOBODY


def tally(state: State, entries: Iterable[Entry], only: Collection[str] = ()) -> Tally:
    total, npcs = Tally(), _npcs(state)
    for entry in entries:
        total.add(entry, only, npcs)
    return total


def by_character(state: State, entries: Iterable[Entry]) -> dict[Who, Tally]:
    found: dict[Who, Tally] = defaultdict(Tally)
    npcs = _npcs(state)
    for entry in (entry for entry in entries if _is_of_party(entry, npcs)):
        for who in dict.fromkeys(entry.involved):
            if who not in npcs:
                found[who].add(entry, [who], npcs)
    return dict(found)


def stats(state: State, history: History, scope: Scope, by: Part) -> Stats:
    OneOf(*get_args(Part)).checked(option("by"), by)
    entries = select(state, history, cast(Filters, scope))
    only, parts = characters(state, scope.get("who", ())), {}
    if by == "character" and len(only) != 1:
        parts = {who: tally(state, entries, [who]) for who in only} or by_character(state, entries)
    found: dict[str, Tally] = defaultdict(Tally)
    npcs = _npcs(state) - {*only}
    for first, entry in with_originals(entries if by == "session" else ()):
        if _is_of_party(entry, npcs):
            found[first.session].add(entry, only, npcs)
    known = sessions.by_id(history).values() if found else ()
    by_number = {session.number: found[session.id] for session in known if session.id in found}
    return Stats(only, tally(state, entries, only), parts, by_number)


def rolls_by_session(state: State, history: History) -> Counter[str]:
    """The rolls that `stats` counts in each session, by its id. Plain ones are only skimmed."""
    npcs, counts = _npcs(state), Counter[str]()
    skims = history.skimmed()
    if skims is not None:
        lacks = {"versus", "hide", "reveal", "call"} - {kind for _, kind, _, _ in skims}
        history = narrowed_to(history, {"versus", "void"} - lacks, lacks=lacks)
    entries = list(Lookback(state, history).visible())[::-1]
    for first, entry in with_originals(entries):
        one = Tally()
        one.add(entry, npcs=npcs)
        counts[first.session] += one.rolls
    read = {entry.id for entry in history} if skims else ()
    in_play = {key: on for entry in history for key, on in entry.switches.items()} if skims else {}
    passed = {*read, *(key for key, on in in_play.items() if not on)}
    counts.update(
        session or ""
        for key, kind, who, session in skims or ()
        if kind in ROLL_KINDS and who not in npcs and key not in passed
    )
    return counts


def _npcs(state: State) -> set[str]:
    return {who for who in state.characters if state.get(NPC.of(who))}


def _is_of_party(entry: Entry, npcs: Container[str]) -> bool:
    """Whether an entry counts, and is not just an NPC's."""
    opposed = isinstance(entry, VersusEntry) and entry.against.who not in npcs
    return entry.counts and (opposed or entry.who not in npcs)
