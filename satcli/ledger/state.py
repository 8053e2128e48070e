"""The present: everything at the top of the file."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from satcli.errors import SatError
from satcli.ledger import names
from satcli.ledger.changes import Change, apply
from satcli.ledger.shapes import TEXT, checked
from satcli.ledger.values import GROUPS, SECTIONS, SHEET, Path, Values, is_named, on_sheet
from satcli.rules.house import PUBLISHED, HouseRules
from satcli.rules.progression import Skill, skill_from
from satcli.rules.tables import Table, situation_table


class Sheet(NamedTuple):
    """A character as they stand. Names in the mappings are in lower case."""

    key: str
    name: str
    player: str
    pwr: int
    vol: int
    fin: int
    wis: int
    reward_dice: int
    unspent_points: int
    excess: int
    setbacks_owed: int
    owes_roll: bool
    retired: bool
    skills: Mapping[str, Skill]
    traits: Mapping[str, int]
    connections: Mapping[str, int]
    setbacks: Mapping[str, Mapping[str, Any]]


class Scene(NamedTuple):
    situation: str = ""
    obstacle: str = ""
    difficulty: int = 0
    risk: int = 0
    escalations: int = 0
    lost: bool = False
    needs: str = ""

    @property
    def is_open(self) -> bool:
        return bool(self.situation or self.obstacle or self.difficulty or self.risk)


class State(NamedTuple):
    """`values` is what records change. The rest is written by hand.

    `labels` has names as they were typed, `unknown` the keys that satcli has no use for, and
    `may_abbreviate` says whether a typed name may be a mere prefix.
    """

    values: Values = {}
    name: str = ""
    rules: HouseRules = PUBLISHED
    scenes: Mapping[str, Scene] = {}
    tables: Mapping[str, Table] = {"situation": situation_table({})}
    macros: Mapping[str, str] = {}
    labels: Mapping[Path, str] = {}
    unknown: Values = {}
    may_abbreviate: Callable[[str], bool] = lambda word: True

    def after(self, changes: Iterable[Change]) -> "State":
        changes = list(changes)
        values = dict(self.values)
        apply(values, changes)
        labels = {c.path: c.label for c in changes if c.label and c.path not in self.values}
        return self._replace(values=values, labels={**self.labels, **labels})

    @property
    def bowl(self) -> int:
        return int(self.values.get(("bowl", "dice"), 0))

    @property
    def session(self) -> str:
        return str(self.values.get(("session", "id"), ""))

    @property
    def scene(self) -> Scene:
        found = {key: self.values.get(("scene", key)) for key in SECTIONS["scene"]}
        return Scene(**{key: value for key, value in found.items() if value})

    @property
    def characters(self) -> dict[str, str]:
        """Each character's name, by key."""
        return {path[1]: name for path, name in self.values.items() if path[2:] == ("name",)}

    def name_of(self, who: str) -> str:
        return str(self.values.get(on_sheet(who, "name"), who))

    def label(self, *path: str) -> str:
        return self.labels.get(path, path[-1])

    def named(self, who: str, *groups: str) -> dict[str, str]:
        """The labels of a character's skills, traits, connections or setbacks, by key."""
        return {
            path[3]: self.label(*path)
            for path in self.values
            if is_named(path) and path[1] == who and path[2] in groups
        }

    def sheet(self, who: str) -> Sheet:
        fields = {
            key: self.values.get(on_sheet(who, key), field.shape.empty())
            for key, field in SHEET.items()
        }
        groups: dict[str, Any] = {group: {} for group in GROUPS}
        for path, value in self.values.items():
            if is_named(path) and path[1] == who:
                groups[path[2]][path[3]] = value
        per_level = self.rules.points_per_level
        groups["skills"] = {k: skill_from(v, per_level) for k, v in groups["skills"].items()}
        groups["setbacks"] = {
            kind: {"penalty": 0, "note": "", **held} for kind, held in groups["setbacks"].items()
        }
        return Sheet(who, **fields, **groups)

    def sheets(self) -> list[Sheet]:
        return [self.sheet(who) for who in self.characters]

    def party(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets() if not sheet.retired]

    def match(self, word: str, known: Mapping[str, str], missing: str, remedy: str) -> str:
        word = checked("The name", word, TEXT)
        return names.match(word, known, missing, remedy, prefixes=self.may_abbreviate(word))

    def character(self, word: str) -> Sheet:
        known = self.characters
        others = f"There is {names.listing(known.values())}. " if 0 < len(known) < 9 else ""
        remedy = f"{others}To add one: sat char add {names.typed(str(word))}"
        return self.sheet(self.match(word, known, "No character named", remedy))

    def prepared(self, section: str, word: str) -> str:
        """The key of a table or prepared scene."""
        known = {key: self.label(section, key) for key in getattr(self, section)}
        others = f"There is {names.listing(known.values())}. " if known else ""
        remedy = f"{others}Write new ones under [{section}] in the campaign file."
        return self.match(word, known, f"No {section[:-1]} named", remedy)


def check_other_player(one: Sheet, other: Sheet, deed: str) -> None:
    """Dice pass between players, not between one player's characters."""
    if one.key == other.key:
        raise SatError(f"{one.name} cannot {deed} themselves. Name another player's character.")
    if one.player and names.fold(one.player) == names.fold(other.player):
        raise SatError(
            f"{one.name} cannot {deed} {other.name}: {one.player} plays both. "
            "Name another player's character."
        )
