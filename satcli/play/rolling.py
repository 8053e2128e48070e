"""Finding the game that a request or a stored roll belongs to."""

from collections.abc import Sequence
from copy import copy
from typing import assert_never

from ..errors import SatError, UsageError, example, option
from ..model import RollRequest, State, names, quoted
from ..model.entries import DiceEntry, Entry, ObstacleEntry, RiskEntry, Roll, TableEntry
from ..model.slots import NPC, SETBACKS
from ..rules import notation
from ..rules.risk import ATTRIBUTES
from . import sheets
from .dice import DiceGame
from .game import option_words
from .obstacle import ObstacleGame
from .risk import RiskGame
from .tables import TableGame

AnyContest = RiskGame | ObstacleGame
AnyGame = AnyContest | DiceGame | TableGame


def game_of(roll: Roll, later: Sequence[Entry] = ()) -> AnyGame:
    match roll:
        case RiskEntry():
            return RiskGame(roll, later)
        case ObstacleEntry():
            return ObstacleGame(roll, later)
        case DiceEntry():
            return DiceGame(roll, later)
        case TableEntry():
            return TableGame(roll, later)
    assert_never(roll)


def prepared(state: State, request: RollRequest) -> AnyContest | DiceGame:
    """The roll that a request's words and options ask for, before any die falls."""
    words, who = list(request.words), ""
    if words and not _is_dice(state, words):
        _check_not_mistaken(state, words[0])
        who = state.character(words.pop(0)).key
    game: AnyContest | DiceGame
    request = copy(request)
    if words and notation.looks_like_notation(" ".join(words)):
        game, request.notation = DiceGame(DiceEntry(who=who)), " ".join(words)
    else:
        if len(words) > 1:
            raise UsageError(f'"{words[1]}" is one word too many. {sheets.where_words_go()}')
        if words:
            request.attribute = sheets.attribute_key(state, words[0])
            request.given = {**request.given, "attribute": True}
        game = _contest(state, who, request)
    game.prepare(state, request)
    if isinstance(game, RiskGame) and who and not game.roll.attribute:
        risk = game.target or 3
        call = example(f"sat roll {quoted(who)} fin -r {risk}", f"roll({who!r}, 'fin', {risk=})")
        raise UsageError(f"A Risk roll needs an attribute: pwr, vol, fin or wis, as in: {call}")
    return game


def _contest(state: State, who: str, request: RollRequest) -> AnyContest:
    """The options tell the games apart. Without any, the scene does."""
    risk = [o for o in RiskGame.options if o in request.given and o not in ObstacleGame.options]
    obstacle = [o for o in ObstacleGame.options if o in request.given and o not in RiskGame.options]
    if risk and obstacle:
        r, d, u = (option(name, short=True) for name in ("risk", "difficulty", "use"))
        choice = f"Use {r} for a Risk roll or {d} for an obstacle roll"
        remedy = f"{choice}, with that game's options only."
        raise UsageError(
            f"{option_words(risk[0]).replace('an ', 'An ')} belongs to a Risk roll and "
            f"{option(obstacle[0])} to an obstacle roll. "
            + (f"An obstacle roll takes a skill with {u}." if risk == ["skill"] else remedy)
        )
    scene, rules = state.scene, state.rules
    penalty = sum(setback.penalty for setback in state.held(who, SETBACKS).values())
    if obstacle or (not risk and (scene.difficulty or (who and not scene.risk))):
        roll = ObstacleEntry(who=who, rules=rules, penalty=penalty, difficulty=scene.difficulty)
        return ObstacleGame(roll)
    npc = state.get(NPC.of(who))
    return RiskGame(RiskEntry(who=who, rules=rules, penalty=penalty, risk=scene.risk, npc=npc))


def _check_not_mistaken(state: State, word: str) -> None:
    """Refuse a first word that is no character's, but has another meaning."""
    public, prefixes = state.public_characters, state.may_abbreviate(word)
    if names.find(word, state.characters) or names.find(word, public, prefixes=prefixes):
        return
    if names.fold(word) in state.tables.names:
        raise SatError(f'"{word}" is a table. To roll on it: sat table roll {quoted(word)}')
    if names.find(word, ATTRIBUTES):
        everyone = f"For everyone's odds: sat odds --party {word}"
        raise UsageError(f"Whose {word}? Name a character first. {everyone}")


def _is_dice(state: State, words: Sequence[str]) -> bool:
    text = " ".join(words)
    if notation.is_notation(text):
        return True
    return notation.looks_like_notation(text) and not names.find(words[0], state.characters)
