"""The rules that a group may change."""

from typing import NamedTuple


class HouseRules(NamedTuple):
    points_per_level: int = 5
    attribute_rounds: int = 2
    disadvantage: str = "highest"
    spent_dice: str = "gone"

    def changed(self) -> dict[str, int | str]:
        """The rules that differ from the published games."""
        return {
            name: value
            for name, value in self._asdict().items()
            if value != self._field_defaults[name]
        }


PUBLISHED = HouseRules()
