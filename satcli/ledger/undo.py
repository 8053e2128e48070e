"""Taking records out of play and putting them back, by appending a record that says so."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from satcli.errors import SatError
from satcli.ledger.changes import Change, apply, impossible, is_write_off
from satcli.ledger.history import History, Lookback
from satcli.ledger.records import Record, changes_of, draft, fate_of, own_changes, switches
from satcli.ledger.shapes import TEXT, checked
from satcli.ledger.state import State
from satcli.ledger.values import ESCALATIONS, Path, is_fleeting, on_sheet, owner, shape_at
from satcli.ledger.wording import how_much, what_is


def undo(state: State, history: History, word: str | None, note: str, open_batch: str) -> Record:
    """Undo a record or a batch: by default the last that is in play.

    Inside a batch, that means its last record rather than all of it.
    """
    lookback = Lookback(history)
    if word is None:
        last = next(
            (r for r in lookback if r.kind not in ("undo", "merge") and not fate_of(r)), None
        )
        if last is None:
            raise SatError("There is nothing left to undo. To restore something: sat undo UNDO_ID")
        word = last["batch"] if last["batch"] not in ("", open_batch) else last.id
    targets = lookback.named(state, word, batches=True)
    named = targets[0].id if len(targets) == 1 else targets[0]["batch"]
    moving = _moving(lookback, targets)
    if not moving:
        raise already_out(lookback, targets[0])
    moving = _write_offs(state, lookback, moving) + moving
    changes = reversal(state, lookback, moving, f"undo {named}")
    check_possible(state, lookback, moving, changes, f"undo {named}")
    return draft(
        "undo",
        changes,
        undoes=named,
        reverses=[record.id for record in moving if not fate_of(record)],
        restores=[record.id for record in moving if fate_of(record)],
        who=moving[0]["who"] if len(moving) == 1 else "",
        secret=all(record["secret"] for record in moving),
        note=checked("The note", note, TEXT),
    )


def reversal(
    state: State,
    lookback: Lookback,
    moving: Sequence[Record],
    deed: str,
    leave: Callable[[Path], bool] = lambda path: False,
) -> list[Change]:
    """The changes that take out the records in play and put back those that are not."""
    setters = _setters(lookback, moving)
    values = dict(state.values)
    changes = []
    for record in moving:
        age = lookback.age(record.id)
        for change in _returning(lookback, record) if fate_of(record) else _leaving(record):
            path = change.path
            if shape_at(path) is None:
                raise SatError(
                    f"Cannot {deed}: it changes {'.'.join(path)}, which this version of satcli "
                    "does not know. Upgrade satcli."
                )
            later = next((r for r in setters[path] if lookback.age(r.id) < age), None)
            # Once a new scene has reset the count, an old escalation is no part of it.
            if leave(path) or (path == ESCALATIONS and change.by and later is not None):
                continue
            if change.by is None and (later is not None or values.get(path) != change.old):
                blocker = (
                    later
                    if later or is_fleeting(path)
                    else _last_to_touch(lookback, [path], moving)
                )
                _check_may_stay(state, deed, change, values.get(path), blocker)
                continue
            changes.append(change._replace(of=record.id))
            apply(values, changes[-1:])
    return changes


def _leaving(record: Record) -> list[Change]:
    return [change.reverse() for change in own_changes(record)[::-1]]


def _returning(lookback: Lookback, record: Record) -> list[Change]:
    """Without what was left alone when the record went out, because play had moved on."""
    out_by = next((r for r in lookback if record.id in switches(r)), record)
    taken = {change.path for change in changes_of(out_by) if change.of == record.id}
    return [
        change
        for change in own_changes(record)
        if change.path in taken or not (change.path[0] == "scene" or is_fleeting(change.path))
    ]


def check_possible(
    state: State, lookback: Lookback, moving: Sequence[Record], changes: Sequence[Change], deed: str
) -> None:
    after = state.after(changes)
    for path in impossible(after.values, (change.path for change in changes)):
        what, value = what_is(state, path), after.values[path]
        orphan = owner(path) and owner(path) not in after.characters
        problem = f"{what} would be {'left without a character' if orphan else value}"
        culprits = [on_sheet(owner(path), "name"), path] if orphan else [path]
        raise blocked(deed, problem, _last_to_touch(lookback, culprits, moving))
    for path in state.unknown:
        if owner(path) in state.characters and owner(path) not in after.characters:
            problem = f"{state.name_of(path[1])}'s sheet has {path[2]}, which would be lost"
            raise blocked(deed, problem, None)


def already_out(lookback: Lookback, record: Record) -> SatError:
    ids = {record.id, *switches(record)}
    by = next((r for r in lookback if r is not record and ids & switches(r).keys()), None)
    if by is None or by.kind == "undo":
        remedy = f" To reverse that: sat undo {by.id}" if by else ""
        return SatError(f"{record.id} is undone already.{remedy}")
    return SatError(f"{record.id} was amended, and {by.id} stands in its place. Use that id.")


def _moving(lookback: Lookback, targets: Sequence[Record]) -> list[Record]:
    """The records that go out of play, newest first, then those that return, oldest first."""
    wanted: dict[str, bool] = {}
    for record in targets:
        if record.kind != "undo":
            if not wanted.get(record.id, not fate_of(record)):
                continue
            wanted[record.id] = False
        wanted |= {other: not in_play for other, in_play in switches(record).items()}
    records = [lookback.get(record_id) for record_id in sorted(wanted, key=lookback.age)]
    leaving = [r for r in records if not wanted[r.id] and not fate_of(r)]
    returning = [r for r in records[::-1] if wanted[r.id] and fate_of(r)]
    if rolls := [record for record in returning if record.get("seed")]:
        kin = [other for other in lookback.history.mentioning("amends") if other.get("amends")]
        for roll in rolls:
            _check_no_rival(lookback, roll, kin, wanted)
    return leaving + returning


def _write_offs(state: State, lookback: Lookback, moving: Sequence[Record]) -> list[Record]:
    """When two branches spent the last die, undoing one of the rolls does not bring it back."""
    spent = [c for record in moving if not fate_of(record) for c in own_changes(record) if c.by]
    since = lookback.seen[: max(lookback.age(record.id) for record in moving)]
    found: dict[Path, Record] = {}
    for record in (r for r in since if r.kind == "merge" and not fate_of(r) and r not in moving):
        for change in filter(is_write_off, changes_of(record)):
            refund = sum(other.by or 0 for other in spent if other.path == change.path)
            if refund <= change.old and change.path not in state.values:
                found.setdefault(change.path, record)
    return list(found.values())


def _check_no_rival(
    lookback: Lookback, record: Record, kin: Sequence[Record], wanted: dict[str, bool]
) -> None:
    """A roll and its amendments are one roll, so only one of them may be in play.

    `kin` is every amendment in the history.
    """
    family = {record.id}
    for other in [*kin[::-1], *kin]:
        if family & {other.id, other["amends"]}:
            family |= {other.id, other["amends"]}
    for rival in family - {record.id}:
        if wanted.get(rival, not fate_of(lookback.get(rival))):
            raise SatError(
                f"Cannot restore {record.id}: {rival} is another version of the same roll. "
                f"Undo that first: sat undo {rival}"
            )


def _setters(lookback: Lookback, moving: Sequence[Record]) -> dict[Path, list[Record]]:
    """For each value, the records that set it and stay in play, oldest first."""
    ids = {record.id for record in moving}
    setters = defaultdict(list)
    for record in reversed(lookback.seen):
        if record.id in ids or fate_of(record) or record.kind == "merge":
            continue
        paths = {change.path for change in own_changes(record) if change.by is None}
        if record.kind == "risk" and not record["void"]:
            paths.add(on_sheet(record["who"], "excess"))
        for path in paths:
            setters[path].append(record)
    return setters


def _check_may_stay(
    state: State, deed: str, change: Change, now: object, later: Record | None
) -> None:
    """A value that was set again since is left alone, unless that would make the undo a lie."""
    path = change.path
    what = what_is(state, path)
    if is_fleeting(path):
        carried = later is not None and path[2] == "excess" and path[1] in later.get("carried", ())
        if carried and change.old:
            raise blocked(deed, f"{what} has been carried since", later)
    elif now != change.new:
        raise blocked(deed, f"{what} has since been set to {how_much(state, path, now)}", later)


def _last_to_touch(
    lookback: Lookback, paths: Sequence[Path], moving: Sequence[Record]
) -> Record | None:
    """The newest record in the way: one that drew on a counter, if any did."""
    ids = {record.id for record in moving}
    oldest = max(lookback.age(lookback.original(record).id) for record in moving)
    touching = [
        (change.by is None or change.by < 0, record)
        for record in lookback.seen[:oldest]
        if record.id not in ids and not fate_of(record)
        for change in changes_of(record)
        if change.path in paths
    ]
    best = max(touching, key=lambda pair: (pair[1].kind != "undo", pair[0]), default=None)
    return best[1] if best else None


def blocked(deed: str, problem: str, blocker: Record | None) -> SatError:
    if blocker is None:
        return SatError(
            f"Cannot {deed}: {problem}. That comes from an edit by hand; change it in the file."
        )
    return SatError(
        f"Cannot {deed}: {problem}. The {blocker.kind} record {blocker.id} is in the way. "
        f"Undo that first: sat undo {blocker.id}"
    )
