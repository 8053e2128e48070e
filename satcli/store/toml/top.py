"""The one decoder of the top of the file, from every accepted spelling to a `State`."""

from typing import Any

from ...games import bowl
from ...ledger.frozen import replace
from ...ledger.prepared import Prepared
from ...ledger.sections import (
    ATTACHED,
    NAME,
    NO_KEY,
    NOBODY,
    SECTIONS,
    SHEETS,
    AnyPlace,
    ByNameOnSheet,
    Who,
)
from ...ledger.shapes import FLAG, RANK, TEXT, Field, ListOf, Whole, fields_of, known_key
from ...ledger.state import State
from ...options import as_list
from ...text.names import Key, fold
from ...world import sessions, sheets
from ...world.characters import ATTRIBUTES, Skill
from ...world.lore import LORE
from ...world.scenes import Scene
from ...world.setbacks import PENALTY_SHAPE, SETBACKS, Setback
from ...world.skills import SKILL, SKILLS, invested_in
from ...world.tasks import TASKS
from ...world.values import FORMULAS, OWN_FORMULAS
from .nodes import Node
from .optional import read_counts, read_lore, read_rules, read_tasks
from .reader import Reader
from .secret_flags import secret_flags
from .tables import Locate, read_tables
from .usual import read_usual
from .values import read_values, warn_of_stray_values

_DECLARING = bowl, sessions, sheets  # With those above, these bring in every section.
FORMAT = 3
CAMPAIGN = {
    "format": Field(Whole(1, FORMAT), "The version of the file format. Default 1."),
    "name": Field(TEXT, "The campaign's name."),
}
FIELDS = {
    table: {key: section.field for key, section in own.items() if not section.is_named}
    for table, own in sorted(SECTIONS.items())
    if "" not in own
}
"""The plain values of each table."""
PREPARED_SCENE = {
    key: FIELDS["scene"][key] for key in ("situation", "obstacle", "difficulty", "risk", "gm_notes")
} | {"with": Field(ListOf(TEXT), "The names of those who are there, to remind the GM.")}
_SHEET_KEYS = [key for key in SECTIONS[SHEETS] if key != FORMULAS.key]
_NAMED = [section for section in SECTIONS[SHEETS].values() if section.is_named]
_KEYS = (
    *CAMPAIGN,
    *(table for table in SECTIONS if table != OWN_FORMULAS.table),
    "rules",
    "scenes",
    "tables",
    "macros",
    "history",
)
_SECRET_NPC = "A secret NPC"
_ALIASES = {name.lower(): key for key, name in ATTRIBUTES.items()} | {"favors": "favours"}


def newer_format(data: dict[str, Any]) -> str | None:
    """The key that declares a later format than this version reads."""
    for key, value in data.items():
        version = str(value).strip().partition(".")[0] if known_key(key, ["format"]) else ""
        if version.isdecimal() and len(version) < 19 and int(version) > FORMAT:
            return key
    return None


def read_top(data: dict[str, Any], reader: Reader, locate: Locate | None = None) -> State:
    """With a way to `locate` their problems later, tables are read only when they are needed."""
    root = reader.nodes.made[()] = Node((), [((), data)])
    found = reader.keyed(root, "The campaign", _KEYS)
    rules = read_rules(reader, found.get("rules"))
    values: dict[AnyPlace, object] = {}
    for table in (table for table in FIELDS if table not in (SHEETS, TASKS)):
        read = reader.fields(found.get(table), f"The {table}", FIELDS[table])
        values |= {SECTIONS[table][key].at(NOBODY, NO_KEY): value for key, value in read.items()}
    for node in reader.named(found.get(SHEETS), SHEETS).values():
        values |= _sheet(reader, node, rules.points_per_level)
    values |= read_lore(reader, found.get(LORE.table)) | read_tasks(reader, found.get(TASKS))
    for key, node in reader.named(found.get(ATTACHED.table), ATTACHED.table).items():
        values[ATTACHED.of(key)] = reader.read(node, key, TEXT)
    values |= read_values(reader, NOBODY, found)
    about = reader.values(found, "The campaign", CAMPAIGN)
    scenes = Prepared[Scene]("scenes")
    for key, node in reader.named(found.get("scenes"), "scenes").items():
        scenes[key] = _prepared_scene(reader, node)
        scenes.labels[key] = node.keys[-1]
    reader.format = about.get("format", 0)
    state = State(
        values={place: v for place, v in values.items() if place.stored(v) is not None},
        name=about.get("name", ""),
        rules=rules,
        labels={
            p: reader.labels.get(p) or reader.nodes[p.path].keys[-1]
            for p in values
            if p.section.is_named
        },
        unknown=reader.unknown,
    )
    tables = read_tables(reader, found.get("tables"), locate)
    macros = _macros(reader, found.get("macros"), state)
    own_prep: dict[str, Prepared[Any]] = {"tables": tables, "scenes": scenes, "macros": macros}
    state = replace(state, known=state.index, own_prep=own_prep)
    for things in (scenes, macros):
        things.sources.update({key: reader.nodes[things.table, key].whole for key in things.labels})
    return state


