"""Hiding and revealing NPCs, lore, tasks, setbacks and records."""

from typing import TypeVar

from ..errors import SatError
from ..model import listing, names, quoted, slots
from ..model.changes import Change, setting
from ..model.entries import (
    CharEntry,
    Entry,
    HideEntry,
    LoreEntry,
    NoteEntry,
    NpcEntry,
    RevealEntry,
    SetbackEntry,
    TaskEntry,
    replace,
)
from ..model.history import History, Lookback
from ..model.secrets import Veil, seen_by
from ..model.shapes import checked_name
from ..model.slots import LORE, NPC, SECRET, SETBACKS, TASK_SECRET, AnyPlace, Values
from ..model.state import State
from . import lore, sheets

T = TypeVar("T", HideEntry, RevealEntry)


def hide(state: State, history: History, word: str) -> HideEntry:
    return _turned(state, history, word, HideEntry(secret=True))


def reveal(state: State, history: History, word: str) -> RevealEntry:
    return _turned(state, history, word, RevealEntry())


def bring_over(state: State, word: str, notebook: State, its_history: History) -> RevealEntry:
    """Copy one sheet, piece of lore or note from another campaign, without its other secrets."""
    place, entry = _target(notebook, its_history, word)
    if place and place.slot is LORE:
        name = lore.free_name(state, notebook.label(place))
        changes = setting(
            state.values, LORE.of(name=name), notebook.get(place)._replace(secret=False)
        )
        return RevealEntry(lore=name, changes=tuple(changes))
    if place and place.slot is SECRET:
        source = seen_by(notebook.after(setting(notebook.values, place, None)), gm=False)
        who = sheets.new_key(state, sheets.free_name(state, source.name_of(place.who), npc=True))
        prices = source.rules.points_per_level, state.rules.points_per_level
        values = {**slots.repriced(source.values, *prices), NPC.of(place.who): True}
        own = (
            (p.slot.of(who, source.label(p)), v) for p, v in values.items() if p.who == place.who
        )
        changes = [change for pair in own for change in setting(state.values, *pair)]
        return RevealEntry(who=who, changes=tuple(changes))
    if isinstance(entry, NoteEntry):
        return RevealEntry(note=entry.note)
    raise SatError("Only an NPC, a piece of lore or a note can be brought over. Name one of those.")


def effects(entry: HideEntry, before: Values) -> list[Change]:
    """Hiding changes nothing but whether its one thing is secret."""
    named: list[AnyPlace] = [LORE.of(name=entry.lore), SETBACKS.of(entry.who, entry.setback)]
    for place in (place._replace(name=names.fold(place.name)) for place in named if place.name):
        return setting(before, place, _with(place.value_in(before), True))
    if entry.task:
        return setting(before, TASK_SECRET.of(name=entry.task), True)
    return setting(before, SECRET.of(entry.who), True) if entry.who else []


def _turned(state: State, history: History, word: str, turn: T) -> T:
    secret = turn.secret
    place, entry = _target(state, history, word)
    changes = _changes(state, place, secret) if place else []
    if place and changes:
        turn = replace(turn, who=place.who, changes=tuple(changes))
        name = state.label(place)
        if place.slot is TASK_SECRET:
            turn = replace(turn, task=place.name)
        else:
            turn = replace(turn, lore=name) if place.slot is LORE else replace(turn, setback=name)
    if entry and entry.secret != secret:
        turn = replace(turn, record=entry.id)
        if not changes and not secret:
            turn = replace(turn, who=entry.who, note=entry.note)
    if not (changes or turn.record):
        what = "is secret already" if secret else "is not secret"
        raise SatError(f'"{word}" {what}, so there is nothing to do.')
    veil = Veil(state.after(changes))
    if not secret and (veil.covers(turn) or (entry and veil.covers(entry))):
        raise SatError(
            f'"{word}" belongs to somebody or something that is still secret. Reveal that first. '
            f"To see what: sat show {quoted(word)} --gm"
        )
    return turn


