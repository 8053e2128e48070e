"""A campaign file as it was read, and the bytes of its next version."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from itertools import groupby
from typing import Any

from msgspec import Struct

from ..errors import SatError
from ..ledger.entry import Entry
from ..ledger.frozen import replace
from ..ledger.record import as_stored
from ..ledger.sections import place_at
from ..ledger.state import State
from ..limits import MOST_PROBLEMS
from ..text.names import fold
from ..world.prep import TABLES
from .decoding import decoded
from .disk import Parts
from .find import NOTEBOOK
from .toml.damage import home_of, home_of_line
from .toml.document import NEXT_RECORD, Document, Piece, join, split
from .toml.history import StoredHistory, read_entry
from .toml.literals import array_of_tables, block
from .toml.problems import BadFile, Problem, located, parse, salvage
from .toml.reader import Reader
from .toml.secret_flags import flagged_tables
from .toml.statements import Keys, Statement, lines_of
from .toml.top import FORMAT, newer_format, read_top
from .toml.unparsed import parse_top

_BY_NAME = ("characters", "tasks", "lore", "tables", "scenes")


class Snapshot(Struct, frozen=True, dict=True):
    """`notices` are to be given when the file is written, as it will change form."""

    data: bytes
    mark: bytes
    document: Document
    reader: Reader
    state: State
    history: StoredHistory
    notices: list[str]
    searched: int = 0  # The history before this byte is known to have no secret.

    @cached_property
    def top_digest(self) -> bytes:
        """Of all that is above the first record."""
        data, runs = memoryview(self.document.data), self.document.runs
        return sha256(data[: runs[0][0].start if runs else None]).hexdigest().encode()

    @property
    def older_records(self) -> memoryview:
        """The history up to its last record, if all of it is plain and stands at the file's end."""
        data = memoryview(self.data)
        match self.document.pieces:
            case [run] if run.plain and run.end == len(data) and self.document.data is self.data:
                return data[run.start : self.document.record_at(run, run.end - 1).start]
        return data[:0]

    def after(self, state: State, entries: Sequence[Entry]) -> Parts:
        top, blocks = self.top_saying(state), list(map(record_text, entries))
        return [self.mark, *join(top, self.document.run_bytes(), blocks, self.document.newline)]

    def top_saying(self, state: State) -> str:
        same_prep = state.prep(TABLES) is self.state.prep(TABLES)
        if same_prep and state.values == self.state.values and self.reader.format == FORMAT:
            return self.document.top
        from .toml.editor import Editor
        from .toml.rewrite import declare_format, rewrite

        changed = state.values.items() ^ self.state.values.items()
        edited = {place.path[:2] for place, _ in changed}

        def is_untouched(path: Keys) -> bool:
            return len(path) > 1 and (topic := _topic(path)) not in edited and topic[0] in _BY_NAME

        known = self.document.landmarks
        known = _without_middles(known, is_untouched) if same_prep else known
        editor = Editor(self.document.top, self.document.newline, known)
        declare_format(editor, self.reader)
        rewrite(editor, self.reader.nodes, self.state, state)
        if not same_prep:
            from .toml.prep import rewrite_prep

            rewrite_prep(editor, self.reader.nodes, self.state, state)
        edited.update(map(_topic, editor.edited_paths()))
        if same_prep:
            check_top(self.document.name, editor.text_without(is_untouched), state, is_untouched)
        else:
            check_top(self.document.name, editor.text, state, with_prep=True)
        return editor.text


def load(
    name: str,
    data: bytes,
    warn: Callable[[str], None] = lambda warning: None,
    valid_toml: bool = False,
    whole: bool = False,
    checked: int = 0,
) -> Snapshot:
    """Unless it must be `valid_toml`, even a slip of syntax in a table damages only that table.

    Tables are read when they are needed, unless it is to be read `whole` or be `valid_toml`.
    The history's first `checked` bytes are known to be plain records without secrets.
    """
    whole |= valid_toml
    if document := _split_past(name, data, checked) if checked else None:
        encoding, searched = "utf-8", document.pieces[0].start + checked
    else:
        read = decoded(name, data)
        document, encoding, searched = split(name, read.utf8), read.encoding, 0
    top, problems, fills = (*salvage(document.top), {}) if whole else parse_top(document)
    if key := newer_format(top):
        message = (
            f"This campaign is in format {top[key]}, from a newer satcli; this one reads up to "
            f"format {FORMAT}. Upgrade satcli to open it."
        )
        raise BadFile(name, _in_file(document, [((key,), message)]))

    def locate(faults: list[tuple[Keys, str]]) -> list[str]:
        return [located(name, problem) for problem in sorted(_in_file(as_read, faults))]

    reader, as_read, is_shared = Reader(), document, not name.endswith(NOTEBOOK)
    reader.fills = fills
    state = read_top(top, reader, None if whole or problems else locate)
    inline = _inline_records(reader, document)
    history = StoredHistory(document, warn)
    damage = _damage(document, problems, reader) if problems or reader.problems else []
    spreading = any(not home for home, _ in damage) or (valid_toml and problems)
    if spreading or not history.looks_sound():
        if not whole:
            return load(name, data, warn, valid_toml, whole=True)  # To list every problem.
        problems = [problem for _, problem in damage] + _in_file(document, reader.warnings)
        raise BadFile(name, problems + history.problems())
    for (section, key), problem in sorted(damage, key=lambda pair: pair[1]):
        state.prepared[section].damage(key, located(name, problem))
    # What says that it is secret is moved to the notebook, and any warning comes from there.
    flagged = {keys for keys, _ in flagged_tables(top)} if reader.warnings and is_shared else set()
    warnings = [(k, say) for k, say in reader.warnings if not flagged & {k[:2], k[:4]}]
    for warning in _in_file(document, warnings):
        warn(located(name, warning))
    notices = []
    if not encoding.startswith("utf-8"):
        notices.append(f"{name} was {encoding[:6].upper()}, and is now saved as UTF-8.")
    if inline is not None:
        document = _with_blocks(document, reader.nodes["history",].keys, inline)
        history = StoredHistory(document, warn)
        notices += [f"The records of {name} are now each under [[history]]."] if inline else []
    mark = BOM_UTF8 if encoding == "utf-8-sig" else b""
    return Snapshot(data, mark, document, reader, state, history, notices, searched)


