"""The values at the top of the file that records may change, each at a path."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from satcli.ledger.shapes import (
    COUNT,
    DIFFICULTY,
    FLAG,
    KEY,
    RANK,
    RATING,
    RISK,
    TEXT,
    Field,
    Group,
    OneOf,
    Shape,
    Whole,
)
from satcli.rules.progression import invested_in, skill_from
from satcli.rules.risk import ATTRIBUTES

Path = tuple[str, ...]
Values = Mapping[Path, Any]
"""Flat, and without zeros, `false` or empty text. A character exists when it has a name."""

SHEET = {
    "name": Field(TEXT, "The name shown. Without it, the key with a capital letter."),
    "player": Field(TEXT, "Who plays the character."),
    **{key: Field(RATING, f"{name}.") for key, name in ATTRIBUTES.items()},
    "reward_dice": Field(COUNT, "Reward dice held."),
    "unspent_points": Field(COUNT, "Progression points not yet put into a skill."),
    "excess": Field(COUNT, "Excess successes waiting to be carried."),
    "setbacks_owed": Field(COUNT, "Setbacks that the GM has yet to name."),
    "owes_roll": Field(FLAG, "Must face an obstacle, after a Complete Escalation."),
    "retired": Field(FLAG, "Out of the party."),
}
SKILL = {
    "level": Field(RANK, "The skill's level."),
    "points": Field(COUNT, "Points towards the next level."),
}
SETBACK = {
    "penalty": Field(Whole(0, 99), "Dice taken from obstacle rolls; Disadvantages on Risk rolls."),
    "note": Field(TEXT, "How it came about."),
}
GROUPS: dict[str, Shape] = {
    "skills": COUNT,
    "traits": RANK,
    "connections": RANK,
    "setbacks": Group(SETBACK),
}
"""The named things on a sheet. A skill's value is all the points invested in it."""

PREPARED_SCENE = {
    "situation": Field(TEXT, "What is going on."),
    "obstacle": Field(TEXT, "What stands in the way."),
    "difficulty": Field(DIFFICULTY, "The difficulty of obstacle rolls that name none."),
    "risk": Field(RISK, "The Risk of Risk rolls that name none."),
}
SECTIONS = {
    "bowl": {"dice": Field(COUNT, "Reward dice in the bowl.")},
    "scene": {
        **PREPARED_SCENE,
        "escalations": Field(COUNT, "How often the scene has escalated."),
        "lost": Field(FLAG, "The situation and obstacle are a Lost Cause."),
        "needs": Field(OneOf("situation", "obstacle"), "What the GM has yet to describe."),
    },
    "session": {
        "id": Field(KEY, "The open session, as its records name it."),
        "title": Field(TEXT, "Its title."),
    },
}
RULES = {
    "points_per_level": Field(Whole(1, 100), "Points that make a level. Default 5."),
    "attribute_rounds": Field(RATING, "The most rounds an attribute gives. Default 2."),
    "disadvantage": Field(
        OneOf("highest", "success"),
        'What a Disadvantage re-rolls: the highest die (default), or only a "success".',
    ),
    "spent_dice": Field(
        OneOf("gone", "bowl"), 'Spent dice leave play (default), or return to the "bowl".'
    ),
}

BOWL: Path = ("bowl", "dice")
ESCALATIONS: Path = ("scene", "escalations")
_COUNTERS = {"dice", "reward_dice", "unspent_points", "setbacks_owed", "escalations", "skills"}
_FLEETING = {"excess", "owes_roll"}


def on_sheet(who: str, *keys: str) -> Path:
    return ("characters", who, *keys)


def owner(path: Path) -> str:
    return path[1] if path[0] == "characters" else ""


def field_of(path: Path) -> str:
    """The key that says what kind of value this is: `fin`, `skills`, `dice`."""
    return path[2] if path[0] == "characters" else path[1]


@lru_cache(maxsize=4096)
def shape_at(path: Path) -> Shape | None:
    """The shape of a value, or None for a path that this version does not know."""
    match path:
        case ("characters", _, group, _):
            return GROUPS.get(group)
        case ("characters", _, key) if key in SHEET:
            return SHEET[key].shape
        case (section, key) if key in SECTIONS.get(section, ()):
            return SECTIONS[section][key].shape
    return None


def is_named(path: Path) -> bool:
    """A skill, trait, connection or setback: these are on the sheet even at zero."""
    return len(path) == 4


def is_skill(path: Path) -> bool:
    return is_named(path) and path[2] == "skills"


def is_counter(path: Path) -> bool:
    return field_of(path) in _COUNTERS


def is_fleeting(path: Path) -> bool:
    """Whether the next roll replaces this value anyway, so that nobody minds who set it last."""
    return field_of(path) in _FLEETING


def stored(path: Path, value: Any) -> Any:
    """The value as `Values` holds it, or None if it is left out."""
    return value if value or is_named(path) else None


def repriced(values: Values, old_per_level: int, new_per_level: int) -> dict[Path, Any]:
    """The same levels and points under another `points_per_level`."""
    return {
        path: invested_in(skill_from(value, old_per_level), new_per_level)
        if is_skill(path)
        else value
        for path, value in values.items()
    }
