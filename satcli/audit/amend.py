"""Playing a roll again from its own seed, with corrected inputs."""

from ..errors import SatError, UsageError, example
from ..model import Roll, RollRequest, State, replace
from ..model.entries import CallEntry, Entry
from ..model.history import History, Lookback, check_own
from ..play.rolling import game_of
from .undo import already_out, check_possible, reversal


def amend(
    state: State, history: History, word: str | None, request: RollRequest, me: str | None
) -> Roll:
    if not request.given:
        call = example("sat amend -s climbing", 'amend(skill="climbing")')
        raise UsageError(f"Say what to correct, as in: {call}")
    lookback = Lookback(state, history)
    last = lookback.named(word)[0] if word else _last_asked_for(lookback)
    if isinstance(last, CallEntry):
        raise SatError(
            f"{last.id} is a call, which has no dice. Amend its roll once that is dealt, or take "
            f"it back and roll again: sat undo {last.id}"
        )
    old = lookback.roll(word, gm=True, prep=False)
    if word is None:
        check_own(old, me, f"sat amend {old.id} ...")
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


def _last_asked_for(lookback: Lookback) -> Entry | None:
    rolls = (entry for entry in lookback if isinstance(entry, Roll) or entry.deal == "waiting")
    return next((entry for entry in rolls if not entry.fate), None)
