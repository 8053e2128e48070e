"""Merging what two branches played: their records, and the values those records change."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from satcli.ledger.balance import Balance
from satcli.ledger.changes import impossible, is_write_off, setting
from satcli.ledger.records import Record, draft, own_changes, switches
from satcli.ledger.state import State
from satcli.ledger.values import (
    SECTIONS,
    Path,
    Values,
    field_of,
    is_counter,
    is_fleeting,
    is_skill,
    on_sheet,
    owner,
    repriced,
    stored,
)
from satcli.ledger.wording import how_much, sentence, what_is


class Branch(NamedTuple):
    state: State
    records: Sequence[Record]


class Merged(NamedTuple):
    """The merged values, any records to append after both sides' own, and the true conflicts."""

    values: dict[Path, Any]
    records: list[Record]
    conflicts: list[str]


def interleave(base: Sequence[str], ours: Sequence[str], theirs: Sequence[str]) -> list[str]:
    """Every id once, each side in its order, without those that a side removed on purpose."""
    in_ours, in_theirs = set(ours), set(theirs)
    removed = set(base) - (in_ours & in_theirs)
    ahead_of: dict[str, list[str]] = {}
    waiting: list[str] = []
    for key in theirs:
        if key not in in_ours:
            waiting.append(key)
        elif waiting:
            ahead_of[key], waiting = waiting, []
    order = [key for own in ours for key in (*ahead_of.get(own, ()), own)] + waiting
    return [key for key in order if key not in removed]


def merge(
    branches: Sequence[Branch],
    merged: Branch,
    prefer_theirs: bool,
    stamp: Callable[[Record], Record],
) -> Merged:
    """Merge the values of base, ours and theirs. `merged` has the merged rules and records.

    Where the two conflict, the preferred side's value stands and the conflict is reported.
    """
    per_level = merged.state.rules.points_per_level
    base, ours, theirs = (_Side(branch, per_level) for branch in branches)
    merger = _Merger(base, ours, theirs, merged, prefer_theirs)
    added = [stamp(undo) for undo in merger.second_amendments()]
    for record in added:
        merger.balance.add(record)
    values = merger.values()
    # Where the order of two branches' records gives another answer than the merge, say so.
    explained = merger.balance.values(per_level)
    settled = [
        change
        for path in {**values, **explained}
        if ours.explains(path) and theirs.explains(path)
        for change in setting(explained, path, values.get(path))
    ]
    # Each write-off is a record of its own, for an undo of the overspending to take back.
    write_offs = [[change] for change in settled if is_write_off(change)]
    rest = [change for change in settled if not is_write_off(change)]
    added += [stamp(draft("merge", changes)) for changes in (rest, *write_offs) if changes]
    return Merged(values, added, merger.conflicts)


class _Side:
    def __init__(self, branch: Branch, per_level: int) -> None:
        state, self.records = branch
        self.top = repriced(state.values, state.rules.points_per_level, per_level)
        self.balance = Balance(self.records)
        self._explained = self.balance.values(per_level)

    def explains(self, path: Path) -> bool:
        return bool(self.top.get(path) == self._explained.get(path))

    def unplayed(self, path: Path) -> int:
        """The part of a counter that was set, by hand or by command, and not added up."""
        return int(self.top.get(path, 0) - self.balance.played[path])


