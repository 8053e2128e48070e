"""Character sheets."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from ...games.bowl import uses_bowl
from ...ledger.frozen import replace
from ...ledger.sections import ByNameOnSheet
from ...ledger.state import State
from ...reports.owed import debts
from ...reports.sheet_facts import counts, facts, setbacks
from ...text.names import Key
from ...text.phrases import bracketed
from ...world.characters import ATTRIBUTES, RATINGS, Sheet, uses_attributes
from ...world.setbacks import SETBACKS
from ...world.sheets import all_sheets, standing
from ...world.skills import SKILLS
from .growth import debt_line, progress
from .lines import (
    Block,
    Grid,
    Line,
    Span,
    gm_notes,
    item,
    labelled,
    line,
    remedy,
    strong,
    width,
)
from .values import value_spans

ROOM = 13


def sheet_lines(state: State, sheet: Sheet) -> list[Line]:
    about = [sheet.player and f"played by {sheet.player}", *standing(sheet)]
    ratings = zip(ATTRIBUTES.values(), ratings_of(state, sheet), strict=True)
    lines = [
        line(strong(sheet.name), *(f" · {part}" for part in about if part)),
        *([replace(item(sheet.about), hang=2)] if sheet.about else []),
    ]
    if uses_attributes(state):
        lines.append(item(*(Span(f"{name} {rating}   ", whole=True) for name, rating in ratings)))
    for label, tracks in (("Tracks", True), ("Values", False)):
        if spans := value_spans(state, sheet.key, tracks):
            lines.append(labelled(label, ROOM, *spans))
    skills = state.labels_of(sheet.key, SKILLS)
    room = max(map(width, skills.values()), default=0) + 1
    for number, (key, skill) in enumerate(sheet.skills.items()):
        label = "" if number else "Skills"
        name = skills[Key(key)] + " " * (room - width(skills[Key(key)]))
        lines.append(labelled(label, ROOM, name, *progress(state, skill)))
    lines += [labelled(label, ROOM, text) for label, text in facts(state, sheet)]
    return lines + gm_notes(sheet.gm_notes) + [debt_line(debt) for debt in debts(state, sheet.key)]


def ratings_of(state: State, sheet: Sheet) -> list[int]:
    return [state.get(section.of(sheet.key)) for section in RATINGS.values()]


def no_party() -> Line:
    return line("There are no characters yet. To add one: ", remedy("char add NAME"))


def party_lines(state: State) -> list[Block]:
    rows = [["Name", "Player", *map(str.upper, ATTRIBUTES), "Dice", "Points"]]
    for sheet in (sheet for sheet in all_sheets(state) if not sheet.npc):
        name = sheet.name + bracketed(", ".join(standing(sheet)))
        numbers = (*ratings_of(state, sheet), sheet.reward_dice, sheet.unspent_points)
        rows.append([name, sheet.player, *map(str, numbers)])
    used = [True, True, *[uses_attributes(state)] * 4, uses_bowl(state), uses_bowl(state)]
    used[-1] |= any(row[-1] != "0" for row in rows[1:])
    rows = [list(compress(row, used)) for row in rows]
    return [Grid(rows, "llrrrrrr"[: sum(used)]) if rows[1:] else no_party()]


def held_lines(state: State, sheets: Sequence[Sheet], section: ByNameOnSheet[Any]) -> list[Line]:
    """Each sheet's gear, favours or setbacks."""

    def held(sheet: Sheet) -> list[str]:
        is_count = section is not SETBACKS
        return counts(state, sheet, section) if is_count else setbacks(state, sheet, notes=True)

    rows = (line(strong(sheet.name), f": {', '.join(held(sheet)) or 'none'}") for sheet in sheets)
    return list(rows) or [no_party()]
