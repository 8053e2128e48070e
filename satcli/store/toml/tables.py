"""Decoding the campaign's random tables."""

from collections.abc import Sequence
from typing import Any

from ...errors import UsageError
from ...model.shapes import TEXT, ListOf
from ...model.state import Prepared
from ...rules import notation, tables
from ...rules.limits import SIDES
from ...rules.obstacle import SITUATION_TEXTS
from ...rules.tables import Row, Table
from .reader import Node, Reader

_TEXTS = ListOf(TEXT)


def read_tables(reader: Reader, section: Node | None) -> Prepared[Table]:
    found = Prepared("tables", situation=tables.situation_table({}))
    for key, node in reader.named(section, "tables").items():
        found.labels[key] = node.keys[-1]
        before = len(reader.problems)
        dice, rows = _parts(reader, node, f"Table {key}")
        if len(reader.problems) > before:
            continue
        try:
            found[key] = _situation(dice, rows) if key == "situation" else _table(dice, rows)
            faults = tables.faults(found[key])
        except UsageError as error:
            faults = [str(error).split("\n")[0].rstrip(".")]
        reader.problems += [(node.keys, f"Table {key}: {fault}.") for fault in faults]
    return found


def _parts(reader: Reader, node: Node, what: str) -> tuple[str, Sequence[Row | str]]:
    """Its dice, and its rows: with their ranges, or as a plain list."""
    if not isinstance(node.value, dict):
        return "", reader.read(node, what, _TEXTS)
    found = reader.named(node, what)
    dice = reader.read(found.pop("dice"), f"{what}'s dice", TEXT) if "dice" in found else ""
    if "rows" in found and not isinstance(found["rows"].value, dict):
        return dice, reader.read(found["rows"], f"{what}'s rows", _TEXTS)
    found |= reader.named(found.pop("rows", None), f"{what}'s rows")
    rows = []
    for key, row in found.items():
        if span := tables.parse_span(key):
            rows.append(Row(*span, reader.read(row, f"{what}'s row {key}", TEXT)))
        elif not key[0].isalpha():
            message = f'{what} has a row "{key}". Write a total or a range, as in 7 or 2-4.'
            reader.problems.append((row.keys, message))
    return dice, rows


def _table(dice: str, rows: Sequence[Any]) -> Table:
    if not rows:
        raise UsageError('it has no rows. List some, as in ["rain", "fog"], or add 1-3 = "rain"')
    if isinstance(rows[0], str):
        listed = tables.listed(rows)
        return listed._replace(notation=notation.parse(dice)) if dice else listed
    sides = min(max(1, *(row.high for row in rows)), SIDES)
    return Table(notation.parse(dice) if dice else tables.one_die(sides), tuple(sorted(rows)))


def _situation(dice: str, rows: Sequence[Any]) -> Table:
    """Only the words of the Changing Situation Table can change."""
    if rows and isinstance(rows[0], str):
        rows = list(tables.listed(rows).rows)
    built_in = tables.situation_table({})
    other_dice = dice and notation.parse(dice) != built_in.notation
    if other_dice or any(row.low != row.high or row.low not in SITUATION_TEXTS for row in rows):
        raise UsageError('it is always a d8 with a row for each face. Reword one as in 5 = "Ouch"')
    return tables.situation_table({row.low: row.text for row in rows})
