"""The campaign's random tables, from TOML values and back."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from msgspec import Struct

from ...dice import notation, tables
from ...dice.row_keys import parse_key, parse_span
from ...dice.tables import Row, Table
from ...errors import UsageError
from ...ledger.prepared import Prepared
from ...ledger.shapes import TEXT, ListOf
from ...world.prep import SITUATION_TEXTS, situation_table
from .nodes import Node
from .reader import Reader
from .statements import Keys
from .unparsed import Fill

Locate = Callable[[list[tuple[Keys, str]]], list[str]]
"""Puts the file's name and a line before each problem."""

_TEXTS = ListOf(TEXT)


class _Parts(Struct, frozen=True):
    dice: str
    rows: Sequence[Any]  # With their ranges, or as a plain list of texts.
    worded: Sequence[Row] = ()  # Those with keys such as `under 3`.


def read_tables(
    reader: Reader, section: Node | None, locate: Locate | None = None
) -> Prepared[Table]:
    found = Prepared("tables", situation=situation_table({}))
    for key, node in reader.named(section, "tables").items():
        found.labels[key] = node.keys[-1]
        fills = [reader.fills[keys] for keys, _ in node.spelled if keys in reader.fills]
        found.sourced[key] = partial(_source, node, fills)
        if locate:
            found.defer(key, partial(_read_alone, key, node, fills, locate))
        elif table := _read(reader, key, node):
            found[key] = table
    return found


def _source(node: Node, fills: Sequence[Fill]) -> object:
    for fill in fills:
        fill()
    return node.whole


def _read_alone(
    key: str, node: Node, fills: Sequence[Fill], locate: Locate
) -> tuple[Table | None, list[str]]:
    reader, slips = Reader(), [slip for fill in fills for slip in fill()]
    return _read(reader, key, node), slips + locate(reader.problems)


def _read(reader: Reader, key: str, node: Node) -> Table | None:
    before = len(reader.problems)
    parts = _usual_parts(node) or _parts(reader, node, f"Table {key}")
    if len(reader.problems) > before:
        return None
    table, faults = _checked(key, parts.dice, parts.rows)
    # A key that starts with a letter may be the user's own, so it only ever completes a table.
    if faults and parts.worded:
        table, faults = _checked(key, parts.dice, [*parts.rows, *parts.worded])
    reader.problems += [(node.keys, f"Table {key}: {fault}.") for fault in faults]
    return table


def as_toml(table: Table) -> dict[str, object]:
    """The tidiest value under `[tables]` that reads back as this table."""
    texts = [row.text for row in table.rows]
    if table == tables.listed(texts):
        return {"rows": texts}
    return {"dice": str(table.notation)} | {row.span: row.text for row in table.rows}


def _usual_parts(node: Node) -> _Parts | None:
    """Read a table of texts and plain ranges without a node for each row, which is slow."""
    if len(node.spelled) > 1:
        return None
    dice, rows = "", node.value
    if isinstance(rows, dict):
        rows = dict(rows)
        dice = rows.pop("dice", "")
        rows = rows["rows"] if rows.keys() == {"rows"} else rows
    if isinstance(rows, list):
        return _Parts(dice, rows) if {type(dice), *map(type, rows)} == {str} else None
    if not isinstance(rows, dict) or {type(dice), *map(type, rows.values())} != {str}:
        return None
    read = [Row(span[0], span[1], text) for key, text in rows.items() if (span := parse_span(key))]
    return _Parts(dice, read) if len(read) == len(rows) else None


def _parts(reader: Reader, node: Node, what: str) -> _Parts:
    if not isinstance(node.value, dict):
        return _Parts("", reader.read(node, what, _TEXTS))
    found = cast("dict[str, Node]", reader.named(node, what))
    dice = reader.read(found.pop("dice"), f"{what}'s dice", TEXT) if "dice" in found else ""
    if "rows" in found and not isinstance(found["rows"].value, dict):
        return _Parts(dice, reader.read(found["rows"], f"{what}'s rows", _TEXTS))
    found.update(reader.named(found.pop("rows", None), f"{what}'s rows").items())
    rows, worded = [], []
    for key, row in found.items():
        spans = parse_key(key)
        if key[0].isalpha():
            worded += [Row(*span, row.value) for span in spans if isinstance(row.value, str)]
        elif spans:
            text = reader.read(row, f"{what}'s row {key}", TEXT)
            rows += [Row(*span, text) for span in spans]
        else:
            message = f'{what} has a row "{key}". Write a total or a range, as in 7 or 2-4.'
            reader.problems.append((row.keys, message))
    return _Parts(dice, rows, worded)


def _checked(key: str, dice: str, rows: Sequence[Any]) -> tuple[Table | None, list[str]]:
    try:
        table = _situation(dice, rows) if key == "situation" else _table(dice, rows)
    except UsageError as error:
        return None, [str(error).split("\n")[0].rstrip(".")]
    # A plain list has no keys to say where its extra rows would lie.
    return table, tables.faults(
        table, may_overreach=not isinstance(rows[0], str) if rows else False
    )


def _table(dice: str, rows: Sequence[Any]) -> Table:
    if not rows:
        raise UsageError('it has no rows. List some, as in ["rain", "fog"], or add 1-3 = "rain"')
    return tables.listed(rows, dice) if isinstance(rows[0], str) else tables.keyed(rows, dice)


def _situation(dice: str, rows: Sequence[Any]) -> Table:
    """Only the words of the Changing Situation Table can change."""
    if rows and isinstance(rows[0], str):
        rows = list(tables.listed(rows).rows)
    built_in = situation_table({})
    other_dice = dice and notation.parse(dice) != built_in.notation
    if other_dice or any(row.low != row.high or row.low not in SITUATION_TEXTS for row in rows):
        raise UsageError('it is always a d8 with a row for each face. Reword one as in 5 = "Ouch"')
    return situation_table({row.low: row.text for row in rows})
