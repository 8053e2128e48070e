"""Finding the names in what was typed, to tell which secrets a line may see."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from ..ledger.entry import Entry
from ..ledger.sections import AnyPlace
from ..text.names import fold, loose

_FREE_TEXT = {"note", "seed", "about", "adv", "dis", "want", "gm_notes", "dice", "final", "player"}

_RANKS = {"skills", "traits", "connections"}

_MOST_WORDS = 8


def names_in(typed: object) -> set[str]:
    """Every name that some words or options could hold in full."""
    return {name for text in _texts(typed) for name in _names(text)} - {""}


def _texts(typed: object) -> Iterator[str]:
    if isinstance(typed, str):
        yield typed
    elif isinstance(typed, Mapping):
        for key, value in typed.items():
            if key in _RANKS and isinstance(value, Mapping):
                yield from map(str, value)
            elif key not in _FREE_TEXT:
                yield from _texts(value)
    elif isinstance(typed, Sequence):
        words = [word for word in typed if isinstance(word, str)][:_MOST_WORDS]
        yield from (" ".join(words[a:b]) for b in range(len(words) + 1) for a in range(b - 1))
        yield from (text for item in typed for text in _texts(item))


@lru_cache(maxsize=1024)
def _names(text: str) -> frozenset[str]:
    names: list[str] = []
    for part in (text, *text.split(",")):
        who, _, rest = part.partition(":")
        names += part, who, rest, part.rpartition(":")[0], re.sub("^[+-]", "", part)
    found = {loose(name).strip() for name in names}
    if re.search(r"[+*/(]|\w-\w", text):  # Values may be named inside dice.
        found.update(map(loose, re.findall(r"[^\W\d]\w*-[^\W\d]\w*", text)))
        found.update(map(loose, re.findall(r"[^\W\d]\w*", text)))
    return frozenset(found)


def own_names(entry: Entry) -> set[str]:
    places: Iterable[AnyPlace] = entry.subjects()
    keys = [part for place in places for part in (place.who, place.name)]
    return {loose(fold(key)) for key in (*keys, *(key for _, key in entry.prep_named()))}
