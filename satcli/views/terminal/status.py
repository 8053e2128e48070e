"""The GM's side of the table: the bowl, the scene, the tables, and all of it at a glance."""

from typing import Any

from ...model import State, counted, quoted, reward_dice
from ...model.slots import BOWL, SESSION, SESSION_TITLE
from ...model.state import Prepared
from .. import story
from ..owed import owed, scene_debts
from .lines import (
    BLANK,
    Block,
    Grid,
    Line,
    command,
    item,
    labelled,
    line,
    notice,
    quiet,
    strong,
    width,
)
from .sheets import NO_PARTY, ROOM, debt_line, holdings, setbacks


def bowl_lines(state: State) -> list[Line]:
    holders = [sheet for sheet in state.sheets() if sheet.reward_dice]
    held = [item(f"{sheet.name} holds {reward_dice(sheet.reward_dice)}.") for sheet in holders]
    return [line(strong(f"The bowl holds {reward_dice(state.get(BOWL))}.")), *held]


def scene_lines(state: State) -> list[Line]:
    scene = state.scene
    rows = {
        "Situation": scene.situation,
        "Obstacle": scene.obstacle,
        "Difficulty": story.difficulty(scene.difficulty),
        "Risk": scene.risk,
        "Escalated": scene.escalations and counted(scene.escalations, "time"),
        "Lost Cause": scene.lost and "there is no way through",
    }
    lines = [labelled(label, ROOM, str(text)) for label, text in rows.items() if text]
    return [line(strong("Scene"), "" if lines else ": none"), *lines]


def scene_screen(state: State) -> list[Line]:
    lines = scene_lines(state) + [debt_line(debt) for debt in scene_debts(state.scene)]
    if not (state.scene.is_open or state.scene.needs):
        lines.append(item("To set one: ", command('sat scene set "SITUATION" -d hard')))
    if state.scenes:
        lines += [BLANK, line(strong("Prepared"))]
    for key, scene in state.scenes.items():
        start = command(f"sat scene start {quoted(state.scenes.label(key))}")
        lines.append(item(f"{story.scene_words(scene)}: ", start))
    return lines + _damage_lines(state.scenes)


def status_lines(state: State) -> list[Line]:
    title = state.get(SESSION_TITLE)
    session = f" · session: {title}" if title else state.get(SESSION) and " · session open"
    lines = [line(strong(state.name or "Campaign"), session), BLANK, *scene_lines(state)]
    lines += [line(strong("Bowl"), f": {reward_dice(state.get(BOWL))}"), BLANK]
    party = state.party()
    lines.append(line(strong("Party")) if party else NO_PARTY)
    room = max((width(sheet.name) for sheet in party), default=0) + 2
    for sheet in party:
        told = (holdings(sheet) or ["no reward dice"]) + setbacks(state, sheet, notes=False)
        lines.append(labelled(sheet.name, room, ", ".join(told), style=""))
    debts = [debt_line(debt) for debt in owed(state)]
    return [*lines, BLANK, line(strong("Owed"), "" if debts else ": nothing"), *debts]


def tables_lines(state: State) -> list[Block]:
    tables = state.tables
    rows = [[tables.label(k), str(t.notation), f"{len(t.rows):,}"] for k, t in tables.items()]
    return [Grid([["Table", "Dice", "Rows"], *rows], "llr"), *_damage_lines(tables)]


def table_lines(state: State, key: str) -> list[Block]:
    table = state.tables[key]
    rows = Grid([(quiet(row.span), row.text) for row in table.rows], "ll", headed=False)
    return [line(strong(state.tables.label(key)), f" · {table.notation}"), rows]


def _damage_lines(things: Prepared[Any]) -> list[Line]:
    return [line(notice(problem)) for own in things.damaged.values() for problem in own]
