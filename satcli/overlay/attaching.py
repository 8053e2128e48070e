"""Keeping each of the notebook's entries to the thing that it was made for."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import count

from ..ledger.frozen import replace
from ..ledger.history import History
from ..ledger.kinds import AdjustEntry, MergeEntry, UpgradeEntry
from ..ledger.sections import ATTACHED, SHEETS, attachment
from ..ledger.state import State
from ..text.names import fold
from ..world.lore import LORE
from ..world.scenes import SceneEntry
from ..world.setbacks import SETBACKS
from ..world.tasks import TASKS
from .things import (
    SCENE,
    SECRET_PREFIX,
    Thing,
    has,
    head_of,
    is_secret_thing,
    made_by,
    places_of,
    thing_of,
    things_in,
    who_of,
)

_BY_HAND = "typed by hand"
_GONE_PREFIX = "gone:"
# Any record that makes or removes a thing has one of these words, by the thing's table.
_SIGNS = {
    SHEETS: [".name"],
    TASKS: [".name"],
    LORE.table: ["lore."],
    SCENE[0]: ["scene.situation", '"scene"'],
}

Makers = Mapping[Thing, Sequence[str]]


def makers(history: History, like: Iterable[Thing]) -> Makers:
    """The record that made each open thing of these kinds. Two clones may each make a character."""
    tables = {thing[0] for thing in like}
    words = {word for table in tables for word in _SIGNS.get(table, ())}
    # Sheets and tasks have the same sign, and there may be many more of the other kind.
    if words == {".name"}:
        entries = list(history.mentioning(".name", *tables))
    else:
        entries = list(history.mentioning_any(words))
    # A scene that began without words changed nothing, so its undoing is found by its id.
    wordless = [
        entry.id for entry in entries if isinstance(entry, SceneEntry) and not entry.situation
    ]
    switching = history.mentioning_any(words, wordless) if wordless else entries
    in_play = {other: on for entry in switching for other, on in entry.switches.items()}
    found: dict[Thing, list[str]] = defaultdict(list)
    for entry in entries:
        is_bookkeeping = isinstance(entry, AdjustEntry | MergeEntry | UpgradeEntry)
        if is_bookkeeping or not in_play.get(entry.id, True):
            continue
        for change in entry.own_changes:
            thing = thing_of(change.place)
            if (
                thing
                and change.new is None
                and not change.effect
                and change.place == head_of(thing)
            ):
                found[thing] = [entry.id] if thing == SCENE else []
        if isinstance(entry, SceneEntry) and entry.is_new_scene:
            found[SCENE] = [entry.id]
        for thing in made_by(entry):
            found[thing] = [*(found[thing] if thing[0] == SHEETS else ()), entry.id]
    return found


def is_attached(notebook: State, thing: Thing, made: Sequence[str]) -> bool:
    """Whether the notebook's entry is for the open thing that these records made."""
    return notebook.get(attachment(thing)) in ("", *(made or [_BY_HAND]))


def attached(notebook: State) -> list[Thing]:
    """The open things that the notebook adds to, or once did."""
    return [tuple(key.split(".", 1)) for key in notebook.index.names.get(ATTACHED.table, ())]


def attaching(notebook: State, table: State, things: Iterable[Thing], made: Makers) -> State:
    """The notebook with an entry for each of these open things."""
    values = dict(notebook.values)
    for thing in things:
        values[attachment(thing)] = (made.get(thing) or [_BY_HAND])[-1]
    return with_names(replace(notebook, values=values), table)


def with_names(notebook: State, table: State) -> State:
    """The notebook with a name for each attached sheet and task, which their values need."""
    heads = [head_of(thing) for thing in attached(notebook) if thing[0] in (SHEETS, TASKS)]
    missing = {h: table.get(h) or h.who or h.name for h in heads if h not in notebook.values}
    return replace(notebook, values={**notebook.values, **missing}) if missing else notebook


def without_bare_names(notebook: State) -> State:
    """The notebook as it is saved: without the attached sheets and tasks that have only a name."""
    own = {path[:2] for path in notebook.unknown}
    things = (t for t in attached(notebook) if t[0] in (SHEETS, TASKS) and t not in own)
    bare = {head_of(thing) for thing in things if not places_of(notebook, thing)[1:]}
    values = {place: value for place, value in notebook.values.items() if place not in bare}
    return replace(notebook, values=values) if bare else notebook


def new_keys(table: State, history: History, notebook: State) -> dict[Thing, Thing]:
    """The notebook's entries that need another key, as open things have come and gone."""
    linked = [thing for thing in attached(notebook) if thing != SCENE]
    made = makers(history, linked) if linked else {}
    homes = {(thing[0], key): thing for thing, ids in made.items() for key in ids}
    wanted: dict[Thing, Thing] = {}
    strays: list[Thing] = []
    for thing in linked:
        own = (thing[0], plain_key(thing[1]))
        fits = has(table, own) and is_attached(notebook, thing, made.get(own, []))
        home = own if fits else homes.get((thing[0], notebook.get(attachment(thing))))
        if home and has(table, home) and home not in wanted.values():
            wanted[thing] = home
        else:
            strays.append(thing)
    taken = {*wanted.values()}
    secrets = [thing for thing in things_in(notebook) if is_secret_thing(table, notebook, thing)]
    # Those that have their plain keys keep them.
    for thing in sorted(
        [*secrets, *_secret_setbacks(notebook)], key=lambda t: t[-1] != plain_key(t[-1])
    ):
        taken.add(wanted.setdefault(thing, _free(table, notebook, thing, SECRET_PREFIX, taken)))
    for thing in strays:
        taken.add(wanted.setdefault(thing, _free(table, notebook, thing, _GONE_PREFIX, taken)))
    moves = {old: new for old, new in wanted.items() if old != new}
    # A setback goes where its sheet does, and gets its own key once that has settled.
    return {old: new for old, new in moves.items() if not (old[2:] and old[:2] in moves)}


def _secret_setbacks(notebook: State) -> list[Thing]:
    sheets = (who_of(thing) for thing in attached(notebook) if thing[0] == SHEETS)
    held = ((who, key) for who in sheets for key in notebook.held(who, SETBACKS))
    return [SETBACKS.of(who, key).path for who, key in held]


def _free(
    table: State, notebook: State, thing: Thing, prefix: str, taken: Collection[Thing]
) -> Thing:
    """The thing under its plain key if that is free, or else with the prefix."""
    key = plain_key(thing[-1])
    is_sheet = thing[0] == SHEETS and not thing[2:] and prefix == SECRET_PREFIX
    namesakes = is_sheet and table.index.called.get(fold(notebook.name_of(who_of(thing))))
    keys = (prefix * n + key for n in count(1 if namesakes else 0))
    things = ((*thing[:-1], one) for one in keys)
    return next(one for one in things if one not in taken and not has(table, one))


def plain_key(key: str) -> str:
    """A key or label without what tells it from an open thing's."""
    while key.startswith((SECRET_PREFIX, _GONE_PREFIX)) and key.partition(":")[2]:
        key = key.partition(":")[2]
    return key
