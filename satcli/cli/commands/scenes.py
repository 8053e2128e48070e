"""`sat scene`."""

from typing import Annotated

from ...model.options import SceneOptions
from ...views import objects
from ...views.terminal.status import scene_screen
from . import Argument, Call, command

Situation = Annotated[list[str] | None, Argument("[SITUATION]", "A new one is a new scene.")]
Name = Annotated[str, Argument("NAME", "A scene under [scenes].", "scenes")]


@command("scene", "sat scene", 'sat scene set "The bridge is out" -d hard')
def scene(call: Call) -> None:
    """Show, set and clear the scene."""
    call.show_state(scene_screen, lambda state: [objects.scene(state)])


@command(
    "scene set",
    'sat scene set "The bridge is out" --obstacle "A river in flood" -d hard',
    more_help='To take a part away, give it "", as in -d "".',
)
def set_scene(call: Call, parts: SceneOptions, situation: Situation = None) -> None:
    """Set the scene. Its difficulty or Risk serves rolls that name none."""
    call.recorded(call.campaign().set_scene(" ".join(situation) if situation else None, **parts))


@command("scene start", "sat scene start gate")
def start(call: Call, name: Name) -> None:
    """Start a scene that was prepared in the campaign file."""
    call.recorded(call.campaign().start_scene(name))


@command("scene clear", "sat scene clear")
def clear(call: Call) -> None:
    """End the scene."""
    call.recorded(call.campaign().clear_scene())
