"""Merging what two branches played: their records, and the values those records change."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..model import State, slots
from ..model.changes import impossible, setting
from ..model.entries import Entry, MergeEntry, Roll, UndoEntry, replace
from ..model.slots import COUNTER, FLEETING, LENIENT, NAMED, PASSING, AnyPlace, Values
from ..model.wording import capitalised, how_much, what_is
from ..play.rolling import game_of
from .balance import Balance

Stamp = Callable[[Entry], Entry]


class Branch(NamedTuple):
    state: State
    entries: Sequence[Entry]


class Merged(NamedTuple):
    """The merged values, any records to append after both sides' own, and the true conflicts."""

    values: dict[AnyPlace, object]
    entries: list[Entry]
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


def merge(branches: Sequence[Branch], merged: Branch, prefer_theirs: bool, stamp: Stamp) -> Merged:
    """Merge the values of base, ours and theirs. `merged` has the merged rules and records.

    Where the two conflict, the preferred side's value stands and the conflict is reported.
    """
    per_level = merged.state.rules.points_per_level
    _, ours, theirs = sides = [_Side(branch, per_level) for branch in branches]
    merger = _Merger(sides, merged, prefer_theirs)
    added = [stamp(undo) for undo in merger.second_amendments()]
    for entry in added:
        merger.balance.add(entry)
    values = merger.values()
    # Where the order of two branches' records gives another answer than the merge, say so.
    explained = merger.balance.values(per_level)
    settled = [
        change
        for place in {**values, **explained}
        if ours.explains(place) and theirs.explains(place)
        for change in setting(explained, place, values.get(place))
    ]
    # Each write-off is a record of its own, for an undo of the overspending to take back.
    write_offs = [[change] for change in settled if change.written_off]
    rest = [change for change in settled if not change.written_off]
    added += [stamp(MergeEntry(changes=tuple(own))) for own in (rest, *write_offs) if own]
    return Merged(values, added, merger.conflicts)


class _Side:
    def __init__(self, branch: Branch, per_level: int) -> None:
        state, self.entries = branch
        self.top = slots.repriced(state.values, state.rules.points_per_level, per_level)
        self.balance = Balance(self.entries)
        self._explained = self.balance.values(per_level)

    def explains(self, place: AnyPlace) -> bool:
        return self.top.get(place) == self._explained.get(place)

    def unplayed(self, place: AnyPlace) -> int:
        """The part of a counter that was set, by hand or by command, and not added up."""
        return int(place.value_in(self.top) - self.balance.played[place])


