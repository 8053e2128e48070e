"""Walking parsed TOML whose keys may be spelled in any way, noting what is wrong as it goes."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from satcli.ledger.names import fold, typo_of
from satcli.ledger.shapes import Field, Mismatch, Shape, complaint, known_key, shown
from satcli.ledger.values import Path
from satcli.store.statements import Keys


class Entry(NamedTuple):
    """What stands at a canonical path, under each spelling that the file has for it."""

    path: Path
    spelled: list[tuple[Keys, Any]]

    @property
    def keys(self) -> Keys:
        return self.spelled[0][0]

    @property
    def value(self) -> Any:
        return self.spelled[0][1]


class Reader:
    def __init__(self) -> None:
        self.problems: list[tuple[Keys, str]] = []
        self.warnings: list[tuple[Keys, str]] = []
        self.entries: dict[Path, Entry] = {}
        self.unknown: dict[Path, Any] = {}

    def named(self, entry: Entry | None, what: str) -> dict[str, Entry]:
        """The entries of a table whose keys are names."""
        found: dict[str, Entry] = {}
        for keys, value in self._items(entry, what):
            if not fold(keys[-1]):
                self.problems.append((keys, f"A name in {what} is empty. Give it at least a word."))
            elif entry:
                self._file(found, (*entry.path, fold(keys[-1])), keys, value)
        return found

    def keyed(
        self, entry: Entry | None, what: str, known: Iterable[str], aliases: Mapping[str, str] = {}
    ) -> dict[str, Entry]:
        """The entries of a table with keys of its own. Others are kept, with a word on typos."""
        found: dict[str, Entry] = {}
        spellings = {key: key for key in known} | dict(aliases)
        for keys, value in self._items(entry, what):
            assert entry
            if key := keys[-1] if keys[-1] in spellings else known_key(keys[-1], spellings):
                self._file(found, (*entry.path, spellings[key]), keys, value)
                continue
            self.unknown[(*entry.path, keys[-1])] = value
            if warning := typo_warning(keys[-1], spellings):
                self.warnings.append((keys, warning))
        return found

    def fields(
        self, entry: Entry | None, whose: str, fields: Mapping[str, Field]
    ) -> dict[str, Any]:
        """The values of a table that has nothing nested."""
        return self.values(self.keyed(entry, whose, fields), whose, fields)

    def values(
        self, entries: Mapping[str, Entry], whose: str, fields: Mapping[str, Field]
    ) -> dict[str, Any]:
        read = {
            key: self.read(entry, f"{whose}'s {key}", fields[key].shape)
            for key, entry in entries.items()
            if key in fields
        }
        return {key: value for key, value in read.items() if value is not None}

    def read(self, entry: Entry, what: str, shape: Shape) -> Any:
        """None, if there is a problem."""
        for keys, _ in entry.spelled[1:]:
            both = f"as {entry.keys[-1]} and as {keys[-1]}"
            self.problems.append((keys, f"{what} is written twice, {both}. Keep one of them."))
        try:
            return shape.read(entry.value)
        except Mismatch:
            self.problems.append((entry.keys, complaint(what, entry.value, shape)))
            return None

    def _items(self, entry: Entry | None, what: str) -> Iterable[tuple[Keys, Any]]:
        for keys, table in entry.spelled if entry else ():
            if isinstance(table, dict):
                yield from (((*keys, key), value) for key, value in table.items())
            else:
                remedy = f"it must be a table, with a line for each key under [{'.'.join(keys)}]"
                self.problems.append((keys, f"{what} is {shown(table)}; {remedy}."))

    def _file(self, found: dict[str, Entry], path: Path, keys: Keys, value: Any) -> None:
        entry = self.entries[path] = found.setdefault(path[-1], Entry(path, []))
        entry.spelled.append((keys, value))


def typo_warning(key: str, known: Iterable[str]) -> str:
    meant = typo_of(key, known)
    return f'"{key}" is kept, but has no effect. Did you mean {meant}?' if meant else ""
