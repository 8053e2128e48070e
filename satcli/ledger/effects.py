"""The changes that follow from a record. Recording lists them; verifying works them out again."""

from satcli.errors import SatError
from satcli.ledger.changes import Change, adding, impossible, setting
from satcli.ledger.names import fold
from satcli.ledger.records import Record, changes_of, revised, rules_of
from satcli.ledger.shapes import COUNT, RANK
from satcli.ledger.state import State
from satcli.ledger.values import BOWL, ESCALATIONS, SECTIONS, Path, Values, is_skill, on_sheet
from satcli.ledger.wording import sentence, what_is
from satcli.rules.obstacle import OWES_SETBACK, Situation
from satcli.rules.progression import skill_from


def effects(record: Record, before: Values) -> list[Change] | None:
    """None for the kinds of record whose changes are their whole content."""
    match record.kind:
        case "risk" | "obstacle" if record["void"]:
            return []
        case "risk":
            return _spending(record) + _risk(record, before)
        case "obstacle":
            return _spending(record) + _obstacle(record, before)
        case "advance":
            who, points = record["who"], record["points"]
            skill = on_sheet(who, "skills", record["skill"])
            unspent = adding(on_sheet(who, "unspent_points"), -points)
            return unspent + adding(skill, points + record["granted"])
        case "bowl":
            count, action = record["count"], record["action"]
            held = adding(on_sheet(record["who"], "reward_dice"), count * (action == "give"))
            return adding(BOWL, count if action == "add" else -count) + held
        case "setback":
            return _setback(record, before)
        case "dice" | "table" | "note" | "undo":
            return []
    return None


def with_effects(state: State, record: Record) -> Record:
    return revised(record, effects(record, state.values))


def reached(state: State, who: str, skill: str, points: int) -> dict[str, int]:
    invested = state.values.get(on_sheet(who, "skills", fold(skill)), 0) + points
    return skill_from(invested, state.rules.points_per_level)._asdict()


def scene_cleared(before: Values, needs: str = "") -> list[Change]:
    """No scene, and so no obstacle that anybody still has to face."""
    paths: list[Path] = [("scene", key) for key in SECTIONS["scene"]]
    paths += [path for path in before if path[2:] == ("owes_roll",)]
    after: Values = {("scene", "needs"): needs}
    return [change for path in paths for change in setting(before, path, after.get(path))]


def applied(state: State, record: Record) -> State:
    """The state after a record, which must be one that the file can hold."""
    changes = changes_of(record)
    if not changes:
        return state
    after = state.after(changes)
    touched = [change.path for change in changes]
    too_high = (RANK.high + 1) * state.rules.points_per_level
    past = [path for path in touched if is_skill(path) and after.values.get(path, 0) >= too_high]
    for path in past or impossible(after.values, touched):
        limit = f"level {RANK.high}" if is_skill(path) else f"0 to {COUNT.high:,}"
        raise SatError(
            f"{sentence(what_is(state, path))} would go past the limit of {limit}. "
            "Use a smaller number."
        )
    return after


def _spending(record: Record) -> list[Change]:
    changes = adding(on_sheet(record["who"], "reward_dice"), -record["spent"])
    for helper in record["helpers"]:
        changes += adding(on_sheet(helper["who"], "reward_dice"), -1)
    if rules_of(record).spent_dice == "bowl":
        changes += adding(BOWL, record["spent"] + len(record["helpers"]))
    return changes


def _risk(record: Record, before: Values) -> list[Change]:
    who, carried = record["who"], record["carried"]
    changes = [
        Change(on_sheet(ally, "excess"), old=n) for ally, n in carried.items() if ally != who
    ]
    if not who:
        return changes
    excess = on_sheet(who, "excess")
    old, new = carried.get(who) or before.get(excess), record["excess"] or None
    # Listed even when the number stays the same: it is this roll's excess now.
    if (old or new) and not record["excess_lapsed"]:
        changes.append(Change(excess, old=old, new=new))
    place = ("skills", record["learn"]) if record["learn"] else ("unspent_points",)
    return changes + adding(on_sheet(who, *place), record["points"])


def _obstacle(record: Record, before: Values) -> list[Change]:
    who, situation = record["who"], record["situation"]
    if not who:
        return []
    if situation == Situation.WIPES_CLEAN:
        cleared = scene_cleared(before, "situation")
        return [change for change in cleared if record["in_scene"] or change.path[0] != "scene"]
    owing = {who: False} | dict.fromkeys(record["everyone"], True)
    changes = []
    for other, owes in owing.items():
        path = on_sheet(other, "owes_roll")
        if owes or path in before:
            changes.append(Change(path, old=before.get(path), new=owes or None))
    if situation in OWES_SETBACK:
        changes += adding(on_sheet(who, "setbacks_owed"), 1)
    return changes + (_on_scene(situation, before) if record["in_scene"] else [])


def _on_scene(situation: int | None, before: Values) -> list[Change]:
    match situation:
        case Situation.ESCALATE | Situation.COMPLETE_ESCALATION:
            return adding(ESCALATIONS, 1)
        case Situation.CHANGES_COMPLETELY:
            needs = Change(("scene", "needs"), old=before.get(("scene", "needs")), new="obstacle")
            return [*setting(before, ("scene", "obstacle"), None), needs]
        case Situation.LOST_CAUSE:
            return [Change(("scene", "lost"), old=before.get(("scene", "lost")), new=True)]
    return []


def _setback(record: Record, before: Values) -> list[Change]:
    who = record["who"]
    changes = adding(on_sheet(who, "setbacks_owed"), -record["owed"])
    if record["action"] == "waive":
        return changes
    held = {key: record[key] for key in ("penalty", "note") if record[key]}
    path = on_sheet(who, "setbacks", record["setback"])
    [change] = setting({}, path, held)
    new = held if record["action"] == "add" else None
    return [*changes, change._replace(old=before.get(change.path), new=new)]
