"""Reading the history from its end, which shows what is still in play."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Protocol

from ..errors import SatError, option
from .entries import (
    AdjustEntry,
    CallEntry,
    CharEntry,
    Deal,
    Entry,
    Fate,
    HideEntry,
    MergeEntry,
    ObstacleEntry,
    RevealEntry,
    Roll,
    SessionEntry,
    UndoEntry,
    replace,
)
from .names import fold
from .secrets import Veil
from .shapes import TEXT
from .slots import COMMITMENT, SECRET, SESSION
from .state import State

_MOST_SOUGHT = 2_000


Skim = tuple[str, str, str, str]
"""A record's id, kind, who and session."""


class History(Protocol):
    """Entries in file order, read no further than they are asked for."""

    def __iter__(self) -> Iterator[Entry]: ...

    def __reversed__(self) -> Iterator[Entry]: ...

    def mentioning(self, word: str, *and_one_of: str) -> Iterator[Entry]:
        """At least the entries whose stored text has these words, in any letter case."""
        ...

    def mentioning_any(self, words: Collection[str]) -> Iterator[Entry]: ...

    def skimmed(self) -> list[Skim] | None:
        """A few keys of every record, if all are laid out so that those can be told at a glance."""
        ...

    def without_undone(self) -> "History":
        """Perhaps without some undos, and what they took back. That changes no other's fate."""
        ...


class Excerpt(list[Entry]):
    """Some entries in memory, as a history."""

    def mentioning(self, word: str, *and_one_of: str) -> Iterator[Entry]:
        return iter(self)

    def mentioning_any(self, words: Collection[str]) -> Iterator[Entry]:
        return iter(self)

    def skimmed(self) -> None:
        return None

    def without_undone(self) -> "Excerpt":
        return self


def bearing_on(state: State, history: History, words: Collection[str]) -> History:
    """The entries with any of these words, and all that decide their fates and secrecy.

    That spares parsing a long history to learn about its early records.
    """
    deciding = ["undo", "amends", "secret", "reveal", "commitment", "call"]
    if state.format > 1 or state.has_secrets:
        deciding += ["lore.", "setbacks.", "rename"]
    found = Excerpt(history.mentioning_any([*words, *deciding]))
    ids = {entry.id for entry in found}
    named = {other for entry in found for other in (*entry.switches, *entry.names_records)} - ids
    if len(named) > _MOST_SOUGHT:
        return history
    return bearing_on(state, history, [*words, *named]) if named - {*words} else found


def newest_first(state: State, history: History, veil: Veil | None = None) -> Iterator[Entry]:
    """Each entry with its fate and its secrecy, which are what the last entry to name it says."""
    fates: dict[str, Fate] = {}
    turned: dict[str, bool] = {}
    veil, has_veil = veil or Veil(state), state.format > 1 or state.has_secrets
    deals = _Deals(state)
    for entry in reversed(history):
        secret, fate = turned.get(entry.id, entry.secret), fates.get(entry.id, "")
        # A reveal tells the secret, so it goes when it is undone, or its record is hidden again.
        secret |= bool(fate) and isinstance(entry, RevealEntry)
        secret |= any(turned.get(other, False) for other in entry.names_records)
        secret |= has_veil and veil.covers(entry)
        call = entry.call if isinstance(entry, Roll) else ""
        secret |= bool(call) and turned.get(call, False)
        deal = deals.of(entry) if state.format > 1 else ""
        if fate or deal or secret != entry.secret:
            entry = replace(entry, secret=secret, fate=fate, deal=deal)
        if call and secret:
            turned[call] = True
        for other in () if fate else entry.names_records:
            turned.setdefault(other, isinstance(entry, HideEntry))
        # A roll that was made secret by amending it is secret in its earlier versions too.
        if secret and isinstance(entry, Roll) and entry.amends and fate != "undone":
            turned[entry.amends] = True
        yield entry
        out: Fate = "undone" if isinstance(entry, UndoEntry) else "amended"
        for other, in_play in entry.switches.items():
            fates.setdefault(other, "" if in_play else out)
        if isinstance(entry, UndoEntry):
            fates.setdefault(entry.undoes, "undone")


class _Deals:
    """What became of each call and dealt roll. Entries are to be shown to it newest first."""

    def __init__(self, state: State) -> None:
        self._open = state.get(SESSION) if state.get(COMMITMENT) else ""
        self._answered: set[str] = set()
        self._proven: set[str] = set()

    def of(self, entry: Entry) -> Deal:
        if isinstance(entry, SessionEntry) and entry.key:
            self._proven.add(entry.session)
        elif isinstance(entry, CallEntry) and entry.id not in self._answered:
            return "waiting" if entry.session == self._open else "void"
        elif isinstance(entry, Roll) and entry.call:
            self._answered.add(entry.call)
            return (
                "" if entry.session in self._proven or entry.session == self._open else "unproven"
            )
        return ""


