"""Naming, lifting and waiving setbacks."""

from ..errors import SatError, option
from ..model import State, fold, listing, quoted
from ..model.changes import Change, adding, replacing
from ..model.entries import SetbackEntry, replace
from ..model.shapes import PENALTY, TEXT, checked_name
from ..model.slots import SETBACKS, SETBACKS_OWED, Setback, Values


def add(state: State, word: str, kind: str, penalty: int | None, note: str) -> SetbackEntry:
    """Naming a setback that the character has already rewrites it."""
    sheet, kind = state.character(word), checked_name("The setback's name", kind)
    if penalty is None:
        penalty = state.get(SETBACKS.of(sheet.key, fold(kind))).penalty
    penalty, owed = PENALTY.checked(option("penalty"), penalty), sheet.setbacks_owed > 0
    entry = SetbackEntry(action="add", who=sheet.key, setback=kind, penalty=penalty, owed=owed)
    return _finished(state, entry, note)


def clear(state: State, word: str, kind: str, note: str) -> SetbackEntry:
    sheet = state.character(word)
    held = state.labels_of(sheet.key, SETBACKS)
    remedy = f"There is {listing(held.values())}." if held else "There is none to clear."
    key = state.match(kind, held, f"{sheet.name} has no setback named", remedy)
    return _finished(state, SetbackEntry(action="clear", who=sheet.key, setback=held[key]), note)


def waive(state: State, word: str, note: str) -> SetbackEntry:
    sheet = state.character(word)
    if not sheet.setbacks_owed:
        remedy = f"To lift one they have: sat setback clear {quoted(sheet.key)} KIND"
        raise SatError(f"No setback is owed to {sheet.name}. {remedy}")
    return _finished(state, SetbackEntry(action="waive", who=sheet.key, owed=True), note)


def effects(entry: SetbackEntry, before: Values) -> list[Change]:
    changes = adding(SETBACKS_OWED.of(entry.who), -entry.owed)
    if entry.action == "waive":
        return changes
    setback = Setback(entry.penalty, entry.note) if entry.action == "add" else None
    return [*changes, replacing(before, SETBACKS.of(entry.who, entry.setback), setback)]


def _finished(state: State, entry: SetbackEntry, note: str) -> SetbackEntry:
    entry = replace(entry, note=TEXT.checked("The note", note))
    return replace(entry, changes=tuple(effects(entry, state.values)))
