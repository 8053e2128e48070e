"""Favours that a character is owed, and can call in as Advantages."""

from ..errors import SatError, option
from ..model import State, names, quoted
from ..model.changes import Change, adding
from ..model.entries import FavourEntry, replace
from ..model.options import RecordOptions
from ..model.shapes import checked_name
from ..model.slots import FAVOURS
from .notes import noted


def add(state: State, word: str, debtor: str, options: RecordOptions) -> FavourEntry:
    """Anybody can owe one. If they have a sheet or lore, it goes by the name that has."""
    who, debtor = state.character(word).key, checked_name("The name", debtor)
    if names.find(debtor, state.characters) == who:
        raise SatError(f"Nobody owes themselves a favour. Name another after {option('from')}.")
    for known in (state.labels_of(who, FAVOURS), state.characters, state.lore_names):
        if key := names.find(debtor, known):
            debtor = known[key]
            break
    return _finished(FavourEntry(action="add", who=who, owed_by=debtor), options)


def settle(state: State, word: str, debtor: str, options: RecordOptions) -> FavourEntry:
    who = state.character(word).key
    entry = FavourEntry(action="settle", who=who, owed_by=owed(state, who, debtor))
    return _finished(entry, options)


def effects(entry: FavourEntry) -> list[Change]:
    return adding(FAVOURS.of(entry.who, entry.owed_by), 1 if entry.action == "add" else -1)


def owed(state: State, who: str, word: str) -> str:
    """The name of somebody who owes a character a favour."""
    to_add = f"To add one: sat favour add {quoted(who)} --from {quoted(str(word))}"
    key = state.key_on_sheet(who, word, "no favour from", to_add, FAVOURS)
    return state.label(FAVOURS.of(who, key))


def _finished(entry: FavourEntry, options: RecordOptions) -> FavourEntry:
    return replace(noted(entry, options), changes=tuple(effects(entry)))
