"""Reading the history from its end, which shows what is still in play."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Protocol

from ..errors import SatError, option
from .entries import Entry, Fate, Roll, UndoEntry, replace
from .names import fold
from .shapes import TEXT
from .state import State


class History(Protocol):
    """Entries in file order, read no further than they are asked for."""

    def __iter__(self) -> Iterator[Entry]: ...

    def __reversed__(self) -> Iterator[Entry]: ...

    def mentioning(self, word: str, *and_one_of: str) -> Iterator[Entry]:
        """At least the entries whose stored text has these words, in any letter case."""
        ...


def newest_first(history: History) -> Iterator[Entry]:
    """Each entry with its fate, which is whatever the last entry to name it says."""
    fates: dict[str, Fate] = {}
    hidden = set()
    for entry in reversed(history):
        if entry.id in hidden or entry.id in fates:
            secret = entry.secret or entry.id in hidden
            entry = replace(entry, secret=secret, fate=fates.get(entry.id, ""))
        # A roll that was made secret by amending it is secret in its earlier versions too.
        if entry.secret and isinstance(entry, Roll) and entry.fate != "undone":
            hidden.add(entry.amends)
        yield entry
        out: Fate = "undone" if isinstance(entry, UndoEntry) else "amended"
        for other, in_play in entry.switches.items():
            fates.setdefault(other, "" if in_play else out)
        if isinstance(entry, UndoEntry):
            fates.setdefault(entry.undoes, "undone")


def with_originals(entries: Iterable[Entry]) -> list[tuple[Entry, Entry]]:
    """The entries in the order of the story, each after the entry that it was first made as.

    An amendment goes back to the place of its roll, if that is among them.
    """
    families: list[list[Entry]] = []
    by_id: dict[str, list[Entry]] = {}
    for entry in entries:
        family = by_id.get(entry.amends) if isinstance(entry, Roll) else None
        if family is None:
            families.append(family := [])
        family.append(entry)
        by_id[entry.id] = family
    return [(family[0], entry) for family in families for entry in family]


class Lookback:
    """The end of the history, newest first, read back only as far as it has been searched."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.seen: list[Entry] = []
        self._ages: dict[str, int] = {}
        self._rest = newest_first(history)

    def __iter__(self) -> Iterator[Entry]:
        age = 0
        while age < len(self.seen) or self._read_one():
            yield self.seen[age]
            age += 1

    def age(self, entry_id: str) -> int:
        """How many entries came after this one."""
        while entry_id not in self._ages:
            if not self._read_one():
                raise SatError(f"Record {entry_id} is missing from the history. Run: sat verify")
        return self._ages[entry_id]

    def get(self, entry_id: str) -> Entry:
        return self.seen[self.age(entry_id)]

    def original(self, entry: Entry) -> Entry:
        """The roll as it was first made, before any amendment."""
        while isinstance(entry, Roll) and entry.amends:
            if self.age(entry.amends) <= self.age(entry.id):
                break
            entry = self.get(entry.amends)
        return entry

    def named(self, state: State, word: str, *, batches: bool = False) -> list[Entry]:
        """The entry that an id or its prefix names, or a batch's entries, newest first."""
        word = fold(TEXT.checked("The id", word))
        ids: dict[str, list[str]] = {}
        for entry in self.history.mentioning(word):
            ids[entry.id] = [entry.id]
            if batches and entry.batch:
                ids.setdefault(entry.batch, []).append(entry.id)
        known = {key: key for key in ids if key.startswith(word)}
        if not known:
            known = {entry.id: entry.id for entry in islice(self, 100)}
        key = state.match(word, known, "No record has the id", "To see the ids: sat log")
        return [self.get(entry_id) for entry_id in reversed(ids.get(key, [key]))]

    def roll(self, state: State, word: str | None, gm: bool) -> Roll:
        """The roll with this id, or else the last one in play."""
        if word is None:
            for entry in self:
                if isinstance(entry, Roll) and not entry.fate and (gm or not entry.secret):
                    return entry
            secrets = "" if gm else f" For secret ones, the GM can add {option('gm')}."
            raise SatError(f"There is no roll to show. To make one: sat roll -r 3.{secrets}")
        [entry] = self.named(state, word)
        if entry.secret and not gm:
            raise SatError(f"{entry.id} is secret. The GM can add {option('gm')}.")
        if not isinstance(entry, Roll):
            problem = f"{entry.id} is not a roll but a record of kind {entry.kind}"
            raise SatError(f"{problem}. To see the rolls: sat log --kind roll")
        return entry

    def _read_one(self) -> bool:
        entry = next(self._rest, None)
        if entry is not None:
            self._ages.setdefault(entry.id, len(self.seen))
            self.seen.append(entry)
        return entry is not None


def blocked(deed: str, problem: str, blocker: Entry | None) -> SatError:
    """The error for an undo or amendment that later play, or else an edit by hand, rules out."""
    remedy = "That comes from an edit by hand; change it in the file."
    if blocker:
        in_the_way = f"The {blocker.kind} record {blocker.id} is in the way."
        remedy = f"{in_the_way} Undo that first: sat undo {blocker.id}"
    return SatError(f"Cannot {deed}: {problem}. {remedy}")
