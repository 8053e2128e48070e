"""Skills grow by failing: points make levels."""

from typing import NamedTuple


class Skill(NamedTuple):
    """A skill's level, and its points towards the next."""

    level: int
    points: int


def skill_from(invested: int, per_level: int) -> Skill:
    return Skill(*divmod(invested, per_level))


def invested_in(skill: Skill, per_level: int) -> int:
    return skill.level * per_level + skill.points


def levels_gained(reached: Skill, added: int, per_level: int) -> range:
    """The levels passed by the `added` points that brought a skill to `reached`."""
    before = skill_from(invested_in(reached, per_level) - added, per_level)
    return range(before.level + 1, reached.level + 1)
