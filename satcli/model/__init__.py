"""The types that every feature shares: entries, slots, changes, the state and requests."""

from .changes import Change
from .entries import Entry, Roll, replace
from .history import History
from .names import fold
from .phrases import counted, listing, quoted, reward_dice, visible
from .record import Record, entry_of
from .request import RollRequest
from .slots import Values
from .state import Scene, Sheet, State

__all__ = [
    "Change",
    "Entry",
    "History",
    "Record",
    "Roll",
    "RollRequest",
    "Scene",
    "Sheet",
    "State",
    "Values",
    "counted",
    "entry_of",
    "fold",
    "listing",
    "quoted",
    "replace",
    "reward_dice",
    "visible",
]
