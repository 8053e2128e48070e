"""Making and changing sheets, and advancing skills."""

import re
from collections.abc import Iterable, Mapping
from typing import TypedDict

from satcli.errors import SatError, UsageError
from satcli.ledger import names
from satcli.ledger.changes import Change, setting
from satcli.ledger.effects import reached, with_effects
from satcli.ledger.names import counted, fold, typed
from satcli.ledger.records import Record, draft
from satcli.ledger.shapes import COUNT, RANK, TEXT, checked, checked_name
from satcli.ledger.state import Sheet, State
from satcli.ledger.values import SHEET, on_sheet
from satcli.rules.notation import is_notation

RANKED = ("skills", "traits", "connections")


class SheetOptions(TypedDict, total=False):
    player: str
    pwr: int
    vol: int
    fin: int
    wis: int
    reward_dice: int
    unspent_points: int
    skills: Mapping[str, int]
    traits: Mapping[str, int]
    connections: Mapping[str, int]


def add(state: State, name: str, options: SheetOptions) -> Record:
    name = _free_name(state, name)
    stem = "-".join(re.findall(r"\w+", fold(name))) or fold(name)
    stem = fold(name) if is_notation(stem) else stem
    who, number = stem, 1
    while who in state.characters or who in state.macros or is_notation(who):
        number += 1
        who = f"{stem}_{number}"
    changes = setting(state.values, on_sheet(who, "name"), name) + _edits(state, who, options)
    return draft("char", changes, action="add", who=who)


def change(state: State, word: str, options: SheetOptions, drop: Iterable[str] = ()) -> Record:
    sheet = state.character(word)
    changes = []
    for name in drop:
        key = ranked(state, sheet, name)
        for group in RANKED:
            path = on_sheet(sheet.key, group, key)
            changes += setting(state.values, (*path[:-1], state.label(*path)), None)
    changes = list(dict.fromkeys(changes))
    changes += _edits(state.after(changes), sheet.key, options)
    if not (options or changes):
        raise UsageError(f"Say what to change, as in: sat char set {typed(sheet.key)} --fin 2")
    return draft("char", changes, action="set", who=sheet.key)


def rename(state: State, word: str, name: str) -> Record:
    who = state.character(word).key
    changes = setting(state.values, on_sheet(who, "name"), _free_name(state, name, who))
    return draft("char", changes, action="rename", who=who)


def retire(state: State, word: str, back: bool = False) -> Record:
    sheet = state.character(word)
    changes = setting(state.values, on_sheet(sheet.key, "retired"), not back)
    if not changes:
        raise SatError(
            f"{sheet.name} is not retired, so there is nothing to do."
            if back
            else f"{sheet.name} is retired already. "
            f"To bring them back: sat char retire {typed(sheet.key)} --back"
        )
    return draft("char", changes, action="return" if back else "retire", who=sheet.key)


def advance(
    state: State, word: str, skill: str, points: int | None, grant: int, new: bool, note: str
) -> Record:
    sheet = state.character(word)
    skill = skill_to_learn(state, sheet, skill, new)
    grant = checked("--grant", grant, COUNT)
    if points is None:
        points = 0 if grant else sheet.unspent_points
    elif not checked("--points", points, COUNT) + grant:
        raise UsageError("--points is 0. Spend at least one, or leave it out to spend them all.")
    points = int(points)
    if points > sheet.unspent_points or not points + grant:
        raise SatError(
            f"{sheet.name} has {counted(sheet.unspent_points, 'unspent point')}. Lost Risk rolls "
            f"earn them, or the GM can give some: sat advance {typed(sheet.key)} {typed(skill)} "
            "--grant 1"
        )
    record = draft(
        "advance",
        who=sheet.key,
        skill=skill,
        points=points,
        granted=grant,
        reached=reached(state, sheet.key, skill, points + grant),
        note=checked("The note", note, TEXT),
    )
    return with_effects(state, record)


def skill_to_learn(state: State, sheet: Sheet, word: str, new: bool) -> str:
    """The key of a known skill, or a new skill's name as typed."""
    word = checked_name("The skill's name", word)
    known = state.named(sheet.key, "skills")
    key = names.find(word, known)
    if key is not None and (not new or key == fold(word)):
        return key
    meant = names.begun_by(word, known.values()) or names.typo_of(word, known.values())
    if meant and not new:
        raise SatError(
            f'{sheet.name} has no skill "{word}". Did you mean {meant}? '
            "If it is a new skill, add --new."
        )
    _check_one_group(state, sheet.key, "skills", word)
    return word


def ranked(state: State, sheet: Sheet, word: str) -> str:
    """The key of one of a character's skills, traits or connections."""
    known = state.named(sheet.key, *RANKED)
    remedy = (
        f"There is {names.listing(known.values())}."
        if known
        else f"To add one: sat char set {typed(sheet.key)} --trait {typed(f'{word}')}=1"
    )
    missing = f"{sheet.name} has no trait, skill or connection named"
    return state.match(word, known, missing, remedy)


def _free_name(state: State, name: str, owner: str = "") -> str:
    """A name that `sat roll` will not take for anything else."""
    name = checked_name("The name", name)
    if is_notation(name):
        raise SatError(f'"{name}" would be read as dice to roll. Choose another name.')
    if fold(name) in state.macros:
        raise SatError(f'There is a macro named "{name}". Choose another name.')
    for who, other in state.characters.items():
        if who != owner and fold(name) in (who, fold(other)):
            raise SatError(
                f'"{name}" already names {other}. Choose another name, or change the sheet with: '
                f"sat char set {typed(who)}"
            )
    return name


def _edits(state: State, who: str, options: SheetOptions) -> list[Change]:
    changes = []
    for key, value in options.items():
        if key not in SheetOptions.__annotations__:
            raise UsageError(
                f"A sheet has no {key}. It has {', '.join(SheetOptions.__annotations__)}."
            )
        if key not in RANKED:
            value = checked(f"--{key.replace('_', '-')}", value, SHEET[key].shape)
            changes += setting(state.values, on_sheet(who, key), value)
            continue
        if not isinstance(value, Mapping):
            raise UsageError(f'Give {key} as a mapping, such as {{"climbing": 1}}.')
        for name, rank in value.items():
            changes += _rank(state.after(changes), who, key, name, rank)
    return changes


def _rank(state: State, who: str, group: str, name: str, rank: int) -> list[Change]:
    name = checked_name(f"The {group[:-1]}'s name", name)
    name = names.find(name, state.named(who, group)) or name
    _check_one_group(state, who, group, name)
    rank = checked(f"The rank of {name}", rank, RANK)
    if group == "skills":
        per_level = state.rules.points_per_level
        rank = rank * per_level + state.values.get(on_sheet(who, group, name), 0) % per_level
    return setting(state.values, on_sheet(who, group, name), rank)


def _check_one_group(state: State, who: str, group: str, name: str) -> None:
    """`--use` takes a bare name, so a new one must not mean two things."""
    held = [other for other in RANKED if on_sheet(who, other, fold(name)) in state.values]
    if held and group not in held:
        raise SatError(f'"{name}" is already a {held[0][:-1]} on this sheet. Choose another name.')
