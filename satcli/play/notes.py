"""Notes."""

from ..model.entries import NoteEntry
from ..model.shapes import TEXT, checked_name


def note(text: str, secret: bool) -> NoteEntry:
    checked_name("The note", text)
    return NoteEntry(note=TEXT.checked("The note", text), secret=bool(secret))
