"""What the top of the file would say if nobody had edited it."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from satcli.ledger.changes import apply
from satcli.ledger.records import Record, changes_of, rules_of, switches
from satcli.ledger.values import Path, is_skill, repriced, shape_at
from satcli.rules.house import PUBLISHED


class Balance:
    """The history's changes added up. `played` is the part that came as differences."""

    def __init__(self, records: Iterable[Record] = ()) -> None:
        self.played: Counter[Path] = Counter()
        self.out_of_play: set[str] = set()
        self._values: dict[Path, Any] = {}
        self._per_level = PUBLISHED.points_per_level
        for record in records:
            self.add(record)

    def add(self, record: Record) -> None:
        # Two branches may both have undone a record. It is undone once.
        repeated = set()
        for other, in_play in switches(record).items():
            if in_play != (other in self.out_of_play):
                repeated.add(other)
            (self.out_of_play.discard if in_play else self.out_of_play.add)(other)
        for change in changes_of(record):
            if change.of in repeated or shape_at(change.path) is None:
                continue
            if is_skill(change.path):
                self._reprice(rules_of(record).points_per_level)
            apply(self._values, [change])
            if change.by:
                self.played[change.path] += change.by

    def values(self, per_level: int) -> dict[Path, Any]:
        self._reprice(per_level)
        return self._values

    def _reprice(self, per_level: int) -> None:
        """When the house rule changes, sheets keep their levels, so the history's must too."""
        if per_level != self._per_level:
            self._values = repriced(self._values, self._per_level, per_level)
            self._per_level = per_level
