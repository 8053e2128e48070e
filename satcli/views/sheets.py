"""The present: sheets, the bowl, the scene, tables and the GM's screen."""

from collections.abc import Mapping, Sequence
from typing import Any

from satcli.ledger.names import counted, reward_dice, typed
from satcli.ledger.owed import Debt, debts, owed, scene_debts
from satcli.ledger.state import Sheet, State
from satcli.ledger.values import on_sheet
from satcli.rules.progression import Skill
from satcli.rules.risk import ATTRIBUTES
from satcli.views import story
from satcli.views.text import (
    BLANK,
    Line,
    Span,
    command,
    grid,
    item,
    labelled,
    line,
    padded,
    strong,
    width,
)

_ROOM = 13
_NO_PARTY = line("There are no characters yet. To add one: ", command("sat char add NAME"))


def sheet_lines(state: State, sheet: Sheet) -> list[Line]:
    about = [sheet.player and f"played by {sheet.player}", "retired" * sheet.retired]
    lines = [
        line(strong(sheet.name), *(f" · {part}" for part in about if part)),
        item(*(Span(f"{n} {getattr(sheet, key)}   ", whole=True) for key, n in ATTRIBUTES.items())),
    ]
    skills = state.named(sheet.key, "skills")
    room = max(map(width, skills.values()), default=0) + 1
    for number, (key, skill) in enumerate(sheet.skills.items()):
        label = "" if number else "Skills"
        lines.append(labelled(label, _ROOM, padded(skills[key], room), *progress(state, skill)))
    rows = {
        "Traits": ranks(state, sheet, "traits"),
        "Connections": ranks(state, sheet, "connections"),
        "Setbacks": setbacks(state, sheet, notes=True),
        "Holds": holdings(sheet),
    }
    lines += [labelled(label, _ROOM, ", ".join(row)) for label, row in rows.items() if row]
    return lines + [debt_line(debt) for debt in debts(sheet, state.scene)]


def progress(state: State, skill: Skill) -> list[Span]:
    per_level = state.rules.points_per_level
    length = min(per_level, 10)
    filled = skill.points * length // per_level
    return [
        Span(f"level {skill.level} ", whole=True),
        Span("█" * filled + "░" * (length - filled), "bar"),
        Span(f" {skill.points}/{per_level}", "quiet", whole=True),
    ]


def ranks(state: State, sheet: Sheet, group: str) -> list[str]:
    labels = state.named(sheet.key, group)
    return [f"{labels[key]} {rank}" for key, rank in getattr(sheet, group).items()]


def setbacks(state: State, sheet: Sheet, notes: bool) -> list[str]:
    def words(kind: str, held: Mapping[str, Any]) -> str:
        details = [held["penalty"] and f"penalty {held['penalty']}", held["note"] * notes]
        told = "; ".join(filter(None, details))
        return state.label(*on_sheet(sheet.key, "setbacks", kind)) + f" ({told})" * bool(told)

    return [words(kind, held) for kind, held in sheet.setbacks.items()]


def holdings(sheet: Sheet) -> list[str]:
    held = [reward_dice(sheet.reward_dice)] * bool(sheet.reward_dice)
    return held + [f"{sheet.excess} excess"] * bool(sheet.excess)


def debt_line(debt: Debt) -> Line:
    return item(f"{debt.what}: ", command(debt.command))


def party_lines(sheets: Sequence[Sheet]) -> list[Line]:
    if not sheets:
        return [_NO_PARTY]
    rows = [["Name", "Player", *map(str.upper, ATTRIBUTES), "Dice", "Points"]]
    for sheet in sheets:
        numbers = [getattr(sheet, key) for key in (*ATTRIBUTES, "reward_dice", "unspent_points")]
        rows.append([sheet.name + " (retired)" * sheet.retired, sheet.player, *map(str, numbers)])
    return grid(rows, left=2)


def bowl_lines(state: State) -> list[Line]:
    holders = [sheet for sheet in state.sheets() if sheet.reward_dice]
    held = [item(f"{sheet.name} holds {reward_dice(sheet.reward_dice)}.") for sheet in holders]
    return [line(strong(f"The bowl holds {reward_dice(state.bowl)}.")), *held]


def scene_lines(state: State) -> list[Line]:
    scene = state.scene
    rows = {
        "Situation": scene.situation,
        "Obstacle": scene.obstacle,
        "Difficulty": scene.difficulty and story.difficulty(scene.difficulty),
        "Risk": scene.risk,
        "Escalated": scene.escalations and counted(scene.escalations, "time"),
        "Lost Cause": scene.lost and "there is no way through",
    }
    lines = [labelled(label, _ROOM, str(text)) for label, text in rows.items() if text]
    return [line(strong("Scene"), "" if lines else ": none"), *lines]


def scene_screen(state: State) -> list[Line]:
    lines = scene_lines(state) + [debt_line(debt) for debt in scene_debts(state.scene)]
    if not (state.scene.is_open or state.scene.needs):
        lines.append(item("To set one: ", command('sat scene set "SITUATION" -d hard')))
    if state.scenes:
        lines += [BLANK, line(strong("Prepared"))]
    for key, scene in state.scenes.items():
        start = command(f"sat scene start {typed(state.label('scenes', key))}")
        lines.append(item(f"{story.scene_words(scene)}: ", start))
    return lines


def status_lines(state: State) -> list[Line]:
    session = state.values.get(("session", "title"))
    open_session = f" · session: {session}" if session else " · session open" * bool(state.session)
    lines = [line(strong(state.name or "Campaign"), open_session), BLANK, *scene_lines(state)]
    lines += [line(strong("Bowl"), f": {reward_dice(state.bowl)}"), BLANK]
    party = state.party()
    lines.append(line(strong("Party")) if party else _NO_PARTY)
    room = max((width(sheet.name) for sheet in party), default=0) + 2
    for sheet in party:
        told = (holdings(sheet) or ["no reward dice"]) + setbacks(state, sheet, notes=False)
        lines.append(line("  ", padded(sheet.name, room), ", ".join(told), hang=room + 2))
    debts = [debt_line(debt) for debt in owed(state)]
    return [*lines, BLANK, line(strong("Owed"), "" if debts else ": nothing"), *debts]


def tables_lines(state: State) -> list[Line]:
    rows = [
        [state.label("tables", key), str(table.notation), f"{len(table.rows):,}"]
        for key, table in state.tables.items()
    ]
    return grid([["Table", "Dice", "Rows"], *rows], left=2)


def table_lines(state: State, key: str) -> list[Line]:
    table = state.tables[key]
    room = max(len(row.span) for row in table.rows) + 2
    rows = [labelled(row.span, room, row.text) for row in table.rows]
    return [line(strong(state.label("tables", key)), f" · {table.notation}"), *rows]
