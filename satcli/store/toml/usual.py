"""Reading in one step a sheet or task that has nothing odd, as a campaign may have hundreds."""

from ...ledger.sections import NO_KEY, NOBODY, SECTIONS, SHEETS, AnyPlace, Place, Who
from ...ledger.shapes import RANK, Mismatch
from ...text.names import Key, fold
from .nodes import Node
from .reader import Reader

_READ_CLOSELY = ("secret", "setbacks", "values", "maxima", "formulas")


def read_usual(reader: Reader, node: Node, per_level: int = 1) -> dict[AnyPlace, object] | None:
    """None unless it is written once, with fitting values under keys as satcli spells them."""
    table, own = node.path
    sections, written = SECTIONS[table], node.value
    if node.spelled[1:] or type(written) is not dict or written.keys() & _READ_CLOSELY:
        return None
    who, name = (Who(Key(own)), NO_KEY) if table == SHEETS else (NOBODY, Key(own))
    found: dict[AnyPlace, object] = {}
    labels: dict[AnyPlace, str] = {}
    try:
        for key, value in written.items():
            section = sections[key]
            if not section.is_named:
                found[Place(section, who, name)] = section.shape.read(value)
                continue
            if type(value) is not dict:
                return None
            shape, price = (RANK, per_level) if section.counts_levels else (section.shape, 1)
            for label, count in value.items():
                place = Place(section, who, fold(label))
                if place in found or not place.name:
                    return None
                found[place], labels[place] = shape.read(count) * price, label
    except (KeyError, Mismatch):
        return None
    reader.nodes.unopened[node.path] = node
    reader.labels |= labels
    return found
