"""The odds of a roll as it was asked for."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from ..errors import SatError, UsageError, option
from ..model import RollRequest, State, listing
from ..model.slots import RANKED, SKILLS, Slot
from ..rules.odds import Odds
from .dice import DiceGame
from .rolling import AnyContest, prepared


class Chance(NamedTuple):
    """The odds at one Risk or difficulty, and with one more of each thing to bargain for."""

    game: AnyContest
    odds: Odds
    one_more: dict[str, Odds]


def chances(game: AnyContest) -> list[Chance]:
    """One for the roll's Risk or difficulty, or one for each if it has none."""
    games = [game] if game.target else [game.aimed_at(target) for target in game.targets]
    return [Chance(one, one.odds(), one.odds_with_one_more()) for one in games]


def party_chances(state: State, request: RollRequest) -> list[list[Chance]]:
    """A row for each of the party. A skill or trait counts for those who have it."""
    party = [sheet.key for sheet in state.party()]
    if not party:
        raise SatError("There is no party yet. To add a character: sat char add NAME")
    for name in request.given.keys() & {
        "spend",
        "helper",
        "carry",
        "carry_from",
        "learn",
        "gear",
        "favour",
    }:
        raise UsageError(f"{option(name)} is for one character. Leave out {option('party')}.")

    def keys(words: Sequence[str], *among: Slot[int]) -> list[str]:
        known = {key: name for who in party for key, name in state.labels_of(who, *among).items()}
        remedy = f"There is {listing(known.values()) or 'none on any sheet'}."
        return [state.match(word, known, "Nobody has", remedy) for word in words]

    skills = keys([] if request.skill is None else [request.skill], SKILLS)
    uses = keys(request.use or (), *RANKED)
    rows = []
    for who in party:
        own = copy(request)
        own.words = [who, *request.words]
        own.skill = next((key for key in skills if key in state.held(who, SKILLS)), None)
        own.use = [key for key in uses if key in state.labels_of(who, *RANKED)]
        game = prepared(state, own)
        if isinstance(game, DiceGame):
            raise UsageError(f"Plain dice are the same for everyone. Leave out {option('party')}.")
        rows.append(chances(game if game.target_name in request.given else game.aimed_at(0)))
    return rows
