"""The records of a file, parsed in chunks and only when they are reached.

rtoml reads them, as the fastest parser that survives deep nesting. A whole history parsed at once
would take dozens of times its size in memory.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from datetime import datetime, timezone
from functools import cache, cached_property, lru_cache
from itertools import groupby
from sys import intern
from typing import TYPE_CHECKING, Any

from ...ledger.entry import Entry
from ...ledger.history import Skim
from ...ledger.kinds import UnknownEntry
from ...ledger.record import CHANGES, entry_fields
from ...ledger.sections import SECTIONS, SHEETS
from ...ledger.shapes import KeyShape, Mismatch, Shape, defaults_of, known_key
from ...limits import MOST_PROBLEMS, NESTING
from ...text.names import fold, typo_of
from .document import Document, Piece
from .problems import TOO_DEEP, BadFile, Problem, located, parse, salvage
from .reader import typo_warning
from .secret_flags import secret_flags
from .statements import lines_of, statements

if TYPE_CHECKING:
    from .record_search import RecordSearch

# Parsing takes some forty times the text's size in memory, and is quicker in small bites too.
_CHUNK = 16_000
_AT_ONCE = 50
_NEEDED = {"id": '"any8char"', "at": "2026-12-25T20:00:00", "kind": '"note"'}
# People put these keys into records for their own ends too, so a misfit is kept, not refused.
_OPTIONAL = {
    *("author", "want", "caller", "call", "gear", "favours", "npc", "hits", "avoid"),
    *(
        "hidden",
        "commitment",
        "key",
        "edits",
        "follows",
        "part_of",
        "secret",
        "seat",
        "asked",
        "lore",
    ),
}
_zone = lru_cache(64)(timezone)
# A record's first keys, spelled and placed as satcli writes them.
_USUAL_START = (
    r'\[\[history\]\]\r?\nid = "([a-z0-9]+)"\r?\nat = .*\nkind = "([a-z]+)"\r?\n'
    r'(?:who = "([^"\\]+)"\r?\n)?(?:note = .*\n)?(?:session = "([a-z0-9]+)"\r?\n)?'
)
_OUT_OF_PLACE = r"""\n[\[A-Z"' \tkws](?:(?<![kws])(?![ \t]*+\{)|ind|ho|ession)"""


class StoredHistory:
    for_gm = False

    def __init__(self, document: Document, warn: Callable[[str], None]) -> None:
        self._document = document
        self._warn = warn
        self._parsed: dict[Piece, Entry] = {}

    def __iter__(self) -> Iterator[Entry]:
        for chunk in self.chunks():
            yield from self.read([chunk])

    def __reversed__(self) -> Iterator[Entry]:
        for piece in reversed(self._document.pieces):
            end = piece.end
            while end > piece.start:
                start = self._document.record_at(piece, max(end - _CHUNK, piece.start)).start
                yield from reversed(self.read([Piece(start, end, piece.plain)]))
                end = start

    def mentioning(self, word: str, *and_one_of: str) -> Iterator[Entry]:
        if not (word and word.isascii()):
            yield from self
            return
        found = self._search.with_any([word])
        yield from self._each([r for r in found if self._search.has_any(r, and_one_of or [word])])

    def mentioning_any(self, words: Collection[str], ids: Collection[str] = ()) -> Iterator[Entry]:
        is_sought = all(word and word.isascii() for word in (*words, *ids))
        yield from self._each(self._search.with_any(words, ids)) if is_sought else self

    def holding(self, ids: Collection[str]) -> set[str]:
        """Which of these ids its records have."""
        data, wanted = self._document.data, {*ids} - {""}
        usual = re.findall(rb'\n\[\[history\]\]\r?\nid = "(\w+)"', data) if wanted else []
        found = wanted.intersection(map(bytes.decode, usual))
        is_plain = all(piece.plain for piece in self._document.pieces)
        if wanted == found or (is_plain and len(usual) == data.count(b"[[history]]")):
            return found
        unusual = self.mentioning_any((), wanted - found)
        return found | (wanted & {entry.id for entry in unusual})

    def with_pieces(self) -> Iterator[tuple[Entry, Piece]]:
        """Each entry with the place of its text."""
        for chunk in self.chunks():
            yield from zip(self.read([chunk]), self._document.records(chunk), strict=True)

    def skimmed(self) -> list[Skim] | None:
        if [piece.plain for piece in self._document.pieces] != [True]:
            return None
        skims: list[Skim] = []
        for text in map(self._document.text, self._document.chunks(4 * _CHUNK)):
            parts = re.split(_USUAL_START, text)
            if re.search(_OUT_OF_PLACE, "\n".join(["", *parts[::5]])):
                return None
            skims += zip(*(parts[n::5] for n in range(1, 5)), strict=True)
        return skims

    def without_undone(self) -> "StoredHistory":
        return self

    def read(self, pieces: Sequence[Piece]) -> list[Entry]:
        """The records of one piece, or of several whose headers are spelled alike."""
        document = self._document
        try:
            # Only the first header of a piece can have a spelling of its own.
            arrays = parse("".join(map(document.text, pieces))).values()
        except ValueError:
            raise BadFile(document.name, self.problems()) from None
        faults: list[tuple[str, str]] = []
        read = [read_entry(t, faults) if type(t) is dict else None for a in arrays for t in a]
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
            if (read_entry(table, faults) is None) == serious:
                lines = lines_of(text, [(header, key) for key, _ in faults])
                found = [Problem(lines[header, key], say) for key, say in faults]
        above = self._document.data.count(b"\n", 0, single.start) if found else 0
        return [Problem(above + line, message) for line, message in found]

    def chunks(self) -> Iterator[Piece]:
        return self._document.chunks(_CHUNK)

    @cached_property
    def _search(self) -> "RecordSearch":
        from .record_search import RecordSearch

        return RecordSearch(self._document)

    def _each(self, records: Sequence[Piece]) -> Iterator[Entry]:
        """One command's searches find many of the same records, which are parsed once."""
        data = self._document.data
        for start in range(0, len(records), _AT_ONCE):
            some = records[start : start + _AT_ONCE]
            unread = [one for one in some if one not in self._parsed]
            for _, alike in groupby(
                unread, lambda r: data.startswith(b"[[history]]", r.start) or r
            ):
                new = list(alike)
                self._parsed.update(zip(new, self.read(new), strict=True))
            yield from map(self._parsed.__getitem__, some)


def read_entry(table: dict[str, Any], faults: list[tuple[str, str]]) -> Entry | None:
    """None if it cannot be read. What is wrong or odd is added to `faults`, by key."""
    if entry := _usual_entry(table):
        return entry
    from ...records import KINDS

    kind = table.get("kind") or next((v for k, v in table.items() if fold(k) == "kind"), "")
    cls = KINDS.get(fold(str(kind)), UnknownEntry)
    shapes = _shapes(cls)
    stored: dict[str, Any] = {}
    extra = {}
    serious = []
    for spelling, value in table.items():
        key = spelling if spelling in shapes else known_key(spelling, shapes)
        if key in stored:
            serious.append((spelling, f"This record has {key} twice. Keep one of them."))
        elif key:
            try:
                stored[key] = shapes[key].read(value)
            except Mismatch:
                if key in _OPTIONAL or (key, cls) == ("won", KINDS["dice"]):
                    extra[spelling] = value
                    continue
                stored[key] = value
                serious.append((spelling, shapes[key].complaint(f"This record's {key}", value)))
        elif _depth([value]) > NESTING:
            serious.append((spelling, TOO_DEEP))
        else:
            extra[spelling] = value
            is_flag = secret_flags({spelling: value})
            if cls is not UnknownEntry and not is_flag and (warning := _stray(spelling, cls)):
                faults.append((spelling, warning))
    if cls is UnknownEntry and (meant := typo_of(str(kind), KINDS)):
        spelling = next((key for key in table if known_key(key, ["kind"])), "kind")
        unchecked = f'A record of kind "{kind}" is kept, but cannot be checked.'
        faults.append((spelling, f"{unchecked} Did you mean {meant}?"))
    for key, example in _NEEDED.items():
        if not stored.get(key):
            serious.append((key, f"This record has no {key}. Add a line like: {key} = {example}"))
    if serious:
        faults += serious
        return None
    return cls(**_with_plain_zone(stored), extra=extra or None)


def _usual_entry(table: dict[str, Any]) -> Entry | None:
    """Most records have nothing wrong or odd, and are read in one step."""
    try:
        cls = _class_for(table["kind"])
        stored = {key: read(table[key]) for key, read in _layout(cls, *table)}
        return cls(**_with_plain_zone(stored)) if stored["id"] else None
    except (KeyError, TypeError, Mismatch):
        return None


@cache
def _class_for(kind: str) -> type[Entry]:
    """Every kind is loaded only if none that is loaded already has this name."""
    classes = [Entry]
    for cls in classes:
        if kind and defaults_of(cls)["kind"] == kind:
            return cls
        classes += cls.__subclasses__()
    from ...records import KINDS

    return KINDS[kind]


def _with_plain_zone(stored: dict[str, Any]) -> dict[str, Any]:
    at = stored["at"]
    if (offset := at.utcoffset()) is not None:
        stored["at"] = datetime.combine(at, at.time(), _zone(offset))
    return stored


@lru_cache(1024)
def _layout(cls: type, *keys: str) -> list[tuple[str, Callable[[Any], Any]]]:
    """What reads each of these keys. A class finds its fields much sooner by interned names."""
    return [(intern(key), _readers(cls)[key]) for key in keys]


@cache
def _readers(cls: type) -> dict[str, Callable[[Any], Any]]:
    """Most names and keys come up again and again, so what they are read as is remembered."""
    unique = ("id", "at", "script", "seed", "note", "changes")
    return {
        key: lru_cache(256, typed=True)(shape.read)
        if isinstance(shape, KeyShape) and key not in unique
        else shape.read
        for key, shape in _shapes(cls).items()
    }


@cache
def _shapes(cls: type) -> dict[str, Shape[Any]]:
    return {key: field.shape for key, field in entry_fields(cls).items()} | {"changes": CHANGES}


def _stray(key: str, cls: type[Entry]) -> str:
    from ...records import KINDS

    if known_key(key, SECTIONS[SHEETS]):
        return f'"{key}" has no effect in a record. Move it up, under a [characters.NAME] header.'
    if any(known_key(key, _shapes(other)) for other in KINDS.values()):
        return f'"{key}" has no effect in a record of kind {cls().kind}. Delete the line.'
    return typo_warning(key, _shapes(cls))


def _depth(values: Iterable[object]) -> int:
    nested = (v for v in values if isinstance(v, dict | list))
    return 1 + max((_depth(v.values() if isinstance(v, dict) else v) for v in nested), default=0)
