"""What the top of the file would say if nobody had edited it."""

from collections import Counter
from collections.abc import Iterable

from ..model.changes import apply
from ..model.entries import Entry
from ..model.slots import PRICED, UNKNOWN, AnyPlace, Values, repriced
from ..rules.house import PUBLISHED


class Balance:
    """The history's changes added up. `played` is the part that came as differences."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.played: Counter[AnyPlace] = Counter()
        self.out_of_play: set[str] = set()
        self._values: dict[AnyPlace, object] = {}
        self._per_level = PUBLISHED.points_per_level
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        # Two branches may both have undone a record. It is undone once.
        repeated = set()
        for other, in_play in entry.switches.items():
            if in_play != (other in self.out_of_play):
                repeated.add(other)
            (self.out_of_play.discard if in_play else self.out_of_play.add)(other)
        for change in entry.changes:
            if change.of in repeated or change.place.slot is UNKNOWN:
                continue
            if change.place.has(PRICED):
                self._reprice(entry.rules.points_per_level)
            apply(self._values, [change])
            if change.by:
                self.played[change.place] += change.by

    def values(self, per_level: int) -> Values:
        self._reprice(per_level)
        return self._values

    def _reprice(self, per_level: int) -> None:
        """When the house rule changes, sheets keep their levels, so the history's must too."""
        if per_level != self._per_level:
            self._values = repriced(self._values, self._per_level, per_level)
            self._per_level = per_level
