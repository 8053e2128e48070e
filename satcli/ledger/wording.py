"""Values and changes in the game's words."""

from typing import Any

from satcli.ledger.changes import Change
from satcli.ledger.names import counted
from satcli.ledger.state import State
from satcli.ledger.values import Path, field_of, is_named, is_skill, owner, shape_at
from satcli.rules.obstacle import DIFFICULTIES
from satcli.rules.progression import Skill, skill_from
from satcli.rules.risk import ATTRIBUTES

_WORDS = {"owes_roll": "owed roll", "retired": "retirement", "needs": "need", "lost": "Lost Cause"}


def what_is(state: State, path: Path) -> str:
    """Such as `Magena's reward dice`."""
    if shape_at(path) is None:
        return ".".join(path)
    field = field_of(path)
    if is_named(path):
        thing = f"{field[:-1]} {state.label(*path)}"
    else:
        thing = field.upper() if field in ATTRIBUTES else _WORDS.get(field, field.replace("_", " "))
    whose = state.name_of(owner(path)) if owner(path) else f"the {path[0]}"
    return f"{whose}'s {thing}"


def how_much(state: State, path: Path, value: Any) -> str:
    shape = shape_at(path)
    if value is None and shape and not is_named(path) and path[0] != "scene":
        value = shape.empty()
    if value is None or value == "":
        return "none"
    if is_skill(path) and value >= 0:
        return skill_words(skill_from(value, state.rules.points_per_level))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return f"penalty {value.get('penalty', 0)}"
    if path == ("scene", "difficulty"):
        return DIFFICULTIES[value]
    return f'"{value}"' if isinstance(value, str) else str(value)


def skill_words(skill: Skill) -> str:
    points = f" and {counted(skill.points, 'point')}" if skill.points else ""
    return f"level {skill.level}{points}"


def change_words(state: State, change: Change) -> str:
    what = what_is(state, change.path)
    if change.by is not None:
        unit = (" point" + "s" * (abs(change.by) > 1)) * is_skill(change.path)
        return f"{what} {change.by:+}{unit}"
    old, new = (how_much(state, change.path, value) for value in (change.old, change.new))
    return f"{what} {old} → {new}"


def sentence(words: str) -> str:
    """Begin with a capital, unless the first word is somebody's name."""
    return "T" + words[1:] if words.startswith("the ") else words
