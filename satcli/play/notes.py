"""Notes: as records of their own, and on other records."""

from typing import TypeVar

from ..model import State
from ..model.entries import Entry, NoteEntry, replace
from ..model.options import RecordOptions
from ..model.shapes import TEXT, checked_name

E = TypeVar("E", bound=Entry)


def note(state: State, text: str, word: str | None, secret: bool) -> NoteEntry:
    checked_name("The note", text)
    who = "" if word is None else state.character(word).key
    return NoteEntry(who=who, note=TEXT.checked("The note", text), secret=bool(secret))


def noted(entry: E, options: RecordOptions) -> E:
    """The entry with the note and the secrecy that were asked for."""
    text = TEXT.checked("The note", options.get("note", ""))
    return replace(entry, note=text, secret=bool(options.get("secret")))
