"""Writing to a terminal or a pipe, in what it can show."""

import os
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TextIO

from ...ledger.frozen import replace
from ...text.phrases import visible
from .lines import (
    UNLIMITED,
    Block,
    Grid,
    Line,
    Prose,
    Span,
    line,
    plain,
    quiet,
    width,
)

_STAND_INS = str.maketrans(
    {"×": "x", "·": "-", "→": "->", "░": ".", "…": "...", "“": '"', "”": '"', "’": "'", "–": "-"}
    | dict(zip("ŁłØøĐđı█▉▊▋▌▍▎▏", "LlOoDdi#####   ", strict=True))
)
_ASIDE_COLUMN = 60


class Screen:
    """rich is loaded only for colour, for a table, or for a line that does not fit."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._encoding = stream.encoding or "utf-8"
        terminal = stream.isatty() and os.environ.get("TERM") != "dumb"
        self._colour = terminal and not os.environ.get("NO_COLOR")
        # The Linux console's font has no dice.
        self._pictures = terminal and self._can_show("⚀") and os.environ.get("TERM") != "linux"
        self._columns = _columns(stream)

    def write(
        self, blocks: Iterable[Block], when_laid_out: Callable[[], None] = lambda: None
    ) -> None:
        rows = [_trimmed(row) for block in blocks for row in self._rows(block, self._columns)]
        when_laid_out()
        if self._colour:
            from .layout import paint

            paint(rows, self._stream)
        else:
            self._stream.writelines(plain(row) + "\n" for row in rows)
        self._stream.flush()

    def say(self, message: str, end: str = "\n") -> None:
        """A message or prompt, without colour. Only a terminal has it wrapped."""
        columns = self._columns if self._stream.isatty() else UNLIMITED
        rows = self._rows(line(message, hang=0), columns)
        self._stream.write("\n".join(plain(_trimmed(row)) for row in rows) + end)
        self._stream.flush()

    def _rows(self, block: Block, columns: int) -> list[list[Span]]:
        if isinstance(block, Grid):
            from .layout import table

            return [self._showable_spans(row) for row in table(block, columns, self._showable)]
        if isinstance(block, Prose):
            from .layout import prose

            return list(map(self._showable_spans, prose(block, columns)))
        columns = UNLIMITED if block.is_whole else min(columns, block.widest or columns)
        picture = [Span(f"  {block.picture}", whole=True)] if self._pictures else []
        rows = self._wrapped(
            replace(block, spans=self._showable_spans([*block.spans, *picture])), columns
        )
        if aside := self._showable(block.aside):
            rows[-1] = _trimmed(rows[-1])
            if width(plain(rows[-1])) + 2 + width(aside) > columns:
                rows.append([])
            gap = min(columns, _ASIDE_COLUMN) - width(plain(rows[-1]) + aside)
            rows[-1] += [Span(" " * max(gap, 2)), quiet(aside)]
        return rows

    def _wrapped(self, text: Line, columns: int) -> list[list[Span]]:
        lead, hang = (
            self._showable_spans([text.lead] if text.lead else []),
            min(text.hang, columns // 2),
        )
        whole = plain([*lead, *text.spans])
        if "\n" not in whole and (columns == UNLIMITED or width(whole.rstrip()) <= columns):
            return [[*lead, *text.spans]]
        from .layout import wrapped

        if width(plain(lead)) > hang:
            lead, text = [], replace(text, spans=[*lead, *text.spans])
        first, *others = wrapped(text.spans, columns - hang) or [[]]
        return [[*lead, *first], *([Span(" " * hang), *row] for row in others)]

    def _showable_spans(self, spans: Iterable[Span]) -> list[Span]:
        return [Span(self._showable(text), style, whole) for text, style, whole in spans]

    def _showable(self, text: str) -> str:
        text = visible(text)
        return (
            text if text.isascii() or self._can_show(text) else "".join(map(self._stand_in, text))
        )

    def _stand_in(self, letter: str) -> str:
        bare = unicodedata.normalize("NFD", letter)[0]
        if unicodedata.combining(letter) and not self._can_show(letter):
            return ""
        choices = (letter, letter.translate(_STAND_INS), bare, ascii(letter)[1:-1])
        return next(filter(self._can_show, choices))

    def _can_show(self, text: str) -> bool:
        return text.encode(self._encoding, "ignore") == text.encode(self._encoding, "replace")


def _trimmed(row: list[Span]) -> list[Span]:
    while row and not row[-1].text.strip():
        row.pop()
    return [*row[:-1], *(last._replace(text=last.text.rstrip(" ")) for last in row[-1:])]


def _columns(stream: TextIO) -> int:
    """A pipe gets whole lines, to suit grep, unless COLUMNS asks for a width."""
    columns = 0
    with suppress(OSError, ValueError):
        columns = int(os.environ.get("COLUMNS") or os.get_terminal_size(stream.fileno()).columns)
    return max(columns, 20) if columns > 0 else UNLIMITED
