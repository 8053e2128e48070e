"""Reading the history from its end, which shows what is still in play."""

from collections.abc import Collection, Container, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Protocol

from ..errors import Blocked, Message, Remedy, SatError, UsageError, option
from ..text.names import fold
from .entry import Entry, Fate
from .frozen import replace
from .kinds import BaseSecrecy, UndoEntry
from .rolls import Roll
from .sections import AnyPlace
from .shapes import TEXT
from .state import State

_MOST_SOUGHT = 2_000


Skim = tuple[str, str, str | None, str | None]
"""A record's id and kind, and any who and session."""


class History(Protocol):
    """Entries in file order, read no further than they are asked for."""

    for_gm: bool
    """Whether it is read by the GM, and so has the notebook's records and those that are struck."""

    def __iter__(self) -> Iterator[Entry]: ...

    def __reversed__(self) -> Iterator[Entry]: ...

    def mentioning(self, word: str, *and_one_of: str) -> Iterator[Entry]:
        """At least the entries whose stored text has these words, in any letter case."""
        ...

    def mentioning_any(self, words: Collection[str], ids: Collection[str] = ()) -> Iterator[Entry]:
        """The same for any of these words or records' ids, and in the history's order."""
        ...

    def skimmed(self) -> list[Skim] | None:
        """A few keys of every record, if all are laid out so that those can be told at a glance."""
        ...

    def without_undone(self) -> "History":
        """This history, or a shorter one without some undos and the records that they took back.

        The records that are left have the same fates as before, and are quicker to go through.
        """
        ...


class Excerpt(list[Entry]):
    """Some entries in memory, as a history."""

    for_gm = False

    def mentioning(self, word: str, *and_one_of: str) -> Iterator[Entry]:
        return iter(self)

    def mentioning_any(self, words: Collection[str], ids: Collection[str] = ()) -> Iterator[Entry]:
        return iter(self)

    def skimmed(self) -> None:
        return None

    def without_undone(self) -> "Excerpt":
        return self


def narrowed_to(
    history: History,
    words: Collection[str],
    sought: Collection[str] = (),
    lacks: Container[str] = (),
) -> History:
    """A shorter history: the entries with any of these words, and all that decide their fates.

    That spares parsing a long history to learn about its early records. An undo that has none of
    the words comes without the records that it took back. Ids that are `sought` count as words.
    The kinds of record that it `lacks` are not looked for.
    """
    deciding = ["undo", "amends", "hide", "reveal", "commitment", "call"]
    found = Excerpt(
        history.mentioning_any([*words, *(w for w in deciding if w not in lacks)], sought)
    )
    found.for_gm = history.for_gm
    ids = {entry.id for entry in found}
    undos = {entry.id for entry in found if isinstance(entry, UndoEntry)}
    idle = undos and undos - {entry.id for entry in history.mentioning_any(words, sought)}
    naming = (entry for entry in found if entry.id not in idle)
    named = {other for entry in naming for other in (*entry.switches, *entry.names_records)} - ids
    if len(named) > _MOST_SOUGHT:
        return history
    return narrowed_to(history, words, {*sought, *named}, lacks) if named - {*sought} else found


def newest_first(state: State, history: History) -> Iterator[Entry]:
    """Each entry with its fate, and whether it is struck. The last entry to name it decides."""
    fates: dict[str, Fate] = {}
    hidden: dict[str, bool] = {}
    voided: dict[str, str] = {}
    settled: set[str] = set()
    for entry in reversed(history):
        fate, deal = fates.get(entry.id, entry.fate), entry.dealing(state, settled)
        struck = hidden.get(entry.id, False)
        if isinstance(entry, BaseSecrecy):
            # A reveal tells the secret, so it goes when it is undone or its record is hidden.
            struck |= bool(fate) or entry.hides or hidden.get(entry.record, False)
            for other in () if entry.secret else entry.names_records:
                hidden.setdefault(other, bool(fate) or entry.hides)
        if fate != entry.fate or deal or struck:
            entry = replace(entry, fate=fate, deal=deal, struck=struck and not entry.secret)
        yield replace(entry, voided=voided[entry.id]) if entry.id in voided else entry
        if isinstance(entry, UndoEntry) and entry.voids:
            voided |= {other: entry.note for other in entry.reverses if other not in fates}
        out: Fate = "undone" if isinstance(entry, UndoEntry) else "amended"
        for other, in_play in entry.switches.items():
            fates.setdefault(other, "" if in_play else out)
        if isinstance(entry, UndoEntry | BaseSecrecy):
            fates.setdefault(entry.undoes, "undone")


