"""Spending excess successes on a better outcome, or on time."""

from ..errors import SatError, UsageError, option
from ..model import Change, State, Values
from ..model.changes import replacing
from ..model.entries import ExcessEntry, replace
from ..model.options import RecordOptions
from ..model.phrases import excess_successes
from ..model.shapes import COUNT, TEXT, Whole
from ..model.slots import EXCESS


def spend(state: State, word: str, count: int | None, options: RecordOptions) -> ExcessEntry:
    """By default all of it."""
    sheet, note = state.character(word), TEXT.checked("The note", options.get("note", ""))
    count = sheet.excess if count is None else Whole(1, COUNT.high).checked("The number", count)
    if not sheet.excess:
        raise SatError(f"{sheet.name} has no excess successes. They come from beating a Risk.")
    if count > sheet.excess:
        has = excess_successes(sheet.excess)
        raise SatError(f"{sheet.name} has only {has}. Spend no more than that.")
    if not note.strip():
        raise UsageError(
            f"Say what it buys, as in: {option('note', 'in half the time', short=True)}"
        )
    entry = ExcessEntry(who=sheet.key, count=count, note=note, secret=bool(options.get("secret")))
    return replace(entry, changes=tuple(effects(entry, state.values)))


def effects(entry: ExcessEntry, before: Values) -> list[Change]:
    place = EXCESS.of(entry.who)
    return [replacing(before, place, place.value_in(before) - entry.count)]
