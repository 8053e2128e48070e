"""The one decoder of the top of the file, from every accepted spelling to a `State`."""

from typing import Any

from satcli.ledger.names import fold
from satcli.ledger.shapes import RANK, TEXT, Field, Whole, known_key
from satcli.ledger.state import Scene, State
from satcli.ledger.values import (
    GROUPS,
    PREPARED_SCENE,
    RULES,
    SECTIONS,
    SETBACK,
    SHEET,
    SKILL,
    Path,
    stored,
)
from satcli.rules.house import HouseRules
from satcli.rules.notation import is_notation
from satcli.rules.progression import Skill, invested_in
from satcli.rules.risk import ATTRIBUTES
from satcli.store.reader import Entry, Reader
from satcli.store.tables import read_tables

FORMAT = 1
CAMPAIGN = {
    "format": Field(Whole(1, FORMAT), "The version of the file format. Default 1."),
    "name": Field(TEXT, "The campaign's name."),
}
_KEYS = (*CAMPAIGN, *SECTIONS, "rules", "characters", "scenes", "tables", "macros", "history")
_ALIASES = {name.lower(): key for key, name in ATTRIBUTES.items()}


def newer_format(data: dict[str, Any]) -> str | None:
    """The key that declares a later format than this version reads."""
    for key, value in data.items():
        version = str(value).strip().partition(".")[0] if known_key(key, ["format"]) else ""
        if version.isdecimal() and len(version) < 19 and int(version) > FORMAT:
            return key
    return None


def read_top(data: dict[str, Any], reader: Reader) -> State:
    root = reader.entries[()] = Entry((), [((), data)])
    found = reader.keyed(root, "The campaign", _KEYS)
    rules = HouseRules(**reader.fields(found.get("rules"), "[rules]", RULES))
    values: dict[Path, Any] = {}
    for section, fields in SECTIONS.items():
        read = reader.fields(found.get(section), f"The {section}", fields)
        values |= {(section, key): value for key, value in read.items()}
    for entry in reader.named(found.get("characters"), "characters").values():
        values |= _sheet(reader, entry, rules.points_per_level)
    scenes = {
        key: Scene(**reader.fields(entry, f"Scene {key}", PREPARED_SCENE))
        for key, entry in reader.named(found.get("scenes"), "scenes").items()
    }
    state = State(
        values={path: value for path, value in values.items() if stored(path, value) is not None},
        name=reader.values(found, "The campaign", CAMPAIGN).get("name", ""),
        rules=rules,
        scenes=scenes,
        tables=read_tables(reader, found.get("tables")),
        labels={
            path: entry.keys[-1]
            for path, entry in reader.entries.items()
            if len(path) == 4 or (len(path) == 2 and path[0] in ("scenes", "tables", "macros"))
        },
        unknown=reader.unknown,
    )
    return state._replace(macros=_macros(reader, found.get("macros"), state))


def _sheet(reader: Reader, sheet: Entry, per_level: int) -> dict[Path, Any]:
    name = sheet.keys[-1].strip()
    name = name[0].upper() + name[1:]
    found = reader.keyed(sheet, name, [*SHEET, *GROUPS], _ALIASES)
    fields = reader.values(found, name, SHEET)
    name = fields["name"] = fields.get("name", "").strip() or name
    values = {(*sheet.path, key): value for key, value in fields.items()}
    for group in GROUPS:
        for key, entry in reader.named(found.get(group), f"{name}'s {group}").items():
            what = f"{name}'s {group[:-1]} {key}"
            if group == "skills":
                values[entry.path] = _skill(reader, entry, what, per_level)
            elif group == "setbacks":
                values[entry.path] = _setback(reader, entry, what)
            else:
                values[entry.path] = reader.read(entry, what, RANK)
    return values


def _skill(reader: Reader, entry: Entry, what: str, per_level: int) -> int:
    if not isinstance(entry.value, dict):
        return int(reader.read(entry, what, RANK) or 0) * per_level
    read = reader.fields(entry, what, SKILL)
    invested = invested_in(Skill(read.get("level", 0), read.get("points", 0)), per_level)
    if invested // per_level > RANK.high:
        message = f"{what} is past the limit of level {RANK.high}. Lower its points."
        reader.problems.append((entry.keys, message))
    return invested


def _setback(reader: Reader, entry: Entry, what: str) -> dict[str, Any]:
    """In short, a setback is just its penalty, just its note, or `true`."""
    if isinstance(entry.value, dict):
        read = reader.fields(entry, what, SETBACK)
    elif entry.value is True:
        read = {}
    else:
        key = "note" if isinstance(entry.value, str) and not entry.value.isdecimal() else "penalty"
        read = {key: reader.read(entry, what, SETBACK[key].shape)}
    return {key: value for key, value in read.items() if value}


def _macros(reader: Reader, section: Entry | None, state: State) -> dict[str, str]:
    taken = {fold(name) for pair in state.characters.items() for name in pair}
    macros = {}
    for key, entry in reader.named(section, "macros").items():
        macros[key] = reader.read(entry, f"The macro {key}", TEXT)
        if key in taken or is_notation(key):
            rival = "a character's name" if key in taken else "dice"
            message = f'The macro "{key}" is never used, as sat roll reads {rival}. Rename it.'
            reader.warnings.append((entry.keys, message))
    return macros
