"""Playing a roll again from its own seed, with corrected inputs."""

from satcli.errors import SatError, UsageError
from satcli.ledger.history import History, Lookback
from satcli.ledger.play import obstacle_roll, risk_roll
from satcli.ledger.records import (
    Record,
    changes_of,
    counts,
    fate_of,
    own_changes,
    revised,
    rules_of,
)
from satcli.ledger.request import Options, revise
from satcli.ledger.rolling import Plan, plan, settle, throw
from satcli.ledger.state import State
from satcli.ledger.undo import already_out, blocked, check_possible, reversal
from satcli.ledger.values import Path, field_of, on_sheet, owner


def amend(state: State, history: History, word: str | None, options: Options) -> Record:
    if not options:
        raise UsageError("Say what to correct, as in: sat amend -s climbing")
    lookback = Lookback(history)
    old = lookback.roll(state, word, gm=True)
    if fate_of(old):
        raise already_out(lookback, old)
    if not old["real_dice"] and ("dice" in options or "final" in options):
        raise SatError(f"{old.id} was rolled from a seed, and keeps its dice. Leave the faces out.")
    if "situation" in options and old.get("situation") and not _real_d8(old):
        raise SatError(f"The d8 of {old.id} came from its seed, and stays. Leave --situation out.")
    deed, first = f"amend {old.id}", lookback.original(old)
    since = lookback.seen[: lookback.age(first.id)]
    later = [record for record in since if counts(record) and record is not old]
    moved_on = old.kind == "obstacle" and any(map(_moves_scene_on, later))
    heir = _next_to_use_excess(old, later)

    def is_past(path: Path) -> bool:
        if field_of(path) == "excess":
            return heir is not None and owner(path) == old["who"]
        return moved_on and (path[0] == "scene" or field_of(path) == "owes_roll")

    taken_back = reversal(state, lookback, [old], deed, is_past)
    then = state.after(taken_back)

    inputs = revise(then, _inputs_of(state, old, lapsed=heir is not None), options)
    roll = plan(then, inputs, options)
    if old["real_dice"] and not roll.real:
        roll = _with_old_faces(roll, old)
    elif old.kind == "obstacle" and len(roll.real) > obstacle_roll(inputs).pool:
        # The new faces bring a d8 of their own.
        roll = roll._replace(inputs=revised(roll.inputs, situation_given="situation" in options))
    # A table's rows may have been rewritten since, and nothing about its dice can be corrected.
    thrown = inputs if old.kind == "table" else throw(roll, spare_faces="dice" not in options)
    if heir and old["who"] in heir["carried"] and thrown["excess"] != old["excess"]:
        raise blocked(deed, "its excess has been carried since, and would change", heir)
    excused = state.characters if moved_on else _owing_decided_by(later)
    new = settle(then, thrown, in_scene=bool(old.get("in_scene")) and not moved_on, excused=excused)

    changes = [*taken_back, *changes_of(new)]
    check_possible(state, lookback, [old], changes, deed)
    return revised(new, changes)


def _moves_scene_on(record: Record) -> bool:
    """After this, correcting an earlier roll leaves the scene as it is."""
    story = {("scene", key) for key in ("situation", "obstacle", "lost", "needs")}
    replaced = record.kind == "scene" and record["action"] != "set"
    return replaced or any(change.path in story for change in own_changes(record))


def _owing_decided_by(later: list[Record]) -> set[str]:
    rolls = [record for record in later if record.kind == "obstacle"]
    return {who for roll in rolls for who in (roll["who"], *roll["everyone"])}


def _next_to_use_excess(old: Record, later: list[Record]) -> Record | None:
    """The roll that carried a Risk roll's excess, or let it lapse."""
    who = old.kind == "risk" and old["who"]
    rolls = (record for record in reversed(later) if who and record.kind == "risk")
    return next((roll for roll in rolls if who == roll["who"] or who in roll["carried"]), None)


def _inputs_of(state: State, old: Record, lapsed: bool) -> Record:
    """The old roll's inputs, under the rules of its day but with skills at today's price."""
    inputs = revised(old, (), id="", at=None, session="", batch="", void="", amends=old.id)
    if old["who"] and on_sheet(old["who"], "name") not in state.values:
        raise SatError(f"{old['who']} is no longer in the campaign. Undo the roll instead.")
    if old.kind == "obstacle":
        return revised(inputs, situation_given=_real_d8(old))
    if old.kind != "risk":
        return inputs
    rules = rules_of(old)._replace(points_per_level=state.rules.points_per_level)
    return revised(inputs, rules=rules.changed(), excess_lapsed=lapsed)


def _real_d8(old: Record) -> bool:
    return bool(
        old["situation"] and (old["situation_given"] or old["real_dice"] > len(old["dice"]))
    )


def _with_old_faces(roll: Plan, old: Record) -> Plan:
    """The real dice lie as they fell. A d8 among them never becomes a die of the pool."""
    real = old["faces"][: old["real_dice"]]
    if old.kind == "obstacle":
        pool = obstacle_roll(roll.inputs).pool
        same_draws = pool == len(old["dice"]) and old["reward"]
        real = real if same_draws else old["dice"][:pool]
    elif old.get("final") and risk_roll(roll.inputs).pool != len(real):
        raise SatError(
            f"That changes the size of the pool, and {old.id} has only its final faces. "
            "Give the new pool with --final."
        )
    return roll._replace(real=real)
