"""Checking each record against its inputs, and the sheets against the history."""

from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

from satcli.errors import SatError
from satcli.ledger.balance import Balance
from satcli.ledger.changes import Change, differences
from satcli.ledger.effects import effects
from satcli.ledger.kinds import FIELDS, ROLLS
from satcli.ledger.play import mismatches, replay
from satcli.ledger.records import Record, changes_of, draft, own_changes, switches
from satcli.ledger.state import State
from satcli.ledger.values import ESCALATIONS
from satcli.rules.obstacle import Situation


class Failure(NamedTuple):
    id: str
    reasons: list[str]


class Report(NamedTuple):
    """`unexplained` goes from what the history gives to what the top of the file says."""

    records: int
    rolls: int
    failures: list[Failure]
    unexplained: list[Change]


def verify(state: State, history: Iterable[Record]) -> Report:
    balance = Balance()
    earlier: dict[str, list[Change]] = {}
    failures = []
    records = rolls = 0
    for record in history:
        records += 1
        rolls += record.kind in ROLLS
        reasons = faults(record) + _switch_faults(record, earlier)
        if record.id in earlier:
            reasons.append("an earlier record has the same id; delete the copy, or change its id")
        if reasons:
            failures.append(Failure(record.id, reasons))
        earlier.setdefault(record.id, own_changes(record))
        balance.add(record)
    explained = balance.values(state.rules.points_per_level)
    return Report(records, rolls, failures, differences(explained, state.values))


def adjustment(state: State, report: Report) -> Record:
    """The record that makes the hand edits part of the history."""
    changes = [c._replace(label=state.labels.get(c.path, "")) for c in report.unexplained]
    return draft("adjust", changes)


def faults(record: Record) -> list[str]:
    """What does not follow from a record's own inputs."""
    if record.kind not in FIELDS:
        return []
    reasons = _roll_faults(record) if record.kind in ROLLS else []
    listed = own_changes(record)
    before = {c.path: c.old for c in listed if c.old is not None}
    expected = effects(record, before)
    if expected not in (None, listed) and _plain(expected or ()) != _plain(listed):
        reasons.append("its changes to the sheets are not the ones that follow from it")
    return reasons


def _roll_faults(record: Record) -> list[str]:
    for key in ("seed", "risk", "difficulty"):
        if key in FIELDS[record.kind] and not record[key]:
            return [f"it has no {key}"]
    try:
        reasons = mismatches(record, replay(record))
    except SatError as error:
        return [f"it cannot be played again: {str(error).split('. ')[0].rstrip('.')}"]
    if record.get("everyone") and record.get("situation") != Situation.COMPLETE_ESCALATION:
        reasons.append("it has everyone owe a roll without a Complete Escalation")
    return reasons


def _switch_faults(record: Record, earlier: Mapping[str, list[Change]]) -> list[str]:
    """An undo moves all dice and points, and may leave alone what was set again since."""
    switched = switches(record)
    if not switched and not any(change.of for change in changes_of(record)):
        return []
    listed: dict[str, list[Change]] = {other: [] for other in switched}
    for change in changes_of(record):
        if change.of:
            listed.setdefault(change.of, []).append(change)
    reasons = []
    for other, changes in listed.items():
        if other not in earlier or other not in switched:
            reasons.append(
                f"it refers to {other}, but no earlier record has that id; put that one back"
            )
            continue
        due = _plain(c if switched[other] else c.reverse() for c in earlier[other])
        made = _plain(changes)
        owed, paid = ([c for c in cs if c.by and c.path != ESCALATIONS] for cs in (due, made))
        if owed != paid or any(change not in due for change in made):
            reasons.append(f"its changes do not match those of {other}")
    return reasons


def _plain(changes: Iterable[Change]) -> list[Change]:
    return sorted((Change(*change[:4]) for change in changes), key=attrgetter("path"))
