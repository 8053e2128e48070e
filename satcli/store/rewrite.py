"""Bringing the text at the top of the file into line with new values."""

from collections.abc import Mapping
from typing import Any

from satcli.ledger.state import State
from satcli.ledger.values import SETBACK, SHEET, Path, is_named, is_skill, on_sheet, owner
from satcli.rules.progression import skill_from
from satcli.rules.risk import ATTRIBUTES
from satcli.store.editor import Editor
from satcli.store.reader import Entry
from satcli.store.statements import Keys

# Written even at zero, so that a sheet shows what there is to edit.
_ALWAYS = (*ATTRIBUTES, "reward_dice", "unspent_points", "dice")


def spelled(entries: Mapping[Path, Entry], path: Path, own: Keys = ()) -> Keys:
    """A path in the file's spelling as far as the file has it, and from there on in its `own`."""
    length = next(n for n in range(len(path), -1, -1) if path[:n] in entries)
    return entries[path[:length]].keys + (own or path)[length:]


def rewrite(editor: Editor, entries: Mapping[Path, Entry], old: State, new: State) -> None:
    """`entries` is how the editor's text spells `old`."""
    before, after = old.characters, new.characters
    # From the bottom up, so that the editor has little to read again.
    for who in (who for who in reversed(before) if who not in after):
        for keys, _ in entries["characters", who].spelled:
            editor.remove(keys)
    for who in (who for who in after if who not in before):
        sheet = {key: new.values.get(on_sheet(who, key), 0) for key in SHEET}
        keys = spelled(entries, on_sheet(who))
        editor.add_table(keys, {key: v for key, v in sheet.items() if v or key in _ALWAYS})
    for path in {**new.values, **old.values}:
        who, value = owner(path), new.values.get(path)
        done = who and (who not in after or (who not in before and not is_named(path)))
        if value == old.values.get(path) or done:
            continue
        keys = spelled(entries, path, (*path[:-1], new.label(*path)))
        if value is None:
            _unset(editor, entries, path, keys)
            if who and on_sheet(who, "name") not in entries:
                # The key that went may have been all there was of this character.
                editor.set(spelled(entries, on_sheet(who, "name")), after[who])
        elif is_skill(path):
            skill = skill_from(value, new.rules.points_per_level)
            _set_table(editor, entries, path, keys, skill._asdict())
        elif isinstance(value, dict):
            table = {key: value.get(key, field.shape.empty()) for key, field in SETBACK.items()}
            _set_table(editor, entries, path, keys, table)
        else:
            editor.set(keys, value)


def _unset(editor: Editor, entries: Mapping[Path, Entry], path: Path, keys: Keys) -> None:
    if path[-1] in _ALWAYS and not is_named(path):
        editor.set(keys, 0)
        return
    for spelling, _ in entries[path].spelled:
        editor.remove(spelling)
    if is_named(path) or not owner(path):
        editor.remove_if_empty(keys[:-1])


def _set_table(
    editor: Editor, entries: Mapping[Path, Entry], path: Path, keys: Keys, table: dict[str, Any]
) -> None:
    """A skill or setback: in short if it can be, but in the form the file gives it already."""
    held = entries[path].value if path in entries else None
    holder = editor.holder(keys)
    first, second = table
    if isinstance(held, dict) and not (holder and held.keys() <= table.keys()):
        for key, value in table.items():
            if value or (*path, key) in entries:
                editor.set(spelled(entries, (*path, key)), value)
    elif table[second]:
        editor.set(keys, table)
    else:
        editor.set(keys, table[first] if is_skill(path) else {first: table[first]})
