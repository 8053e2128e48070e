"""Parsing the top without the rows of its tables, which are most of a big world."""

from collections.abc import Callable
from functools import partial
from typing import Any

from .document import Document
from .problems import Problem, located, salvage
from .statements import Keys, Statement, line_at

Fill = Callable[[], list[str]]
"""Parses a table's rows into its value, and gives the problems of their syntax."""


def parse_top(document: Document) -> tuple[dict[str, Any], list[Problem], dict[Keys, Fill]]:
    """Like `salvage`, but a table that has only ordinary rows is empty until it is filled."""
    text = document.top
    if tables := [one for one in document.landmarks if one.is_rows]:
        starts = [0, *(table.end for table in tables)]
        ends = [*(text.find("\n", table.start) + 1 or table.end for table in tables), None]
        top, problems = salvage("".join(text[a:b] for a, b in zip(starts, ends, strict=True)))
        is_sound = not problems and isinstance(top["tables"], dict)
        values = {table: top["tables"][table.keys[1]] for table in tables if is_sound}
        if values and not any(values.values()):
            return top, [], {t.keys: partial(_fill, document, t, values[t]) for t in tables}
    return *salvage(text), {}


def _fill(document: Document, table: Statement, value: dict[str, Any]) -> list[str]:
    found, problems = salvage(document.top[table.start : table.end])
    value.update(found.get("tables", {}).get(table.keys[1], {}))
    above = line_at(document.top, table.start) - 1 if problems else 0
    return [located(document.name, Problem(above + line, say)) for line, say in problems]
