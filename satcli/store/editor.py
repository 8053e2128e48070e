"""Setting and removing keys in TOML text, touching only their own lines."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from satcli.store.document import GAP
from satcli.store.literals import block, dotted, is_tables, literal
from satcli.store.problems import parse
from satcli.store.statements import Keys, Statement, statements


class Verbatim(NamedTuple):
    """A value with the text to write it as."""

    value: Any
    text: str


class Editor:
    def __init__(self, text: str, newline: str) -> None:
        self._newline = newline
        self.text = text if text.endswith("\n") or not text else text + newline
        self.statements = list(statements(self.text))

    def set(self, path: Keys, value: Any) -> None:
        value, text = value if isinstance(value, Verbatim) else (value, literal(value))
        holder = self.holder(path)
        if holder and holder.path == path:
            self.splice(*holder.value, text)
        elif holder:
            self._edit_inline(holder, path, value)
        else:
            self.remove(path)
            if is_tables(value):
                self._add_section(path, "\n".join(block(path, table) for table in value))
            else:
                self._add_pair(path, text)

    def add_table(self, path: Keys, table: dict[str, Any]) -> None:
        """A new table, under a header of its own unless it has to go inside an inline one."""
        if self.holder(path):
            self.set(path, table)
        else:
            pairs = "".join(f"{dotted([key])} = {literal(value)}\n" for key, value in table.items())
            self._add_section(path, f"[{dotted(path)}]\n{pairs}")

    def remove(self, path: Keys) -> None:
        """Comments on the lines that go are kept."""
        holder = self.holder(path)
        if holder and holder.path != path:
            self._edit_inline(holder, path, None)
        for statement in [s for s in self.statements if s.is_within(path)][::-1]:
            comments = "".join(f"{self.text[start:end]}\n" for start, end in statement.comments)
            start = statement.start
            if statement.is_header and not comments:
                start -= self._blank_line_before(start)
            self.splice(start, statement.end, comments)

    def remove_if_empty(self, path: Keys) -> None:
        if not any(s.kind == "pair" and s.is_within(path) for s in self.statements):
            for header in [s for s in self.statements if s.path == path]:
                self.remove(header.path)

    def holder(self, path: Keys) -> Statement | None:
        return next((statement for statement in self.statements if statement.holds(path)), None)

    def splice(self, start: int, end: int, text: str) -> None:
        """Replace a span. The statements are read again from its section on."""
        text = text.replace("\r\n", "\n").replace("\n", self._newline)
        self.text = self.text[:start] + text + self.text[end:]
        headers = [n for n, s in enumerate(self.statements) if s.is_header and s.end <= start]
        kept = headers[-1] if headers else 0
        resume = self.statements[kept].start if headers else 0
        self.statements[kept:] = statements(self.text, resume)

    def _add_pair(self, path: Keys, text: str) -> None:
        parent = path[:-1]
        siblings = [
            s for s in self.statements if s.is_within(parent) and len(s.section) <= len(parent)
        ]
        if siblings:
            last = siblings[-1]
            line = self.text[last.start : last.end]
            indent = line[: len(line) - len(line.lstrip())]
            keys = path[len(last.section) :]
            self.splice(last.end, last.end, f"{indent}{dotted(keys)} = {text}\n")
        elif parent:
            self._add_section(parent, f"[{dotted(parent)}]\n{dotted(path[-1:])} = {text}\n")
        else:
            self._insert_apart(self._before(lambda statement: True), f"{dotted(path)} = {text}\n")

    def _add_section(self, path: Keys, text: str) -> None:
        """Beside its nearest relatives, else above the characters, else above the history."""
        headers = [statement for statement in self.statements if statement.is_header]
        families = ([h for h in headers if h.is_within(path[:n])] for n in range(len(path), 0, -1))
        family = next(filter(None, families), None)
        if not family:
            at = self._before(lambda header: header.path[0].lower() in ("characters", "history"))
        elif family[0].is_within(path):
            at = self._before(lambda header: header is family[0])
        else:
            at = self._before(lambda header: header.start > family[-1].start)
        self._insert_apart(at, text)

    def _before(self, wanted: Callable[[Statement], bool]) -> int:
        """The place above the first header that is wanted, and above the comments that touch it."""
        place = None
        for statement in self.statements:
            if statement.is_header and wanted(statement):
                return statement.start if place is None else place
            # The first lines may hold a `#:schema` directive, which has to stay first.
            is_comment = statement.kind == "blank" and statement.comments and statement.start
            place = None if not is_comment else statement.start if place is None else place
        return len(self.text)

    def _insert_apart(self, at: int, text: str) -> None:
        """With a blank line on each side."""
        if gap := self._blank_line_before(at):
            self.splice(at - gap, at - gap, f"\n{text}")
        else:
            self.splice(at, at, "\n" * bool(at) + text + "\n" * (at < len(self.text)))

    def _blank_line_before(self, at: int) -> int:
        """Its length, or 0 if there is none."""
        before = self.text[max(at - 3, 0) : at]
        return 2 if before.endswith("\n\r\n") else int(before.endswith("\n\n"))

    def _edit_inline(self, holder: Statement, path: Keys, value: Any) -> None:
        import tomlkit

        source = "value = " + self.text[slice(*holder.value)]
        inner = ("value", *path[len(holder.path) :])
        meant = parse(source)
        _put(meant, inner, value, {})
        text = literal(meant["value"])
        # tomlkit keeps the spacing and comments, but can misplace a key among dotted ones.
        with suppress(ValueError, LookupError, TypeError, tomlkit.exceptions.TOMLKitError):
            document = tomlkit.parse(source)
            item = None if value is None else tomlkit.value(literal(value))
            _put(document, inner, item, tomlkit.inline_table())
            if parse(document.as_string()) == meant:
                text = document.as_string().removeprefix("value = ").rstrip()
        self.splice(*holder.value, text)


def is_gap(text: str, statement: Statement) -> bool:
    return text.startswith(GAP, statement.start)


def _put(table: Any, path: Keys, value: Any, empty: Any) -> None:
    """Set a nested key, or with None remove it."""
    for key in path[:-1]:
        if key not in table:
            table[key] = empty.copy()
        table = table[key]
    if value is None:
        table.pop(path[-1], None)
    else:
        table[path[-1]] = value
