"""Finding the records that have a word, in any letter case, without parsing them."""

import re
from collections.abc import Collection, Iterator

from .document import Document, Piece

_BITE = 32_000
_FEW_IDS = 20


class RecordSearch:
    """Words are ASCII, and none is empty. Each is sought only once."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._found: dict[bytes, list[Piece]] = {}

    def with_any(self, words: Collection[str], ids: Collection[str] = ()) -> list[Piece]:
        """In the file's order."""
        wanted, named = ({_lowered(one.encode()) for one in own} for own in (words, ids))
        # Any number of ids are found in one pass, as texts in quotes.
        usual = {one for one in named if len(one) == 8} if len(named) > _FEW_IDS else set()
        wanted, quoted = wanted | (named - usual), {b'"' + one for one in usual}
        if (wanted | quoted) - self._found.keys():
            self._found |= self._sought(wanted - self._found.keys(), quoted - self._found.keys())
        return sorted({record for word in wanted | quoted for record in self._found[word]})

    def has_any(self, record: Piece, words: Collection[str]) -> bool:
        text = _lowered(self._document.data[record.start : record.end])
        return any(_lowered(word.encode()) in text for word in words)

    def _sought(self, words: set[bytes], ids: set[bytes]) -> dict[bytes, list[Piece]]:
        found: dict[bytes, list[Piece]] = {word: [] for word in words | ids}
        for chunk in self._document.chunks(_BITE):
            text = _lowered(self._document.data[chunk.start : chunk.end])
            here = ids.intersection(re.findall(rb'"\w{8}\b', text) if ids else ())
            for word in words | here:
                found[word] += self._records(word, chunk, text)
        return found

    def _records(self, word: bytes, chunk: Piece, text: bytes) -> Iterator[Piece]:
        """Searching backwards is the quicker way."""
        end = len(text)
        while (at := text.rfind(word, 0, end)) >= 0:
            yield (record := self._document.record_at(chunk, chunk.start + at))
            end = record.start - chunk.start


def _lowered(text: bytes) -> bytes:
    """All quotes are made alike too."""
    return text.lower().replace(b"'", b'"')
