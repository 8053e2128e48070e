"""What a command shows once its record is saved: the record, and what follows from it."""

from collections.abc import Sequence

from satcli.ledger.kinds import GAMES, ROLLS
from satcli.ledger.names import counted, fold, reward_dice, typed
from satcli.ledger.owed import owed
from satcli.ledger.play import replay
from satcli.ledger.records import Record, changes_of
from satcli.ledger.state import State
from satcli.ledger.values import BOWL, ESCALATIONS, field_of, on_sheet, owner
from satcli.rules.progression import Skill
from satcli.views import rolls, sheets, story
from satcli.views.text import Line, Span, command, item, line, quiet

_DEBT_FIELDS = {
    "points": "unspent_points",
    "setback": "setbacks_owed",
    "roll": "owes_roll",
    "situation": "needs",
    "obstacle": "needs",
    "approach": "lost",
}
_MOST_LISTED = 10


def recorded_lines(state: State, record: Record) -> list[Line]:
    """`state` is as the record left it."""
    if record.kind in ROLLS:
        lines = rolls.roll_lines(state, record, replay(record))
    else:
        lines = [line(_with_note(state, record), aside=record.id)]
        lines += [item(Span(said, "notice")) for said in story.aftermath(state, record)]
    return lines + _follow_ups(state, record)


def undo_lines(before: State, after: State, undo: Record, moved: Sequence[Record]) -> list[Line]:
    """`moved` is the records that the undo took out of play or put back."""
    state = after._replace(
        values={**before.values, **after.values}, labels={**before.labels, **after.labels}
    )
    lines = []
    for record in moved[:_MOST_LISTED]:
        verb = "Restored" if record.id in undo["restores"] else "Undid"
        told = "a secret record" if record["secret"] else _with_note(state, record)
        if story.verdict(record) and not record["secret"]:
            told += f" ({story.verdict(record)})"
        lines.append(line(Span(f"{verb} {record.id}: ", "strong"), told))
    if len(moved) > _MOST_LISTED:
        lines.append(line(f"and {counted(len(moved) - _MOST_LISTED, 'more record')}"))
    changes = story.changes(state, undo)
    lines += map(item, changes[:_MOST_LISTED])
    if len(changes) > _MOST_LISTED:
        lines.append(item(f"and {counted(len(changes) - _MOST_LISTED, 'more change')}"))
    return [*lines, line(quiet("To reverse this: "), command(f"sat undo {undo.id}"))]


def _with_note(state: State, record: Record) -> str:
    joint = ": " if record.kind == "note" else " · "
    return joint.join(filter(None, [story.title(state, record), record["note"]]))


def _follow_ups(state: State, record: Record) -> list[Line]:
    who, name = record["who"], state.name_of(record["who"])
    paths = dict.fromkeys(change.path for change in changes_of(record))
    lines = []
    if record.kind in ("risk", "advance") and record["reached"]:
        skill = fold(record.get("learn") or record["skill"])
        label = story.skill_name(state, who, skill)
        now = state.sheet(who).skills.get(skill, Skill(0, 0))
        lines.append(item(f"{label} ", *sheets.progress(state, now)))
    if record.kind == "risk" and on_sheet(who, "excess") in paths and record["excess"]:
        excess = counted(record["excess"], "excess success", "excess successes")
        carry = (command("--carry"), " or ", command(f"--carry-from {typed(who)}"))
        lines.append(item(f"{excess} for the next roll: ", *carry))
    if record.kind == "risk" and not who and record["points"]:
        lines.append(item(quiet(f"A character would earn {counted(record['points'], 'point')}.")))
    if record.kind != "char" and (held := _dice_held(state, [p for p in paths if p != BOWL])):
        lines.append(item(held + f" The bowl holds {state.bowl}." * (BOWL in paths)))
    elif BOWL in paths:
        lines.append(item(f"The bowl holds {reward_dice(state.bowl)}."))
    if record.kind == "obstacle" and ESCALATIONS in paths and state.scene.escalations:
        lines.append(item(f"The scene has escalated {counted(state.scene.escalations, 'time')}."))
    touched = {(owner(path), field_of(path)) for path in paths}
    if any(field in _DEBT_FIELDS.values() for _, field in touched):
        debts = [debt for debt in owed(state) if (debt.who, _DEBT_FIELDS[debt.kind]) in touched]
        lines += map(sheets.debt_line, debts)
    if record.kind in GAMES and on_sheet(who, "setbacks", "dead") in state.values:
        lines.append(item(Span(f"Note that {name} is dead.", "notice")))
    return lines


def _dice_held(state: State, paths: Sequence[tuple[str, ...]]) -> str:
    return " ".join(
        f"{state.name_of(owner(path))} now holds "
        f"{reward_dice(state.values[path]) if path in state.values else 'no reward dice'}."
        for path in paths
        if field_of(path) == "reward_dice"
    )
