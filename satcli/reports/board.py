"""What the players' screen shows: the present as they know it, and the latest play."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from ..errors import SatError
from ..games.asks import AskEntry, OfferEntry, Standing, standing
from ..games.contest import GameRoll
from ..games.versus import VersusEntry
from ..ledger.entry import Entry
from ..ledger.frozen import replace
from ..ledger.history import Lookback
from ..ledger.kinds import AdjustEntry, MergeEntry, UndoEntry
from ..ledger.rolls import Roll
from ..ledger.state import State
from ..ledger.telling import Telling
from ..ledger.views import TableState, TableView
from ..world.notes import NoteEntry
from ..world.scenes import SceneEntry
from ..world.tasks import Task, open_tasks

_MOST_RECENT = 100
_LOG = 30


class Board(NamedTuple):
    state: TableState
    rolls: list[Roll]  # The last roll, after any that were made together with it.
    recent: list[Entry]  # The rest of the latest play, oldest first.
    handout: NoteEntry | None  # What the GM last told the table in this scene.
    is_being_told: bool  # No roll has been made since that.
    standing: Standing
    log: list[Entry]  # The latest play with that last roll, and with asks and offers.
    tasks: list[Task]  # Those that are open.


def board(view: TableView) -> Board:
    lookback = Lookback(*view)
    rolls = _last_rolls(lookback)
    shown = {roll.id for roll in rolls}
    others = (entry for entry in _in_play(lookback) if entry.id not in shown)
    recent = [one for one in islice(others, _MOST_RECENT) if not isinstance(one, AskEntry)]
    told = handout(lookback)
    is_newest = told and not (
        rolls and lookback.age(rolls[0].id) < lookback.age(lookback.original(told).id)
    )
    log, waiting = [*islice(_in_play(lookback), _LOG)], standing(view.state, lookback)
    state, tasks = view.state, open_tasks(view.state)
    return Board(state, rolls[::-1], recent[::-1], told, bool(is_newest), waiting, log[::-1], tasks)


def handout(lookback: Lookback) -> NoteEntry | None:
    """The last one that stands, unless the scene has changed since."""
    unseen = {e.id for e in lookback.history.mentioning("handout") if isinstance(e, NoteEntry)}
    standing: dict[str, NoteEntry] = {}  # A correction stands where its note was first told.
    for entry in takewhile(lambda _: unseen, lookback):
        unseen.discard(entry.id)
        if isinstance(entry, SceneEntry) and entry.counts and entry.is_new_scene:
            return None
        if isinstance(entry, NoteEntry) and entry.handout and entry.counts and not entry.struck:
            standing[lookback.original(entry).id] = entry
        if entry.id in standing:
            return standing[entry.id]
    return None


def told_openly(state: State, entry: Entry) -> Telling:
    """A telling that names no penalty, since one can come from a secret setback."""
    told = entry.tell(state)
    if not isinstance(entry, GameRoll):
        return told
    if isinstance(entry, VersusEntry):
        entry = replace(entry, against=replace(entry.against, penalty=0))
    bare = replace(entry, penalty=0).tell(state)
    return replace(told, title=bare.title, terms=bare.terms, aids=bare.aids)


def _in_play(lookback: Lookback) -> Iterator[Entry]:
    """The story, newest first: without what was taken back, and without the taking back."""
    bookkeeping = (AdjustEntry, MergeEntry, UndoEntry)
    entries = (e for e in lookback.visible() if not (e.fate or isinstance(e, bookkeeping)))
    return (entry for entry in entries if not entry.is_answered)


def _last_rolls(lookback: Lookback) -> list[Roll]:
    rolls: list[Roll] = []
    for entry in (one for one in _in_play(lookback) if not isinstance(one, OfferEntry)):
        if (
            isinstance(entry, Roll)
            and entry.is_played
            and (not rolls or _together(lookback, entry, rolls[0]))
        ):
            rolls.append(entry)
        elif rolls:
            break
    return rolls


def _together(lookback: Lookback, one: Entry, other: Entry) -> bool:
    """A script is one batch too, but its rolls differ in kind or in what they are for."""
    if isinstance(one, Roll) and isinstance(other, Roll) and one.asked and other.asked:
        with suppress(SatError):
            return _together(lookback, lookback.get(one.asked), lookback.get(other.asked))
    alike = (one.batch, one.kind, one.note) == (other.batch, other.kind, other.note)
    return bool(one.batch) and alike