def _prepared_scene(reader: Reader, node: Node) -> Scene:
    found = reader.keyed(node, "A prepared scene", PREPARED_SCENE)
    people = found.pop("with", None)
    scene = Scene(**reader.values(found, "A prepared scene", PREPARED_SCENE))
    if people:
        shape = TEXT if isinstance(people.value, str) else PREPARED_SCENE["with"].shape
        with reader.kept_if_unreadable(people, "a list of names"):
            names = filter(None, as_list(reader.read(people, "with", shape)))
            scene = scene._replace(cast=tuple(map(str, names)))
    return scene


def _sheet(reader: Reader, sheet: Node, per_level: int) -> dict[AnyPlace, object]:
    who, name = Who(Key(sheet.path[-1])), sheet.keys[-1].strip()
    name = name[0].upper() + name[1:]
    if usual := read_usual(reader, sheet, per_level):
        return usual | {NAME.of(who): NAME.of(who).value_in(usual).strip() or name}
    found = reader.keyed(sheet, name, _SHEET_KEYS, _ALIASES)
    optional = read_values(reader, who, found) | _optional(reader, found, who)
    if reader.unknown and isinstance(sheet.value, dict):
        warn_of_stray_values(reader, sheet, _SHEET_KEYS)
    # A problem goes by its line, where its names are secret.
    secret = _says_secret(sheet)
    read = reader.values(found, _SECRET_NPC if secret else name, FIELDS[SHEETS])
    name = read["name"] = read.get("name", "").strip() or name
    name = _SECRET_NPC if secret else name
    values = {SECTIONS[SHEETS][key].at(who, NO_KEY): value for key, value in read.items()}
    for section in (section for section in _NAMED if section.key in found):
        for key, node in reader.named(found[section.key], f"{name}'s {section.key}").items():
            what = f"{name}'s {section.key.removesuffix('s')}"
            what += "" if secret or _says_secret(node) else f" {key}"
            if section is SKILLS:
                values[section.of(who, key)] = _skill(reader, node, what, per_level)
            elif section is SETBACKS:
                values[section.of(who, key)] = _setback(reader, node, what)
            else:
                values[section.at(who, key)] = reader.read(node, what, section.shape)
    return values | optional


def _optional(reader: Reader, found: dict[str, Node], who: Who) -> dict[AnyPlace, object]:
    """Take out the keys that people also use for their own ends, and read those that fit."""
    values: dict[AnyPlace, object] = {}
    nodes = {key: found.pop(key) for key in list(found) if SECTIONS[SHEETS][key].may_be_users_own}
    for key, node in nodes.items():
        section = SECTIONS[SHEETS][key]
        if isinstance(section, ByNameOnSheet):
            values |= read_counts(reader, node, section, who)
            continue
        with reader.kept_if_unreadable(node, section.shape.wants) as fitting:
            fitting[section.at(who, NO_KEY)] = reader.read(node, key, section.shape)
        values |= fitting
    return values


def _says_secret(node: Node) -> bool:
    return any(secret_flags(value) for _, value in node.spelled)


def _skill(reader: Reader, node: Node, what: str, per_level: int) -> int:
    if not isinstance(node.value, dict):
        return reader.read(node, what, RANK) * per_level
    read = reader.fields(node, what, SKILL.fields)
    invested = invested_in(Skill(read.get("level", 0), read.get("points", 0)), per_level)
    if invested // per_level > RANK.high:
        message = f"{what} is past the limit of level {RANK.high}. Lower its points."
        reader.problems.append((node.keys, message))
    return invested


def _setback(reader: Reader, node: Node, what: str) -> Setback:
    """In short, a setback is just its penalty, just its note, or `true`."""
    if isinstance(node.value, dict):
        found = reader.keyed(node, what, fields_of(Setback))
        secret = found.pop("secret", None)
        setback = Setback(**reader.values(found, what, fields_of(Setback)))
        if secret:
            with reader.kept_if_unreadable(secret, FLAG.wants):
                setback = setback._replace(secret=reader.read(secret, what, FLAG))
        return setback
    if isinstance(node.value, str) and not node.value.isdecimal():
        return Setback(note=reader.read(node, what, TEXT))
    return Setback() if node.value is True else Setback(reader.read(node, what, PENALTY_SHAPE))


def _macros(reader: Reader, section: Node | None, state: State) -> Prepared[str]:
    taken = {fold(name) for pair in state.characters.items() for name in pair}
    macros = Prepared[str]("macros")
    for key, node in reader.named(section, "macros").items():
        macros.labels[key] = node.keys[-1]
        macros[key] = reader.read(node, f"The macro {key}", TEXT)
        if key in taken:
            message = f'The macro "{key}" is never used, as a character has that name. Rename it.'
            reader.warnings.append((node.keys, message))
    return macros
