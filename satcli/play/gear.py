"""Gear: things on a sheet, counted, handed over, and used as Advantages."""

from ..errors import SatError, option
from ..model import State, fold, names, quoted
from ..model.changes import Change, adding
from ..model.entries import GearEntry, replace
from ..model.options import GearOptions
from ..model.shapes import COUNT, Whole, checked_name
from ..model.slots import GEAR
from .notes import noted


def add(state: State, word: str, thing: str, options: GearOptions) -> GearEntry:
    who = state.character(word).key
    thing, known = checked_name("The thing's name", thing), state.labels_of(who, GEAR)
    key = names.find(thing, known)
    label = state.label(GEAR.of(who, key)) if key else thing
    return _finished(state, GearEntry(action="add", who=who, thing=label), options)


def drop(state: State, word: str, thing: str, options: GearOptions) -> GearEntry:
    who = state.character(word).key
    entry = GearEntry(action="drop", who=who, thing=held(state, who, thing))
    return _finished(state, entry, options)


def give(state: State, word: str, thing: str, by: str, options: GearOptions) -> GearEntry:
    taker, giver = state.character(word), state.character(by)
    if taker.key == giver.key:
        raise SatError(f"{giver.name} cannot give gear to themselves. Name another character.")
    thing = held(state, giver.key, thing)
    entry = GearEntry(action="give", who=taker.key, thing=thing, giver=giver.key)
    return _finished(state, entry, options)


def effects(entry: GearEntry) -> list[Change]:
    count = -entry.count if entry.action == "drop" else entry.count
    given = adding(GEAR.of(entry.giver, entry.thing), -count) if entry.action == "give" else []
    return given + adding(GEAR.of(entry.who, entry.thing), count)


def held(state: State, who: str, word: str) -> str:
    """The name of a thing that a character has."""
    to_add = f"To add it: sat gear add {quoted(who)} {quoted(str(word))}"
    key = state.key_on_sheet(who, word, "no gear named", to_add, GEAR)
    return state.label(GEAR.of(who, key))


def _finished(state: State, entry: GearEntry, options: GearOptions) -> GearEntry:
    count = Whole(1, COUNT.high).checked(option("count", short=True), options.get("count", 1))
    loser = entry.who if entry.action == "drop" else entry.giver
    if loser and count > (has := state.get(GEAR.of(loser, fold(entry.thing)))):
        raise SatError(f"{state.name_of(loser)} has only {has} of {entry.thing}. Take no more.")
    entry = replace(noted(entry, options), count=count)
    return replace(entry, changes=tuple(effects(entry)))
