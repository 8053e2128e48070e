"""One version of a campaign, as a merge sees it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..model import Entry, State
from ..model.entries import MergeEntry
from ..model.slots import AnyPlace, repriced
from .balance import Balance


class Setting(NamedTuple):
    """The number that a command set a counter to, and the records that have moved it since."""

    number: int
    since: set[str]


class Branch:
    """`top` is its values, with skills at the price of the merged rules."""

    def __init__(self, state: State, entries: Sequence[Entry], per_level: int) -> None:
        self.entries = entries
        self.ids = {entry.id for entry in entries}
        self.top = repriced(state.values, state.rules.points_per_level, per_level)
        self.balance = Balance(entries)
        self._explained = self.balance.values(per_level)

    def explains(self, place: AnyPlace) -> bool:
        return self.top.get(place) == self._explained.get(place)

    def by_hand(self, place: AnyPlace) -> int:
        """How far a counter is from what the history gives."""
        return int(place.value_in(self.top) - place.value_in(self._explained))

    def unplayed(self, place: AnyPlace) -> int:
        """The part of a counter that was set, by hand or by command, and not added up."""
        return int(place.value_in(self.top) - self.balance.played(place))

    def setting(self, place: AnyPlace, base: "Branch") -> Setting | None:
        """How a counter was last set, if that was by a command since the base."""
        entry, earlier = self.balance.last_set.get(place, (None, 0))
        if not entry or entry.id in base.ids or isinstance(entry, MergeEntry):
            return None
        since = self.balance.moves[place][earlier:]
        number = place.value_in(self.top) - sum(by for _, by in since)
        return Setting(number, {key for key, _ in since}) if self.explains(place) else None
