"""A change to one value, and the one function that applies changes."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ..text.names import Key, fold
from .sections import NOBODY, UNKNOWN, AnyPlace, Place, Values, place_at
from .shapes import KEY, NUMBER, TEXT, Field, Mismatch, OneOf, Shape, read_table

T = TypeVar("T")
WAITS, NO_EFFECT = "waits", "none"


class Change(NamedTuple):
    """A counter's difference (`by`), or else a value's `old` and `new`."""

    place: AnyPlace
    by: int | None = None
    old: object = None
    new: object = None
    of: str = ""
    label: str = ""  # The place's name as it was typed, where that differs.
    effect: str = ""  # `WAITS` or `NO_EFFECT`, if it is not applied to its own file.

    @property
    def path(self) -> str:
        if self.place.section is UNKNOWN:
            return self.place.name
        parts = (*self.place.path[:-1], self.label or self.place.path[-1])
        return ".".join(json.dumps(p, ensure_ascii=False) if {*'."'} & {*p} else p for p in parts)

    @property
    def written_off(self) -> int:
        """How far a merge moved a count back within its ends, after both sides' play."""
        section = self.place.section
        if section.fitted and isinstance(self.old, int) and isinstance(self.new, int):
            return self.new - self.old if section.adds_up else 0
        debt = self.old if section.adds_up and not (self.new or section.may_be_negative) else 0
        return max(-debt, 0) if isinstance(debt, int) else 0

    @property
    def names(self) -> list[str]:
        """The keys in its path, and any name that it gives."""
        given = [str(self.new)] if self.place == self.place.owner and self.new else []
        return [name for name in (self.place.who, self.place.name, *given) if name]

    def reverse(self) -> "Change":
        by = None if self.by is None else -self.by
        return self._replace(by=by, old=self.new, new=self.old)


class ChangeShape(Shape[Change]):
    required = ("path",)
    fields = {
        "path": Field(TEXT, "The value's dotted key at the top of the file."),
        "by": Field(NUMBER, "What was added to a counter."),
        "from": Field(Shape(), "The value before. Missing if there was none."),
        "to": Field(Shape(), "The value after. Missing if there is none."),
        "of": Field(KEY, "The record whose change this takes back or restores."),
        "effect": Field(
            OneOf(WAITS, NO_EFFECT),
            "It is not applied to this file: it waits for its record's reveal, or another "
            "record has made it.",
        ),
    }

    def read(self, value: object) -> Change:
        if not isinstance(value, dict):
            raise Mismatch
        try:
            return _read_cached(**value)
        except TypeError:  # A table or list among the values cannot be a cache's key.
            return _read(**value)

    def write(self, value: Change) -> dict[str, object]:
        shape = value.place.section.shape
        # A zero or `false` reads better than a missing key.
        plain = (
            isinstance(shape.empty, int) and value.by is None and not value.place.section.holds_zero
        )
        zero = shape.empty if plain else None
        old, new = (zero if v is None else shape.write(v) for v in (value.old, value.new))
        data = {"path": value.path, "by": value.by, "from": old, "to": new, "of": value.of or None}
        data["effect"] = value.effect or None
        return {key: item for key, item in data.items() if item is not None}


CHANGE = ChangeShape()


def adding(place: Place[int], by: int, label: str = "") -> list[Change]:
    """A difference to a number that adds up. `label` is the place's name as it was typed."""
    return [Change(place, by, label=_label(place, label))] if by else []


def replacing(before: Values, place: Place[T], new: T | None, label: str = "") -> Change:
    """Set a value, even to what it is already. None takes it away."""
    return Change(place, None, before.get(place), place.stored(new), label=_label(place, label))


def setting(before: Values, place: Place[T], new: T | None, label: str = "") -> list[Change]:
    """Like `replacing`, but nothing if the value stays as it is."""
    change = replacing(before, place, new, label)
    return [change] if change.old != change.new else []


def differences(before: Values, after: Values) -> list[Change]:
    return [c for place in {**after, **before} for c in setting(before, place, after.get(place))]


def net(changes: Iterable[Change]) -> list[Change]:
    """One change for each value, without those that cancel out."""
    joined: dict[tuple[AnyPlace, bool], Change] = {}
    for change in changes:
        key = change.place, change.by is None
        if first := joined.get(key):
            by = None if change.by is None else change.by + (first.by or 0)
            change = change._replace(by=by, old=first.old)
        joined[key] = change
    return [change for change in joined.values() if change.by or change.old != change.new]


def applied(changes: Iterable[Change]) -> list[Change]:
    """The changes that are applied to the top of their own file."""
    return [change for change in changes if not change.effect]


def apply(values: dict[AnyPlace, object], changes: Iterable[Change]) -> None:
    for change in changes:
        if change.effect:
            continue
        place, new = change.place, change.new
        if change.by is not None:
            new = place.section.as_stored(place.value_in(values) + change.by)
        if new is None:
            values.pop(place, None)
        else:
            values[place] = new


def impossible(values: Values, touched: Iterable[AnyPlace]) -> list[AnyPlace]:
    """The touched places whose counts are out of range, or whose sheet or thing is gone."""
    found: list[AnyPlace] = []
    for place in dict.fromkeys(touched):
        if (owner := place.owner) and owner not in values:
            found += [other for other in values if other.owner == owner and other not in found]
        elif place in values and fitted(place, values) != values[place]:
            found.append(place)
        elif place.section.adds_up:
            try:
                place.section.shape.read(place.value_in(values))
            except Mismatch:
                found.append(place)
    return found


def fitted(place: AnyPlace, values: Values) -> object:
    """A value as its neighbours allow it to be, or None if they rule it out."""
    return place.section.fitted(place, values) if place.section.fitted else values[place]


def fit(values: dict[AnyPlace, object], places: Iterable[AnyPlace]) -> None:
    """Bring these values into line with their neighbours."""
    for place in [place for place in places if place.section.fitted and place in values]:
        apply(values, [Change(place, new=fitted(place, values))])


def _label(place: AnyPlace, label: str) -> str:
    return "" if label == place.name else label


def _read(**table: object) -> Change:
    data = read_table(table, CHANGE.fields, CHANGE.required)
    place, label = _place_and_label(data["path"])
    old, new = data.get("from"), data.get("to")
    if place.section is not UNKNOWN:
        if "by" in data and not place.section.adds_up:
            raise Mismatch
        # An adjustment may start from a count that the history has taken below zero.
        shape = NUMBER if place.section.adds_up else place.section.shape
        old, new = (None if place.stored(v) is None else shape.read(v) for v in (old, new))
        old, new = place.stored(old), place.stored(new)
    return Change(
        place, data.get("by"), old, new, data.get("of", ""), label, data.get("effect", "")
    )


@lru_cache(maxsize=1024)
def _place_and_label(path: str) -> tuple[AnyPlace, str]:
    try:
        written = re.findall(r'"(?:[^"\\]|\\.)*"|[^."]+', path)
        *parents, last = (json.loads(part) if part[0] == '"' else part for part in written)
    except ValueError:
        raise Mismatch from None
    place = place_at(tuple(map(fold, (*parents, last)))) or UNKNOWN.at(NOBODY, Key(path))
    return place, "" if last == fold(last) else last


# Most changes come up again and again.
_read_cached = lru_cache(maxsize=4096, typed=True)(_read)
