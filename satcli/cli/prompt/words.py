"""Splitting a typed line into words, as somebody who is not thinking of a shell would expect."""

import re
from typing import NamedTuple

from ...errors import UsageError

# A quote opens only where a word or an option's value begins. Elsewhere it is an apostrophe or
# an inch. A single one must also close at a word's end, or it is the apostrophe of 'tis.
_START = r"(?:(?<![^\s=:,+(])|(?<=(?<!\S)-\w))"
_PART = re.compile(
    rf"""{_START}"(?P<double>(?:\\"|[^"])*)"|{_START}“(?P<curly>[^”]*)”"""
    rf"""|{_START}'(?P<single>(?:'\\''|.)*?)'(?!\S)|(?<!\S)(?P<unclosed>["“])"""
    r"""|\\(?P<escaped>["' ])|(?P<space>\s+)|."""
)
_OPTION = re.compile(r"(?:--?|\+)[^\W\d]|--$")
_NOTE = ("-m", "--note")


class Word(NamedTuple):
    text: str
    quoted: bool = False


def arguments_of(line: str) -> list[str]:
    """A command's arguments. Unquoted text after -m runs to the next option, or the end."""
    arguments: list[str] = []
    in_note = False
    for text, quoted in words_of(line):
        if in_note and not _OPTION.match(text):
            arguments[-1] += f" {text}"
        else:
            in_note = bool(arguments) and arguments[-1] in _NOTE and not quoted
            arguments.append(text)
    return arguments


def words_of(line: str) -> list[Word]:
    """The words after any leading `sat`. A backslash is itself, except before a quote or space."""
    words: list[Word] = []
    ended = True
    for part in _PART.finditer(line):
        kind = part.lastgroup
        if kind == "unclosed":
            raise UsageError(f"A quote ({part[0]}) is never closed. Close it, or leave it out.")
        if kind != "space":
            text = part[kind or 0]
            text = text.replace('\\"', '"') if kind == "double" else text.replace("'\\''", "'")
            so_far = Word("", kind in ("double", "single", "curly")) if ended else words.pop()
            words.append(so_far._replace(text=so_far.text + text))
        ended = kind == "space"
    return words[1:] if words and words[0].text in ("sat", "satcli") else words