class _Merger:
    def __init__(self, sides: Sequence[_Side], merged: Branch, prefer_theirs: bool) -> None:
        base, ours, theirs = sides
        self.conflicts: list[str] = []
        self.balance = Balance(merged.entries)
        self._base, self._ours, self._theirs = base, ours, theirs
        self._preferred = theirs if prefer_theirs else ours
        self._entries = merged.entries
        self._state = replace(merged.state, values={**base.top, **theirs.top, **ours.top})
        self._explained = self.balance.values(merged.state.rules.points_per_level)

    def second_amendments(self) -> list[Entry]:
        """Undo one version of each roll that is now in play twice."""
        first: dict[str, str] = {}
        versions: dict[str, list[Roll]] = {}
        for entry in self._entries:
            if isinstance(entry, Roll):
                amended = entry.amends or entry.id
                first[entry.id] = first.get(amended, amended)
                if entry.id not in self.balance.out_of_play:
                    versions.setdefault(first[entry.id], []).append(entry)
        preferred = {r.id for r in self._preferred.entries} - self._preferred.balance.out_of_play
        undos: list[Entry] = []
        for original, rivals in versions.items():
            kept, *others = sorted(rivals, key=lambda entry: entry.id not in preferred)
            for other in others:
                if game_of(other).as_asked() != game_of(kept).as_asked():
                    both = f"to {kept.id} and to {other.id}"
                    self.conflicts.append(f"Both sides amended roll {original}: {both}.")
                changes = [c.reverse()._replace(of=other.id) for c in other.own_changes if c.by]
                undo = UndoEntry(undoes=other.id, reverses=(other.id,), changes=tuple(changes))
                note = f"The same roll stands as {kept.id}."
                undos.append(replace(undo, note=note, secret=other.secret))
        return undos

    def values(self) -> dict[AnyPlace, object]:
        places = {**self._ours.top, **self._theirs.top, **self._base.top, **self._explained}
        identities = [place for place in places if place.has(slots.IDENTITY)]
        whole = {p: value for identity in identities for p, value in self._as_one(identity).items()}
        merged = {place: whole[place] if place in whole else self._value(place) for place in places}
        values = {place: v for place, v in merged.items() if place.stored(v) is not None}
        owners = [place.who for place in impossible(values, values)]
        owners += [path[1] for path in self._state.unknown if path[0] == slots.SHEETS]
        for who in dict.fromkeys(owners):
            self._keep_character(values, who)
        return values

    def _as_one(self, identity: AnyPlace) -> Values:
        """A section with an identity is never half one branch's and half the other's."""
        places, was = slots.section_of(identity), self._base.top.get(identity)
        moved = [side for side in (self._theirs, self._ours) if side.top.get(identity) != was]
        if not moved or not all(map(self._was_played, places)):
            return {}
        winner = next((side for side in moved if identity in side.top), moved[0])
        return {place: winner.top.get(place) for place in places}

    def _value(self, place: AnyPlace) -> object:
        base, ours, theirs = (s.top.get(place) for s in (self._base, self._ours, self._theirs))
        if place.has(COUNTER):
            return self._counter(place, base, ours, theirs)
        if place.has(FLEETING) and self._was_played(place):
            return self._explained.get(place)
        if theirs in (base, ours):
            return ours
        if ours == base or place.has(FLEETING):
            return theirs
        reworded = self._words(place, ours) == self._words(place, theirs)
        if (place.has(PASSING) or reworded) and self._was_played(place):
            return theirs
        return self._disputed(place)

    def _counter(self, place: AnyPlace, base: object, ours: object, theirs: object) -> object:
        start = self._base.unplayed(place)
        our_edit, their_edit = (s.unplayed(place) - start for s in (self._ours, self._theirs))
        # Both setting a counter to the same number is one edit. Both adding to it is two.
        edits = our_edit if our_edit == their_edit else our_edit + their_edit
        if our_edit and their_edit and our_edit != their_edit and not place.has(LENIENT):
            return ours if ours == theirs else self._disputed(place)
        total = start + edits + self.balance.played[place]
        if total < 0 and not place.has(LENIENT):
            what = what_is(self._state, place)
            self.conflicts.append(
                f"Both sides spent from {what}, {-total} more than there was: "
                f"ours left {ours or 0} and theirs {theirs or 0}."
            )
        if total > 0 or not place.has(NAMED):
            return max(total, 0)
        listed = ours if theirs == base else theirs
        return 0 if listed == 0 else None

    def _keep_character(self, values: dict[AnyPlace, object], who: str) -> None:
        """One side removed a character whom the other played. Losing nothing means keeping them."""
        name = slots.NAME.of(who)
        if who and name not in values:
            keeper = self._ours if name in self._ours.top else self._theirs
            values.update({place: value for place, value in keeper.top.items() if place.who == who})
            values.setdefault(name, self._state.name_of(who))
            removed = f"One side removed {values[name]}"
            self.conflicts.append(f"{removed} while the other changed the sheet; it is kept.")

    def _disputed(self, place: AnyPlace) -> object:
        ours, theirs = (self._words(place, s.top.get(place)) for s in (self._ours, self._theirs))
        what = capitalised(what_is(self._state, place))
        self.conflicts.append(f"{what} was set to {ours} on our side and {theirs} on theirs.")
        return self._preferred.top.get(place)

    def _was_played(self, place: AnyPlace) -> bool:
        return self._ours.explains(place) and self._theirs.explains(place)

    def _words(self, place: AnyPlace, value: object) -> str:
        return how_much(self._state, place, value)
