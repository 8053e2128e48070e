"""The rules that a group may change."""

from typing import NamedTuple


class HouseRules(NamedTuple):
    points_per_level: int = 5
    attribute_rounds: int = 2
    disadvantage: str = "highest"
    spent_dice: str = "gone"
    penalty: str = "dice"


PUBLISHED = HouseRules()
