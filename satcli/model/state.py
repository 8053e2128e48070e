"""The present: everything at the top of the file."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from ..errors import SatError
from ..rules.house import PUBLISHED, HouseRules
from ..rules.progression import Skill, skill_from
from ..rules.tables import Table, situation_table
from . import names, slots
from .changes import Change, apply
from .entries import replace
from .phrases import listing, quoted
from .shapes import TEXT
from .slots import AnyPlace, Path, Place, Slot, Values

T = TypeVar("T")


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


class Prepared(dict[str, T]):
    """Tables, scenes or macros by key. Asking for one that is damaged raises its problems."""

    def __init__(self, section: str, **things: T) -> None:
        super().__init__(things)
        self.section = section
        self.labels: dict[str, str] = {}  # Their names as typed.
        self.damaged: dict[str, list[str]] = {}  # The key is empty where it could not be read.

    def __missing__(self, key: str) -> T:
        self.check(key)
        raise KeyError(key)

    def check(self, key: str) -> None:
        if key in self.damaged:
            raise SatError("\n".join(self.damaged[key]))

    @property
    def names(self) -> dict[str, str]:
        """The label of each, sound or not."""
        return {key: self.label(key) for key in (*self, *self.damaged) if key}

    def label(self, key: str) -> str:
        return self.labels.get(key, key)

    def damage(self, key: str, problem: str) -> None:
        self.pop(key, None)
        self.damaged.setdefault(key, []).append(problem)


class State(Struct, frozen=True, dict=True):
    """`values` is what records change. The rest is written by hand."""

    values: Values = {}
    name: str = ""
    rules: HouseRules = PUBLISHED
    scenes: Prepared[Scene] = Prepared("scenes")
    tables: Prepared[Table] = Prepared("tables", situation=situation_table({}))
    macros: Prepared[str] = Prepared("macros")
    labels: Mapping[AnyPlace, str] = {}  # Names as they were typed.
    unknown: Mapping[Path, object] = {}  # The keys that satcli has no use for.
    may_abbreviate: Callable[[str], bool] = lambda word: True  # Whether a prefix will do.

    def after(self, changes: Iterable[Change]) -> "State":
        changes = list(changes)
        values = dict(self.values)
        apply(values, changes)
        labels = {c.place: c.label for c in changes if c.label and c.place not in self.values}
        return replace(self, values=values, labels={**self.labels, **labels})

    def get(self, place: Place[T]) -> T:
        return place.value_in(self.values)

    @property
    def prepared(self) -> dict[str, Prepared[Any]]:
        return {things.section: things for things in (self.tables, self.scenes, self.macros)}

    @property
    def damage(self) -> list[str]:
        sections = self.prepared.values()
        return [told for things in sections for own in things.damaged.values() for told in own]

    @property
    def scene(self) -> Scene:
        return Scene(*map(self.get, slots.section_of(slots.SITUATION)))

    @cached_property
    def characters(self) -> dict[str, str]:
        """Each character's name, by key."""
        return {place.who: self.get(place) for place in self.values if place.slot is slots.NAME}

    @cached_property
    def _named_places(self) -> dict[str, list[AnyPlace]]:
        by_owner: dict[str, list[AnyPlace]] = {}
        for place in self.values:
            if place.name:
                by_owner.setdefault(place.who, []).append(place)
        return by_owner

    def name_of(self, who: str) -> str:
        return self.get(slots.NAME.of(who)) or who

    def label(self, place: AnyPlace) -> str:
        return self.labels.get(place, place.name)

    def held(self, who: str, slot: Slot[T]) -> dict[str, T]:
        """The values of a character's skills, traits, connections or setbacks, by key."""
        return {p.name: self.get(p) for p in self._named_places.get(who, ()) if p.slot is slot}

    def labels_of(self, who: str, *among: Slot[Any]) -> dict[str, str]:
        """Like `held`, but with their names as typed."""
        return {p.name: self.label(p) for p in self._named_places.get(who, ()) if p.slot in among}

    def sheet(self, who: str) -> Sheet:
        parts: dict[str, Any] = {
            key: self.held(who, slot) if slots.NAMED in slot.habits else self.get(slot.of(who))
            for key, slot in slots.SECTIONS[slots.SHEETS].items()
        }
        sheet, price = Sheet(who, **parts), self.rules.points_per_level
        return sheet._replace(
            skills={k: skill_from(v, price) for k, v in self.held(who, slots.SKILLS).items()},
            setbacks={k: v._asdict() for k, v in self.held(who, slots.SETBACKS).items()},
        )

    def sheets(self) -> list[Sheet]:
        return [self.sheet(who) for who in self.characters]

    def party(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets() if not sheet.retired]

    def match(self, word: str, known: Mapping[str, str], missing: str, remedy: str) -> str:
        word = TEXT.checked("The name", word)
        return names.match(word, known, missing, remedy, prefixes=self.may_abbreviate(word))

    def character(self, word: str) -> Sheet:
        known = self.characters
        others = f"There is {listing(known.values())}. " if 0 < len(known) < 9 else ""
        remedy = f"{others}To add one: sat char add {quoted(str(word))}"
        return self.sheet(self.match(word, known, "No character named", remedy))

    def key_in(self, things: Prepared[T], word: str) -> str:
        known = things.names
        others = f"There is {listing(known.values())}. " if known else ""
        remedy = f"{others}Write new ones under [{things.section}] in the campaign file."
        remedy = "\n".join(things.damaged.get("", ())) or remedy
        return self.match(word, known, f"No {things.section[:-1]} named", remedy)
