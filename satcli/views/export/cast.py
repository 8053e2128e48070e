"""Who belongs in the players' cast."""

from collections.abc import Sequence

from ...audit.recap import appearing
from ...model import Entry, State, replace


def without_unmet(state: State, made: Sequence[Entry], told: Sequence[Entry]) -> State:
    """The state without the NPCs that were `made` as prep, and have no part in what is `told`."""
    unmet = {entry.who for entry in made if entry.counts} - {*appearing(state, told)}
    return replace(state, values={p: v for p, v in state.values.items() if p.who not in unmet})
