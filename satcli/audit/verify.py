"""Checking each record against its inputs, and the sheets against the history."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..errors import SatError
from ..model import Record, State
from ..model.changes import Change, differences
from ..model.entries import AdjustEntry, Entry, Roll
from ..model.slots import RESETS
from ..play.effects import effects
from ..play.rolling import game_of
from .balance import Balance


class Failure(NamedTuple):
    id: str
    reasons: list[str]


class Report(NamedTuple):
    """`unexplained` goes from what the history gives to what the top of the file says."""

    records: int
    rolls: int
    failures: list[Failure]
    unexplained: list[Change]
    adjustment: Record | None = None


def verify(state: State, history: Iterable[Entry]) -> Report:
    balance = Balance()
    earlier: dict[str, list[Change]] = {}
    failures = []
    records = rolls = 0
    for entry in history:
        records += 1
        rolls += isinstance(entry, Roll)
        reasons = faults(entry) + _switch_faults(entry, earlier)
        if entry.id in earlier:
            reasons.append("an earlier record has the same id; delete the copy, or change its id")
        if reasons:
            failures.append(Failure(entry.id, reasons))
        earlier.setdefault(entry.id, entry.own_changes)
        balance.add(entry)
    explained = balance.values(state.rules.points_per_level)
    return Report(records, rolls, failures, differences(explained, state.values))


def adjustment(state: State, history: Iterable[Entry], report: Report) -> AdjustEntry:
    """The entry that makes a report's edits by hand part of the history."""
    if verify(state, history).unexplained != report.unexplained:
        raise SatError("The campaign was edited meanwhile. Run this again.")
    changes = (c._replace(label=state.labels.get(c.place, "")) for c in report.unexplained)
    return AdjustEntry(changes=tuple(changes))


def faults(entry: Entry) -> list[str]:
    """What does not follow from an entry's own inputs."""
    reasons = _roll_faults(entry) if isinstance(entry, Roll) else []
    listed = entry.own_changes
    expected = effects(entry, {c.place: c.old for c in listed if c.old is not None})
    if expected not in (None, listed) and _plain(expected or ()) != _plain(listed):
        reasons.append("its changes to the sheets are not the ones that follow from it")
    return reasons


def _roll_faults(roll: Roll) -> list[str]:
    game = game_of(roll)
    if flaw := game.flaw():
        return [flaw]
    try:
        game.replay()
    except SatError as error:
        return [f"it cannot be played again: {str(error).split('. ')[0].rstrip('.')}"]
    if game.roll == roll:
        return []
    stored = Record(roll)
    return [
        f"{key} is {_words(stored[key])}, but the roll gives {_words(value)}"
        for key, value in Record(game.roll).items()
        if repr(stored[key]) != repr(value)
    ]


def _switch_faults(entry: Entry, earlier: Mapping[str, list[Change]]) -> list[str]:
    """An undo moves every counter back, and may leave alone what was set again since."""
    switched = entry.switches
    listed: dict[str, list[Change]] = {other: [] for other in switched}
    for change in entry.changes:
        if change.of:
            listed.setdefault(change.of, []).append(change)
    reasons = []
    for other, changes in listed.items():
        if other not in earlier or other not in switched:
            remedy = "put that one back"
            reasons.append(f"it refers to {other}, but no earlier record has that id; {remedy}")
            continue
        due = _plain(c if switched[other] else c.reverse() for c in earlier[other])
        made = _plain(changes)
        owed, paid = ([c for c in cs if c.by and not c.place.has(RESETS)] for cs in (due, made))
        if owed != paid or any(change not in due for change in made):
            reasons.append(f"its changes do not match those of {other}")
    return reasons


def _plain(changes: Iterable[Change]) -> list[Change]:
    return sorted((c._replace(of="", label="") for c in changes), key=lambda c: c.place.path)


def _words(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value)) or "empty"
    return "none" if value is None else str(value).lower()
