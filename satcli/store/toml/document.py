"""A campaign's text in two parts: the top, to parse and edit, and the history, to leave alone."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from ...errors import Message, Remedy
from ...limits import NESTING
from ..disk import Parts
from .problems import CONFLICT_MARKS, TOO_DEEP, BadFile, Problem
from .statements import Statement, landmarks, line_at, statements

NEXT_RECORD = b"\n[[history]]"
GAP = f"[[history]] # {os.urandom(8).hex()}\n"
"""Stands in the top for each run of records. No file has this line by chance."""

# A line that starts like a header or a conflict mark, and is not just the next record's header.
# One class of characters comes first because that is several times quicker to search for.
_ODD_LINE = re.compile(rb"\n[\[<=>| \t](?:(?<![ \t])(?!\[history\]\]\r?\n)|(?<=[ \t])[ \t]*\[)")
_ODD_QUOTES = (b'"""', b"'''", "= “".encode())


Scan = Callable[[str, int], Iterator[Statement]]


class Piece(NamedTuple):
    """A single record, or if `plain`, any number that can be cut at each line with the header."""

    start: int
    end: int
    plain: bool


class Document(Struct, frozen=True):
    """Pieces are spans of `data`, which is decoded no further than it is read."""

    name: str
    data: bytes
    top: str
    runs: list[list[Piece]]
    landmarks: Sequence[Statement] = ()  # Those above the first record, so as to seek them once.

    @property
    def newline(self) -> str:
        return "\r\n" if self.data[: self.data.find(b"\n") + 1].endswith(b"\r\n") else "\n"

    @property
    def pieces(self) -> list[Piece]:
        return [piece for run in self.runs for piece in run]

    def text(self, piece: Piece) -> str:
        return self.data[piece.start : piece.end].decode()

    def run_bytes(self) -> list[memoryview]:
        return [memoryview(self.data)[run[0].start : run[-1].end] for run in self.runs]

    def record_at(self, piece: Piece, offset: int) -> Piece:
        """The single record of a piece that has this byte."""
        if not piece.plain:
            return piece
        start = self.data.rfind(NEXT_RECORD, piece.start, offset - 1 + len(NEXT_RECORD)) + 1
        end = self.data.find(NEXT_RECORD, offset, piece.end) + 1
        return Piece(start or piece.start, end or piece.end, plain=False)

    def records(self, piece: Piece) -> Iterator[Piece]:
        at = piece.start
        while at < piece.end:
            record = self.record_at(piece, at)
            yield record
            at = record.end

    def chunks(self, size: int) -> Iterator[Piece]:
        for piece in self.pieces:
            start = piece.start
            while start < piece.end:
                end = self.record_at(piece, min(start + size, piece.end - 1)).end
                yield Piece(start, end, piece.plain)
                start = end

    def file_line(self, top_line: int) -> int:
        """Where a line of the top is in the file."""
        if not self.top.partition(GAP)[2]:
            return top_line
        above = self.runs[: self.top.split("\n")[: top_line - 1].count(GAP[:-1])]
        return top_line + sum(self.data.count(b"\n", r[0].start, r[-1].end) - 1 for r in above)


def split(name: str, data: bytes) -> Document:
    odd_places = _OddPlaces(data)
    # Most histories have nothing odd, and then no statement past their first line is looked at.
    first = re.search(rb"\n\[\[history\]\]\r?\n", data)
    enough = first.end() if first and odd_places.after(first.start() + 1) == len(data) else None
    end = first.start() + 1 if first and enough else None
    head = b"".join([memoryview(data)[:end], GAP.encode() if end else b""]).decode()
    above = list(takewhile(lambda one: not _opens_record(one), _checked(name, head, 0, landmarks)))
    length = above[-1].end if above else 0
    if end and length == len(head) - len(GAP):
        return Document(name, data, head, [[Piece(end, len(data), plain=True)]], above)
    top = [head[:length]]
    runs: list[list[Piece]] = []
    # TOML's syntax is ASCII. Read a byte as a letter, and offsets in the text are offsets in data.
    text, end = str(memoryview(data)[:enough], "latin-1"), len(top[0].encode())
    while end < len(text):
        runs.append(list(_run(name, text, end, odd_places)))
        at = runs[-1][-1].end
        end = _next_record(name, text, at) if at < len(text) else at
        top += [GAP, data[at:end].decode()]
    return Document(name, data, "".join(top), runs, above)


def join(top: str, runs: Parts, records: Sequence[str], newline: str) -> Parts:
    """A file's bytes, in parts, with new records at its very end."""
    first, *others = top.encode().split(GAP.encode())
    parts: list[bytes | memoryview] = [first]
    for run, text in zip(runs, others, strict=True):
        parts += [run, text]
    if records:
        ending = b"".join(part[-4:] for part in parts).replace(b"\r", b"")
        missing = 0 if ending.endswith(b"\n\n") or not ending else 2 - ending.endswith(b"\n")
        parts.append(("\n" * missing + "\n".join(records)).replace("\n", newline).encode())
    return parts


class _OddPlaces:
    """Finds the next place that needs careful reading, searching each stretch of data once."""

    def __init__(self, data: bytes) -> None:
        self.end = len(data)
        self._data = data
        # Searching backwards is twice as fast, and mostly shows that there is nothing to find.
        # Looking for one byte is faster still.
        self._last = {sign: data.rfind(sign) if sign[-1] in data else -1 for sign in _ODD_QUOTES}
        self._clear = dict.fromkeys((b"", *_ODD_QUOTES), (0, -1))

    def after(self, start: int) -> int:
        for sign, (low, high) in self._clear.items():
            if not low <= start <= high:
                self._clear[sign] = start, self._find(sign, start)
        return min(high for _, high in self._clear.values())

    def _find(self, sign: bytes, start: int) -> int:
        if sign:
            return self._data.find(sign, start) if self._last[sign] >= start else self.end
        found = _ODD_LINE.search(self._data, start)
        return found.start() if found else self.end


def _next_record(name: str, text: str, start: int) -> int:
    """Where the next record starts, or else the text's end."""
    records = filter(_opens_record, _checked(name, text, start, landmarks))
    return next((statement.start for statement in records), len(text))


def _run(name: str, text: str, at: int, odd_places: _OddPlaces) -> Iterator[Piece]:
    while True:
        odd = odd_places.after(at)
        if odd == odd_places.end:
            yield Piece(at, odd, plain=True)
            return
        start = text.rfind(NEXT_RECORD.decode(), at, odd) + 1 or at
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


def _checked(name: str, text: str, start: int, scan: Scan = statements) -> Iterator[Statement]:
    """The statements from here on, stopping at what makes the rest unreadable."""
    for statement in scan(text, start):
        if statement.depth > NESTING:
            raise BadFile(name, [Problem(line_at(text, statement.start), TOO_DEEP)])
        source = "" if statement.is_header else text[statement.start : statement.end]
        marked = source.startswith(CONFLICT_MARKS) or (
            statement.depth and "\n<<<<<<< " in source and "\n>>>>>>> " in source
        )
        if marked:
            message = Message(
                "This is a merge conflict that git left in the file. To resolve it: ",
                Remedy("merge"),
                ". To have git merge campaigns by itself from now on: ",
                Remedy("git setup"),
            )
            offset = statement.start + source.find("\n<<<<<<< ") + 1
            raise BadFile(name, [Problem(line_at(text, offset), message)])
        yield statement
