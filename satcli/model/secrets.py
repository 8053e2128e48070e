"""What is secret: the state without it, and the entries that would give it away."""

from .entries import AdjustEntry, Entry, MergeEntry, replace
from .slots import LORE, NAMED, SECRET, SETBACKS, AnyPlace, is_secret
from .state import State


def seen_by(state: State, gm: bool) -> State:
    """The state for the GM's eyes, or else without anything secret."""
    if gm:
        return replace(state, gm=True)
    if not state.has_secrets:
        return replace(state, filtered=True)
    values = {place: value for place, value in state.values.items() if not state.hides(place)}
    return replace(state, values=values, filtered=True)


class Veil:
    """What the state keeps secret, and what was secret when it was taken out of the state.

    Entries are to be shown to it newest first.
    """

    def __init__(self, state: State) -> None:
        self._state = state
        self._gone: dict[AnyPlace, bool] = {}

    def covers(self, entry: Entry) -> bool:
        """Whether an entry is about something secret. One about many things is not, as a whole."""
        for change in entry.changes:
            if change.place.slot in (SECRET, LORE, SETBACKS):
                last = change.old if change.new is None else change.new
                self._gone.setdefault(change.place, is_secret(last))
        if isinstance(entry, AdjustEntry | MergeEntry):
            return False
        named = [change.place for change in entry.own_changes if change.place.has(NAMED)]
        return any(map(self.hides, [*map(SECRET.of, entry.involved), *named]))

    def hides(self, place: AnyPlace) -> bool:
        state = self._state
        if place.who and place.who not in state.characters and self._gone.get(SECRET.of(place.who)):
            return True
        gone = place.has(NAMED) and place not in state.values
        return state.hides(place) or (gone and self._gone.get(place, False))
