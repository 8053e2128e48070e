"""Notes."""

from ..model import State
from ..model.entries import NoteEntry
from ..model.shapes import TEXT, checked_name


def note(state: State, text: str, word: str | None, secret: bool) -> NoteEntry:
    checked_name("The note", text)
    who = "" if word is None else state.character(word).key
    return NoteEntry(who=who, note=TEXT.checked("The note", text), secret=bool(secret))