def _split_past(name: str, data: bytes, checked: int) -> Document | None:
    """None if anything after those bytes is unusual, so that every problem gets its true line."""
    start = data.find(NEXT_RECORD) + 1
    short = data[:start] + data[start + checked :]
    with suppress(BadFile):
        document = split(name, decoded(name, short).utf8)
        if document.data is short and document.pieces == [Piece(start, len(short), plain=True)]:
            return replace(document, data=data, runs=[[Piece(start, len(data), plain=True)]])
    return None


def record_text(entry: Entry) -> str:
    """An entry as the file will hold it, which has to read back."""
    text, faults = (
        block(["history"], {**as_stored(entry), **(entry.extra or {})}),
        list[tuple[str, str]](),
    )
    if read_entry(parse(text)["history"][0], faults) is None:
        raise SatError(f"That could not be read back, so nothing was recorded. {faults[0][1]}")
    return text


def check_top(
    name: str,
    top: str,
    meant: State,
    left_out: Callable[[Keys], bool] | None = None,
    with_prep: bool = False,
) -> None:
    """Before a file is replaced: the edited top must say exactly what was meant.

    The sheets, tables and so on that no edit touched may be `left_out` of it.
    """

    is_out = cache(lambda *topic: left_out and left_out(topic))

    def compared(state: State) -> tuple[object, ...]:
        values = {
            p: v for p, v in state.values.items() if not is_out(p.section.table, p.who or p.name)
        }
        own = {
            p: v
            for p, v in state.unknown.items()
            if not (left_out and left_out(p)) and _has_home(p, state)
        }
        # As text, since `nan` is not equal to itself.
        return values, sorted(map(repr, own.items()))

    data, problems = salvage(top)
    reader = Reader()
    state = read_top(data, reader, lambda faults: [])
    same = compared(state) == compared(meant)
    for section, things in meant.prepared.items() if with_prep else ():
        same &= things.sources == state.prepared[section].sources
    serious = [message for line, message in problems if not home_of_line(top, line)]
    serious += [message for keys, message in reader.problems if not home_of(keys)]
    if serious or not same:
        reason = f" ({serious[0]})" if serious else ""
        raise SatError(
            f"The top of {name} cannot be updated safely as it is written{reason}, so nothing "
            "was recorded. Write that sheet as plain key = value lines under its own header."
        )


def _without_middles(
    marks: Sequence[Statement], is_untouched: Callable[[Keys], bool]
) -> list[Statement]:
    """Only the ends of each row of untouched things, so that an editor takes the rest as text."""
    kept = []
    for table, row in groupby(marks, lambda m: m.is_header and is_untouched(m.path) and m.path[0]):
        own = list(row)
        kept += [own[0], own[-1]] if table and own[1:] else own
    return kept


def _topic(path: Keys) -> Keys:
    return tuple(map(fold, path[:2]))


def _has_home(path: Keys, state: State) -> bool:
    """An unknown key inside a skill, setback or piece of lore goes when that does."""
    place = place_at(path[:-1])
    return place is None or place in state.values


def _damage(
    document: Document, syntax: list[Problem], reader: Reader
) -> list[tuple[Keys, Problem]]:
    """Each problem at its line of the file, with the table, scene or macro that it stays within."""
    found = [
        (home_of_line(document.top, line), Problem(document.file_line(line), message))
        for line, message in syntax
    ]
    # Past a certain number, the rest of the text has not been looked at.
    found += [((), found[-1][1])] if len(syntax) > MOST_PROBLEMS else []
    homes = [home_of(keys) for keys, _ in reader.problems]
    return found + list(zip(homes, _in_file(document, reader.problems), strict=True))


def _in_file(document: Document, faults: Iterable[tuple[Keys, str]]) -> list[Problem]:
    faults = list(faults)
    lines = lines_of(document.top, [keys for keys, _ in faults])
    return [Problem(document.file_line(lines[keys]), message) for keys, message in faults]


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
