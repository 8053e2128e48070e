"""The oracles of Datasworn, the format of Ironsworn and its family."""

import re
from collections.abc import Sequence

from .found import Found, Item
from .grid import joined
from .links import rolls_itself, with_rolls
from .located_json import Object, span_of
from .markup import LINK, from_markdown, labels, link

_TEXTS = ("text", "text2", "text3")
_MOST_ROLLS = 20
_MACRO = r"\{\{\w+[>:]([\w.:/-]+)\}\}"
_ORACLE = r"[^/:]+/oracles/|[\w.]*oracle_rollable:"


def table_of(data: Object, parents: Sequence[str]) -> Found:
    own = data.text("_id", "id")
    *above, name = [*parents, data.text("name")] if data.text("name") else parents or [""]
    table = Found(data.line, name=name, dice=data.text("dice"), ids=[own])
    table.parents = [parent.removesuffix(" Oracles") for parent in above]
    for row in data.objects("rows"):
        bounds = roll if isinstance(roll := row.get("roll"), Object) else row
        low, high = bounds.get("min"), bounds.get("max")
        if span := span_of(low, high):
            table.items.append(Item(row.line, [span], _text(row, own)))
        elif (low, high) != (None, None):
            problem = 'this row has no sound "min" and "max". Give it two whole numbers, in order'
            table.problems.append((row.line, problem))
    return table


def _text(row: Object, own: str) -> str:
    cells = [re.sub(_MACRO, _embedded, from_markdown(row.text(key))) for key in _TEXTS]
    cells = [" ".join(re.sub(LINK, _linked, cell).split()) for cell in cells]
    text = joined([""] * len(cells), cells)
    linked = {found[1] for found in re.finditer(LINK, text)}
    rolls = []
    for roll in row.objects("oracle_rolls"):
        target, times = roll.text("oracle") or own, roll.get("number_of_rolls")
        times = min(times, _MOST_ROLLS) if type(times) is int else 1
        if target == own:
            rolls += [rolls_itself()] * times
        else:
            name = _name_in(target)
            rolls += [link(target, name, name)] * (times - (target in linked))
    return with_rolls(text, rolls)


def _linked(found: re.Match[str]) -> str:
    """Only a link to an oracle is rolled. Others lead to moves, assets and collections."""
    target, label = re.sub("^(id|datasworn):", "", found[1]), labels(found[0])
    return link(target, label, label) if re.match(_ORACLE, target) else label


def _embedded(found: re.Match[str]) -> str:
    """`{{table>id}}` or `{{text>id}}`, as a link. Anything but an oracle is only layout."""
    return link(found[1], _name_in(found[1])) if re.match(_ORACLE, found[1]) else ""


def _name_in(target: str) -> str:
    return re.split("[/.]", target)[-1].replace("_", " ").title()
