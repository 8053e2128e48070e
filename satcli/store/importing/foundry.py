"""Foundry VTT's RollTable, as each of its versions exports one."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from ...rules.row_keys import Span, span_text
from .found import Found, Item
from .located_json import Object, span_of
from .markup import from_html, labels, link


def table_of(data: Object) -> Found:
    name = labels(from_html(data.text("name")))
    table = Found(data.line, name=name, dice=data.text("formula"), ids=[data.text("_id")])
    table.may_overreach = True
    results, reached = [], 0
    for result in data.objects("results"):
        span = _span(result, reached)
        if not span:
            problem = 'this result has no sound "range". Give it one, as in [2, 4]'
            table.problems.append((result.line, problem))
            continue
        reached = span[1]
        results.append(Item(result.line, [span], _text(result)))
    for span, own in _by_span(results).items():
        text = "; ".join(dict.fromkeys(result.text for result in own))
        table.items.append(Item(own[0].line, [span], text))
        if len(own) > 1:
            notice = f"{len(own)} results share the range {span_text(*span)}, so make one row"
            table.notices.append((own[0].line, notice))
    return table


def _by_span(results: list[Item]) -> dict[Span, list[Item]]:
    """Each run of totals with its results. Foundry draws every one whose range holds the total."""
    edges = sorted({edge for _, [(low, high)], _ in results for edge in (low, high + 1)})
    drawn: dict[Span, list[Item]] = {}
    for result in results:
        [(low, high)] = result.spans
        for start, stop in pairwise(edges[bisect_left(edges, low) : bisect_right(edges, high + 1)]):
            drawn.setdefault((start, stop - 1), []).append(result)
    return drawn


def _span(result: Object, reached: int) -> Span | None:
    """Without a range, a result takes as many of the next totals as its weight."""
    bounds, weight = result.get("range"), result.get("weight", 1)
    if not bounds:
        return span_of(reached + 1, reached + weight) if type(weight) is int else None
    return span_of(*bounds) if isinstance(bounds, list) and len(bounds) == 2 else None


def _text(result: Object) -> str:
    name, text = from_html(result.text("name")), from_html(result.text("description", "text"))
    *kinds, target = result.text("documentUuid", "documentId", "resultId").split(".")
    is_table = "RollTable" in (*kinds, result.text("documentCollection", "collection"))
    if is_table or (target and result.get("type") not in (0, "0", "text")):
        label, text = (name, text) if name else (text, "")
        name = link(target or label, label, label if is_table else "")
    return f"{name}: {text}" if name and text and labels(name) != text else name or text
