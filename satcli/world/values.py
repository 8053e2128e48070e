"""Values: named numbers, tracks and formulas, on a sheet or on the campaign itself."""

import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple, Unpack, cast

from ..dice.notation import Lookup, is_notation, read_formula
from ..dice.stream import Faces
from ..errors import Message, Remedy, SatError, UsageError
from ..ledger.changes import Change, replacing, setting
from ..ledger.entry import Entry, Reasons, noted
from ..ledger.sections import (
    NOBODY,
    AnyPlace,
    ByName,
    ByNameOnSheet,
    Number,
    Place,
    Values,
    Who,
)
from ..ledger.shapes import TEXT, Whole, checked_name
from ..ledger.state import State
from ..ledger.telling import Telling
from ..options import RecordOptions
from ..text import names
from ..text.names import Key, fold
from ..text.phrases import listing, pips, quoted
from .characters import ATTRIBUTES, NPC, RATINGS, Sheet, sheet_field
from .prep import MACROS, TABLES
from .skills import CONNECTIONS, RANKED, SKILLS, TRAITS

AMOUNT = Whole(-999_999_999, 999_999_999)
MAXIMUM = Whole(1, AMOUNT.high)
TRACK = r"\s*([-+]?\d+)\s*/\s*([-+]?\d+)\s*"
_NUMBER = Number(adds_up=True, may_be_negative=True, goes_at_zero=False)
_LIMIT = Number(adds_up=False, may_be_negative=False, goes_at_zero=True)
_NOT_NAMES = ("vs", "beats", "adv", "dis", "secret", "open", "task", "party", "all", "table")


class Places(NamedTuple):
    """Where the parts of one value are. It has a formula, or else a number and maybe a maximum."""

    number: Place[int]
    maximum: Place[int]
    formula: Place[str]


def _number_that_fits(place: Place[int], values: Values) -> int | None:
    own, number = places_of(place.who, place.name), place.value_in(values)
    return None if own.formula in values else within(number, own.maximum.value_in(values))


def _maximum_that_fits(place: Place[int], values: Values) -> int | None:
    number = places_of(place.who, place.name).number
    return max(place.value_in(values), number.value_in(values)) if number in values else None


def _formula_that_fits(place: Place[str], values: Values) -> str | None:
    return None if places_of(place.who, place.name).number in values else place.value_in(values)


_VALUES: dict[str, Any] = {
    "number": _NUMBER,
    "fitted": _number_that_fits,
    "restarts_when_set": True,
}
_MAXIMA: dict[str, Any] = {"number": _LIMIT, "fitted": _maximum_that_fits, "called": "maximum of"}
_ABOUT = "Numbers and formulas, by name."
_MOST = "The maximum of each value that is a track."
_WRITTEN = "A formula is written among the values."
VALUES = ByNameOnSheet(sheet_field(Sheet.values), AMOUNT, _ABOUT, may_be_users_own=True, **_VALUES)
MAXIMA = ByNameOnSheet(sheet_field(Sheet.maxima), MAXIMUM, _MOST, may_be_users_own=True, **_MAXIMA)
FORMULAS = ByNameOnSheet(
    sheet_field(Sheet.formulas), TEXT, _WRITTEN, fitted=_formula_that_fits, may_be_users_own=True
)
OWN_VALUES = ByName(
    "", AMOUNT, _ABOUT, table="values", called="value", may_be_users_own=True, **_VALUES
)
OWN_MAXIMA = ByName("", MAXIMUM, _MOST, table="maxima", may_be_users_own=True, **_MAXIMA)
OWN_FORMULAS = ByName(
    "",
    TEXT,
    _WRITTEN,
    table="formulas",
    called="formula",
    fitted=_formula_that_fits,
    may_be_users_own=True,
)
VALUE_SECTIONS = (VALUES, MAXIMA, FORMULAS, OWN_VALUES, OWN_MAXIMA, OWN_FORMULAS)


class Value(NamedTuple):
    name: str
    value: int | str  # A number, or a formula's text.
    max: int | None = None

    @property
    def key(self) -> str:
        return fold(self.name)

    @property
    def as_typed(self) -> str:
        return f"{self.value}/{self.max}" if self.max else str(self.value)

    def __str__(self) -> str:
        return f"{self.name} {self.as_typed}"


