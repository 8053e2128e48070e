"""What a stored or requested value may be. Reading one gives its canonical form."""

import re
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time
from typing import Any, NamedTuple

from satcli.errors import UsageError
from satcli.ledger.names import fold, listing
from satcli.rules.limits import NOTE_CHARACTERS
from satcli.rules.obstacle import DIFFICULTIES


class Mismatch(Exception):
    """A value is not of its shape."""


class Shape:
    wants = "anything"

    def read(self, value: Any) -> Any:
        return value

    def empty(self) -> Any:
        """What a missing value means."""
        return None


class Field(NamedTuple):
    """A key of the file. The schema and the format page are made from these."""

    shape: Shape
    about: str


class Whole(Shape):
    def __init__(self, low: int, high: int, missing: int | None = 0) -> None:
        self.low, self.high, self._missing = low, high, missing
        self.wants = f"a whole number from {low:,} to {high:,}"

    def read(self, value: Any) -> int:
        if type(value) is int and self.low <= value <= self.high:
            return value
        if type(value) is int or not re.fullmatch(r"\s*[-+]?\d{1,18}(\.0{1,2})?\s*", str(value)):
            raise Mismatch
        return self.read(int(str(value).partition(".")[0]))

    def empty(self) -> int | None:
        return self._missing


class Difficulty(Whole):
    def __init__(self) -> None:
        super().__init__(min(DIFFICULTIES), max(DIFFICULTIES))
        self.wants = "easy, hard, challenging or severe, or 3 to 6"

    def read(self, value: Any) -> int:
        word = fold(value) if isinstance(value, str) else ""
        for number, name in DIFFICULTIES.items():
            if word and name.lower().startswith(word):
                return number
        return super().read(value)


class Flag(Shape):
    wants = "true or false"

    def read(self, value: Any) -> bool:
        if type(value) is bool:
            return value
        word = str(value).strip().lower()
        if word not in ("true", "yes", "1", "false", "no", "0"):
            raise Mismatch
        return word in ("true", "yes", "1")

    def empty(self) -> bool:
        return False


class Text(Shape):
    wants = f"text of at most {NOTE_CHARACTERS:,} characters"

    def read(self, value: Any) -> str:
        if isinstance(value, str) and len(value) <= NOTE_CHARACTERS:
            return value
        if type(value) is not int:
            raise Mismatch
        return str(value)

    def empty(self) -> str:
        return ""


class Key(Text):
    wants = "a name in quotes"

    def read(self, value: Any) -> str:
        return fold(value if type(value) is str and len(value) < 100 else super().read(value))


class OneOf(Key):
    def __init__(self, *words: str) -> None:
        self.words = words
        self.wants = listing((f'"{word}"' for word in words), "or")

    def read(self, value: Any) -> str:
        word = super().read(value)
        if word not in self.words:
            raise Mismatch
        return word


class Moment(Shape):
    wants = "a date and time such as 2026-12-25T20:11:03+01:00"

    def read(self, value: Any) -> datetime:
        if isinstance(value, datetime):
            return value
        if isinstance(value, date):
            return datetime.combine(value, time())
        try:
            return datetime.fromisoformat(value.strip())
        except (AttributeError, ValueError):
            raise Mismatch from None


class ListOf(Shape):
    def __init__(self, item: Shape) -> None:
        self.item = item
        self.wants = f"a list, each item {item.wants}"

    def read(self, value: Any) -> list[Any]:
        if not isinstance(value, list):
            raise Mismatch
        # Most of a history's values are faces, and checking them one by one shows in `verify`.
        if self.item is NUMBER and {*map(type, value)} == {int}:
            return value
        return list(map(self.item.read, value))

    def empty(self) -> list[Any]:
        return []


class MapOf(Shape):
    """A table whose keys are names."""

    def __init__(self, item: Shape) -> None:
        self.item = item
        self.wants = f"a table of names, each {item.wants}"

    def read(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise Mismatch
        return {fold(name): self.item.read(item) for name, item in value.items()}

    def empty(self) -> dict[str, Any]:
        return {}


class Group(Shape):
    """A table with keys of its own, each optional."""

    def __init__(self, fields: Mapping[str, Field], required: Iterable[str] = ()) -> None:
        self.fields = fields
        self.required = frozenset(required)
        self.wants = f"a table with a valid {listing(fields)}"

    def read(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise Mismatch
        read = {}
        for spelling, item in value.items():
            key = spelling if spelling in self.fields else known_key(spelling, self.fields)
            read[key or spelling] = self.fields[key].shape.read(item) if key else item
        if not self.required <= read.keys():
            raise Mismatch
        return read

    def empty(self) -> dict[str, Any]:
        return {}


TEXT = Text()
KEY = Key()
FLAG = Flag()
DIFFICULTY = Difficulty()
RISK = Whole(1, 5)
RATING = Whole(0, 9)
RANK = Whole(0, 999)
COUNT = Whole(0, 1_000_000)
NUMBER = Whole(-(2**63), 2**63 - 1)
NUMBER.wants = "a whole number"


def known_key(spelling: str, keys: Iterable[str]) -> str | None:
    """The key that `Reward-Dice` or `rewardDice` stands for."""
    bare = re.sub(r"[-_\s]", "", spelling).lower()
    return next((key for key in keys if key.replace("_", "") == bare), None)


def complaint(what: str, value: Any, shape: Shape) -> str:
    return f"{what} is {shown(value)}; it must be {shape.wants}."


def shown(value: Any) -> str:
    """A value as a message quotes it."""
    if isinstance(value, str):
        return f'"{value}"' if len(value) <= 60 else f"{len(value):,} characters long"
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return str(value).lower() if isinstance(value, bool) else str(value)


def checked(what: str, value: Any, shape: Shape) -> Any:
    """Read a value that came with a request."""
    if isinstance(value, str) and re.search("[\ud800-\udfff]", value):
        raise UsageError(f"{what} has bytes that are not text. Set the terminal to UTF-8.")
    try:
        return shape.read(value)
    except Mismatch:
        raise UsageError(complaint(what, value, shape)) from None


def checked_name(what: str, value: Any) -> str:
    name: str = checked(what, value, TEXT).strip()
    if not name:
        raise UsageError(f"{what} is empty. Give it at least a word.")
    return name
