"""Setting and removing keys in TOML text. tomlkit gets only the section that changes.

tomlkit is slow on long text, and regroups a `[[history]]` that other tables interrupt. Whole lines
are removed without it, as its `del` drops the comment in `fin = 1  # trained`. An inline table
that it would garble, such as one with dotted keys out of order, is first written out plainly.
"""

import re
from bisect import insort
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import chain
from operator import getitem
from typing import Any

from msgspec import Struct

from .literals import (
    array_of_tables,
    block,
    dotted_key,
    literal,
    section_text,
    spread,
)
from .problems import parse
from .statements import Keys, Statement, landmarks, statements

_BLANK_LAST_LINE = r"(?<=\n)\r?\n\Z"


class Verbatim(Struct, frozen=True):
    """A value as TOML text."""

    text: str


class Cutting(Struct, frozen=True):
    """What was cut from under a path: whole sections with their headers, and other comments."""

    path: Keys
    sections: list[str]
    comments: list[str]
    is_whole: bool  # No part of it was a pair in a section above.


class _Section:
    """A header with the comments that touch it, and all that follows up to the next such."""

    def __init__(self, path: Keys, text: str) -> None:
        self.path, self.text = path, text
        self.first_text = text

    def pair_holding(self, path: Keys) -> Statement | None:
        """The pair whose value is at the path, or has it inside."""
        pairs = _outline(self.text).pairs
        return next((pairs[path[:n]] for n in range(len(path) + 1) if path[:n] in pairs), None)

    def has_pairs_within(self, path: Keys) -> bool:
        return path in _outline(self.text).tables


class _Outline(Struct, frozen=True):
    pairs: dict[Keys, Statement]
    tables: set[Keys]  # The path of each pair, and every start of it.
    body: slice  # From the end of the header to the end of the last pair.


def _outline(text: str) -> _Outline:
    found = [statement for statement in statements(text) if statement.kind != "blank"]
    pairs = {statement.path: statement for statement in found if statement.kind == "pair"}
    tables = {path[:length] for path in pairs for length in range(len(path) + 1)}
    start = found[0].end if found and found[0].is_header else 0
    return _Outline(pairs, tables, slice(start, found[-1].end if found else len(text)))


