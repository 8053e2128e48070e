"""What is prepared at the top by name. Each may be damaged by itself, and is read when needed."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, Generic, Self, TypeVar

from ..errors import SatError

T = TypeVar("T")


class Prepared(Mapping[str, T]):
    """The sound ones by key. Asking for one that is damaged raises its problems."""

    def __init__(self, table: str, **things: T) -> None:
        self.table = table
        self.labels: dict[str, str] = {}  # Their names as typed.
        self.sourced: dict[str, Callable[[], object]] = {}  # Gives a source when it is needed.
        self._sources: dict[str, object] = {}
        self.secret: dict[str, bool] = {}  # Those that are in the notebook.
        self._things: dict[str, T | None] = dict(things)
        self._unread: dict[str, Callable[[], tuple[T | None, list[str]]]] = {}
        self._problems: dict[str, list[str]] = {}  # The key is empty where it could not be read.

    def __getitem__(self, key: str) -> T:
        self.check(key)
        if (thing := self._things[key]) is None:
            raise KeyError(key)
        return thing

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and key in self._things and not self.problems(key)

    def __iter__(self) -> Iterator[str]:
        return (key for key in self._things if key in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __setitem__(self, key: str, thing: T) -> None:
        self._things[key] = thing

    @property
    def sources(self) -> dict[str, object]:
        """Their values as the file has them."""
        self._sources |= {key: source() for key, source in self.sourced.items()}
        self.sourced = {}
        return self._sources

    def defer(self, key: str, read: Callable[[], tuple[T | None, list[str]]]) -> None:
        """Leave one unread until it is needed, as a campaign may have hundreds."""
        self._things[key], self._unread[key] = None, read

    def problems(self, key: str) -> list[str]:
        if read := self._unread.pop(key, None):
            self._things[key], found = read()
            for problem in found:
                self.damage(key, problem)
        return self._problems.get(key, [])

    def check(self, key: str) -> None:
        if problems := self.problems(key):
            raise SatError("\n".join(problems))

    def damage(self, key: str, problem: str) -> None:
        self._problems.setdefault(key, []).append(problem)

    @property
    def damaged(self) -> list[str]:
        """Every problem of any of them."""
        return [told for key in {**self._things, **self._problems} for told in self.problems(key)]

    @property
    def names(self) -> dict[str, str]:
        """The label of each, sound or not."""
        return {key: self.label(key) for key in (*self._things, *self._problems) if key}

    def label(self, key: str) -> str:
        return self.labels.get(key, key)

    def taking(self, keys: Collection[str], other: Self, secret: bool = False) -> Self:
        """A copy in which these keys are as the other has them, or are gone."""
        new = type(self)(self.table)
        for name, own in vars(self).items():
            if isinstance(own, dict):
                kept = {key: value for key, value in own.items() if key not in keys}
                theirs = vars(other)[name]
                vars(new)[name] = kept | {key: theirs[key] for key in keys if key in theirs}
        new.secret |= dict.fromkeys(keys if secret else (), True)
        return new


class PrepSection(Generic[T]):
    """A table at the top whose things are added and removed whole, by edits and not by changes."""

    def __init__(self, table: str, **built_in: T) -> None:
        self.table = table
        self.built_in = Prepared(table, **built_in)
        PREP_SECTIONS[table] = self


PREP_SECTIONS: dict[str, PrepSection[Any]] = {}
