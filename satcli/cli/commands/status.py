"""`sat status`."""

from ...model.options import Gm
from ...views import objects
from ...views.terminal.status import status_lines
from . import Call, command


@command("status", "sat status")
def status(call: Call, gm: Gm = False) -> None:
    """Show the scene, the bowl, the party and everything owed."""
    call.show_state(status_lines, lambda state: [objects.status(state)], gm)
