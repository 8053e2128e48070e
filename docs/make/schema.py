"""The JSON Schema of the campaign file, from the same tables of keys that the reader uses."""

import json
from collections.abc import Mapping

from satcli.ledger import kinds, shapes, values
from satcli.ledger.changes import CHANGE
from satcli.rules.limits import NOTE_CHARACTERS
from satcli.rules.obstacle import DIFFICULTIES
from satcli.rules.risk import ATTRIBUTES
from satcli.store.top import CAMPAIGN


def text() -> str:
    return json.dumps(_campaign(), indent=1) + "\n"


def _of(shape: shapes.Shape) -> dict:
    match shape:
        case shapes.Difficulty():
            names = list(DIFFICULTIES.values())
            return {"enum": [*map(str.lower, names), *names, *DIFFICULTIES]}
        case shapes.Whole():
            bounds = {"minimum": shape.low, "maximum": shape.high}
            return {"type": "integer", **({} if shape is shapes.NUMBER else bounds)}
        case shapes.Flag():
            return {"type": "boolean"}
        case shapes.OneOf():
            return {"enum": list(shape.words)}
        case shapes.Text():
            return {"type": "string", "maxLength": NOTE_CHARACTERS}
        case shapes.ListOf():
            return {"type": "array", "items": _of(shape.item)}
        case shapes.MapOf():
            return _names(_of(shape.item))
        case shapes.Group():
            return _table(shape.fields) | (
                {"required": sorted(shape.required)} if shape.required else {}
            )
    return {}


def _table(fields: Mapping[str, shapes.Field], **more: dict) -> dict:
    known = {key: {"description": about, **_of(shape)} for key, (shape, about) in fields.items()}
    return {"type": "object", "properties": known | more}


def _names(each: dict, about: str = "") -> dict:
    described = {"description": about} if about else {}
    return {**described, "type": "object", "additionalProperties": each}


def _sheet() -> dict:
    rank, text = _of(shapes.RANK), _of(shapes.TEXT)
    spelled_out = {name.lower(): values.SHEET[key] for key, name in ATTRIBUTES.items()}
    setback = [_table(values.SETBACK), _of(values.SETBACK["penalty"].shape), text, {"const": True}]
    return _table(
        values.SHEET | spelled_out,
        skills=_names({"anyOf": [rank, _table(values.SKILL)]}, "Each skill's level and points."),
        traits=_names(rank, "Each trait's rank."),
        connections=_names(rank, "Each connection's rank."),
        setbacks=_names({"anyOf": setback}, "Each setback's penalty and note."),
    )


def _random_table() -> dict:
    text = _of(shapes.TEXT)
    listed = {"type": "array", "items": text, "minItems": 1}
    ranged = {"type": "object", "patternProperties": {"^-?[0-9]": text}}
    own = {"dice": {"description": "Such as 2d6.", **text}, "rows": {"anyOf": [listed, ranged]}}
    return {"anyOf": [listed, ranged | {"properties": own}]}


def _record() -> dict:
    by_kind = [
        {
            "if": {"properties": {"kind": {"const": kind}}},
            "then": _table(
                {key: field for key, field in fields.items() if key not in kinds.COMMON}
            ),
        }
        for kind, fields in kinds.FIELDS.items()
    ]
    record = _table(kinds.COMMON, changes=_of(shapes.ListOf(CHANGE)))
    return record | {"required": ["id", "at", "kind"], "allOf": by_kind}


def _campaign() -> dict:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A satcli campaign, format 1",
        **_table(
            CAMPAIGN,
            rules=_table(values.RULES),
            **{name: _table(fields) for name, fields in values.SECTIONS.items()},
            characters=_names(_sheet(), "The sheets, each under a key that never changes."),
            scenes=_names(_table(values.PREPARED_SCENE), "Scenes for sat scene start."),
            tables=_names(_random_table(), "Random tables: a list, or ranges over some dice."),
            macros=_names(_of(shapes.TEXT), "Arguments for sat roll, by name."),
            history={"type": "array", "items": _record()},
        ),
    }
