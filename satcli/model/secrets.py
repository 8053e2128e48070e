"""What is secret: the state without it, and the entries that would give it away."""

from .entries import (
    AdjustEntry,
    CallEntry,
    CharEntry,
    Effort,
    Entry,
    MergeEntry,
    ObstacleEntry,
    PoolRoll,
    replace,
)
from .names import fold, loose
from .slots import (
    CONNECTIONS,
    FAVOURS,
    LORE,
    NAME,
    NAMED,
    SECRET,
    SETBACKS,
    TASK_NAME,
    TIES,
    VEILS,
    AnyPlace,
    is_secret,
)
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
        self._withdrawn: set[AnyPlace] = set()  # Rewritten or removed while secret.
        self._former_names: set[str] = set()

    def covers(self, entry: Entry) -> bool:
        """Whether an entry is about something secret. One about many things is not, as a whole."""
        if isinstance(entry, CallEntry):
            return self.covers(entry.roll)
        for place, _, old, new, *_ in entry.changes:
            self._notice(place, old, new)
        if isinstance(entry, AdjustEntry | MergeEntry):
            return False
        places: list[AnyPlace] = list(map(SECRET.of, entry.involved))
        # An edit to a sheet is shown, but for its secret parts.
        if not isinstance(entry, CharEntry):
            places += [change.place for change in entry.own_changes if change.place.name]
        if isinstance(entry, ObstacleEntry):
            places += [CONNECTIONS.of(entry.who, name) for name in entry.uses]
        # A roll that is void, or yet to be dealt, has no changes to tell of these.
        if isinstance(entry, PoolRoll):
            places += [FAVOURS.of(entry.who, fold(name)) for name in entry.favours]
        if isinstance(entry, Effort) and entry.task:
            places.append(TASK_NAME.of(name=entry.task))
        return any(self.hides(place) or place in self._withdrawn for place in places)

    def hides(self, place: AnyPlace) -> bool:
        state = self._state
        if self._gone.get(place.veil) and place.owner not in state.values:
            return True
        if place.slot in TIES and loose(place.name) in self._former_names:
            return True
        gone = place.has(NAMED) and place not in state.values
        return state.hides(place) or (gone and self._gone.get(place, False))

    def _notice(self, place: AnyPlace, old: object, new: object) -> None:
        if place.slot in VEILS:
            self._gone.setdefault(place, is_secret(old if new is None else new))
        if place.slot in (LORE, SETBACKS):
            if is_secret(old) and (new is None or is_secret(new)):
                self._withdrawn.add(place)
            elif new is None:
                self._withdrawn.discard(place)
        if place.slot is NAME and old and self.hides(place):
            self._former_names.add(loose(str(old)))
