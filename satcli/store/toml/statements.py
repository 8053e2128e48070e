"""Cutting TOML text into its statements, so that one can be changed and the rest left as typed.

This also gives problems their lines, which neither rtoml nor tomlkit reports for a key.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Literal

import rtoml
from msgspec import Struct

from ...limits import NESTING

Keys = tuple[str, ...]

_BASIC = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
_PART = rf"""[A-Za-z0-9_-]+|{_BASIC}|'[^'\n]*'"""
# A longer key is read only far enough to show that it is too deep.
_KEY = rf"(?:{_PART})(?:[ \t]*\.[ \t]*(?:{_PART})){{0,{NESTING + 1}}}"
_START = re.compile(rf"[ \t]*+(?P<open>\[\[?)?[ \t]*(?P<key>{_KEY})[ \t]*(?(open)[].]|[=.][ \t]*)")
_TOKEN = re.compile(
    r'"""[^"\\]*(?:(?:\\[\s\S]|"(?!""))[^"\\]*)*"{3,5}'
    rf"""|'''[\s\S]*?'{{3,5}}|{_BASIC}|'[^'\n]*'|#[^\r\n]*|[][{{}}\n]"""
)

# Empty lines, and pairs whose values are a text, a number, a flag or a list with a text a line.
_PLAIN_VALUE = r'"(?!"")[^\n]*+|\w[^\n]*+|\[\r?\n(?:  "[^"]*+",\r?\n)*+\]\r?'
_PLAIN_BODY = rf'(?:(?:[\w-]++|"[^"\\\n]*+") = (?:{_PLAIN_VALUE})\n|\r?\n)*+'
_PLAIN_HEADER = r'\[([\w-]++(?:\.[\w-]++){0,3}+)(?:\."([^"\\\n]*+)")?\]\r?\n'
_PLAIN_LINES = re.compile(f"(?:{_PLAIN_HEADER})?{_PLAIN_BODY}", re.ASCII)
_ROWS = (
    r'\[tables\.(?:([\w-]++)|"([^"\\\n]*+)")\]\r?\n(?:dice = "[^"\n]*+"\r?\n)?'
    r'(?:rows = \[\r?\n(?:  "[^"]*+",\r?\n)*+\]\r?\n|(?:[0-9-]++ = "(?!"").*+\n)*+)[\r\n]*+(?=\[)'
)


class Statement(Struct, frozen=True):
    """Whole lines of text, from `start` to `end`."""

    kind: Literal["table", "array", "pair", "blank", "broken"]  # A comment counts as blank.
    start: int
    end: int
    keys: Keys = ()  # As written.
    path: Keys = ()  # With those of the enclosing header in front.
    value: tuple[int, int] = (0, 0)
    comments: tuple[tuple[int, int], ...] = ()
    depth: int = 0
    is_rows: bool = False  # A landmark that is a whole random table, with only ordinary rows.

    @property
    def is_header(self) -> bool:
        return self.kind in ("table", "array")

    def is_within(self, path: Keys) -> bool:
        return bool(self.path) and self.path[: len(path)] == path


def statements(text: str, start: int = 0) -> Iterator[Statement]:
    section: Keys = ()
    while start < len(text):
        statement = _statement(text, start, section)
        if statement.is_header:
            section = statement.path
        yield statement
        start = statement.end


def landmarks(text: str, start: int = 0) -> Iterator[Statement]:
    """Like `statements`, but ordinary pairs are taken as part of their header, or as blank."""
    section: Keys = ()
    while start < len(text):
        rows = text.startswith("[tables.", start) and re.compile(_ROWS, re.ASCII).match(text, start)
        plain = rows or _PLAIN_LINES.match(text, start)
        if rows:
            keys: Keys = "tables", rows[1] or rows[2]
            statement = Statement("table", start, rows.end(), keys, keys, depth=2, is_rows=True)
        elif not plain or plain.end() == start or len(section) >= NESTING:
            statement = _statement(text, start, section)
        elif plain[1]:
            keys = (*plain[1].split("."), *(() if plain[2] is None else [plain[2]]))
            statement = Statement("table", start, plain.end(), keys, keys, depth=len(keys))
        else:
            statement = Statement("blank", start, plain.end())
        yield statement
        start = statement.end
        if statement.is_header:
            section = statement.path


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def lines_of(text: str, paths: Collection[Keys]) -> dict[Keys, int]:
    """For each key, the first line that writes it, or else the inline table that holds it."""
    within: dict[Keys, int] = {}
    pairs: dict[Keys, int] = {}
    line = 1
    for statement in statements(text) if paths else ():
        for length in range(1, len(statement.path) + 1):
            within.setdefault(statement.path[:length], line)
        if statement.kind == "pair":
            pairs.setdefault(statement.path, line)
        line += text.count("\n", statement.start, statement.end)

    def holder(path: Keys) -> int:
        return next((pairs[path[:n]] for n in range(len(path)) if path[:n] in pairs), 1)

    return {path: within.get(path) or holder(path) for path in paths}


def _statement(text: str, start: int, section: Keys) -> Statement:
    found = _START.match(text, start)
    end, comments, depth = _extent(text, found.end() if found and not found["open"] else start)
    code_end = end
    if comments and not text[comments[-1][1] : end].strip():
        code_end = comments[-1][0]
    if not found:
        code = text[start:code_end].strip(" \t\r\n")
        return Statement("broken" if code else "blank", start, end, comments=comments, depth=depth)
    keys = _keys(found["key"])
    if found["open"]:
        kind: Literal["array", "table"] = "array" if found["open"] == "[[" else "table"
        return Statement(kind, start, end, keys, keys, comments=comments, depth=len(keys))
    value = found.end(), found.end() + len(text[found.end() : code_end].rstrip())
    path = section + keys
    return Statement("pair", start, end, keys, path, value, comments, len(path) - 1 + depth)


def _extent(text: str, start: int) -> tuple[int, tuple[tuple[int, int], ...], int]:
    """Where a statement ends, its comments, and how deep its brackets go."""
    depth = deepest = 0
    comments = []
    for token in _TOKEN.finditer(text, start):
        first = text[token.start()]
        if first == "#":
            comments.append(token.span())
        elif first in "[{":
            depth += 1
            deepest = max(deepest, depth)
        elif first in "]}":
            depth -= 1
        elif first == "\n" and depth <= 0:
            return token.end(), tuple(comments), deepest
        if deepest > NESTING or (first == "\n" and text.startswith("[[history]]", token.end())):
            break
    else:
        if depth <= 0:
            return len(text), tuple(comments), deepest
    # A bracket was never closed. Blame its own line, and read on from the next.
    return text.find("\n", start) + 1 or len(text), (), deepest


def _keys(dotted: str) -> Keys:
    if dotted.isidentifier():
        return (dotted,)
    return tuple(map(_unquoted, re.findall(_PART, dotted)))


def _unquoted(part: str) -> str:
    if part[0] == '"' and "\\" in part:
        with suppress(rtoml.TomlParsingError):
            return str(rtoml.loads(f"key = {part}")["key"])
    return part[1:-1] if part[0] in "\"'" else part
