"""Finding an evening's records, and telling them to be read aloud."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from ..errors import SatError
from ..ledger.entry import Entry
from ..ledger.history import History, Lookback, with_originals
from ..ledger.rolls import Roll
from ..ledger.sections import AnyPlace
from ..ledger.state import State
from ..text import phrases
from ..world import sessions
from ..world.notes import NoteEntry
from ..world.secrets import RevealEntry
from ..world.tasks import open_tasks
from .story.abridging import Passage, abridged, passages
from .story.scenes import Narrator


class Evening(NamedTuple):
    session: sessions.Session | None  # None for a day's play outside of any session.
    story: list[Passage]  # What to read aloud, scene by scene.
    is_abridged: bool  # Some of the story did not fit.
    entries: Sequence[Entry]
    revealed: dict[str, Entry]  # The records that were revealed in it, by id.
    is_last: bool  # No later session has been played.
    set_since: Collection[AnyPlace]  # The values that were set after it, as by prep.


def evening(state: State, history: History, number: object, whole: bool) -> Evening:
    """A session, by default the last that was played in. Unless `whole`, it fits a screen."""
    lookback, known = Lookback(state, history), sessions.by_id(history)
    latest = _latest(lookback)
    key = latest if number is None else sessions.numbered(history, number).id
    entries = _evening(lookback, key)
    revealed = _revealed(lookback, entries)
    scenes = Narrator(state, {entry.id: entry for entry in entries} | revealed).scenes(entries)
    story, is_abridged = (passages(scenes), False) if whole else abridged(scenes)
    after = takewhile(lambda entry: entry.session != key, lookback)
    set_since = {c.place for x in after if x.counts for c in x.own_changes if c.by is None}
    is_last = not ({key, latest} <= known.keys() and known[key].number < known[latest].number)
    story += _unfinished(state, set_since) if is_last and story else []
    return Evening(known.get(key), story, is_abridged, entries, revealed, is_last, set_since)


def _unfinished(state: State, set_since: Collection[AnyPlace]) -> list[Passage]:
    names = [f"“{task.name}”" for task in open_tasks(state, set_since)]
    return [Passage("", f"Still unfinished: {phrases.abridged(names, 4)}.")] if names else []


def _revealed(lookback: Lookback, entries: Sequence[Entry]) -> dict[str, Entry]:
    """The records that these entries reveal, by id, as far as the reader may see them."""
    found = {}
    for reveal in (x for x in entries if isinstance(x, RevealEntry) and x.record):
        with suppress(SatError):  # Verifying reports a record that is missing.
            if (record := lookback.shown(lookback.get(reveal.record))) and record.counts:
                found[record.id] = record
    return found


def _latest(lookback: Lookback) -> str:
    """The last session in which anything was rolled or noted, so not one that has just begun."""
    begun = next((entry.session for entry in lookback if entry.session and entry.counts), "")
    for entry in lookback.visible():
        is_told = entry.is_played if isinstance(entry, Roll) else isinstance(entry, NoteEntry)
        is_play = entry.counts and is_told and not entry.switches
        # An earlier evening's secret goes to the end of the file when it is revealed.
        is_late = entry.follows and not entry.secret and entry.session != begun
        if is_play and entry.session and not is_late:
            return entry.session
    return begun


def _evening(lookback: Lookback, session: str) -> Sequence[Entry]:
    """What counts of a session, or without one of the last day, in the order of the story."""
    pairs = with_originals(reversed(list(lookback.visible(back_to_start_of=session))))
    own = [(first, entry) for first, entry in pairs if first.session == session and entry.counts]
    return [entry for first, entry in own if session or first.at.date() == own[-1][0].at.date()]