class _Merger:
    def __init__(
        self, base: _Side, ours: _Side, theirs: _Side, merged: Branch, prefer_theirs: bool
    ) -> None:
        self.conflicts: list[str] = []
        self.balance = Balance(merged.records)
        self._base, self._ours, self._theirs = base, ours, theirs
        self._preferred = theirs if prefer_theirs else ours
        self._records = merged.records
        self._state = merged.state._replace(values={**base.top, **theirs.top, **ours.top})
        self._explained = self.balance.values(merged.state.rules.points_per_level)

    def second_amendments(self) -> list[Record]:
        """Undo one version of each roll that is now in play twice."""
        first: dict[str, str] = {}
        versions: dict[str, list[Record]] = {}
        for record in self._records:
            if record.kind != "undo":
                amended = next(iter(switches(record)), record.id)
                first[record.id] = first.get(amended, amended)
                if record.id not in self.balance.out_of_play:
                    versions.setdefault(first[record.id], []).append(record)
        preferred = {r.id for r in self._preferred.records} - self._preferred.balance.out_of_play
        undos = []
        for original, rivals in versions.items():
            kept, *others = sorted(rivals, key=lambda record: record.id not in preferred)
            for other in others:
                if _inputs(other) != _inputs(kept):
                    self.conflicts.append(
                        f"Both sides amended roll {original}: to {kept.id} and to {other.id}."
                    )
                changes = [c.reverse()._replace(of=other.id) for c in own_changes(other) if c.by]
                note = f"The same roll stands as {kept.id}."
                fields = {"undoes": other.id, "reverses": [other.id], "secret": other["secret"]}
                undos.append(draft("undo", changes, note=note, **fields))
        return undos

    def values(self) -> dict[Path, Any]:
        paths = {**self._ours.top, **self._theirs.top, **self._base.top, **self._explained}
        whole = {**self._as_one("scene", "situation"), **self._as_one("session", "id")}
        merged = {path: whole[path] if path in whole else self._value(path) for path in paths}
        values = {path: value for path, value in merged.items() if stored(path, value) is not None}
        in_use = [*impossible(values, values), *(p for p in self._state.unknown if len(p) > 2)]
        for who in dict.fromkeys(map(owner, in_use)):
            self._keep_character(values, who)
        return values

    def _as_one(self, section: str, identity: str) -> Values:
        """A scene or session is never half one branch's and half the other's: the new one wins."""
        paths = [(section, key) for key in SECTIONS[section]]
        key = (section, identity)
        moved = [s for s in (self._theirs, self._ours) if s.top.get(key) != self._base.top.get(key)]
        if not moved or not all(map(self._was_played, paths)):
            return {}
        winner = next((side for side in moved if key in side.top), moved[0])
        return {path: winner.top.get(path) for path in paths}

    def _value(self, path: Path) -> Any:
        base, ours, theirs = (s.top.get(path) for s in (self._base, self._ours, self._theirs))
        if is_counter(path):
            return self._counter(path, base, ours, theirs)
        if is_fleeting(path) and self._was_played(path):
            return self._explained.get(path)
        if theirs in (base, ours):
            return ours
        passing = is_fleeting(path) or (path[0] == "scene" and self._was_played(path))
        same_penalty = field_of(path) == "setbacks" and self._words(path, ours) == self._words(
            path, theirs
        )
        if ours == base or passing or (same_penalty and self._was_played(path)):
            return theirs
        return self._disputed(path)

    def _counter(self, path: Path, base: int | None, ours: int | None, theirs: int | None) -> Any:
        start = self._base.unplayed(path)
        our_edit, their_edit = (s.unplayed(path) - start for s in (self._ours, self._theirs))
        bookkeeping = field_of(path) in ("setbacks_owed", "escalations")
        # Both setting a counter to the same number is one edit. Both adding to it is two.
        edits = our_edit if our_edit == their_edit else our_edit + their_edit
        if our_edit and their_edit and our_edit != their_edit and not bookkeeping:
            return ours if ours == theirs else self._disputed(path)
        total = start + edits + self.balance.played[path]
        if total < 0 and not bookkeeping:
            what = what_is(self._state, path)
            self.conflicts.append(
                f"Both sides spent from {what}, {-total} more than there was: "
                f"ours left {ours or 0} and theirs {theirs or 0}."
            )
        if total > 0 or not is_skill(path):
            return max(total, 0)
        listed = ours if theirs == base else theirs
        return 0 if listed == 0 else None

    def _keep_character(self, values: dict[Path, Any], who: str) -> None:
        """One side removed a character whom the other played. Losing nothing means keeping them."""
        name = on_sheet(who, "name")
        if who and name not in values:
            keeper = self._ours if name in self._ours.top else self._theirs
            values.update({path: value for path, value in keeper.top.items() if owner(path) == who})
            values.setdefault(name, self._state.name_of(who))
            self.conflicts.append(
                f"One side removed {values[name]} while the other changed the sheet; it is kept."
            )

    def _disputed(self, path: Path) -> Any:
        ours, theirs = (self._words(path, s.top.get(path)) for s in (self._ours, self._theirs))
        what = sentence(what_is(self._state, path))
        self.conflicts.append(f"{what} was set to {ours} on our side and {theirs} on theirs.")
        return self._preferred.top.get(path)

    def _was_played(self, path: Path) -> bool:
        return self._ours.explains(path) and self._theirs.explains(path)

    def _words(self, path: Path, value: Any) -> str:
        return how_much(self._state, path, value)


def _inputs(record: Record) -> dict[str, Any]:
    bookkeeping = ("id", "at", "session", "batch", "amends", "changes", "reached", "excess_lapsed")
    return {key: value for key, value in record.items() if key not in bookkeeping}
