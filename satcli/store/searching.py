"""Telling quickly, without parsing it, that a notebook has nothing of some name."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache, partial

from .decoding import decoded


def may_name(notebook: bytes, name: str, after: str = "") -> bool:
    """False only if no key or whole text is that name. `after` is a pattern that comes first."""
    return _search_of(notebook)(name, after)


@lru_cache(maxsize=1)
def _search_of(notebook: bytes) -> Callable[[str, str], bool]:
    """A script asks for the same names again and again."""
    return lru_cache(4096)(partial(_may_name, _plain_notebook(notebook)))


def _may_name(text: str | None, name: str, after: str) -> bool:
    words = _plain(name).split()
    if text is None or not words or re.search(r'["\\]', name):
        return True
    if not all(word in text for word in words):
        return False
    first, *rest = map(re.escape, words)
    # Looking behind after the first word keeps the search quick.
    whole = r"\s+".join([f"{first}(?<![a-z] {first})", *rest])
    return bool(re.search(after + whole + r"""\s*["'\]=.]""", text))


def _plain_notebook(data: bytes) -> str | None:
    """None if it has escapes, which could spell any name."""
    text = _plain(decoded("", data, errors="replace").text)
    return None if "\\" in text and "\\u" in text else text


def _plain(text: str) -> str:
    """Names that are the same when typed loosely are the same here, and so are a few more."""
    letters = unicodedata.normalize("NFD", text.casefold()).encode("ascii", "ignore")
    return letters.translate(bytes.maketrans(b"-_", b"  ")).decode()
