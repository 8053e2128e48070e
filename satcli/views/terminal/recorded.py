"""What a command shows once its record is saved: the record, and what follows from it."""

from collections.abc import Sequence
from contextlib import suppress

from ...errors import SatError
from ...model import State, counted, fold, quoted, reward_dice
from ...model import entries as e
from ...model.slots import BOWL, ESCALATIONS, EXCESS, FAVOURS, GEAR, REWARD_DICE, SETBACKS
from ...play import skills
from .. import story
from ..owed import owed
from . import rolls, sheets
from .lines import Line, command, item, line, notice, quiet, strong

_MOST_LISTED = 10


def recorded_lines(state: State, entry: e.Entry) -> list[Line]:
    """`state` is as the entry left it."""
    return entry_lines(state, entry) + _follow_ups(state, entry)


def entry_lines(state: State, entry: e.Entry) -> list[Line]:
    if isinstance(entry, e.Roll):
        with suppress(SatError):
            return rolls.roll_lines(state, entry)
    told, secret = story.tell(state, entry), quiet(" (secret)" if entry.secret else "")
    aftermath = [item(notice(said)) for said in told.aftermath]
    return [line(_with_note(told, entry), secret, aside=entry.id), *aftermath]


def hidden_lines(state: State, entry: e.Entry) -> list[Line]:
    lines = [line(story.tell(state, entry).title, aside=entry.id)]
    if not entry.changes:
        lines.append(item(quiet("What it did to a sheet or the scene still shows in sat status.")))
    return lines


def amended_lines(state: State, roll: e.Entry, gm: bool, reaches_back: bool) -> list[Line]:
    """`reaches_back` is for a roll that was picked as the last, and is not the last record."""
    [old] = roll.switches
    lines = [line(f"Amended {old}, a secret roll.", aside=roll.id)]
    if gm or not roll.secret:
        lines = recorded_lines(state, roll)
    if reaches_back:
        picked = notice(f"This amends {old}, the last roll, but not the last record.")
        lines.append(line(picked, " If that is wrong: ", command("sat undo")))
    return lines


def undo_lines(
    before: State, after: State, undo: e.Entry, moved: Sequence[e.Entry], gm: bool
) -> list[Line]:
    """`moved` is the entries that the undo took out of play or put back."""
    values, labels = {**before.values, **after.values}, {**before.labels, **after.labels}
    state = e.replace(after, values=values, labels=labels, gm=gm)
    secret = set() if gm else {entry.id for entry in moved if entry.secret}
    lines = []
    for entry in moved[:_MOST_LISTED]:
        verb, told = "Restored" if undo.switches[entry.id] else "Undid", story.tell(state, entry)
        what = _with_note(told, entry) + (told.verdict and f" ({told.verdict})")
        what = "a secret record" if entry.id in secret else what
        lines.append(line(strong(f"{verb} {entry.id}: "), what))
    lines += map(line, _the_rest(len(moved), "record"))
    public = (c for c in undo.changes if gm or not (c.of in secret or state.hides(c.place)))
    changes = story.changes(state, e.replace(undo, changes=tuple(public)))
    lines += map(item, changes[:_MOST_LISTED] + _the_rest(len(changes), "change"))
    return [*lines, line(quiet("To reverse this: "), command(f"sat undo {undo.id}"))]


def _the_rest(count: int, noun: str) -> list[str]:
    return [f"and {counted(count - _MOST_LISTED, f'more {noun}')}"] if count > _MOST_LISTED else []


def _with_note(told: story.Telling, entry: e.Entry) -> str:
    note = "" if told.role == "reveal" else entry.note
    return (": " if told.role == "note" else " · ").join(filter(None, [told.title, note]))


def _follow_ups(state: State, entry: e.Entry) -> list[Line]:
    who, places = entry.who, dict.fromkeys(change.place for change in entry.changes)
    lines = []
    if isinstance(entry, e.RiskEntry | e.AdvanceEntry) and entry.reached:
        skill = skills.gained(entry)[0]
        now = sheets.progress(state, skills.reached(state, who, skill))
        lines.append(item(f"{story.skill_name(state, who, skill)} ", *now))
    if isinstance(entry, e.RiskEntry) and EXCESS.of(who) in places and entry.excess:
        excess = counted(entry.excess, "excess success", "excess successes")
        carry = (command("--carry"), " or ", command(f"--carry-from {quoted(who)}"))
        lines.append(item(f"{excess} for the next roll: ", *carry))
    if isinstance(entry, e.RiskEntry) and not who and entry.points:
        lines.append(item(quiet(f"A character would earn {counted(entry.points, 'point')}.")))
    holders = [place.who for place in places if place.slot is REWARD_DICE]
    if holders and not isinstance(entry, e.CharEntry):
        bowl = [f"The bowl holds {state.get(BOWL)}."] if BOWL in places else []
        lines.append(item(" ".join([*(_dice_held(state, key) for key in holders), *bowl])))
    elif BOWL in places:
        lines.append(item(f"The bowl holds {reward_dice(state.get(BOWL))}."))
    for place in (place for place in places if place.slot is GEAR and state.get(place) > 1):
        lines.append(item(f"{state.name_of(place.who)} now has {state.get(place):,}."))
    for debtor in dict.fromkeys(entry.favours if isinstance(entry, e.RiskEntry) else ()):
        left = state.get(FAVOURS.of(who, fold(debtor))) or "no"
        lines.append(item(f"{debtor} owes {state.name_of(who)} {left} more."))
    if isinstance(entry, e.Roll) and ESCALATIONS in places and state.get(ESCALATIONS):
        lines.append(item(f"The scene has escalated {counted(state.get(ESCALATIONS), 'time')}."))
    lines += [sheets.debt_line(debt) for debt in owed(state) if debt.place in places]
    if isinstance(entry, e.Contest) and "dead" in state.public_labels(who, SETBACKS):
        lines.append(item(notice(f"Note that {state.name_of(who)} is dead.")))
    return lines


def _dice_held(state: State, who: str) -> str:
    held = state.get(REWARD_DICE.of(who))
    return f"{state.name_of(who)} now holds {reward_dice(held) if held else 'no reward dice'}."
