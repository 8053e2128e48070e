"""Foundry VTT's RollTable, as each of its versions exports one."""

from ...rules.row_keys import Span, span_text
from .found import Found, Item
from .located_json import Object, span_of
from .markup import from_html, labels, link


def table_of(data: Object) -> Found:
    name = labels(from_html(data.text("name")))
    table = Found(data.line, name=name, dice=data.text("formula"), ids=[data.text("_id")])
    texts: dict[Span, list[str]] = {}
    lines: dict[Span, int] = {}
    reached = 0
    for result in data.objects("results"):
        span = _span(result, reached)
        if not span:
            problem = 'this result has no sound "range". Give it one, as in [2, 4]'
            table.problems.append((result.line, problem))
            continue
        reached = span[1]
        texts.setdefault(span, []).append(_text(result))
        lines.setdefault(span, result.line)
    for span, own in texts.items():
        table.items.append(Item(lines[span], [span], "; ".join(dict.fromkeys(own))))
        if len(own) > 1:
            # Foundry draws every result whose range holds the total.
            notice = f"{len(own)} results share the range {span_text(*span)}, so make one row"
            table.notices.append((lines[span], notice))
    return table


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
