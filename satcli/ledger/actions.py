"""The bowl, setbacks and notes."""

from satcli.errors import SatError
from satcli.ledger import names
from satcli.ledger.effects import with_effects
from satcli.ledger.names import reward_dice, typed
from satcli.ledger.records import Record, draft
from satcli.ledger.shapes import COUNT, TEXT, Whole, checked, checked_name
from satcli.ledger.state import State, check_other_player
from satcli.ledger.values import SETBACK


def note(text: str, secret: bool) -> Record:
    checked_name("The note", text)
    return draft("note", note=checked("The note", text, TEXT), secret=bool(secret))


def bowl_add(state: State, count: int, why: str) -> Record:
    return _recorded(state, "bowl", why, action="add", count=_dice(count, "remove"))


def bowl_remove(state: State, count: int, why: str) -> Record:
    count = _dice(count, "add")
    if count > state.bowl:
        raise SatError(f"The bowl holds {reward_dice(state.bowl)}. Remove no more than that.")
    return _recorded(state, "bowl", why, action="remove", count=count)


def bowl_give(state: State, word: str, by: str, why: str) -> Record:
    sheet, giver = state.character(word), state.character(by)
    check_other_player(giver, sheet, "give a die to")
    if not state.bowl:
        raise SatError("The bowl is empty. The GM can put a die in: sat bowl add")
    return _recorded(state, "bowl", why, action="give", count=1, who=sheet.key, giver=giver.key)


def setback_add(state: State, word: str, kind: str, penalty: int | None, how: str) -> Record:
    """Naming a setback that the character has already rewrites it."""
    sheet = state.character(word)
    kind = checked_name("The setback's name", kind)
    if penalty is None:
        penalty = sheet.setbacks.get(names.fold(kind), {}).get("penalty", 0)
    return _recorded(
        state,
        "setback",
        how,
        action="add",
        who=sheet.key,
        setback=kind,
        penalty=checked("--penalty", penalty, SETBACK["penalty"].shape),
        owed=sheet.setbacks_owed > 0,
    )


def setback_clear(state: State, word: str, kind: str, how: str) -> Record:
    sheet = state.character(word)
    held = state.named(sheet.key, "setbacks")
    remedy = f"There is {names.listing(held.values())}." if held else "There is none to clear."
    key = state.match(kind, held, f"{sheet.name} has no setback named", remedy)
    return _recorded(state, "setback", how, action="clear", who=sheet.key, setback=held[key])


def setback_waive(state: State, word: str, why: str) -> Record:
    sheet = state.character(word)
    if not sheet.setbacks_owed:
        raise SatError(
            f"No setback is owed to {sheet.name}. To lift one they have: "
            f"sat setback clear {typed(sheet.key)} KIND"
        )
    return _recorded(state, "setback", why, action="waive", who=sheet.key, owed=True)


def _dice(count: int, opposite: str) -> int:
    shape = Whole(1, COUNT.high)
    if isinstance(count, int) and count < 0:
        shape.wants = f"1 or more. To {opposite} dice: sat bowl {opposite} {-count}"
    return int(checked("The number of dice", count, shape))


def _recorded(state: State, kind: str, note: str, **fields: object) -> Record:
    return with_effects(state, draft(kind, note=checked("The note", note, TEXT), **fields))
