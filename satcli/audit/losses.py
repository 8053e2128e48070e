"""Records that a campaign once had: which are gone or changed, and by whose commit."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

from ..model import Entry, State, replace
from ..model.entries import AdjustEntry
from ..model.history import Excerpt, Lookback
from ..model.record import as_stored

_ACCEPTS = "Meant to be gone or changed: "
_GONE = "gone"


class Commit(NamedTuple):
    id: str
    parents: list[str]
    author: str
    blob: str = ""  # Git's name for its version of the campaign. Empty if it has none.


class Loss(NamedTuple):
    """`commit` and `author` are empty while the loss is not committed."""

    was: Entry
    now: Entry | None  # None if it is gone.
    commit: str = ""
    author: str = ""
    last_held: int = 0  # The place, among the commits, of the last to have it.
    secret: bool = False

    @property
    def id(self) -> str:
        return self.was.id


class Checked(NamedTuple):
    """What holding a campaign against its commits found, and what was done about it."""

    commits: int
    losses: list[Loss]
    passed_over: int = 0  # Commits whose campaign cannot be read.
    shallow: bool = False
    restored: bool = False
    acceptance: Entry | None = None
    notices: Sequence[str] = ()

    @property
    def ok(self) -> bool:
        return not self.losses or self.restored or self.acceptance is not None


def meaning(entry: Entry) -> str:
    """A digest of what a record says, whatever its layout and comments."""
    text = json.dumps([as_stored(entry), entry.extra], sort_keys=True, default=str)
    return sha256(text.encode()).hexdigest()[:16]


def among(past: Iterable[Entry], now: Iterable[Entry], lookback: Lookback) -> list[Loss]:
    """Each record should be as it first was in the `past`, or as it was last accepted."""
    versions: dict[str, dict[str, Entry]] = defaultdict(dict)
    for entry in past:
        versions[entry.id].setdefault(meaning(entry), entry)
    standing: dict[str, list[Entry]] = defaultdict(list)
    for entry in now:
        standing[entry.id].append(entry)
    accepted = _accepted(lookback)
    found = []
    for key, own in versions.items():
        meant = accepted.get(key, "")
        was = own.get(meant) or next(iter(own.values()))
        if not {meaning(was), meant} & ({*map(meaning, standing[key])} or {_GONE}):
            found.append(Loss(was, next(iter(standing[key]), None)))
    return found


def blamed(found: list[Loss], commits: Sequence[Commit], held: Mapping[str, int]) -> list[Loss]:
    """The losses, each with the last commit to drop it. A merge that only follows suit is not one.

    `held` has a number for each version that can be read, with bit n set if it has record n.
    """
    has: dict[str, int] = defaultdict(int)
    lacks: dict[str, int] = defaultdict(int)  # What it lacks that an ancestor had.
    droppers, holders = [], []
    for commit in commits:
        had = lacked = 0
        for parent in commit.parents:
            had, lacked = had | has[parent], lacked | lacks[parent]
        own = has[commit.id] = held.get(commit.blob, had & ~lacked)
        lacks[commit.id] = (had | lacked) & ~own
        droppers.append(had & ~lacked & ~own)
        holders.append(held.get(commit.blob, 0))
    dropped, last_held = _last_with_each_bit(droppers), _last_with_each_bit(holders)
    result = []
    for n, loss in enumerate(found):
        loss = loss._replace(last_held=last_held.get(n, 0))
        if n in dropped and not has[commits[-1].id] >> n & 1:
            loss = loss._replace(commit=commits[dropped[n]].id, author=commits[dropped[n]].author)
        result.append(loss)
    return result


def acceptance(found: Sequence[Loss]) -> AdjustEntry:
    """The record that keeps these from being reported, in every clone that it reaches."""
    words = (f"{loss.id}={meaning(loss.now) if loss.now else _GONE}" for loss in found)
    return AdjustEntry(note=_ACCEPTS + ", ".join(words))


def veiled(found: Sequence[Loss], state: State, history: Sequence[Entry]) -> list[Loss]:
    """The losses as players may see them: a secret one has only its id left.

    `history` has the records as they are now.
    """
    # Secrecy passes from later records to earlier ones, so the lost ones are judged at both ends.
    lost, ids = [loss.was for loss in found], {loss.id for loss in found}
    others = [entry for entry in history if entry.id not in ids]
    # What made a thing secret may itself be among them.
    fuller = state.after(c for entry in lost for c in entry.changes if c.by is None)
    views = [_Shown(state, history), _Shown(state, lost + others), _Shown(fuller, others + lost)]
    result = []
    for loss in found:
        shown = [view.get(loss.id) for view in views[0 if loss.now else 1 :]]
        if all(shown) and (was := shown[-1]):
            result.append(loss._replace(was=replace(was, fate=""), now=loss.now and shown[0]))
        else:
            bare = AdjustEntry(id=loss.id, kind="", secret=True)
            result.append(loss._replace(was=bare, now=loss.now and bare, secret=True))
    return result


class _Shown:
    """What players may see of each of some records."""

    def __init__(self, state: State, entries: Iterable[Entry]) -> None:
        self._lookback = Lookback(state, Excerpt(entries))

    def get(self, key: str) -> Entry | None:
        return self._lookback.without_secrets(self._lookback.get(key))


def _accepted(lookback: Lookback) -> dict[str, str]:
    """For each record, the meaning that was last accepted by a record still in play."""
    accepted: dict[str, str] = {}
    for entry in lookback.history.mentioning(_ACCEPTS):
        listed = isinstance(entry, AdjustEntry) and entry.note.startswith(_ACCEPTS)
        if listed and not lookback.get(entry.id).fate:
            accepted.update(re.findall(r"(.+?)=(\w+)(?:, |$)", entry.note.removeprefix(_ACCEPTS)))
    return accepted


def _last_with_each_bit(masks: Sequence[int]) -> dict[int, int]:
    places: dict[int, int] = {}
    seen = 0
    for place in reversed(range(len(masks))):
        new, seen = masks[place] & ~seen, seen | masks[place]
        places |= {bit: place for bit in range(new.bit_length()) if new >> bit & 1}
    return places