class Editor:
    def __init__(self, text: str, newline: str, known: Sequence[Statement] = ()) -> None:
        """`known` are the text's first landmarks."""
        self._newline = newline
        text += "" if text.endswith("\n") or not text else newline
        starts: list[tuple[Keys, int]] = [((), 0)]
        touching = None
        for statement in chain(known[:-1], landmarks(text, known[-1].start if known else 0)):
            if statement.is_header:
                starts.append((statement.path, touching or statement.start))
            # The first line may hold a `#:schema` directive, which has to stay first.
            is_comment = statement.kind == "blank" and statement.comments
            touching = (touching or statement.start) if is_comment else None
        ends = [*(start for _, start in starts[1:]), len(text)]
        self._sections = [_Section(p, text[a:b]) for (p, a), b in zip(starts, ends, strict=True)]
        # Each section in order, under its own path and under every start of that.
        self._at: dict[Keys, list[_Section]] = {}
        self._below: dict[Keys, list[_Section]] = {}
        for section in self._sections:
            for listed in self._lists_of(section):
                listed.append(section)

    @property
    def text(self) -> str:
        return "".join(section.text for section in self._sections)

    def text_without(self, is_left_out: Callable[[Keys], bool]) -> str:
        return "".join(s.text for s in self._sections if not is_left_out(s.path))

    def edited_paths(self) -> list[Keys]:
        """Those of the sections that are new, or that say something else now."""
        touched = (s for s in self._sections if s.text is not s.first_text)
        return [s.path for s in touched if s.text.rstrip() != s.first_text.rstrip()]

    def written(self, path: Keys) -> str:
        """The value of the pair that is at the path, or has it inside, as it was typed."""
        pairs = ((section, section.pair_holding(path)) for section in self._above(path))
        return next((section.text[slice(*pair.value)] for section, pair in pairs if pair), "")

    def set(self, path: Keys, value: object) -> None:
        self.update({path: value})

    def update(self, values: Mapping[Keys, object]) -> None:
        """Set values, with one edit for each section. `Verbatim` keeps its layout."""
        for path in values:
            if not self.written(path):
                self.remove(path)
        edits: dict[_Section, dict[Keys, object]] = {}
        for path, value in values.items():
            tables = array_of_tables(value)
            if tables and not self.written(path):
                self._add_section(path, "\n".join(block(path, table) for table in tables))
            else:
                edits.setdefault(self._home(path), {})[path] = value
        for section, own in edits.items():
            self._put(section, own)

    def add_table(self, path: Keys, table: Mapping[str, object]) -> None:
        """A new table, under a header of its own unless it has to go inside an inline one."""
        if self.written(path):
            self.set(path, table)
        else:
            self._add_section(path, section_text(path, table))

    def remove(self, path: Keys) -> None:
        """Whole lines are cut out here, as tomlkit would drop their comments."""
        for section in [*self._above(path), *self._within(path)]:
            if (pair := section.pair_holding(path)) and pair.path != path:
                self._put(section, {path: None})
            if not section.has_pairs_within(path) and section.path[: len(path)] != path:
                continue
            text = section.text
            section.text = "".join(
                "".join(text[a:b] + self._newline for a, b in line.comments)
                if line.is_within(path)
                else text[line.start : line.end]
                for line in statements(text)
            )
        for section in self._within(path):
            previous = self._sections[self._sections.index(section) - 1]
            if not section.text.startswith("#"):
                previous.text = re.sub(_BLANK_LAST_LINE, "", previous.text)
            previous.text += section.text
            for listed in (self._sections, *self._lists_of(section)):
                listed.remove(section)

    def cut(self, path: Keys) -> Cutting:
        """Remove what is at a path, with the comments that belong to it."""
        comments: list[str] = []
        above = [s for s in self._above(path) if s.pair_holding(path) or s.has_pairs_within(path)]
        for section in above:
            section.text = _without_comments(section.text, path, comments)
        sections = []
        for section in self._within(path):
            sections.append(section.text.replace("\r\n", "\n"))
            section.text = self._newline * bool(re.search(_BLANK_LAST_LINE, section.text))
        self.remove(path)
        return Cutting(path, sections, comments, not above)

    def paste(self, cutting: Cutting, path: Keys, value: object) -> None:
        """Put a cutting at a path: as it was typed if that fits, or else its value and comments."""
        is_free = not any(s.has_pairs_within(path) for s in self._above(path)) and not (
            self._within(path) or self.written(path)
        )
        if cutting.is_whole and cutting.sections and is_free:
            for text in cutting.sections:
                self._add_section(*_with_header_moved(text, cutting.path, path))
            return
        self.update(dict(_leaves(path, value)))
        inside = [
            text[a:b] for text in cutting.sections for s in statements(text) for a, b in s.comments
        ]
        self.add_comments(path, [*cutting.comments, *inside])

    def add_comments(self, path: Keys, comments: Sequence[str]) -> None:
        """Above the first line at the path, or failing that, at the end of the first lines."""
        lines = self._with_newlines("".join(f"{comment}\n" for comment in comments))
        for section in [*self._above(path), *self._within(path)] if lines else ():
            for line in statements(section.text):
                holds = line.kind == "pair" and path[: len(line.path)] == line.path
                if holds or line.is_within(path):
                    section.text = section.text[: line.start] + lines + section.text[line.start :]
                    return
        self._sections[0].text += lines

    def remove_if_empty(self, path: Keys) -> None:
        within = self._within(path)
        if any(s.path == path for s in within) and not any(
            s.has_pairs_within(path) for s in within
        ):
            self.remove(path)

    def _home(self, path: Keys) -> _Section:
        """The section that has the path's pair or those beside it, or else a new one."""
        parent = path[:-1]
        for section in self._above(path):
            has_siblings = section.path == parent or section.has_pairs_within(parent)
            if has_siblings or section.pair_holding(path):
                return section
        return self._add_section(parent)

    def _above(self, path: Keys) -> list[_Section]:
        """The sections that could have a pair for the path, the nearest first."""
        return [s for n in reversed(range(len(path))) for s in self._at.get(path[:n], ())]

    def _within(self, path: Keys) -> list[_Section]:
        return list(self._below.get(path, ()))

    def _lists_of(self, section: _Section) -> list[list[_Section]]:
        starts = (section.path[:n] for n in range(1, len(section.path) + 1))
        return [
            self._at.setdefault(section.path, []),
            *(self._below.setdefault(p, []) for p in starts),
        ]

    def _put(self, section: _Section, values: Mapping[Keys, object]) -> None:
        """Set values, or with None remove them."""
        values = self._append(section, values)
        values = {path: v for path, v in values.items() if not self._put_number(section, path, v)}
        if not values:
            return
        text, body = section.text, _outline(section.text).body
        own = {path[len(section.path) :]: value for path, value in values.items()}
        edited = _edited(text[body], own)
        holders = [pair for path in values if (pair := section.pair_holding(path))]
        if inline := [pair for pair in holders if pair.path not in values]:
            try:
                parse(edited)
            except ValueError:
                # tomlkit can write a key twice in an inline table whose dotted keys stand apart.
                plain = parse(text[body])
                keys = (pair.keys for pair in inline)
                respelled = _edited(text[body], {at: reduce(getitem, at, plain) for at in keys})
                edited = _edited(respelled, own)
        section.text = text[: body.start] + self._with_newlines(edited) + text[body.stop :]

    def _append(self, section: _Section, values: Mapping[Keys, object]) -> dict[Keys, object]:
        """Add the section's own new keys, each on a line. Returns the other values."""
        text, body = section.text, _outline(section.text).body
        own = (path for path in values if path[:-1] == section.path and values[path] is not None)
        new = {path: values[path] for path in own if not section.pair_holding(path)}
        indent = _indent(text[body])
        lines = (f"{indent}{dotted_key(path[-1:])} = {_source(new[path])}\n" for path in new)
        section.text = text[: body.stop] + self._with_newlines("".join(lines)) + text[body.stop :]
        return {path: value for path, value in values.items() if path not in new}

    def _put_number(self, section: _Section, path: Keys, value: object) -> bool:
        """Most rolls change only a number or a flag on its own line, and need not load tomlkit."""
        pair, text = section.pair_holding(path), section.text
        if not (pair and isinstance(value, int) and path[:-1] == section.path):
            return False
        section.text = text[: pair.value[0]] + literal(value) + text[pair.value[1] :]
        return True

    def _add_section(self, path: Keys, text: str = "") -> _Section:
        """Beside its nearest relatives, else above the characters, else above the history."""
        sections = self._sections
        starts = (path[:n] for n in range(len(path), 0, -1))
        family = next(filter(None, map(self._below.get, starts)), [])
        if not family:
            late = (s for s in sections[1:] if s.path[0].lower() in ("characters", "history"))
            at = next(map(sections.index, late), len(sections))
        elif family[0].path[: len(path)] == path:
            at = sections.index(family[0])
        else:
            at = sections.index(family[-1]) + 1
        text = text or f"[{dotted_key(path)}]\n"
        previous = sections[at - 1]
        apart = re.search(_BLANK_LAST_LINE, previous.text)
        previous.text += self._newline if previous.text and not apart else ""
        text += "\n" if apart or at < len(sections) else ""
        section = _Section(path, self._with_newlines(text))
        section.first_text = ""
        sections.insert(at, section)
        for listed in self._lists_of(section):
            if not listed or listed[-1] is previous:
                listed.append(section)
            else:
                insort(listed, section, key=sections.index)
        return section

    def _with_newlines(self, text: str) -> str:
        return text.replace("\r\n", "\n").replace("\n", self._newline)


