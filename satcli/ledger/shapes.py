"""What a stored or requested value may be: from any spelling to its type, and back to TOML.

Entries are msgspec structs, but `msgspec.convert` refuses what people type: `Reward-Dice`,
`"yes"`, or `"hard"` for 4.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, time
from typing import Any, Generic, TypeVar

from msgspec import Struct

from ..errors import UsageError
from ..limits import NOTE_CHARACTERS
from ..text.names import fold
from ..text.phrases import listing

T = TypeVar("T")
_INT = frozenset([int])
SEARCHED = "searched"
"""The mark of a field that a search looks through."""


class Mismatch(Exception):
    """A value is not of its shape."""


class Shape(Generic[T]):
    wants = "anything"
    empty: T = None  # type: ignore[assignment]

    def read(self, value: Any) -> T:
        return value  # type: ignore[no-any-return]

    def write(self, value: T) -> object:
        return value

    def checked(self, what: str, value: object) -> T:
        """Read a value that came with a request."""
        if isinstance(value, str) and not value.isascii() and re.search("[\ud800-\udfff]", value):
            raise UsageError(f"{what} has bytes that are not text. Set the terminal to UTF-8.")
        try:
            return self.read(value)
        except Mismatch:
            raise UsageError(self.complaint(what, value)) from None

    def complaint(self, what: str, value: object) -> str:
        return f"{what} is {shown(value)}; it must be {self.wants}."


class Field(Struct, frozen=True):
    """A key of the file. The reader, the writer, the schema and the manual follow from these."""

    shape: Shape[Any]
    about: str = ""
    marks: tuple[str, ...] = ()


Fields = Mapping[str, Field]
Names = Sequence[str]


class Whole(Shape[int]):
    empty = 0

    def __init__(self, low: int, high: int, wants: str = "") -> None:
        self.low, self.high = low, high
        self.wants = wants or f"a whole number from {low:,} to {high:,}"

    def read(self, value: object) -> int:
        if type(value) is int and self.low <= value <= self.high:
            return value
        if type(value) is int or not re.fullmatch(r"\s*[-+]?\d{1,18}(\.0{1,2})?\s*", str(value)):
            raise Mismatch
        return self.read(int(str(value).partition(".")[0]))


class FlagShape(Shape[bool]):
    wants, empty = "true or false", False

    def read(self, value: object) -> bool:
        if type(value) is bool:
            return value
        word = str(value).strip().lower()
        if word not in ("true", "yes", "1", "false", "no", "0"):
            raise Mismatch
        return word in ("true", "yes", "1")


class TextShape(Shape[str]):
    """Only what is typed has a limit. A record may hold a name with more around it."""

    wants, empty = "text", ""

    def read(self, value: object) -> str:
        if isinstance(value, str):
            return value
        if type(value) is not int:
            raise Mismatch
        return str(value)

    def checked(self, what: str, value: object) -> str:
        if isinstance(value, str) and len(value) > NOTE_CHARACTERS:
            limit = f"text of at most {NOTE_CHARACTERS:,} characters"
            raise UsageError(f"{what} is {shown(value)}; it must be {limit}.")
        return super().checked(what, value)


class KeyShape(TextShape):
    wants = "a name in quotes"

    def read(self, value: object) -> str:
        text = value if type(value) is str else super().read(value)
        # Most are ids, which are folded already and would crowd the names out of that cache.
        is_folded = text.isascii() and text.islower() and text.isprintable() and " " not in text
        return text if is_folded else fold(text)


class OneOf(KeyShape):
    def __init__(self, *words: str) -> None:
        self._words = words

    @property
    def words(self) -> tuple[str, ...]:
        return self._words

    @property
    def wants(self) -> str:  # type: ignore[override]
        return listing((f'"{word}"' for word in self.words), "or")

    def read(self, value: object) -> str:
        word = super().read(value)
        if word not in self.words:
            raise Mismatch
        return word


class Moment(Shape[datetime]):
    def __init__(self, wants: str = "a date and time such as 2026-12-25T20:11:03+01:00") -> None:
        self.wants = wants

    def read(self, value: Any) -> datetime:
        if isinstance(value, date):
            return value if isinstance(value, datetime) else datetime.combine(value, time())
        try:
            return datetime.fromisoformat(value.strip())
        except (AttributeError, ValueError):
            raise Mismatch from None


class ListOf(Shape[tuple[T, ...]]):
    empty = ()

    def __init__(self, item: Shape[T], wants: str = "") -> None:
        self.item, self._has_numbers = item, isinstance(item, Whole)
        self.wants = wants or f"a list, each item {item.wants}"

    def read(self, value: object) -> tuple[T, ...]:
        if not isinstance(value, list):
            raise Mismatch
        # Most of a history's values are faces, and checking them one by one shows in `verify`.
        if self._has_numbers and _INT.issuperset(map(type, value)):
            return tuple(value)
        return tuple(map(self.item.read, value))

    def write(self, value: tuple[T, ...]) -> object:
        return list(map(self.item.write, value))


class Pair(ListOf[T]):
    def __init__(self, item: Shape[T]) -> None:
        super().__init__(item, f"a list of two, each {item.wants}")

    def read(self, value: object) -> tuple[T, ...]:
        items = super().read(value)
        if items and not len(items) == len({*items}) == 2:
            raise Mismatch
        return items


class MapOf(Shape[Mapping[str, int]]):
    """A table of numbers whose keys are names."""

    def __init__(self, item: Whole) -> None:
        self.item = item
        self.wants = f"a table of names, each {item.wants}"

    def read(self, value: object) -> Mapping[str, int]:
        if not isinstance(value, dict):
            raise Mismatch
        return {fold(name): self.item.read(item) for name, item in value.items()}


class Group(Shape[T]):
    """A table that is read as a named tuple or a struct. A field at its default is not written."""

    def __init__(self, group: type[T], keys: Fields | None = None, required: Names = ()) -> None:
        self.fields, self.required = keys or fields_of(group), required
        self.wants = f"a table with a valid {listing(self.fields)}"
        self._group, self._defaults = group, defaults_of(group)
        self._blank = {key: field.shape.empty for key, field in self.fields.items()}
        self._blank |= self._defaults
        self.empty = group(**self._blank)

    def read(self, value: object) -> T:
        return self._group(**self._blank | read_table(value, self.fields, self.required))

    def write(self, value: T | None) -> object:
        held = {key: getattr(value, key) for key in self.fields if value}
        own = (key for key in held if held[key] != self._defaults.get(key))
        return {key: self.fields[key].shape.write(held[key]) for key in own}


def defaults_of(group: Any) -> dict[str, Any]:
    if not issubclass(group, Struct):
        return dict(group._field_defaults)
    return dict(zip(group.__struct_fields__[::-1], group.__struct_defaults__[::-1], strict=False))


TEXT = TextShape()
KEY = KeyShape()
FLAG = FlagShape()
RANK = Whole(0, 999)
COUNT = Whole(0, 1_000_000)
NUMBER = Whole(-(2**63), 2**63 - 1, "a whole number")


def fields_of(cls: type) -> dict[str, Field]:
    """The fields that a class itself declares as `Annotated[type, shape]`."""
    notes = {key: getattr(hint, "__metadata__", ()) for key, hint in cls.__annotations__.items()}
    return {key: Field(note[0], marks=note[1:]) for key, note in notes.items() if note}


def read_table(table: object, fields: Fields, required: Names) -> dict[str, Any]:
    """The values of the keys that are known, in any spelling."""
    if not isinstance(table, dict):
        raise Mismatch
    keys = {(key if key in fields else known_key(key, fields)): key for key in table}
    if not keys.keys() >= {*required}:
        raise Mismatch
    return {key: fields[key].shape.read(table[spelling]) for key, spelling in keys.items() if key}


def known_key(spelling: str, keys: Iterable[str]) -> str | None:
    """The key that `Reward-Dice` or `rewardDice` stands for."""
    bare = "".join(spelling.replace("-", " ").replace("_", " ").lower().split())
    return next((key for key in keys if key.replace("_", "") == bare), None)


def shown(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, str):
        return f'"{value}"' if len(value) <= 60 else f"{len(value):,} characters long"
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return str(value).lower() if isinstance(value, bool) else str(value)


def checked_name(what: str, value: object) -> str:
    name = TEXT.checked(what, value).strip()
    if not name:
        raise UsageError(f"{what} is empty. Give it at least a word.")
    return name
