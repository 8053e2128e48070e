"""Finding what a typed name means."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import lru_cache, partial
from typing import NewType, TypeVar, cast

from ..errors import SatError
from .phrases import abridged, listing

Key = NewType("Key", str)
"""A name as `fold` spells it. Values are kept under their keys, and shown with their names."""


K = TypeVar("K", bound=str)

SMALL_WORDS = {"a", "an", "and", "at", "for", "from", "in", "of", "on", "s", "the", "to", "with"}
_ROOM_KEY = (
    r"^(?:(?:room|area) )?(?P<key>[a-z]{0,2}\d+(?:\.\d+)*[a-z]?|[a-z](?=[.)]))"
    r"(?:[.):]+ *| +(?:[-–—] +)?|$)"
)
_MOST_LISTED = 12


@lru_cache(maxsize=2**15)
def fold(name: str) -> Key:
    """The one spelling of a name, whatever its letter case, spacing or Unicode form."""
    if not name.isascii():
        name = unicodedata.normalize("NFC", unicodedata.normalize("NFD", name).casefold())
    return Key(" ".join(name.lower().split()))


def find(word: str, known: Mapping[K, str], *, prefixes: bool = False) -> K | None:
    """The key that `word` names. `known` maps each key to its name, and either may be typed.

    With `prefixes`, the start of a name will do, and so will any of its words.
    """
    folded = fold(word)
    if folded in known:
        return cast(K, folded)
    bare = loose(word)
    tests: list[Callable[[str], bool]] = [
        lambda name: fold(name) == folded,
        lambda name: loose(name) == bare,
    ]
    if prefixes and bare:
        starts, is_in = (bare, f"the {bare}"), part_of(word)
        key = bare.rstrip(".")
        tests.append(lambda name: key in fold(name) and room_key(name) == key)
        tests.append(lambda name: loose(name).startswith(starts) or is_in(name))
    for test in tests:
        keys = [own for own, name in known.items() if test(own) or test(name)]
        if len(keys) > 1:
            options = abridged(
                [known[own] for own in keys], _MOST_LISTED, partial(listing, last="or")
            )
            raise SatError(f'"{word}" could be {options}. Type more of the name.')
        if keys:
            return keys[0]
    return None


def part_of(word: str) -> Callable[[str], bool]:
    """What tells whether a name has these whole words in it, as Blood Olm 2 has `olm2`."""
    words = _plain_words(word)
    says_enough = any(not (one.isdecimal() or one in SMALL_WORDS) for one in words)
    sought = f" {' '.join(words)} "
    return lambda name: (
        says_enough
        and words[0] in loose(name)
        and sought in f" {' '.join(_plain_words(name))} "
        and not re.search(r"[^\w\s.'’-]", loose(word))
    )


def room_key(name: str) -> str | None:
    """The key that a name starts with, such as the `c4` of "C4. Ambush Room", if it has one."""
    found = re.match(_ROOM_KEY, fold(name))
    return found and found["key"]


def without_room_key(name: str) -> str:
    return re.sub(rf"(?i){_ROOM_KEY}", "", name, count=1)


def unnumbered(name: str) -> str:
    """What the names of a crowd share: Guard 2 is a Guard."""
    return re.sub(r"\s+\d+$", "", name)


def name_meant(word: str, known: Mapping[K, str]) -> str:
    """The known name that `word` spells in some way, or else nothing."""
    key = find(word, known)
    return "" if key is None else known[key]


def match(word: str, known: Mapping[K, str], missing: str, remedy: str, *, prefixes: bool) -> K:
    """Like `find`, but a miss is an error: `missing`, then the nearest name or else `remedy`."""
    key = find(word, known, prefixes=prefixes)
    if key is not None:
        return key
    raise SatError(f'{missing} "{word}". ', advice(word, known.values(), remedy))


def advice(word: str, names: Collection[str], remedy: str) -> str:
    """The name that a word may have been meant as, or else the remedy."""
    if begun := begun_by(word, names):
        return f"Did you mean {begun}? Scripts and macros spell names out."
    from difflib import get_close_matches

    folded: dict[str, str] = {fold(name): name for name in names}
    close = [name for name in folded if fold(word) in name.split()]
    close = close or get_close_matches(fold(word), folded, n=1)
    return f"Did you mean {folded[close[0]]}?" if close else remedy


def begun_by(word: str, names: Iterable[str]) -> str | None:
    bare = loose(word)
    return next((name for name in names if bare and loose(name).startswith(bare)), None)


def typo_of(word: str, names: Iterable[str]) -> str | None:
    """A name that `word` is only a slip of the fingers away from."""
    from difflib import get_close_matches

    word = loose(word)
    for name in names:
        other = loose(name)
        slips = sum(a != b for a, b in zip(word, other, strict=False))
        mistyped = len(word) == len(other) > 2 and (slips == 1 or sorted(word) == sorted(other))
        if mistyped or get_close_matches(word, [other], cutoff=0.8):
            return name
    return None


def split_after_name(text: str, known: Mapping[K, str]) -> tuple[str, str]:
    """Part `WHO:HOW` at its first colon, unless that is part of somebody's name."""
    cuts = [at for at, letter in enumerate(text) if letter == ":"] + [len(text)]
    cut = next((at for at in cuts if find(text[:at], known)), cuts[0])
    return text[:cut].strip(), text[cut + 1 :].strip()


def mention_of(*spellings: str) -> re.Pattern[str]:
    """What finds a name in folded text, as whole words and with or without its article."""
    bare = (re.escape(fold(name).removeprefix("the ")) for name in spellings)
    return re.compile(rf"(?<!\w)(?:{'|'.join(bare)})(?!\w)")


def words_in(name: str) -> list[str]:
    """Runs of letters and digits, with the combining marks that many scripts write vowels as."""
    marks = "".join(letter for letter in name if unicodedata.category(letter)[0] == "M")
    return re.findall(rf"\w[\w{marks}]*", name)


@lru_cache(maxsize=4096)
def loose(name: str) -> str:
    """A name without accents, and with hyphens as spaces, so that a name can be typed anywhere."""
    return without_accents(fold(name))


def without_accents(text: str) -> str:
    if not text.isascii():
        text = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return text.replace("-", " ").replace("_", " ")


def _plain_words(text: str) -> list[str]:
    return words_in(re.sub(r"(?<=[^\W\d]{2})(?=\d)", " ", loose(text)))
