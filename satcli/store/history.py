"""The records of a file, parsed in chunks and only when they are reached."""

from collections.abc import Callable, Iterable, Iterator
from datetime import timezone
from functools import lru_cache
from typing import Any

from satcli.ledger.changes import read_change
from satcli.ledger.kinds import COMMON, FIELDS
from satcli.ledger.names import fold
from satcli.ledger.records import Record
from satcli.ledger.shapes import Mismatch, complaint, known_key
from satcli.rules.limits import NESTING
from satcli.store.document import HEADER, Document, Piece, record_starts
from satcli.store.problems import (
    MOST_PROBLEMS,
    TOO_DEEP,
    BadFile,
    Problem,
    located,
    parse,
    salvage,
)
from satcli.store.reader import typo_warning
from satcli.store.statements import line_at, line_of

# Parsing takes some forty times the text's size in memory, and is quicker in small bites too.
_CHUNK = 16_000
_NEEDED = {"id": '"any8char"', "at": "2026-12-25T20:00:00", "kind": '"note"'}
_zone = lru_cache(timezone)


class StoredHistory:
    def __init__(self, document: Document, warn: Callable[[str], None]) -> None:
        self._document = document
        self._text = document.text
        self._warn = warn

    def __iter__(self) -> Iterator[Record]:
        for chunk in self._chunks():
            yield from self.read(chunk)

    def __reversed__(self) -> Iterator[Record]:
        for piece in reversed(self._document.pieces):
            end = piece.end
            while end > piece.start:
                cut = self._text.rfind(f"\n{HEADER}", piece.start, max(end - _CHUNK, 0)) + 1
                start = cut if cut and piece.plain else piece.start
                yield from reversed(self.read(Piece(start, end, piece.plain)))
                end = start

    def mentioning(self, word: str) -> Iterator[Record]:
        if not word.isascii():
            yield from self
            return
        # Bytes are put in lower case many times faster than text.
        wanted = word.lower().encode()
        for chunk in self._chunks():
            if wanted in self._text[chunk.start : chunk.end].encode().lower():
                for single in self.singles(chunk):
                    if wanted in self._text[single.start : single.end].encode().lower():
                        yield from self.read(single)

    def singles(self, piece: Piece) -> list[Piece]:
        starts = record_starts(self._text, piece)
        ends = [*starts[1:], piece.end]
        return [Piece(start, end, False) for start, end in zip(starts, ends, strict=True)]

    def read(self, piece: Piece) -> list[Record]:
        try:
            # Only the first header of a piece can have a spelling of its own.
            tables = [
                t for array in parse(self._text[piece.start : piece.end]).values() for t in array
            ]
            if not all(isinstance(table, dict) for table in tables):
                raise ValueError
        except ValueError:
            raise BadFile(self._document.name, self.problems()) from None
        faults: list[tuple[str, str]] = []
        records = [read_record(table, faults) for table in tables]
        if faults:
            if any(record is None for record in records):
                raise BadFile(self._document.name, self.problems())
            for single in self.singles(piece):
                for warning in self._examine(single, serious=False):
                    self._warn(located(self._document.name, warning))
        return records  # type: ignore[return-value]

    def looks_sound(self) -> bool:
        """Whether the unusual records parse, and the last: a new one must not run into it."""
        pieces = self._document.pieces
        suspects = [piece for piece in pieces if not piece.plain]
        if pieces and pieces[-1].plain:
            start, end, _ = pieces[-1]
            suspects.append(
                Piece(self._text.rfind(f"\n{HEADER}", start, end) + 1 or start, end, False)
            )
        return not any(salvage(self._text[start:end])[1] for start, end, _ in suspects)

    def problems(self) -> list[Problem]:
        found: list[Problem] = []
        for chunk in self._chunks():
            for single in self.singles(chunk):
                found += self._examine(single, serious=True)
                if len(found) > MOST_PROBLEMS:
                    return found
        return found

    def _examine(self, single: Piece, serious: bool) -> list[Problem]:
        """The problems of one record, or if it has none, the warnings."""
        text = self._text[single.start : single.end]
        data, found = salvage(text)
        if not found and len(data) > 1:
            found = [Problem(1, "This record spells history in two ways. Use small letters.")]
        if not found:
            [(header, [table, *_])] = data.items()
            faults: list[tuple[str, str]] = []
            if (read_record(table, faults) is None) == serious:
                found = [Problem(line_of(text, (header, key)), say) for key, say in faults]
        above = line_at(self._text, single.start) - 1 if found else 0
        return [Problem(above + line, message) for line, message in found]

    def _chunks(self) -> Iterator[Piece]:
        for start, end, plain in self._document.pieces:
            while start < end:
                cut = self._text.find(f"\n{HEADER}", start + _CHUNK, end) + 1
                stop = cut if cut and plain else end
                yield Piece(start, stop, plain)
                start = stop


def read_record(table: dict[str, Any], faults: list[tuple[str, str]]) -> Record | None:
    """None if it cannot be read. What is wrong or odd is added to `faults`, by key."""
    kind = table.get("kind") or next((v for k, v in table.items() if fold(k) == "kind"), "")
    fields = FIELDS.get(fold(str(kind)), COMMON)
    stored: dict[str, Any] = {}
    changes = []
    serious = []
    for spelling, value in table.items():
        key = spelling
        if key not in fields and key != "changes":
            key = known_key(spelling, [*fields, "changes"]) or spelling
        try:
            if key in stored:
                serious.append((spelling, f"This record has {key} twice. Keep one of them."))
            elif key in fields:
                stored[key] = fields[key].shape.read(value)
            elif key == "changes":
                if not isinstance(value, list):
                    raise Mismatch
                changes = [read_change(change) for change in value]
            elif _depth([value]) > NESTING:
                serious.append((spelling, TOO_DEEP))
            else:
                stored[key] = value
                if fields is not COMMON and (warning := typo_warning(key, fields)):
                    faults.append((spelling, warning))
        except Mismatch:
            stored[key] = value
            serious.append((spelling, _complaint(key, value, fields)))
    for key, example in _NEEDED.items():
        if not stored.get(key):
            serious.append(
                (key, f"This record has no {key}. Add a line such as: {key} = {example}")
            )
    if serious:
        faults += serious
        return None
    if stored["at"].tzinfo:
        stored["at"] = stored["at"].replace(tzinfo=_zone(stored["at"].utcoffset()))
    return Record(stored, changes)


def _complaint(key: str, value: Any, fields: dict[str, Any]) -> str:
    if key in fields:
        return complaint(f"This record's {key}", value, fields[key].shape)
    return (
        "This record's changes cannot be read. Each needs a path, and either by (for a counter) "
        "or from and to, with values that the path can hold."
    )


def _depth(values: Iterable[Any]) -> int:
    nested = (
        v.values() if isinstance(v, dict) else v for v in values if isinstance(v, dict | list)
    )
    return 1 + max(map(_depth, nested), default=0)
