"""Tables written a row to a line: numbered, bulleted or bare."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise

from ...rules.row_keys import Span, parse_key
from .found import Found, Item, dice_in, says_nothing
from .markup import from_markdown, labels

Line = tuple[int, str]
Keyed = tuple[list[Span], str] | None
_BULLET = re.compile(r"(?:[-*+–—] |[•◦▪●·‣] ?)")
_CHECKBOX = re.compile(r"(?:^|(?<=[.);] ))\[[ xX]\] ")
# What may stand between a key and its text. "2 - 3 wolves" depends on which the list uses.
_SEPARATORS = (
    re.compile(r"[.)](?![0-9.])|:(?![0-9])|(?<![<>])=| ?\|"),
    re.compile(r" [-–—] |[-–—] "),
    re.compile(r"[.):]?(?: [-–—](?= [^0-9]))? "),
)


def numbered(text: str) -> list[Line]:
    """The lines that are not empty."""
    return [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]


def tables_in(
    lines: Sequence[Line], plain: Callable[[str], str] = from_markdown, *, titled: bool = True
) -> list[Found]:
    """`titled` says whether the first of some bare lines may be their title."""
    texts = [plain(text) for _, text in lines]
    bullets = [_BULLET.match(text) for text in texts]
    texts = [text[b.end() :] if b else text for text, b in zip(texts, bullets, strict=True)]
    texts = [_CHECKBOX.sub("", text) for text in texts]
    lines = [(number, text) for (number, _), text in zip(lines, texts, strict=True)]
    if keys := keys_of(texts):
        return _keyed(lines, keys)
    if not lines:
        return []
    table = Found(lines[0][0])
    bulleted = len(lines) > 1 and not bullets[0] and all(bullets[1:])
    marked = re.fullmatch(r".*:|.*\([0-9]*d[0-9]+\)", texts[0])
    if titled and (bulleted or marked or first_stands_apart(lines)):
        table.entitle(labels(lines.pop(0)[1]))
    table.items = [Item(number, [], text) for number, text in lines if text]
    return [table]


def first_stands_apart(lines: Sequence[Line]) -> bool:
    """Whether the first line is set off by an empty one, as a title is, and the next is not."""
    spaced = [after[0] - before[0] > 1 for before, after in pairwise(lines[:3])]
    return spaced == [True, False] and _may_be_title(lines[0][1])


def _may_be_title(text: str) -> bool:
    return len(text) <= 60 and not text.endswith(".")


def keys_of(texts: Sequence[str]) -> list[Keyed]:
    """Each line's key and text. Nothing if they only start with numbers, as `3 wolves` does."""
    best: list[Keyed] = []
    most = (0, 0)
    for separator in _SEPARATORS:
        keys = [_split(text, separator) for text in texts]
        spans = [key[0] for key in keys if key]
        steps = sum(follows(before, after) for before, after in pairwise(spans))
        marked = separator is _SEPARATORS[0] or (spans and spans[0][0][0] == 1 and steps)
        in_order = steps and 2 * steps >= len(spans) - 1
        enough = 2 * len(spans) > len(texts) or (steps > 1 and steps == len(spans) - 1)
        if enough and (marked or in_order or _is_ranges(spans)) and (steps, len(spans)) > most:
            best, most = keys, (steps, len(spans))
    return best


def _is_ranges(spans: Sequence[list[Span]]) -> bool:
    """Whether they ascend from the 1 or 2 where dice start, and some are ranges."""
    ranged = any(low < high for own in spans for low, high in own)
    return len(spans) > 1 and ranged and spans[0][0][0] <= 2 and sorted(spans) == spans


def follows(before: list[Span], after: list[Span]) -> bool:
    """Whether one key starts at the total after another's. On d66, that after 16 is 21."""
    last, first = before[-1][1], after[0][0]
    return first == last + 1 or (last % 10 == 6 and first == last + 5)


def _split(text: str, separator: re.Pattern[str]) -> Keyed:
    """Cut after the longest key."""
    text += " "
    for cut in reversed(list(separator.finditer(text, 0, 48))):
        if spans := parse_key(text[: cut.start()]):
            return spans, text[cut.end() :].strip()
    return None


def _keyed(lines: Sequence[Line], keys: Sequence[Keyed]) -> list[Found]:
    """A line without a key is a title if a table starts below it, else the rest of a row."""
    tables: list[Found] = []
    waiting: list[Line] = []
    for (number, text), key in zip(lines, keys, strict=True):
        if not key:
            waiting.append((number, text))
            continue
        if not tables or (waiting and key[0] < tables[-1].items[-1].spans and key[0][0][0] <= 3):
            tables.append(_titled(number, waiting))
        else:
            _continue(tables[-1], waiting)
        waiting = []
        tables[-1].items.append(Item(number, *key))
    _continue(tables[-1], waiting)
    return tables


def _titled(line: int, titles: Sequence[Line]) -> Found:
    table = Found(titles[0][0] if titles else line)
    for title in (labels(text) for _, text in titles):
        dice = dice_in(title)
        if dice and title.startswith(dice) and says_nothing(title.removeprefix(dice).strip()):
            table.dice = dice
        elif _may_be_title(title):
            table.entitle(title)
        elif dice:
            table.hints.append(dice)
    return table


def _continue(table: Found, rest: Sequence[Line]) -> None:
    if rest:
        last = table.items[-1]
        table.items[-1] = last._replace(text=" ".join([last.text, *(t for _, t in rest)]).strip())
        table.notices.append((rest[0][0], "this line has no key, so it continues the row above"))
