"""The present: everything at the top of the file."""

from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from ..errors import SatError, option
from ..rules.house import PUBLISHED, HouseRules
from ..rules.progression import Skill, skill_from
from ..rules.tables import Table, situation_table
from ..rules.tasks import Task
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
    npc: bool
    away: bool
    secret: bool
    about: str
    gear: Mapping[str, int]
    favours: Mapping[str, int]

    @property
    def is_in_party(self) -> bool:
        return not (self.npc or self.away or self.retired or "dead" in self.setbacks)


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
        self.sources: dict[str, object] = {}  # Their values as the file has them.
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
    format: int = 1
    name: str = ""
    rules: HouseRules = PUBLISHED
    scenes: Prepared[Scene] = Prepared("scenes")
    tables: Prepared[Table] = Prepared("tables", situation=situation_table({}))
    macros: Prepared[str] = Prepared("macros")
    labels: Mapping[AnyPlace, str] = {}  # Names as they were typed.
    unknown: Mapping[Path, object] = {}  # The keys that satcli has no use for.
    may_abbreviate: Callable[[str], bool] = lambda word: True  # Whether a prefix will do.
    gm: bool = False  # Secrets may be put into words.
    filtered: bool = False  # Secrets have been taken out.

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
    def public_characters(self) -> dict[str, str]:
        return {w: name for w, name in self.characters.items() if not self.get(slots.SECRET.of(w))}

    @cached_property
    def lore_names(self) -> dict[str, str]:
        return self.labels_of("", slots.LORE)

    @cached_property
    def task_names(self) -> dict[str, str]:
        return {p.name: self.get(p) for p in self.values if p.slot is slots.TASK_NAME}

    def task(self, key: str) -> Task:
        places = slots.section_of(slots.TASK_NAME.of(name=key))
        return Task(**{place.slot.key: self.get(place) for place in places})

    def tasks(self) -> list[Task]:
        return list(map(self.task, self.task_names))

    @cached_property
    def _secret_names(self) -> set[str]:
        lore = {k: v for k, v in self.lore_names.items() if self.get(slots.LORE.of(name=k)).secret}
        sheets = {k: v for k, v in self.characters.items() if k not in self.public_characters}
        return {
            names.loose(name) for own in (lore, sheets) for pair in own.items() for name in pair
        }

    @property
    def has_secrets(self) -> bool:
        return any(map(self.hides, self.values))

    def hides(self, place: AnyPlace) -> bool:
        """Whether a value is secret, is part of a secret sheet or task, or is a tie to a secret."""
        if place.who and slots.SECRET.of(place.who) in self.values:
            return True
        if place.slot.section == slots.TASKS:
            sides = map(slots.SECRET.of, self.get(slots.BETWEEN.of(name=place.name)))
            return any(flag in self.values for flag in (place.veil, *sides))
        if place.slot in slots.TIES:
            return names.loose(place.name) in self._secret_names
        return bool(place.name) and slots.is_secret(self.values.get(place))

    @cached_property
    def _named_places(self) -> dict[str, list[AnyPlace]]:
        by_owner: dict[str, list[AnyPlace]] = {}
        for place in self.values:
            if place.name:
                by_owner.setdefault(place.who, []).append(place)
        return by_owner

    def own_key_over(self, place: AnyPlace) -> Path | None:
        """The key of the user's own that stands where this value would."""
        above = (place.path[:n] for n in range(1, len(place.path) + 1))
        return next((path for path in above if path in self.unknown), None)

    def name_of(self, who: str) -> str:
        return self.get(slots.NAME.of(who)) or who

    def label(self, place: AnyPlace) -> str:
        return self.labels.get(place, place.name)

    def held(self, who: str, slot: Slot[T]) -> dict[str, T]:
        """The values in one of a sheet's tables of names, such as its skills, by key."""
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
            setbacks={
                key: {"penalty": penalty, "note": note} | ({"secret": True} if secret else {})
                for key, (penalty, note, secret) in self.held(who, slots.SETBACKS).items()
            },
        )

    def sheets(self) -> list[Sheet]:
        return [self.sheet(who) for who in self.characters]

    def roster(self) -> list[Sheet]:
        """The players' characters who have not retired, whether or not they can play tonight."""
        return [sheet for sheet in self.sheets() if not (sheet.npc or sheet.retired)]

    def party(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets() if sheet.is_in_party]

    def match(
        self,
        word: str,
        known: Mapping[str, str],
        missing: str,
        remedy: str,
        secret: Collection[str] = (),
    ) -> str:
        """The key that a word names. One that is `secret` has to be typed in full to be found."""
        word = TEXT.checked("The name", word)
        if secret and not self.gm:
            hidden = {key: known[key] for key in secret}
            known = {key: name for key, name in known.items() if key not in hidden}
            if not names.find(word, known) and (key := names.find(word, hidden)):
                return key
        if self.filtered and self.format > 1:
            remedy = f"If it is secret, the GM can add {option('gm')}. {remedy}"
        return names.match(word, known, missing, remedy, prefixes=self.may_abbreviate(word))

    def character(self, word: str) -> Sheet:
        public = self.public_characters
        others = f"There is {listing(public.values())}. " if 0 < len(public) < 9 else ""
        remedy = f"{others}To add one: sat char add {quoted(str(word))}"
        secret = self.characters.keys() - public.keys()
        return self.sheet(self.match(word, self.characters, "No character named", remedy, secret))

    def key_on_sheet(self, who: str, word: str, lacks: str, remedy: str, *among: Slot[Any]) -> str:
        """The key of a skill, setback or the like. The error says that the character `lacks` it."""
        known, public = self.labels_of(who, *among), self.public_labels(who, *among)
        remedy = f"There is {listing(public.values())}. {remedy}" if public else remedy
        missing = f"{self.name_of(who)} has {lacks}"
        return self.match(word, known, missing, remedy.strip(), known.keys() - public.keys())

    def public_labels(self, who: str, *among: Slot[Any]) -> dict[str, str]:
        places = (place for place in self._named_places.get(who, ()) if place.slot in among)
        return {place.name: self.label(place) for place in places if not self.hides(place)}

    def key_in(self, things: Prepared[T], word: str) -> str:
        known = things.names
        others = f"There is {listing(known.values())}. " if 0 < len(known) < 13 else ""
        remedy = f"{others}To add one: sat {things.section[:-1]} add {quoted(str(word))} ..."
        remedy = "\n".join(things.damaged.get("", ())) or remedy
        return self.match(word, known, f"No {things.section[:-1]} named", remedy)
