"""Playing a roll again from its own seed, with corrected inputs."""

from ..errors import SatError, UsageError, example
from ..model import Roll, RollRequest, State, replace
from ..model.history import History, Lookback
from ..play.rolling import game_of
from .undo import already_out, check_possible, reversal


def amend(state: State, history: History, word: str | None, request: RollRequest) -> Roll:
    if not request.given:
        call = example("sat amend -s climbing", 'amend(skill="climbing")')
        raise UsageError(f"Say what to correct, as in: {call}")
    lookback = Lookback(state, history)
    old = lookback.roll(word, gm=True, prep=False)
    if old.fate:
        raise already_out(lookback, old)
    if not old.real_dice and request.faces is not None:
        raise SatError(f"{old.id} was rolled from a seed, and keeps its dice. Leave the faces out.")
    if old.who and old.who not in state.characters:
        raise SatError(f"{old.who} is no longer in the campaign. Undo the roll instead.")
    first = lookback.original(old)
    since = lookback.seen[: lookback.age(first.id)]
    game = game_of(old, [entry for entry in since if entry.counts and entry is not old])
    deed = f"amend {old.id}"
    taken_back = reversal(state, lookback, [old], deed, game.is_past)
    new = game.amended(state.after(taken_back), request)
    changes = (*taken_back, *new.changes)
    check_possible(state, lookback, [old], changes, deed)
    return replace(new, session=first.session, changes=changes)