def with_originals(entries: Iterable[Entry]) -> list[tuple[Entry, Entry]]:
    """The entries in the order of the story, each after the entry that it was first made as.

    An amendment goes back to the place of its roll, or if that is not among them, of its session.
    So does a revealed record, to the place where it was made.
    """
    families: list[list[Entry]] = []
    by_id: dict[str, list[Entry]] = {}
    for entry in entries:
        amends = entry.earlier_version
        family = by_id.get(amends)
        if family is None:
            is_late = amends or (entry.follows and not entry.secret)
            earlier = reversed(range(len(families))) if is_late else ()
            ends = (n + 1 for n in earlier if _leads_to(families[n][0], entry))
            families.insert(next(ends, len(families)), family := [])
        family.append(entry)
        by_id[entry.id] = family
    return [(family[0], entry) for family in families for entry in family]


def _leads_to(earlier: Entry, late: Entry) -> bool:
    if late.follows:
        return late.follows in (earlier.id, earlier.follows)
    return bool(late.session) and earlier.session == late.session


class Lookback:
    """The end of the history, newest first, read back only as far as it has been searched."""

    def __init__(self, state: State, history: History) -> None:
        self.history = history
        self._state = state
        self.seen: list[Entry] = []
        self._ages: dict[str, int] = {}
        self._rest = newest_first(state, history)
        self._hidden: set[AnyPlace] = set()  # The values that later records moved to the notebook.

    def __iter__(self) -> Iterator[Entry]:
        age = 0
        while age < len(self.seen) or self._read_one():
            yield self.seen[age]
            age += 1

    def age(self, entry_id: str) -> int:
        """How many entries came after this one."""
        while entry_id not in self._ages:
            if not self._read_one():
                raise SatError(
                    f"Record {entry_id} is missing from the history. Run: ", Remedy("verify")
                )
        return self._ages[entry_id]

    def get(self, entry_id: str) -> Entry:
        return self.seen[self.age(entry_id)]

    def original(self, entry: Entry) -> Entry:
        """The roll or note as it was first made, before any amendment."""
        while entry.earlier_version and self.age(entry.earlier_version) > self.age(entry.id):
            entry = self.get(entry.earlier_version)
        return entry

    def named(self, word: str, *, batches: bool = False) -> list[Entry]:
        """The entry that an id or its prefix names, or a batch's entries, newest first."""
        word = str(fold(TEXT.checked("The id", word)))
        if word.isdecimal() and not any(
            word in (e.id, e.batch) for e in self.history.mentioning(word)
        ):
            raise UsageError(
                f'"{word}" is a number, not an id. To take back several records, repeat: ',
                Remedy("undo"),
                ". For the ids: ",
                Remedy("log"),
            )
        ids: dict[str, list[str]] = {}
        for entry in self.history.mentioning(word):
            ids[entry.id] = [entry.id]
            if batches and entry.batch:
                ids.setdefault(entry.batch, []).append(entry.id)
        known = {key: key for key in ids if key.startswith(word)}
        if not known:
            known = {entry.id: entry.id for entry in islice(self, 100)}
        remedy = Message("To see the ids: ", Remedy("log"))
        if not self.history.for_gm:
            remedy = Message(remedy, f". For secret ones, add {option('gm')}.")
        key = self._state.match(word, known, "No record has the id", remedy)
        return [self.get(entry_id) for entry_id in reversed(ids.get(key, [key]))]

    def find(self, word: str) -> Entry | None:
        """The entry whose id is this word, or begins with it, if it is too long to be by chance."""
        word = fold(word)
        if len(word) < 4:
            return None
        ids = (entry.id for entry in self.history.mentioning(word))
        is_id = word in ids if word.isdecimal() else any(key.startswith(word) for key in ids)
        return self.named(word)[0] if is_id else None

    def visible(self, back_to_start_of: str = "", prep: bool = False) -> Iterator[Entry]:
        """The entries that may be shown, as far back as a session's start if one is named."""
        for entry in self:
            shown = self.shown(entry)
            if shown and (prep or not self._is_prep(entry)):
                yield shown
            if entry.starts_session and back_to_start_of and entry.session == back_to_start_of:
                return

    def shown(self, entry: Entry) -> Entry | None:
        """An entry as its reader may see it. Players see nothing that was hidden or unsaid."""
        if self.history.for_gm:
            return entry
        told = None if entry.struck or self._quotes_unsaid(entry) else entry.for_players()
        if told is not entry or not (self._hidden or entry.switches):
            return told
        struck = {other for other in entry.switches if self._is_struck(other)}
        kept = [c for c in entry.changes if c.of not in struck and c.place not in self._hidden]
        if isinstance(entry, UndoEntry) and struck and struck == entry.switches.keys():
            return None
        if entry.is_only_changes and entry.changes and not kept:
            return None
        return entry if len(kept) == len(entry.changes) else replace(entry, changes=tuple(kept))

    def _quotes_unsaid(self, entry: Entry) -> bool:
        """Whether an entry is the reveal of a note that has been undone or corrected since."""
        if isinstance(entry, BaseSecrecy) and entry.record and entry.note:
            with suppress(SatError):
                told = self.get(entry.record).for_players()
                return not (told and told.note)
        return False

    def _is_prep(self, entry: Entry) -> bool:
        """Whether an entry is prep, or an undo of nothing else."""
        if isinstance(entry, UndoEntry):
            with suppress(SatError):
                return all(self.get(other).is_prep for other in entry.switches or [entry.id])
        return entry.is_prep

    def _is_struck(self, entry_id: str) -> bool:
        with suppress(SatError):
            return self.get(entry_id).struck
        return False

    def roll(self, word: str | None, prep: bool = True) -> Roll:
        """The roll with this id, or else the last one in play."""
        if word is None:
            for entry in self:
                passed_over = entry.fate or (entry.is_prep and not prep)
                if (
                    isinstance(entry, Roll)
                    and (entry.faces or entry.is_played or not prep)
                    and not passed_over
                    and self.shown(entry)
                ):
                    return entry
            secrets = "" if self.history.for_gm else f" For secret ones, add {option('gm')}."
            raise SatError(
                "There is no roll to show. To make one: ", Remedy("roll -r 3"), f".{secrets}"
            )
        [entry] = self.named(word)
        if not self.shown(entry):
            raise SatError(f"{entry.id} is hidden. The GM can add {option('gm')}.")
        if not isinstance(entry, Roll):
            problem = f"{entry.id} is not a roll but a record of kind {entry.kind}"
            raise SatError(f"{problem}. To see the rolls: ", Remedy("log --kind roll"))
        return entry

    def _read_one(self) -> bool:
        entry = next(self._rest, None)
        if entry is not None:
            self._ages.setdefault(entry.id, len(self.seen))
            self.seen.append(entry)
            if isinstance(entry, BaseSecrecy) and entry.hides:
                gone = (c.place for c in entry.changes if c.place not in self._state.values)
                self._hidden.update(gone)
        return entry is not None


def check_own(entry: Entry, me: str | None, command: Remedy) -> None:
    """Refuse to take somebody else's record unasked. `me` is None where there are no authors."""
    if me is not None and entry.maker not in ("", me):
        raise SatError(f"The last one is {entry.maker}'s. If you mean it, name it: ", command)


def blocked(attempt: str, problem: str, blocker: Entry | None) -> SatError:
    """The error for an undo or amendment that later play, or else an edit by hand, rules out."""
    remedy = "That comes from an edit by hand; change it in the file."
    if blocker:
        in_the_way = f"The {blocker.kind} record {blocker.id} is in the way."
        remedy = Message(f"{in_the_way} Undo that first: ", Remedy(f"undo {blocker.id}"))
    return Blocked(Message(f"Cannot {attempt}: {problem}. ", remedy), blocker.id if blocker else "")
