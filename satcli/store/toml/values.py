"""Reading and writing values. Formulas stand among the numbers, and a track may be `"3/8"`."""

import re
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, cast

from ...ledger.sections import AnyPlace, KeyPath, Who
from ...ledger.shapes import TEXT
from ...ledger.state import State
from ...text.names import fold
from ...world.values import (
    AMOUNT,
    MAXIMA,
    MAXIMUM,
    TRACK,
    VALUES,
    Places,
    places_of,
    value_of,
    within,
)
from .literals import dotted_key
from .nodes import Node, spelled
from .optional import names_under
from .reader import Reader

if TYPE_CHECKING:
    from .editor import Editor

_WANTS = 'a whole number, a track such as "3/8", or a formula in quotes'
_EVERYDAY_NUMBERS = ("age", "born", "year", "height", "weight", "page", "id")


def read_values(reader: Reader, who: Who, found: dict[str, Node]) -> dict[AnyPlace, object]:
    """Take a sheet's or the campaign's values out of its nodes. What does not fit is kept."""
    values: dict[AnyPlace, object] = {}
    numbers, maxima = (found.pop(key, None) for key in ("values", "maxima"))
    for key, node in names_under(reader, numbers, "a table of names").items() if numbers else ():
        with reader.kept_if_unreadable(node, _WANTS) as fitting:
            fitting |= _value(reader, node, places_of(who, key))
        values |= fitting
        for place in fitting:
            reader.nodes.made[place.path] = node
    for key, node in names_under(reader, maxima, "a table of names").items() if maxima else ():
        own, alias = places_of(who, key), values.get(places_of(who, key).maximum)
        with reader.kept_if_unreadable(node, "the one maximum of a number in values") as fitting:
            fitting[own.maximum] = reader.read(node, key, MAXIMUM)
            reader.problems += [(node.keys, "")] if alias or own.number not in values else []
        values |= fitting
        if alias:
            reader.nodes.made[own.maximum.path] = reader.nodes[own.number.path]
    for place, maximum in values.items():
        own = places_of(who, place.name)
        number = values.get(own.number, 0)
        if place == own.maximum and number != within(cast(int, number), cast(int, maximum)):
            warning = f"{place.name} is {number}, but its track goes from 0 to {maximum}."
            reader.warnings.append((reader.nodes[own.number.path].keys, f"{warning} Correct one."))
    return values


def warn_of_stray_values(reader: Reader, sheet: Node, known: Collection[str]) -> None:
    """A number that is typed straight into a sheet was most likely meant as a value."""
    warned = {keys for keys, _ in reader.warnings[-len(sheet.value) :]}
    for key, value in sheet.value.items():
        is_value = type(value) is int or (isinstance(value, str) and re.fullmatch(TRACK, value))
        keys, is_own = (*sheet.keys, key), (*sheet.path, key) in reader.unknown
        if (
            is_value
            and is_own
            and keys not in warned
            and fold(key) not in (*known, *_EVERYDAY_NUMBERS)
        ):
            header = dotted_key((*sheet.keys, "values"))
            warning = f'"{key}" has no effect here. As a value, it goes under [{header}].'
            reader.warnings.append((keys, f"{warning} To keep it as a note, write it as text."))


def rewrite_values(
    editor: "Editor", nodes: Mapping[KeyPath, Node], old: State, new: State, place: AnyPlace
) -> None:
    """Write the value that a place is part of, in the form that the file has for it."""
    own, value = places_of(place.who, place.name), value_of(new, place.who, place.name)
    node, limit = nodes.get(own.number.path), nodes.get(own.maximum.path)
    keys = spelled(nodes, own.number.path, (*own.number.path[:-1], value.name))
    is_there = own.number in new.values or own.formula in new.values
    is_in_one = node is not None and limit is node
    if node and is_in_one and value.max and isinstance(node.value, dict):
        for key in node.value:
            editor.set((*keys, key), value.max if fold(key) == "max" else value.value)
    elif is_in_one and value.max:
        editor.set(keys, f"{value.value}/{value.max}")
    elif is_there and value.value != (node.value if node else None):
        if node and isinstance(node.value, dict):
            editor.remove(keys)
        editor.set(keys, value.value)
    elif node and not is_there:
        editor.remove(keys)
        editor.remove_if_empty(keys[:-1])
    if is_in_one or new.get(own.maximum) == old.get(own.maximum):
        return
    keys = spelled(nodes, own.maximum.path, (*own.maximum.path[:-1], value.name))
    if value.max:
        editor.set(keys, value.max)
    else:
        editor.remove(keys)
        editor.remove_if_empty(keys[:-1])


def _value(reader: Reader, node: Node, own: Places) -> dict[AnyPlace, object]:
    written = node.value
    if isinstance(written, dict) and {*map(fold, written)} == {"value", "max"}:
        read = reader.fields(node, "A track", {"value": VALUES.field, "max": MAXIMA.field})
        return {own.number: read.get("value", 0), own.maximum: read.get("max", 0)}
    if isinstance(written, str) and "/" in written and (track := re.fullmatch(TRACK, written)):
        number, maximum = (Node(node.path, [(node.keys, part)]) for part in track.groups())
        return {
            own.number: reader.read(number, "", AMOUNT),
            own.maximum: reader.read(maximum, "", MAXIMUM),
        }
    if isinstance(written, str) and re.search(r"[^-+\d\s]", written):
        return {own.formula: reader.read(node, "A formula", TEXT)}
    return {own.number: reader.read(node, "A value", AMOUNT)}