def with_originals(entries: Iterable[Entry]) -> list[tuple[Entry, Entry]]:
    """The entries in the order of the story, each after the entry that it was first made as.

    An amendment goes back to the place of its roll, or if that is not among them, of its session.
    """
    families: list[list[Entry]] = []
    by_id: dict[str, list[Entry]] = {}
    for entry in entries:
        amends = entry.amends if isinstance(entry, Roll) else ""
        family = by_id.get(amends)
        if family is None:
            earlier = reversed(range(len(families))) if amends and entry.session else ()
            ends = (n + 1 for n in earlier if families[n][0].session == entry.session)
            families.insert(next(ends, len(families)), family := [])
        family.append(entry)
        by_id[entry.id] = family
    return [(family[0], entry) for family in families for entry in family]


class Lookback:
    """The end of the history, newest first, read back only as far as it has been searched."""

    def __init__(self, state: State, history: History) -> None:
        self.history = history
        self._state, self._veil = state, Veil(state)
        self.seen: list[Entry] = []
        self._ages: dict[str, int] = {}
        self._rest = newest_first(state, history, self._veil)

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

    def named(self, word: str, *, batches: bool = False) -> list[Entry]:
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
        key = self._state.match(word, known, "No record has the id", "To see the ids: sat log")
        return [self.get(entry_id) for entry_id in reversed(ids.get(key, [key]))]

    def find(self, word: str) -> Entry | None:
        """The entry whose id is this word, or begins with it, if it is too long to be by chance."""
        word = fold(word)
        is_id = len(word) >= 4 and any(e.id.startswith(word) for e in self.history.mentioning(word))
        return self.named(word)[0] if is_id else None

    def visible(self, gm: bool, back_to_start_of: str = "", prep: bool = False) -> Iterator[Entry]:
        """The entries that may be shown, as far back as a session's start if one is named."""
        for entry in self:
            shown = entry if gm else self.without_secrets(entry)
            if shown and (prep or not self._is_prep(entry)):
                yield shown
            starts = isinstance(entry, SessionEntry) and entry.action == "start"
            if starts and back_to_start_of and entry.session == back_to_start_of:
                return

    def without_secrets(self, entry: Entry) -> Entry | None:
        """An entry without the parts of it that tell of a secret, or None if it all does."""
        if entry.secret:
            return None
        secret = {other for other in entry.switches if self._is_secret(other)}
        changes = [c for c in entry.changes if c.of not in secret and not self._veil.hides(c.place)]
        if isinstance(entry, UndoEntry) and secret == entry.switches.keys() and secret:
            return None
        if (
            isinstance(entry, AdjustEntry | CharEntry | MergeEntry)
            and entry.changes
            and not changes
        ):
            return None
        if isinstance(entry, ObstacleEntry) and entry.everyone:
            public = (who for who in entry.everyone if not self._veil.hides(SECRET.of(who)))
            entry = replace(entry, everyone=tuple(public))
        return (
            entry if len(changes) == len(entry.changes) else replace(entry, changes=tuple(changes))
        )

    def _is_prep(self, entry: Entry) -> bool:
        """Whether an entry is prep, or an undo of nothing else."""
        if isinstance(entry, UndoEntry) and self._state.format > 1:
            with suppress(SatError):
                return all(self.get(other).is_prep for other in entry.switches or [entry.id])
        return entry.is_prep

    def _is_secret(self, entry_id: str) -> bool:
        with suppress(SatError):
            return self.get(entry_id).secret
        return False

    def roll(self, word: str | None, gm: bool, prep: bool = True) -> Roll:
        """The roll with this id, or else the last one in play."""
        if word is None:
            for entry in self:
                passed_over = (
                    entry.fate or (entry.secret and not gm) or (entry.is_prep and not prep)
                )
                if isinstance(entry, Roll) and not passed_over:
                    return entry
            secrets = "" if gm else f" For secret ones, the GM can add {option('gm')}."
            raise SatError(f"There is no roll to show. To make one: sat roll -r 3.{secrets}")
        [entry] = self.named(word)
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


def check_own(entry: Entry, me: str | None, command: str) -> None:
    """Refuse to take somebody else's record unasked. `me` is None where there are no authors."""
    if me is not None and entry.maker not in ("", me):
        raise SatError(f"The last one is {entry.maker}'s. If you mean it, name it: {command}")


def blocked(deed: str, problem: str, blocker: Entry | None) -> SatError:
    """The error for an undo or amendment that later play, or else an edit by hand, rules out."""
    remedy = "That comes from an edit by hand; change it in the file."
    if blocker:
        in_the_way = f"The {blocker.kind} record {blocker.id} is in the way."
        remedy = f"{in_the_way} Undo that first: sat undo {blocker.id}"
    return SatError(f"Cannot {deed}: {problem}. {remedy}")
