"""The state as the GM knows it."""

from collections.abc import Collection, Iterable
from typing import Any

from ..ledger.changes import Change, fit
from ..ledger.entry import Entry
from ..ledger.frozen import replace
from ..ledger.history import History, Lookback
from ..ledger.prepared import Prepared
from ..ledger.sections import SHEETS, AnyPlace, attachment
from ..ledger.state import State
from ..ledger.views import GmState
from ..text.names import loose
from ..world.characters import SECRET
from ..world.gm_notes import NOTES
from ..world.lore import LORE, Lore
from ..world.prep import TABLES
from ..world.scenes import SCENE_NOTES
from ..world.setbacks import PENALTY, Setback
from ..world.tasks import BETWEEN, TASK_SECRET, TASKS
from ..world.values import is_npcs
from .attaching import attached, is_attached, makers
from .things import (
    SCENE,
    Thing,
    has,
    is_secret_thing,
    key_of,
    places_of,
    thing_of,
    things_called,
    things_in,
    who_of,
)
from .waiting import Waiting


def laid_over(
    table: State,
    history: History,
    notebook: State,
    waiting: Waiting,
    *,
    named: Collection[str] | None = None,
    notes: bool = True,
) -> GmState:
    """The campaign's state with the notebook's, or with only the secrets that are `named`.

    Those names are as `names.loose` gives them. Without `notes`, open things have no GM's notes.
    """
    secrets = _chosen(table, notebook, named)
    names = None if named is None else {*named, *map(loose, secrets.values())}
    view = _View(table, secrets, names)
    for thing in secrets:
        for place in places_of(notebook, thing):
            view.set(place, notebook.values[place])
        view.mark_secret(thing)
    for thing in _added_to(table, history, notebook, notes):
        for place in places_of(notebook, thing):
            view.add_to_open_thing(place, notebook.values[place], notes)
    for place, count in waiting.counts.items():
        view.count(place, count)
    lookback = Lookback(table, history)
    for place in filter(view.may_have, list(waiting.others)):
        view.play(place, _current(waiting, place, () if thing_of(place) in secrets else lookback))

    fit(view.values, waiting.counts)
    own_prep = {
        own: _with_secrets(known, notebook.prepared[own], secrets, named is None)
        for own, known in table.prepared.items()
    }
    labels = {**waiting.labels, **notebook.labels, **table.labels}
    known = table.index.after(view.values, view.changed)
    return replace(
        GmState.over(table), values=view.values, labels=labels, known=known, own_prep=own_prep
    )


def _with_secrets(
    known: Prepared[Any], secret: Prepared[Any], chosen: Collection[Thing], is_whole: bool
) -> Prepared[Any]:
    keys = [key for section, key in chosen if section == known.table]
    keys += [""] if is_whole and secret.problems("") else []
    return known.taking(dict.fromkeys(keys), secret, secret=True) if keys else known


def _chosen(table: State, notebook: State, named: Collection[str] | None) -> dict[Thing, str]:
    """The secret things with these names, and those that they cannot do without."""
    every = things_in(notebook) if named is None else things_called(notebook, named)
    wanted = list(every)
    if named is not None and any(section == "tables" for section, _ in wanted):
        every |= {("tables", key): name for key, name in notebook.prep(TABLES).labels.items()}
        wanted = list(every)
    duels = [BETWEEN.of(key_of(thing)) for thing in wanted if thing[0] == TASKS]
    wanted += [(SHEETS, who) for duel in duels for who in notebook.get(duel)]
    every |= {thing: notebook.name_of(who_of(thing)) for thing in wanted if thing not in every}
    return {thing: every[thing] for thing in wanted if is_secret_thing(table, notebook, thing)}


def _added_to(table: State, history: History, notebook: State, notes: bool) -> list[Thing]:
    """The open things that the notebook adds to."""
    # Without notes, only a sheet's tables of names can have anything to add.
    sheets = ((SHEETS, who) for who, own in notebook.index.named.items() if who and own)
    adding = (thing for thing in sheets if attachment(thing) in notebook.values)
    things = [
        thing
        for thing in (attached(notebook) if notes else adding)
        if thing != SCENE and has(table, thing)
    ]
    if notes and SCENE_NOTES in notebook.values:
        made = makers(history, [SCENE]).get(SCENE, [])
        things += [SCENE] if is_attached(notebook, SCENE, made) else []
    return things


def _current(waiting: Waiting, place: AnyPlace, lookback: Iterable[Entry]) -> list[Change]:
    """The changes that wait for a value and that open play has not overtaken, oldest first."""
    found = []
    for entry, change in waiting.in_play(place):
        if waiting.is_overtaken(lookback, entry, place):
            break
        found.append(change)
        if change.by is None and place.section.is_short_lived:
            break
    return found[::-1]


class _View:
    def __init__(self, table: State, secrets: Collection[Thing], names: Collection[str] | None):
        self.values = dict(table.values)
        self.changed: list[AnyPlace] = []
        self._table, self._secrets, self._names = table, secrets, names

    def may_have(self, place: AnyPlace) -> bool:
        """Whether its sheet or task is in view, and if it has a secret name, that was typed."""
        if place.owner and place.owner not in self.values:
            return False
        if self._names is None or not place.section.is_named or place in self._table.values:
            return True
        is_whole = thing_of(place) in self._secrets or is_npcs(self._table, place)
        return is_whole or loose(place.name) in self._names

    def set(self, place: AnyPlace, value: object) -> None:
        self.changed.append(place)
        if place.stored(value) is None:
            self.values.pop(place, None)
        else:
            self.values[place] = value

    def mark_secret(self, thing: Thing) -> None:
        section, key = thing[0], key_of(thing)
        if section == SHEETS:
            self.set(SECRET.of(who_of(thing)), True)
        elif section == TASKS:
            self.set(TASK_SECRET.of(key), True)
        elif section == LORE.table:
            place = LORE.of(key)
            self.set(place, place.value_in(self.values)._replace(secret=True))

    def count(self, place: AnyPlace, by: int) -> None:
        if by and self.may_have(place):
            section = place.section
            self.set(place, section.as_stored(section.floored(place.value_in(self.values) + by)))

    def add_to_open_thing(self, place: AnyPlace, value: object, notes: bool) -> None:
        if isinstance(value, Lore):
            self.set(place, place.value_in(self.values)._replace(gm_notes=value.gm_notes))
        elif place.section in NOTES:
            self.set(place, value if notes else None)
        elif place.section.adds_up and isinstance(value, int) and place in self.values:
            self.count(place, value)
        elif (place.section.is_named or place.section.adds_up) and self.may_have(place):
            if isinstance(value, Setback):
                self.count(PENALTY.of(place.who), -value.penalty)
                value = value._replace(secret=True)
            self.set(place, self.values.get(place, value))

    def play(self, place: AnyPlace, changes: Iterable[Change]) -> None:
        for change in changes:
            if change.by:
                self.count(place, change.by)
            elif place.section.is_short_lived or self.values.get(place) == change.old:
                self.set(place, change.new)


def with_npc_values(table: State, view: State) -> State:
    """What an open roll is worked out from: the table's state, and the values of its NPCs."""
    own = (place for who in table.characters for place in view.index.named.get(who, ()))
    added = (p for p in own if is_npcs(table, p) and p not in table.values)
    return table.after(Change(p, new=view.values[p], label=view.labels.get(p, "")) for p in added)
