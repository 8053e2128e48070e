"""The records of a file, parsed in chunks and only when they are reached."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import timezone
from functools import lru_cache
from typing import Any

from satcli.ledger.changes import CHANGES
from satcli.ledger.kinds import COMMON, FIELDS
from satcli.ledger.names import fold
from satcli.ledger.records import Record
from satcli.ledger.shapes import Mismatch, Shape, complaint, known_key
from satcli.ledger.values import SHEET
from satcli.rules.limits import NESTING
from satcli.store.document import Document, Piece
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
from satcli.store.statements import line_of, statements

# Parsing takes some forty times the text's size in memory, and is quicker in small bites too.
_CHUNK = 16_000
_NEEDED = {"id": '"any8char"', "at": "2026-12-25T20:00:00", "kind": '"note"'}
_UNKNOWN = ("", Shape())
_zone = lru_cache(timezone)


class StoredHistory:
    def __init__(self, document: Document, warn: Callable[[str], None]) -> None:
        self._document = document
        self._warn = warn

    def __iter__(self) -> Iterator[Record]:
        for chunk in self._chunks():
            yield from self.read([chunk])

    def __reversed__(self) -> Iterator[Record]:
        for piece in reversed(self._document.pieces):
            end = piece.end
            while end > piece.start:
                start = self._document.record_at(piece, max(end - _CHUNK, piece.start)).start
                yield from reversed(self.read([Piece(start, end, piece.plain)]))
                end = start

    def mentioning(self, word: str, *and_one_of: str) -> Iterator[Record]:
        if not word.isascii() or not word:
            yield from self
            return
        data, wanted = self._document.data, word.lower().encode()
        others = [other.encode() for other in and_one_of] or [wanted]
        for chunk in self._chunks(8 * _CHUNK):
            lowered = data[chunk.start : chunk.end].lower()
            found = []
            at = 0
            while (at := lowered.find(wanted, at)) >= 0:
                record = self._document.record_at(chunk, chunk.start + at)
                at = record.end - chunk.start
                if any(other in lowered[record.start - chunk.start : at] for other in others):
                    found.append(record)
            yield from self.read(found)

    def read(self, pieces: Sequence[Piece]) -> list[Record]:
        """The records of one piece, or of several cut from one."""
        document = self._document
        try:
            # Only the first header of a piece can have a spelling of its own.
            arrays = parse("".join(map(document.text, pieces))).values()
        except ValueError:
            raise BadFile(document.name, self.problems()) from None
        faults: list[tuple[str, str]] = []
        read = [read_record(t, faults) if type(t) is dict else None for a in arrays for t in a]
        records = [record for record in read if record is not None]
        if len(records) < len(read):
            raise BadFile(document.name, self.problems())
        for piece in pieces if faults else ():
            self._warn_of(piece)
        return records

    def looks_sound(self) -> bool:
        """Whether the unusual records parse, and the last: a new one must not run into it."""
        document, pieces = self._document, self._document.pieces
        suspects = [piece for piece in pieces if not piece.plain]
        suspects += [document.record_at(last, last.end - 1) for last in pieces[-1:]]
        if any(salvage(document.text(suspect))[1] for suspect in suspects):
            return False
        for last in suspects[-1:]:
            if any(statement.depth > NESTING for statement in statements(document.text(last))):
                return False
            self._warn_of(last)
        return True

    def problems(self) -> list[Problem]:
        found: list[Problem] = []
        for piece in self._document.pieces:
            for single in self._document.records(piece):
                found += self._examine(single, serious=True)
                if len(found) > MOST_PROBLEMS:
                    return found
        return found

    def _warn_of(self, piece: Piece) -> None:
        for single in self._document.records(piece):
            for warning in self._examine(single, serious=False):
                self._warn(located(self._document.name, warning))

    def _examine(self, single: Piece, serious: bool) -> list[Problem]:
        """The problems of one record, or if it has none, the warnings."""
        text = self._document.text(single)
        data, found = salvage(text)
        if not found and len(data) > 1:
            found = [Problem(1, "This record spells history in two ways. Use small letters.")]
        if not found:
            [(header, [table, *_])] = data.items()
            faults: list[tuple[str, str]] = []
            if (read_record(table, faults) is None) == serious:
                found = [Problem(line_of(text, (header, key)), say) for key, say in faults]
        above = self._document.data.count(b"\n", 0, single.start) if found else 0
        return [Problem(above + line, message) for line, message in found]

    def _chunks(self, size: int = _CHUNK) -> Iterator[Piece]:
        for piece in self._document.pieces:
            start = piece.start
            while start < piece.end:
                end = self._document.record_at(piece, min(start + size, piece.end - 1)).end
                yield Piece(start, end, piece.plain)
                start = end


def read_record(table: dict[str, Any], faults: list[tuple[str, str]]) -> Record | None:
    """None if it cannot be read. What is wrong or odd is added to `faults`, by key."""
    kind = table.get("kind") or next((v for k, v in table.items() if fold(k) == "kind"), "")
    shapes = _shapes(fold(str(kind)))
    stored: dict[str, Any] = {}
    serious = []
    for spelling, value in table.items():
        key, shape = shapes.get(spelling) or shapes.get(known_key(spelling, shapes) or "", _UNKNOWN)
        if key in stored:
            serious.append((spelling, f"This record has {key} twice. Keep one of them."))
        elif key:
            try:
                stored[key] = shape.read(value)
            except Mismatch:
                stored[key] = value
                serious.append((spelling, complaint(f"This record's {key}", value, shape)))
        elif _depth([value]) > NESTING:
            serious.append((spelling, TOO_DEEP))
        else:
            stored[spelling] = value
            if fold(str(kind)) in FIELDS and (warning := _stray(spelling, shapes)):
                faults.append((spelling, warning))
    for key, example in _NEEDED.items():
        if not stored.get(key):
            serious.append((key, f"This record has no {key}. Add a line like: {key} = {example}"))
    if serious:
        faults += serious
        return None
    if stored["at"].tzinfo:
        stored["at"] = stored["at"].replace(tzinfo=_zone(stored["at"].utcoffset()))
    return Record(stored, stored.pop("changes", ()))


@lru_cache
def _shapes(kind: str) -> dict[str, tuple[str, Shape]]:
    """With each key itself, for records to share rather than hold a copy each."""
    shapes = {key: (key, field.shape) for key, field in FIELDS.get(kind, COMMON).items()}
    return shapes | {"changes": ("changes", CHANGES)}


def _stray(key: str, known: Iterable[str]) -> str:
    if known_key(key, SHEET):
        return f'"{key}" has no effect in a record. Move it up, under a [characters.NAME] header.'
    return typo_warning(key, known)


def _depth(values: Iterable[Any]) -> int:
    nested = (
        v.values() if isinstance(v, dict) else v for v in values if isinstance(v, dict | list)
    )
    return 1 + max(map(_depth, nested), default=0)
