"""One entry of the history."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

from satcli.ledger.changes import Change
from satcli.ledger.kinds import COMMON, FIELDS, OUTCOMES, ROLLS
from satcli.rules.house import PUBLISHED, HouseRules


class Record(Mapping[str, Any]):
    """A read-only mapping with the keys that `--json` prints.

    A key that the file leaves out reads as zero, false or empty.
    """

    __slots__ = ("_changes", "_fate", "_fields", "_stored")

    def __init__(
        self, stored: Mapping[str, Any], changes: Iterable[Change] = (), fate: str = ""
    ) -> None:
        self._stored = stored
        self._changes = tuple(changes)
        self._fate = fate
        self._fields = FIELDS.get(stored["kind"], COMMON)

    @property
    def id(self) -> str:
        return self["id"]  # type: ignore[no-any-return]

    @property
    def at(self) -> datetime:
        return self["at"]  # type: ignore[no-any-return]

    @property
    def kind(self) -> str:
        return self._stored["kind"]  # type: ignore[no-any-return]

    def __getitem__(self, key: str) -> Any:
        if key in self._fields:
            return self._stored[key] if key in self._stored else self._fields[key].shape.empty()
        if key in ("undone", "amended"):
            return self._fate == key
        if key == "changes":
            return [change.as_dict() for change in self._changes]
        return self._stored[key]

    def __iter__(self) -> Iterator[str]:
        return iter({**self._fields, **self._stored, "changes": 0, "undone": 0, "amended": 0})

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return f"<Record {self.kind} {self.id}>"


# The ledger's own view of a record. Functions rather than methods, as every method is public API.


def draft(kind: str, changes: Iterable[Change] = (), /, **fields: Any) -> Record:
    return revised(Record({"kind": kind}, changes), **fields)


def revised(record: Record, changes: Iterable[Change] | None = None, /, **fields: Any) -> Record:
    """A copy with other fields, or other changes. Empty fields are left out."""
    stored = {key: value for key, value in {**record._stored, **fields}.items() if value}
    return Record(stored, record._changes if changes is None else changes)


def with_fate(record: Record, fate: str) -> Record:
    return Record(record._stored, record._changes, fate) if fate else record


def fate_of(record: Record) -> str:
    """`undone`, `amended`, or nothing for a record that is in play."""
    return record._fate


def counts(record: Record) -> bool:
    """Whether a record is part of the story: not undone, amended or void."""
    return not (record._fate or record._stored.get("void"))


def changes_of(record: Record) -> tuple[Change, ...]:
    return record._changes


def own_changes(record: Record) -> list[Change]:
    """Without those that take back or restore another record."""
    return [change for change in record._changes if not change.of]


def switches(record: Record) -> dict[str, bool]:
    """The records that this one puts into play (True) or takes out of it (False)."""
    if record.kind == "undo":
        return dict.fromkeys(record["reverses"], False) | dict.fromkeys(record["restores"], True)
    amends = record._stored.get("amends")
    return {amends: False} if amends and record.kind in ROLLS else {}


def rules_of(record: Record) -> HouseRules:
    rules = record._stored.get("rules")
    if not rules:
        return PUBLISHED
    return HouseRules(**{key: rules[key] for key in HouseRules._fields if key in rules})


def as_stored(record: Record) -> dict[str, Any]:
    """What the file holds, in the order it is written: inputs, dice, outcome, changes."""
    last = [*OUTCOMES, "reward_table", "learn", "reached"] if record.kind in ROLLS else []
    keys = [key for key in record._fields if key not in last] + last
    stored = {key: record._stored[key] for key in keys if key in record._stored}
    return {**stored, "changes": record["changes"]} if record._changes else stored
