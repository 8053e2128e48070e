"""What the top of the file would say if nobody had edited it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

from ..house_rules import PUBLISHED
from .changes import Change, apply
from .entry import Entry
from .sections import UNKNOWN, AnyPlace, Values, repriced


class Balance:
    """The history's changes added up.

    `moves` has each counter's differences, with their records' ids. `last_set` has the entry that
    last set a value outright, and how many differences came before that.
    """

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.moves: dict[AnyPlace, list[tuple[str, int]]] = defaultdict(list)
        self.last_set: dict[AnyPlace, tuple[Entry, int]] = {}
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
            if change.effect or change.of in repeated or change.place.section is UNKNOWN:
                continue
            if change.place.section.counts_levels:
                self._reprice(entry.rules.points_per_level)
            apply(self._values, [change])
            if change.by is None:
                self.last_set[change.place] = entry, len(self.moves[change.place])
            else:
                self.moves[change.place].append((entry.id, change.by))

    def played(self, place: AnyPlace, among: Container[str] | None = None) -> int:
        """A counter's differences added up: all of them, or those of some records."""
        return sum(by for key, by in self.moves[place] if among is None or key in among)

    def values(self, per_level: int) -> Values:
        self._reprice(per_level)
        return self._values

    def _reprice(self, per_level: int) -> None:
        """When the house rule changes, sheets keep their levels, so the history's must too."""
        if per_level != self._per_level:
            self._values = repriced(self._values, self._per_level, per_level)
            self._per_level = per_level


def balancing(had: Values, wanted: Values, labels: Mapping[AnyPlace, str]) -> list[Change]:
    """The changes from what a history gives to what it should. Counters get differences."""
    changes = []
    for place in {**had, **wanted}:
        old, new, label = had.get(place), wanted.get(place), labels.get(place, "")
        change = Change(place, label="" if label == place.name else label)
        is_reached = place.section.adds_up and new == place.section.as_stored(
            place.value_in(wanted)
        )
        by = is_reached and place.value_in(wanted) - place.value_in(had)
        if old != new:
            changes.append(change._replace(by=by) if by else change._replace(old=old, new=new))
    return changes
