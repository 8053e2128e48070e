"""The odds of a roll as it was asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from satcli.errors import SatError, UsageError
from satcli.ledger import names
from satcli.ledger.characters import RANKED
from satcli.ledger.play import obstacle_roll, risk_roll
from satcli.ledger.records import Record, revised
from satcli.ledger.request import Options, read_request
from satcli.ledger.state import State
from satcli.rules.limits import POOL_DICE
from satcli.rules.obstacle import DIFFICULTIES
from satcli.rules.odds import Odds, obstacle_odds, risk_odds
from satcli.rules.risk import RISKS


class Chance(NamedTuple):
    """The odds at one Risk or difficulty, and with one more of each thing to bargain for."""

    inputs: Record
    odds: Odds
    one_more: dict[str, Odds]


def odds_of(inputs: Record) -> Odds:
    if inputs.kind == "risk":
        return risk_odds(risk_roll(inputs))
    return obstacle_odds(obstacle_roll(inputs))


def chances(inputs: Record) -> list[Chance]:
    """One for the roll's Risk or difficulty, or one for each if it has none."""
    key, every = ("risk", RISKS) if inputs.kind == "risk" else ("difficulty", DIFFICULTIES)
    rolls = [inputs] if inputs[key] else [revised(inputs, **{key: target}) for target in every]
    return [Chance(roll, odds_of(roll), _one_more(roll)) for roll in rolls]


def party_chances(state: State, words: Sequence[str], options: Options) -> list[list[Chance]]:
    """A row for each of the party. A skill or trait counts for those who have it."""
    party = state.party()
    if not party:
        raise SatError("There is no party yet. To add a character: sat char add NAME")
    for option in options.keys() & {"spend", "helper", "carry", "carry_from", "learn"}:
        raise UsageError(f"--{option.replace('_', '-')} is for one character. Leave out --party.")
    skill = [options["skill"]] if "skill" in options else []
    wanted = {"skill": (skill, ["skills"]), "use": (options.get("use", []), list(RANKED))}
    keys: dict[str, list[str]] = {}
    for option, (given, groups) in wanted.items():
        known = {k: v for sheet in party for k, v in state.named(sheet.key, *groups).items()}
        remedy = f"There is {names.listing(known.values()) or 'none on any sheet'}."
        keys[option] = [state.match(word, known, "Nobody has", remedy) for word in given]
    rows = []
    for sheet in party:
        own = dict(options)
        if skill:
            own["skill"] = next((key for key in keys["skill"] if key in sheet.skills), "")
        if keys["use"]:
            own["use"] = [key for key in keys["use"] if key in state.named(sheet.key, *RANKED)]
        inputs = read_request(state, [sheet.key, *words], own)
        if inputs.kind == "dice":
            raise UsageError("Plain dice are the same for everyone. Leave out --party.")
        target = "risk" if inputs.kind == "risk" else "difficulty"
        rows.append(chances(inputs if target in options else revised(inputs, **{target: 0})))
    return rows


def _one_more(inputs: Record) -> dict[str, Odds]:
    if inputs.kind == "risk":
        risk = risk_roll(inputs)
        # On a Risk roll a reward die is an Advantage.
        extra = risk._replace(advantages=risk.advantages + 1)
        more = {
            "advantage": extra,
            "level": risk._replace(level=risk.level + 1),
            "reward_die": extra,
        }
        return {name: risk_odds(roll) for name, roll in more.items() if roll.pool <= POOL_DICE}
    obstacle = obstacle_roll(inputs)
    pools = {
        "rank": obstacle._replace(rank=obstacle.rank + 1),
        "reward_die": obstacle._replace(reward_dice=obstacle.reward_dice + 1),
    }
    return {name: obstacle_odds(roll) for name, roll in pools.items() if roll.pool <= POOL_DICE}