def _without_comments(text: str, path: Keys, taken: list[str]) -> str:
    """Take out the comments on the pairs that are within or around a path, and right above them."""
    kept: list[str] = []
    above: list[str] = []
    for line in statements(text):
        source = text[line.start : line.end]
        if line.kind == "blank" and line.comments:
            above.append(source)
            continue
        if line.kind == "pair" and (line.is_within(path) or path[: len(line.path)] == line.path):
            taken += [*map(str.strip, above), *(text[a:b] for a, b in line.comments)]
            for start, end in reversed(line.comments):
                source = source[: start - line.start].rstrip(" \t") + source[end - line.start :]
            above = []
        kept, above = [*kept, *above, source], []
    return "".join([*kept, *above])


def _with_header_moved(text: str, old: Keys, new: Keys) -> tuple[Keys, str]:
    header = next(line for line in statements(text) if line.is_header)
    path, depth = new + header.path[len(old) :], 1 + (header.kind == "array")
    if path != header.path:
        rest = "".join(f"  {text[a:b]}" for a, b in header.comments) + "\n" + text[header.end :]
        text = f"{text[: header.start]}{'[' * depth}{dotted_key(path)}{']' * depth}{rest}"
    return path, text.rstrip("\n") + "\n"


def _leaves(path: Keys, value: object) -> Iterator[tuple[Keys, object]]:
    """A skill or a setback is one value, as it is written on one line."""
    if isinstance(value, dict) and value and len(path) < 4:
        for key, item in value.items():
            yield from _leaves((*path, key), item)
    else:
        yield path, value


def _source(value: object) -> str:
    return value.text if isinstance(value, Verbatim) else spread(value)


def _indent(body: str) -> str:
    return body[: len(body) - len(body.lstrip(" \t"))]


def _edited(body: str, values: Mapping[Keys, object]) -> str:
    import tomlkit

    document = tomlkit.parse(body)
    indent = _indent(body)
    for (*parents, last), value in values.items():
        table: Any = document
        for key in parents:
            if key not in table:  # Beside dotted keys, any other table would get a header.
                table[key] = tomlkit.inline_table()
            table = table[key]
        if value is None:
            table.pop(last, None)
            continue
        new_key, item = tomlkit.key_value(
            f"{'' if parents else indent}{dotted_key([last])} = {_source(value)}"
        )
        item.trivia.trail = "\n"
        table[last if last in table else new_key] = item
    return document.as_string()
