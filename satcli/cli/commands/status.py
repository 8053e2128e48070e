"""`sat status`."""

from ...model import entry_of
from ...model.options import Gm
from ...model.slots import COMMITMENT
from ...views import objects
from ...views.terminal.status import status_lines
from . import Call, command


@command("status", "sat status")
def status(call: Call, gm: Gm = False) -> None:
    """Show the scene, the bowl, the party and everything owed."""
    state = call.state(gm)
    calls = call.campaign().calls(gm=gm) if state.get(COMMITMENT) else []
    call.show(
        lambda: status_lines(state, list(map(entry_of, calls))),
        lambda: [objects.status(state, calls)],
    )
