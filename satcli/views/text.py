"""Lines of styled text, and fitting them to a width."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

# Control codes, and the marks that reorder or break a line behind the reader's back.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Span(NamedTuple):
    """`style` is a key of `screen.STYLES`. A `whole` span is not broken if it fits on a line."""

    text: str
    style: str = ""
    whole: bool = False


class Line(NamedTuple):
    """`hang` indents what wraps. `aside` goes at the right, if there is room."""

    spans: tuple[Span, ...] = ()
    hang: int = 2
    aside: str = ""


BLANK = Line()


def line(*parts: str | Span, hang: int = 2, aside: str = "") -> Line:
    return Line(tuple(Span(p) if isinstance(p, str) else p for p in parts), hang, aside)


def item(*parts: str | Span) -> Line:
    return line("  ", *parts, hang=4)


def labelled(label: str, room: int, *parts: str | Span) -> Line:
    return line("  ", Span(padded(label, room), "quiet", whole=True), *parts, hang=room + 2)


def strong(text: str) -> Span:
    return Span(text, "strong")


def quiet(text: str) -> Span:
    return Span(text, "quiet")


def command(text: str) -> Span:
    return Span(text, "command", whole=True)


def bar(share: float, length: int, style: str = "bar") -> Span:
    filled = max(round(share * length), share > 0)
    return Span("█" * filled + " " * (length - filled), style, whole=True)


def grid(rows: Sequence[Sequence[str]], left: int = 1) -> list[Line]:
    """A heading row and the rows under it. The first `left` columns are set to the left."""
    rooms = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for number, row in enumerate(rows):
        cells = [
            padded(cell, room) if place < left else " " * (room - width(cell)) + cell
            for place, (cell, room) in enumerate(zip(row, rooms, strict=True))
        ]
        lines.append(line(*(Span(f"  {cell}", "" if number else "quiet", True) for cell in cells)))
    return lines


def visible(text: str) -> str:
    """Text with its control codes written out, so that they are seen and not obeyed."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(letter) else 1 + (unicodedata.east_asian_width(letter) in "WF")
        for letter in text
    )


def padded(text: str, room: int) -> str:
    return text + " " * (room - width(text))


def wrapped(spans: Iterable[Span], hang: int, columns: int) -> list[list[Span]]:
    """The rows that a line takes. A newline in the text starts a row too."""
    hang = min(hang, columns // 2)
    rows: list[list[Span]] = [[]]
    used = 0
    for word in _words(spans, columns - hang):
        overflows = used > hang and used + width(word.text.rstrip()) > columns
        if word.text == "\n" or (overflows and word.text.strip()):
            rows.append([Span(" " * hang)])
            used = hang
            word = word._replace(text=word.text.lstrip("\n"))
        rows[-1].append(word)
        used += width(word.text)
    for row in rows:
        while row and not row[-1].text.strip():
            row.pop()
        row[-1:] = [last._replace(text=last.text.rstrip(" ")) for last in row[-1:]]
    return rows


def _words(spans: Iterable[Span], room: int) -> Iterator[Span]:
    for span in spans:
        if span.whole and width(span.text) <= room and "\n" not in span.text:
            yield span
            continue
        # A dot that parts two phrases stays with the first.
        for word in re.findall(r"\n|[^\n ]+(?: ·(?= ))? *| +", span.text):
            step = room if word.isascii() or width(word) <= room else max(room // 2, 1)
            yield from (Span(word[at : at + step], span.style) for at in range(0, len(word), step))
