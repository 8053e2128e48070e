"""What the table still has to do, each with the command that does it."""

from collections.abc import Collection
from typing import NamedTuple

from ..errors import Remedy
from ..ledger.sections import AnyPlace, Who
from ..ledger.state import State
from ..text.phrases import counted, quoted
from ..world.characters import NPC, OWES_ROLL, UNSPENT, is_on_roster
from ..world.scenes import NEEDS, SCENE_LOST, Scene, present_scene
from ..world.setbacks import SETBACKS_OWED
from ..world.sheets import listed_name, sheet_of

_SECTIONS = (SCENE_LOST.section, NEEDS.section, OWES_ROLL, SETBACKS_OWED, UNSPENT)


class Debt(NamedTuple):
    kind: str
    place: AnyPlace
    what: str
    remedy: Remedy


def owed(state: State, among: Collection[AnyPlace] | None = None) -> list[Debt]:
    """All of it, or only what comes of the values at these places."""
    if among is not None and not any(place.section in _SECTIONS for place in among):
        return []
    scene = present_scene(state)
    whose = state.characters if among is None else dict.fromkeys(place.who for place in among)
    own = (debt for who in whose if is_on_roster(state, who) for debt in debts(state, who))
    found = [*scene_debts(scene), *own]
    return found if among is None else [debt for debt in found if debt.place in among]


def scene_debts(scene: Scene) -> list[Debt]:
    whole = Remedy('scene set "SITUATION" --obstacle "OBSTACLE"')
    obstacle = Remedy('scene set --obstacle "OBSTACLE"')
    if scene.needs == "situation":
        return [Debt("situation", NEEDS, "A new situation and obstacle to describe", whole)]
    if scene.needs == "obstacle":
        return [Debt("obstacle", NEEDS, "A new obstacle to describe", obstacle)]
    if scene.lost:
        return [Debt("approach", SCENE_LOST, "No way through; another approach to describe", whole)]
    return []


def debts(state: State, key: Who) -> list[Debt]:
    who, name = quoted(key), listed_name(state, key)
    found = []
    if (points := state.get(UNSPENT.of(key))) and not state.get(NPC.of(key)):
        what = f"{name} has {counted(points, 'point')} to spend"
        found.append(Debt("points", UNSPENT.of(key), what, Remedy(f"advance {who} SKILL")))
    if setbacks := state.get(SETBACKS_OWED.of(key)):
        what = f"{name} is owed {counted(setbacks, 'setback')}"
        found.append(
            Debt("setback", SETBACKS_OWED.of(key), what, Remedy(f"setback add {who} KIND"))
        )
    if state.get(OWES_ROLL.of(key)) and sheet_of(state, key).is_in_party:
        command = Remedy(
            f"roll {who}" + ("" if present_scene(state).difficulty else " -d DIFFICULTY")
        )
        found.append(Debt("roll", OWES_ROLL.of(key), f"{name} must face an obstacle", command))
    return found
