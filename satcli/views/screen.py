"""Writing lines to a terminal or a pipe, in what it can show."""

import os
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import TextIO

from satcli.views.text import Line, Span, visible, width, wrapped

STYLES = {
    "strong": "bold",
    "quiet": "dim",
    "command": "cyan",
    "won": "bold green",
    "lost": "bold red",
    "notice": "yellow",
    "bar": "blue",
    "faces": "",
    "struck": "dim strike",
}
"""Spans in the style `faces` are pictures of dice, shown only where they can be."""

_STAND_INS = str.maketrans(
    {"·": "-", "→": "->", "█": "#", "░": ".", "…": "...", "“": '"', "”": '"', "’": "'", "–": "-"}
    | dict(zip("ŁłØøĐđı", "LlOoDdi", strict=True))
)
_UNLIMITED = 10**9
_ASIDE_COLUMN = 60


class Screen:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._encoding = stream.encoding or "utf-8"
        terminal = stream.isatty() and os.environ.get("TERM") != "dumb"
        self._colour = terminal and not os.environ.get("NO_COLOR")
        # The Linux console's font has no dice.
        self._faces = terminal and self._fitted("⚀") == "⚀" and os.environ.get("TERM") != "linux"
        self._columns = _columns(stream)

    def write(self, lines: Iterable[Line]) -> None:
        rows = [row for line in lines for row in self._rows(line)]
        if self._colour:
            self._paint(rows)
        else:
            self._stream.writelines("".join(span.text for span in row) + "\n" for row in rows)
        self._stream.flush()

    def say(self, message: str, end: str = "\n") -> None:
        """A message or prompt, without colour. Only a terminal has it wrapped."""
        columns = self._columns if self._stream.isatty() else _UNLIMITED
        rows = wrapped([Span(self._fitted(message))], 0, columns)
        self._stream.write("\n".join("".join(span.text for span in row) for row in rows) + end)
        self._stream.flush()

    def _rows(self, line: Line) -> list[list[Span]]:
        spans = [
            Span(self._fitted(text), style, whole)
            for text, style, whole in line.spans
            if self._faces or style != "faces"
        ]
        rows = wrapped(spans, line.hang, self._columns)
        if aside := self._fitted(line.aside):
            used = sum(width(span.text) for span in rows[-1])
            if used + 2 + width(aside) > self._columns:
                rows.append([])
                used = 0
            gap = max(min(self._columns, _ASIDE_COLUMN) - used - width(aside), 2)
            rows[-1] += [Span(" " * gap), Span(aside, "quiet")]
        return rows

    def _paint(self, rows: list[list[Span]]) -> None:
        from rich.console import Console
        from rich.segment import Segment, Segments
        from rich.style import Style

        styles = {name: Style.parse(style) for name, style in STYLES.items()}
        segments = []
        for row in rows:
            # Words of one style go out together, so that a phrase can be found in a transcript.
            runs: list[Span] = []
            for span in row:
                if runs and runs[-1].style == span.style:
                    span = Span(runs.pop().text + span.text, span.style)
                runs.append(span)
            segments += [
                *(Segment(run.text, styles.get(run.style)) for run in runs),
                Segment.line(),
            ]
        Console(file=self._stream).print(Segments(segments), crop=False, end="")

    def _fitted(self, text: str) -> str:
        text = visible(text)
        return text if self._can_show(text) else "".join(map(self._stand_in, text))

    def _stand_in(self, letter: str) -> str:
        bare = unicodedata.normalize("NFD", letter)[0]
        if unicodedata.combining(letter) and not self._can_show(letter):
            return ""
        choices = (letter, letter.translate(_STAND_INS), bare, ascii(letter)[1:-1])
        return next(filter(self._can_show, choices))

    def _can_show(self, text: str) -> bool:
        try:
            text.encode(self._encoding)
        except UnicodeEncodeError:
            return False
        return True


def _columns(stream: TextIO) -> int:
    """A pipe gets whole lines, to suit grep, unless COLUMNS asks for a width."""
    columns = 0
    with suppress(OSError, ValueError):
        columns = int(os.environ.get("COLUMNS") or os.get_terminal_size(stream.fileno()).columns)
    return max(columns, 20) if columns > 0 else _UNLIMITED
