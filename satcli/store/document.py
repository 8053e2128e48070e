"""A campaign's text in two parts: the top, to parse and edit, and the history, to leave alone."""

import os
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from satcli.rules.limits import NESTING
from satcli.store.problems import CONFLICT_MARKS, TOO_DEEP, BadFile, Problem
from satcli.store.statements import Statement, line_at, statements

HEADER = "[[history]]"
GAP = f"{HEADER} # {os.urandom(8).hex()}\n"
"""Stands in the top for each run of records. No file has this line by chance."""

# A line that satcli would not have written in the history. The exceptions are the next record's
# header, and the indented lines of a list of changes.
_ODD_LINE = re.compile(r"\n[\[<=>| \t](?!\[history\]\]\r?\n| \{)")
_ODD_QUOTES = ('"""', "'''", "= “")


class Piece(NamedTuple):
    """Whole records. A plain piece can be cut at any line that starts with the header.

    Any other piece is a single record.
    """

    start: int
    end: int
    plain: bool


class Document(NamedTuple):
    name: str
    text: str
    top: str
    runs: list[list[Piece]]

    @property
    def newline(self) -> str:
        return "\r\n" if self.text[: self.text.find("\n") + 1].endswith("\r\n") else "\n"

    @property
    def pieces(self) -> list[Piece]:
        return [piece for run in self.runs for piece in run]

    def run_texts(self) -> list[str]:
        return [self.text[run[0].start : run[-1].end] for run in self.runs]

    def file_line(self, top_line: int) -> int:
        """Where a line of the top is in the file."""
        above = self.top.split("\n")[: top_line - 1].count(GAP[:-1])
        return top_line + sum(run.count("\n") - 1 for run in self.run_texts()[:above])


def split(name: str, text: str) -> Document:
    top: list[str] = []
    runs: list[list[Piece]] = []
    odd_places = _OddPlaces(text)
    at = 0
    while at < len(text):
        end = next((s.start for s in _checked(name, text, at) if _opens_record(s)), len(text))
        top.append(text[at:end])
        if end == len(text):
            break
        runs.append(list(_run(name, text, end, odd_places)))
        top.append(GAP)
        at = runs[-1][-1].end
    return Document(name, text, "".join(top), runs)


def join(top: str, runs: Sequence[str], records: Sequence[str], newline: str) -> str:
    """The text of a file, with new records at its very end."""
    first, *others = top.split(GAP)
    parts = [first, *(text for pair in zip(runs, others, strict=True) for text in pair)]
    ending = "".join(part[-4:] for part in parts).replace("\r", "")
    if records:
        missing = 0 if ending.endswith("\n\n") or not ending else 2 - ending.endswith("\n")
        parts += [newline * missing, "\n".join(records).replace("\n", newline)]
    return "".join(parts)


def record_starts(text: str, piece: Piece) -> list[int]:
    if not piece.plain:
        return [piece.start]
    headers = re.compile(r"\n\[\[history\]\]").finditer(text, piece.start, piece.end)
    return [piece.start, *(found.start() + 1 for found in headers)]


class _OddPlaces:
    """Finds the next place that needs careful reading, searching each stretch of text once."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._next = dict.fromkeys(("", *_ODD_QUOTES), -1)

    def after(self, start: int) -> int:
        for sign, at in self._next.items():
            if at < start:
                self._next[sign] = self._find(sign, start)
        return min(self._next.values())

    def _find(self, sign: str, start: int) -> int:
        if sign:
            at = self._text.find(sign, start)
        else:
            found = _ODD_LINE.search(self._text, start)
            at = found.start() if found else -1
        return len(self._text) if at < 0 else at


def _run(name: str, text: str, at: int, odd_places: _OddPlaces) -> Iterator[Piece]:
    while True:
        odd = odd_places.after(at)
        if odd == len(text):
            yield Piece(at, odd, plain=True)
            return
        start = text.rfind(f"\n{HEADER}", at, odd) + 1 or at
        if start > at:
            yield Piece(at, start, plain=True)
        at, more = _record_end(name, text, start)
        yield Piece(start, at, plain=False)
        if not more:
            return


def _record_end(name: str, text: str, start: int) -> tuple[int, bool]:
    """Where a record ends, and whether another follows. Comments go with the header below."""
    kept = start
    for statement in _checked(name, text, start):
        if statement.start > start and _opens_record(statement):
            return statement.start, True
        if statement.is_header and statement.path[0].lower() != "history":
            return kept, False
        if statement.kind != "blank":
            kept = statement.end
    return len(text), False


def _opens_record(statement: Statement) -> bool:
    return statement.kind == "array" and [key.lower() for key in statement.keys] == ["history"]


def _checked(name: str, text: str, start: int) -> Iterator[Statement]:
    """The statements from here on, stopping at what makes the rest unreadable."""
    for statement in statements(text, start):
        if statement.depth > NESTING:
            raise BadFile(name, [Problem(line_at(text, statement.start), TOO_DEEP)])
        source = text[statement.start : statement.end]
        marked = source.startswith(CONFLICT_MARKS) or (
            statement.depth and "\n<<<<<<< " in source and "\n>>>>>>> " in source
        )
        if marked:
            message = (
                "This is a merge conflict that git left in the file. To resolve it: sat merge. "
                "To have git merge campaigns by itself from now on: sat git setup"
            )
            offset = statement.start + source.find("\n<<<<<<< ") + 1
            raise BadFile(name, [Problem(line_at(text, offset), message)])
        yield statement