def _changes(state: State, place: AnyPlace, secret: bool) -> list[Change]:
    if place.slot in (LORE, SETBACKS):
        return setting(state.values, place, _with(state.get(place), secret))
    if secret and place.who and not state.get(NPC.of(place.who)):
        raise SatError(
            f"{state.name_of(place.who)} is one of the players' characters, and only an NPC can be "
            f"secret. To make them one: sat char set {quoted(place.who)} --npc"
        )
    return setting(state.values, place, secret)


def _with(value: slots.Lore | slots.Setback, secret: bool) -> slots.Lore | slots.Setback:
    return value._replace(secret=secret)


def _target(state: State, history: History, word: str) -> tuple[AnyPlace | None, Entry | None]:
    """The value that says whether the thing named is secret, or the record named, or both."""
    word = checked_name("The name", word)
    groups = {"npc": state.characters, "lore": state.lore_names, "task": state.task_names}
    meant = [quoted(f"{group}:{word}") for group in groups if names.find(word, groups[group])]
    if len(meant) > 1:
        raise SatError(f'"{word}" names more than one thing. Say which: {listing(meant, "or")}')
    things = _things(state, word)
    labels = {key: label for key, (label, _) in things.items()}
    lookback = Lookback(state, history)
    if not names.find(word, labels) and (entry := lookback.find(word)):
        if entry.fate == "amended":
            raise SatError(f"{entry.id} was amended. Use the id of the roll that stands: sat log")
        return _brought_in_by(state, entry), entry
    secret = [key for key, (_, place) in things.items() if state.hides(place)]
    remedy = "Name an NPC, lore, a task, a setback as WHO:KIND, or a record's id."
    return things[state.match(word, labels, "Nothing is named", remedy, secret)][1], None


def _things(state: State, word: str) -> dict[str, tuple[str, AnyPlace]]:
    """What can be secret, each under the names that `word` might call it by."""
    setbacks = [place for place in state.values if place.slot is SETBACKS]
    things: dict[str, tuple[str, AnyPlace]] = {}
    holders = [place for place in setbacks if place.name == names.fold(word)]
    if len(holders) > 1:
        raise SatError(f"Several have that setback. Say whose, as in: WHO:{quoted(word)}")
    things |= {place.name: (state.label(place), place) for place in holders}
    for place in setbacks:
        whose = f"{state.name_of(place.who)}:{state.label(place)}"
        things[f"{place.who}:{place.name}"] = whose, place
    groups: dict[str, dict[str, tuple[str, AnyPlace]]] = {
        "task:": {key: (name, TASK_SECRET.of(name=key)) for key, name in state.task_names.items()},
        "lore:": {key: (name, LORE.of(name=key)) for key, name in state.lore_names.items()},
        "npc:": {who: (name, SECRET.of(who)) for who, name in state.characters.items()},
    }
    for prefix, group in groups.items():
        things |= group
        if names.fold(word).startswith(prefix):
            things |= {prefix + key: (prefix + name, at) for key, (name, at) in group.items()}
    return things


def _brought_in_by(state: State, entry: Entry) -> AnyPlace | None:
    """The record that added an NPC, lore, a task or a setback stands for the thing itself."""
    if isinstance(entry, TaskEntry) and entry.action == "add" and entry.task in state.task_names:
        return TASK_SECRET.of(name=entry.task)
    if isinstance(entry, NpcEntry) or (isinstance(entry, CharEntry) and entry.action == "add"):
        return SECRET.of(entry.who) if state.get(NPC.of(entry.who)) else None
    if not (isinstance(entry, LoreEntry | SetbackEntry) and entry.action == "add"):
        return None
    named = (c.place for c in entry.changes if c.place.slot in (LORE, SETBACKS))
    return next((place for place in named if place in state.values), None)
