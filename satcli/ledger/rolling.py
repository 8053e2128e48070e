"""Making a roll: check what it needs, throw the dice, and settle what follows."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import NamedTuple

from satcli.errors import SatError, UsageError
from satcli.ledger.effects import effects, reached, with_effects
from satcli.ledger.kinds import GAMES
from satcli.ledger.names import counted, reward_dice, typed
from satcli.ledger.play import obstacle_roll, play, risk_roll
from satcli.ledger.records import Record, draft, revised
from satcli.ledger.request import Options, read_request, real_faces, revise
from satcli.ledger.shapes import TEXT, checked
from satcli.ledger.state import Sheet, State, check_other_player
from satcli.ledger.values import on_sheet
from satcli.rules import notation
from satcli.rules.obstacle import SITUATION_TEXTS, Situation
from satcli.rules.risk import Chooser
from satcli.rules.tables import Table


class Plan(NamedTuple):
    """A roll before any die falls."""

    inputs: Record
    real: Sequence[int]
    table: Table | None


def plan_roll(state: State, words: Sequence[str], options: Options, fresh_seed: str) -> Plan:
    inputs = read_request(state, words, options)
    check_target(inputs)
    return plan(state, _seeded(inputs, options, fresh_seed), options)


def plan_table(state: State, word: str, options: Options, fresh_seed: str) -> Plan:
    inputs = revise(state, draft("table", table=state.prepared("tables", word)), options)
    return plan(state, _seeded(inputs, options, fresh_seed), options)


def plan(state: State, inputs: Record, options: Options) -> Plan:
    check_needs(state, inputs)
    table = None
    if inputs.kind in ("table", "obstacle"):
        table = state.tables.get(inputs.get("table", "reward"))
    dice = notation.parse(inputs["notation"]) if inputs.kind == "dice" else table and table.notation
    digits = inputs.kind in GAMES or bool(dice and all(term.sides < 10 for term in dice.terms))
    real = real_faces(options, digits)
    if real and inputs.kind in GAMES:
        inputs = revised(inputs, final="final" in options)
    if "final" in options:
        _check_final(inputs, real)
    return Plan(inputs, real, table)


def rolled(state: State, roll: Plan) -> Record:
    """The record of a roll with the automatic choices."""
    return settle(state, throw(roll))


def throw(roll: Plan, ask: Chooser | None = None, *, spare_faces: bool = False) -> Record:
    played = play(roll.inputs, roll.real, roll.table, ask)
    used = played.outcome["real_dice"]
    if used < len(roll.real) and not spare_faces:
        spare = " ".join(map(str, roll.real[used:]))
        raise UsageError(
            f"Too many faces: the roll was over after {used}, with {spare} left. "
            "Check the options, or leave those out."
        )
    return revised(roll.inputs, **played.outcome)


def settle(
    state: State, roll: Record, *, in_scene: bool = True, excused: Collection[str] = ()
) -> Record:
    """A thrown roll with its changes, or void if what it needed has gone since it was planned.

    Whether the `excused` characters owe a roll is no longer up to this one.
    """
    if roll.kind not in GAMES:
        return roll
    try:
        check_needs(state, roll)
    except Shortfall as shortfall:
        return revised(roll, void=shortfall.reason)
    who = roll["who"]
    if roll.kind == "risk":
        learnt = roll["learn"] and roll["points"]
        roll = revised(roll, reached=learnt and reached(state, who, roll["learn"], roll["points"]))
        return with_effects(state, roll)
    situation = roll["situation"]
    text = situation and state.tables["situation"].row_for(situation).text
    escalated = who and situation == Situation.COMPLETE_ESCALATION
    roll = revised(
        roll,
        result=text != SITUATION_TEXTS.get(situation) and text,
        in_scene=bool(who and in_scene and state.scene.is_open),
        everyone=escalated
        and [s.key for s in state.party() if "dead" not in s.setbacks and s.key not in excused],
    )
    settled = {on_sheet(key, "owes_roll") for key in excused}
    return revised(roll, effects(roll, {p: v for p, v in state.values.items() if p not in settled}))


class Shortfall(SatError):
    """The sheets do not hold what a roll needs."""

    def __init__(self, reason: str, remedy: str) -> None:
        super().__init__(f"{reason} {remedy}")
        self.reason = reason


def check_needs(state: State, inputs: Record) -> None:
    if inputs.kind not in GAMES:
        return
    who, carried = inputs["who"], inputs.get("carried", {})
    helpers = [helper["who"] for helper in inputs["helpers"]]
    for key in filter(None, [who, *helpers, *carried]):
        if key not in state.characters:
            raise Shortfall(f"{key} is no longer in the campaign.", "Roll for somebody else.")
    if inputs["spent"] and inputs["spent"] > (sheet := state.sheet(who)).reward_dice:
        held = reward_dice(sheet.reward_dice) if sheet.reward_dice else "no reward die"
        reason = f"{sheet.name} holds {held}, so cannot spend {inputs['spent']}."
        raise Shortfall(reason, _how_to_get_a_die(state, sheet))
    for sheet in map(state.sheet, helpers):
        if not sheet.reward_dice:
            reason = f"{sheet.name} holds no reward die, so cannot help."
            raise Shortfall(reason, _how_to_get_a_die(state, sheet))
    for key, excess in carried.items():
        lapsed = key == who and inputs["excess_lapsed"]
        if state.sheet(key).excess != excess and not lapsed:
            reason = f"{state.name_of(key)} no longer has the {excess} excess to carry."
            raise Shortfall(reason, "Roll without it.")


def check_target(inputs: Record) -> None:
    who = typed(inputs["who"]) + " " if inputs["who"] else ""
    if inputs.kind == "risk" and not inputs["risk"]:
        others = "" if who else " Or roll an obstacle (-d hard), or plain dice (2d6)."
        raise UsageError(f"What is the Risk? Add -r with a number from 1 to 5.{others}")
    if inputs.kind == "obstacle" and not inputs["difficulty"]:
        raise UsageError(
            f"How hard is it? For an obstacle roll: sat roll {who}-d hard. "
            f"For a Risk roll: sat roll {who}{'fin ' * bool(who)}-r 3"
        )


def _seeded(inputs: Record, options: Options, fresh_seed: str) -> Record:
    if "seed" not in options:
        return revised(inputs, seed=fresh_seed)
    if options["seed"] == "":
        raise UsageError("--seed is empty. Give it some text, or leave it out for fresh dice.")
    return revised(inputs, seed=checked("--seed", options["seed"], TEXT), seed_chosen=True)


def _check_final(inputs: Record, real: Sequence[int]) -> None:
    pool = risk_roll(inputs).pool if inputs.kind == "risk" else obstacle_roll(inputs).pool
    if len(real) != pool:
        raise UsageError(
            f"--final gives {counted(len(real), 'face')}, but this roll ends with a pool of "
            f"{pool}. Give one face for each die."
        )


def _how_to_get_a_die(state: State, sheet: Sheet) -> str:
    giver = "WHO"
    for other in reversed(state.party()):
        with suppress(SatError):
            check_other_player(other, sheet, "give a die to")
            giver = typed(other.key)
    give = f"sat bowl give {typed(sheet.key)} --by {giver}"
    return f"Another player can give one: {'' if state.bowl else 'sat bowl add && '}{give}"
