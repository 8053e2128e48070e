"""The present as the players know it."""

from collections import Counter

from ..model import History, State, replace
from ..model.changes import apply
from ..model.entries import CharEntry, HideEntry, RevealEntry
from ..model.history import newest_first
from ..model.prepared import Prepared
from ..model.secrets import seen_by
from ..model.slots import VEILS, AnyPlace, is_secret


def players_state(state: State, history: History, gm: bool) -> State:
    """Unless it is for the GM: the state without secrets, their effects, or prepared scenes."""
    seen = seen_by(state, gm)
    if gm:
        return seen
    values = dict(seen.values)
    # What was set or revealed in the open since is known, however it came to be so.
    known: set[AnyPlace] = set()
    revealed: set[AnyPlace | None] = set()
    since: Counter[AnyPlace] = Counter()  # What open play has added to each counter since then.
    at_least: Counter[AnyPlace] = Counter()
    marked = history.mentioning("secret")
    matters = state.has_secrets or any(e.changes or isinstance(e, HideEntry) for e in marked)
    for entry in newest_first(state, history) if matters else ():
        changes = [] if entry.fate else entry.own_changes
        # A secret's new name hides its favours and connections, as its old one no longer would.
        if isinstance(entry, CharEntry) and entry.action == "rename":
            changes = changes[:1]
        if not entry.secret:
            for change in (c for c in reversed(changes) if c.by and c.place not in known):
                since[change.place] += change.by or 0
                at_least[change.place] = max(at_least[change.place], since[change.place])
            known.update(change.place for change in changes if change.by is None)
            if isinstance(entry, RevealEntry):
                revealed.update(c.place.owner for c in changes if c.place == c.place.veil)
        # Whether a thing is secret is for the state to say, as it may be edited by hand.
        elif not any(c.place.slot in VEILS and is_secret(c.new) for c in changes):
            for change in reversed(changes):
                place = change.place
                stands = change.by is not None or values.get(place) == change.new
                if stands and place not in known and place.owner not in revealed:
                    apply(values, [change.reverse()])
    # What was gained in secret may have been spent in the open. Later gains are still whole.
    for place, least in at_least.items():
        if (known_of := min(least, place.value_in(seen.values))) > place.value_in(values):
            values[place] = known_of
    values = {p: value for p, value in values.items() if not (isinstance(value, int) and value < 0)}
    return seen_by(replace(seen, values=values, scenes=Prepared("scenes")), gm=False)
