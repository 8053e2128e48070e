"""Bringing the text at the top of the file into line with new values."""

from ...ledger.sections import NAME, AnyPlace, ByNameOnSheet, KeyPath, attachment, same_table
from ...ledger.state import State
from ...text.names import Key
from ...world.characters import Skill
from ...world.lore import Lore
from ...world.setbacks import Setback
from ...world.skills import skill_from
from ...world.tasks import TASK_NAME
from ...world.values import VALUE_SECTIONS, places_of
from .editor import Editor
from .nodes import Nodes, spelled
from .reader import Reader
from .statements import Keys
from .top import FORMAT
from .values import rewrite_values


def rewrite(editor: Editor, nodes: Nodes, old: State, new: State) -> None:
    """`nodes` is how the editor's text spells `old`."""
    before, after = _owners(old), _owners(new)
    for owner in (owner for owner in before if owner not in after):
        for keys, _ in nodes[owner.path[:-1]].spelled:
            editor.remove(keys)
    for owner in (owner for owner in after if owner not in before):
        # A notebook's additions to an open sheet or task have no numbers of their own to show.
        is_whole = attachment(owner.path[:2]) not in new.values
        places = (
            p
            for p in same_table(owner)
            if p in new.values or (is_whole and p.section.written_at_zero)
        )
        table = {p.section.key: p.section.shape.write(new.get(p)) for p in places}
        if after[owner] == owner.name:
            del table[owner.section.key]
        editor.add_table(spelled(nodes, owner.path[:-1]), table)
    relisted: set[KeyPath] = set()
    valued: set[AnyPlace] = set()
    added: dict[Keys, object] = {}  # Set one by one, each would go over its whole table.
    for place in {**new.values, **old.values}:
        value = new.values.get(place)
        if value == old.values.get(place):
            continue
        whole = place.owner
        if whole and (whole not in after or (whole not in before and not place.section.is_named)):
            continue
        if place.section in VALUE_SECTIONS:
            if (number := places_of(place.who, place.name).number) not in valued:
                rewrite_values(editor, nodes, old, new, place)
            valued.add(number)
            if value is None and whole and whole.path not in nodes and whole in before:
                editor.set(spelled(nodes, whole.path), after[whole])
            continue
        keys = spelled(nodes, place.path, place._replace(name=Key(new.label(place))).path)
        parent = nodes.get(place.path[:-1])
        if place.name and parent and isinstance(parent.value, list):
            if parent.path not in relisted:
                _relist(editor, parent.keys, new, place)
            relisted.add(parent.path)
        elif value is None:
            editor.update(added)
            added.clear()
            _unset(editor, nodes, place, keys)
        elif place.section.counts_levels:
            skill = skill_from(new.get(place), new.rules.points_per_level)
            _set_table(editor, nodes, place.path, keys, skill, skill.level)
        elif isinstance(value, Setback):
            _set_table(editor, nodes, place.path, keys, value, {"penalty": value.penalty})
        elif isinstance(value, Lore) and place.path not in nodes:
            editor.add_table(keys, _given(value) or {"text": ""})
        elif isinstance(value, Lore):
            _set_table(editor, nodes, place.path, keys, value, value.text)
        elif place.section.is_named and place.path not in nodes:
            added[keys] = place.section.shape.write(value)
        else:
            editor.set(keys, place.section.shape.write(value))
        if value is None and whole and place.who and whole.path not in nodes:
            # The key that went may have been all there was of this character.
            editor.set(spelled(nodes, whole.path), after[whole])
    editor.update(added)


def declare_format(editor: Editor, reader: Reader) -> None:
    """All that is written is in the current format."""
    if reader.format != FORMAT:
        editor.set(spelled(reader.nodes, ("format",)), FORMAT)


def _owners(state: State) -> dict[AnyPlace, str]:
    """The name of each sheet and task."""
    return {place: state.get(place) for place in state.values if place.section in (NAME, TASK_NAME)}


def _relist(editor: Editor, keys: Keys, state: State, place: AnyPlace) -> None:
    """A list of names has no room for counts, so it becomes a table."""
    editor.remove(keys)
    assert isinstance(place.section, ByNameOnSheet)
    labels = state.labels_of(place.who, place.section)
    if counts := state.held(place.who, place.section):
        editor.add_table(keys, {labels[key]: count for key, count in counts.items()})


def _given(value: Skill | Setback | Lore) -> dict[str, object]:
    return {key: part for key, part in value._asdict().items() if part}


def _unset(editor: Editor, nodes: Nodes, place: AnyPlace, keys: Keys) -> None:
    if place.section.written_at_zero:
        editor.set(keys, 0)
        return
    for spelling, _ in nodes[place.path].spelled:
        editor.remove(spelling)
    if place.section.is_named or not place.who:
        editor.remove_if_empty(keys[:-1])


def _set_table(
    editor: Editor,
    nodes: Nodes,
    path: KeyPath,
    keys: Keys,
    value: Skill | Setback | Lore,
    short: object,
) -> None:
    """Write it in the form that the file gives it already, or else in short if it can be."""
    held, table = nodes[path].value if path in nodes else None, value._asdict()
    if isinstance(held, dict) and not (editor.written(keys) and held.keys() <= table.keys()):
        for key, part in table.items():
            if part or (*path, key) in nodes:
                editor.set(spelled(nodes, (*path, key)), part)
    else:
        fits = _given(value).keys() <= {"level", "penalty", "text"}
        in_full = {key: part for key, part in table.items() if part or key in ("level", "penalty")}
        editor.set(keys, short if fits else in_full)