class ValueEntry(Entry, frozen=True):
    """Values of `who`, or else of the campaign, were set or removed. Its `changes` say how."""

    kind: str = "value"
    is_only_changes = True
    action: Literal["", "set", "remove"] = ""
    names: Reasons = ()  # Their names.

    def effects(self, before: Values) -> None:
        return None

    def tell(self, state: State) -> Telling:
        whose, now = state.name_of(self.who) or "The campaign", State().after(self.changes)
        if self.action == "remove":
            return Telling(f"{whose} loses the value {listing(self.names)}", "bookkeeping")
        told = (str(value_of(now, self.who, fold(name))._replace(name=name)) for name in self.names)
        return Telling(f"{whose}: {', '.join(told)}", "bookkeeping")


def places_of(who: Who, key: Key) -> Places:
    if who:
        return Places(VALUES.of(who, key), MAXIMA.of(who, key), FORMULAS.of(who, key))
    return Places(OWN_VALUES.of(key), OWN_MAXIMA.of(key), OWN_FORMULAS.of(key))


def value_names(state: State, who: Who) -> dict[Key, str]:
    """The name of each value of a character, or with nobody of the campaign, by key."""
    if who:
        return state.labels_of(who, VALUES, FORMULAS)
    return state.things(OWN_VALUES) | state.things(OWN_FORMULAS)


def value_of(state: State, who: Who, key: Key) -> Value:
    number, maximum, formula = places_of(who, key)
    if formula in state.values:
        return Value(state.label(formula), state.get(formula))
    return Value(state.label(number), state.get(number), state.get(maximum) or None)


def values_of(state: State, who: Who) -> list[Value]:
    return [value_of(state, who, key) for key in value_names(state, who)]


def value_key(state: State, who: Who, word: str) -> Key:
    known, whose = value_names(state, who), f"{quoted(who)} " if who else ""
    others = f"There is {listing(known.values())}. " if 0 < len(known) < 13 else ""
    remedy = Message(f"{others}To add it: ", Remedy(f"value set {whose}{quoted(str(word))}=N"))
    return state.match(word, known, f"{state.name_of(who) or 'The campaign'} has no value", remedy)


