"""A campaign file as it was read, and the bytes of its next version."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ..errors import SatError
from ..model import Entry, State
from ..model.record import as_stored
from ..model.slots import place_at
from .toml.document import Document, Part, join, split
from .toml.history import StoredHistory, read_entry
from .toml.literals import array_of_tables, block
from .toml.problems import BadFile, Problem, decoded, located, salvage
from .toml.reader import Reader
from .toml.statements import Keys, line_of
from .toml.top import FORMAT, newer_format, read_top


class Snapshot(NamedTuple):
    """`notices` are to be given when the file is written, as it will change form."""

    data: bytes
    mark: bytes
    document: Document
    reader: Reader
    state: State
    history: StoredHistory
    notices: list[str]

    def after(self, state: State, entries: Sequence[Entry]) -> list[Part]:
        top = self.document.top
        if state.values != self.state.values:
            from .toml.editor import Editor
            from .toml.rewrite import rewrite

            editor = Editor(top, self.document.newline)
            rewrite(editor, self.reader.nodes, self.state, state)
            top = editor.text
            check_top(self.document.name, top, state)
        blocks = [record_text(entry) for entry in entries]
        return [self.mark, *join(top, self.document.run_bytes(), blocks, self.document.newline)]


def load(name: str, data: bytes, warn: Callable[[str], None]) -> Snapshot:
    text, encoding = decoded(name, data)
    document = split(name, data if encoding == "utf-8" else text.encode())
    top, problems = salvage(document.top)
    if key := newer_format(top):
        message = (
            f"This campaign is in format {top[key]}, from a newer satcli; this one reads format "
            f"{FORMAT}. Upgrade satcli to open it."
        )
        raise BadFile(name, _in_file(document, [((key,), message)]))
    reader = Reader()
    state = read_top(top, reader)
    inline = _inline_records(reader, document)
    history = StoredHistory(document, warn)
    if problems or reader.problems or not history.looks_sound():
        problems = [Problem(document.file_line(line), message) for line, message in problems]
        problems += _in_file(document, reader.problems + reader.warnings)
        raise BadFile(name, problems + history.problems())
    for warning in _in_file(document, reader.warnings):
        warn(located(name, warning))
    notices = []
    if not encoding.startswith("utf-8"):
        notices.append(f"{name} was {encoding[:6].upper()}, and is now saved as UTF-8.")
    if inline is not None:
        document = _with_blocks(document, reader.nodes["history",].keys, inline)
        history = StoredHistory(document, warn)
        notices += [f"The records of {name} are now each under [[history]]."] if inline else []
    mark = BOM_UTF8 if encoding == "utf-8-sig" else b""
    return Snapshot(data, mark, document, reader, state, history, notices)


def record_text(entry: Entry) -> str:
    return block(["history"], as_stored(entry))


def check_top(name: str, top: str, meant: State) -> None:
    """Before a file is replaced: the edited top must say exactly what was meant."""
    data, problems = salvage(top)
    reader = Reader()
    state = read_top(data, reader)
    kept = {path: value for path, value in meant.unknown.items() if _has_home(path, meant)}
    # Compared as text, since `nan` is not equal to itself.
    same_rest = sorted(map(repr, state.unknown.items())) == sorted(map(repr, kept.items()))
    if problems or reader.problems or state.values != meant.values or not same_rest:
        reason = "".join(f" ({message})" for _, message in [*problems, *reader.problems][:1])
        raise SatError(
            f"The top of {name} cannot be updated safely as it is written{reason}, so nothing "
            "was recorded. Write that sheet as plain key = value lines under its own header."
        )


def _has_home(path: Keys, state: State) -> bool:
    """An unknown key inside a skill or setback goes when that does."""
    return len(path) != 5 or place_at(path[:4]) in state.values


def _in_file(document: Document, faults: Iterable[tuple[Keys, str]]) -> list[Problem]:
    lines = ((line_of(document.top, keys), message) for keys, message in list(faults)[:200])
    return [Problem(document.file_line(line), message) for line, message in lines]


def _inline_records(reader: Reader, document: Document) -> list[dict[str, Any]] | None:
    """The records of `history = [...]`, if the file has that."""
    found = None
    for keys, value in reader.nodes["history",].spelled if ("history",) in reader.nodes else ():
        if value == [{}] * len(document.runs) and document.runs and keys == ("history",):
            continue
        if document.runs or found is not None or not (value == [] or array_of_tables(value)):
            message = "The history must be records, each whole under a [[history]] of its own."
            reader.problems.append((keys, f"{message} Move or delete this."))
            continue
        found = value
        for number, table in enumerate(value, 1):
            faults: list[tuple[str, str]] = []
            if read_entry(table, faults) is None:
                reader.problems += [(keys, f"Record {number}: {say}") for _, say in faults]
    return found


def _with_blocks(document: Document, keys: Keys, tables: list[dict[str, Any]]) -> Document:
    """An inline array cannot be appended to, so its records become blocks at the end."""
    from .toml.editor import Editor

    editor = Editor(document.top, document.newline)
    editor.remove(keys)
    blocks = [block(["history"], table) for table in tables]
    return split(document.name, b"".join(join(editor.text, [], blocks, document.newline)))
