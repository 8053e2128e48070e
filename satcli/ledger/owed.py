"""What the table still has to do, each with the command that does it."""

from typing import NamedTuple

from satcli.ledger.names import counted, typed
from satcli.ledger.state import Scene, Sheet, State


class Debt(NamedTuple):
    kind: str
    who: str
    what: str
    command: str


def owed(state: State) -> list[Debt]:
    scene = state.scene
    return scene_debts(scene) + [debt for sheet in state.party() for debt in debts(sheet, scene)]


def scene_debts(scene: Scene) -> list[Debt]:
    whole = 'sat scene set "SITUATION" --obstacle "OBSTACLE"'
    obstacle = 'sat scene set --obstacle "OBSTACLE"'
    if scene.needs == "situation":
        return [Debt("situation", "", "A new situation and obstacle to describe", whole)]
    if scene.needs == "obstacle":
        return [Debt("obstacle", "", "A new obstacle to describe", obstacle)]
    if scene.lost:
        return [Debt("approach", "", "No way through; another approach to describe", whole)]
    return []


def debts(sheet: Sheet, scene: Scene) -> list[Debt]:
    who, name = typed(sheet.key), sheet.name
    found = []
    if sheet.unspent_points:
        what = f"{name} has {counted(sheet.unspent_points, 'point')} to spend"
        found.append(Debt("points", sheet.key, what, f"sat advance {who} SKILL"))
    if sheet.setbacks_owed:
        what = f"{name} is owed {counted(sheet.setbacks_owed, 'setback')}"
        found.append(Debt("setback", sheet.key, what, f"sat setback add {who} KIND"))
    if sheet.owes_roll and "dead" not in sheet.setbacks:
        command = f"sat roll {who}" + ("" if scene.difficulty else " -d DIFFICULTY")
        found.append(Debt("roll", sheet.key, f"{name} must face an obstacle", command))
    return found