def value_lookup(state: State, who: Who) -> Lookup:
    """What a name in a character's dice stands for.

    That is their value, attribute, skill's level or rank, or else a value of the campaign.
    """

    def lookup(word: str) -> int | str | None:
        if key := names.find(word, value_names(state, who)):
            return value_of(state, who, key).value
        if who and (attribute := names.find(word, ATTRIBUTES)):
            return state.get(RATINGS[attribute].of(who))
        if key := names.find(word, state.labels_of(who, *RANKED)):
            ranks = (state.get(TRAITS.of(who, key)), state.get(CONNECTIONS.of(who, key)))
            return max(state.get(SKILLS.of(who, key)) // state.rules.points_per_level, *ranks)
        key = names.find(word, value_names(state, NOBODY))
        return value_of(state, NOBODY, key).value if key else None

    return lookup


def within(number: int, maximum: int) -> int:
    """A number as a track holds it, if there is a maximum."""
    return min(max(number, 0), maximum) if maximum else number


def is_npcs(state: State, place: AnyPlace) -> bool:
    """Whether it is part of an NPC's value, which only the GM knows."""
    return place.section in VALUE_SECTIONS and state.get(NPC.of(place.who))


def set_values(
    state: State, who: Who, given: Mapping[str, int | str], **how: Unpack[RecordOptions]
) -> ValueEntry:
    """Each is a number, a track as `"3/8"`, or a formula. A number keeps its track's maximum."""
    changes: list[Change] = []
    labels = [_free_name(state, who, name) for name in given]
    if len({*map(fold, labels)}) < len(labels):
        raise UsageError("A value is given twice. Keep one.")
    for label, typed in zip(labels, given.values(), strict=True):
        places = places_of(who, fold(label))
        parts = _parts(label, typed, state.get(places.maximum))
        for place, part in zip(cast("tuple[AnyPlace, ...]", places), parts, strict=True):
            if part is not None or place in state.values:
                changes.append(replacing(state.values, place, part, label))
    _check_formulas(state, state.after(changes), who, [*map(fold, labels)])
    return noted(
        ValueEntry(action="set", who=who, names=tuple(labels), changes=tuple(changes)), **how
    )


def remove(
    state: State, who: Who, words: Sequence[str], **how: Unpack[RecordOptions]
) -> ValueEntry:
    known = value_names(state, who)
    labels = {key: known[key] for key in (value_key(state, who, word) for word in words)}
    changes = tuple(
        change
        for key, label in labels.items()
        for place in cast("tuple[AnyPlace, ...]", places_of(who, key))
        for change in setting(state.values, place, None, label)
    )
    _check_formulas(state, state.after(changes), who, ())
    entry = ValueEntry(action="remove", who=who, names=tuple(labels.values()), changes=changes)
    return noted(entry, **how)


def _free_name(state: State, who: Who, name: str) -> str:
    """A name that can be typed inside dice, and that a line cannot take for anything else."""
    name = checked_name("The value's name", name)
    if known := names.name_meant(name, value_names(state, who)):
        return known
    if is_notation(name) or fold(name) in _NOT_NAMES:
        raise SatError(f'"{name}" would be read as part of a roll. Choose another name.')
    if not name[0].isalpha() or "-".join(names.words_in(name)) != name:
        word = "-".join(names.words_in(name))
        advice = f"Call it {word}." if word[:1].isalpha() else "Start it with a letter."
        raise UsageError(f'"{name}" could not be typed in dice, where a name is one word. {advice}')
    others: dict[str, str] = {
        **cast("dict[str, str]", state.characters),
        **state.prep(TABLES).names,
        **state.prep(MACROS).names,
    }
    if not who and names.find(name, others):
        raise SatError(f'"{name}" names a character, a table or a macro. Choose another name.')
    return name


def _parts(name: str, typed: object, maximum: int) -> tuple[int | None, int | None, str | None]:
    """The number, the maximum and the formula that a typed value has."""
    number = typed
    if isinstance(typed, str) and (track := re.fullmatch(TRACK, typed)):
        number, maximum = track[1], MAXIMUM.checked(f"The maximum of {name}", track[2])
    elif isinstance(typed, str) and not re.fullmatch(r"\s*[-+]?[\d.,]*\s*", typed):
        return None, None, TEXT.checked(f"The formula {name}", typed).strip()
    shape = Whole(0, maximum, f"from 0 to its maximum of {maximum:,}") if maximum else AMOUNT
    return shape.checked(name, number), maximum or None, None


def _check_formulas(before: State, after: State, who: Who, changed: Collection[Key]) -> None:
    """Refuse a formula that cannot be worked out, and whatever would break one that could."""
    whose = [who] if who else [NOBODY, *after.characters]
    formulas = [
        (one, v) for one in whose for v in values_of(after, one) if isinstance(v.value, str)
    ]
    for owner, formula in sorted(formulas, key=lambda pair: pair[1].key not in changed):
        problem = formula_problem(after, owner, formula.name)
        if problem and owner == who and formula.key in changed:
            raise UsageError(f"The formula {formula.name} cannot be worked out. ", problem)
        if problem and not formula_problem(before, owner, formula.name):
            raise SatError(
                f"That would break the formula {formula.name} ({formula.value}). "
                "Change or remove that first."
            )


def formula_problem(state: State, who: Who, name: str) -> str:
    try:
        read_formula(name, value_lookup(state, who))
    except UsageError as error:
        return error.message
    return ""


def worked_out(state: State, who: Who, value: Value) -> int | None:
    """The number that a value comes to, or None if it has dice or cannot be worked out."""
    if not isinstance(value.value, str):
        return value.value
    with suppress(SatError):
        notation = read_formula(value.name, value_lookup(state, who)).notation
        if not (notation.terms or notation.test):
            from ..dice.plain import play_notation

            return play_notation(notation, Faces("")).total
    return None


def value_words(state: State, who: Who, value: Value) -> str:
    """A value with its name. A formula without dice is given with what it comes to."""
    number = worked_out(state, who, value) if isinstance(value.value, str) else None
    return str(value) if number is None else f"{value.name} {number} ({value.value})"


def track_bar(value: Value, longest: int) -> str:
    """The bar is empty only at zero, and full only at the maximum."""
    number, maximum = within(int(value.value), value.max or 1), value.max or 1
    bar = pips(number, maximum, longest)
    return "█" + bar[1:] if number else bar
