"""`sat npc`."""

from ...model.options import Gm, NpcOptions
from ...views import objects
from ...views.terminal.world import npc_lines
from . import Call, command
from .sheets import Name, show_new_sheet, with_ranks


@command("npc add", 'sat npc add Oskar --wis 2 --about "The mayor\'s clerk" --secret')
def add(call: Call, name: Name, flags: NpcOptions) -> None:
    """Add one of the GM's people. They roll like anybody, but are not in the party."""
    show_new_sheet(call, call.campaign().add_npc(name, **with_ranks(flags)))


@command("npc", "sat npc add Oskar", help="Add and list the GM's people.")
@command("npc list", "sat npc list --gm")
def list_npcs(call: Call, gm: Gm = False) -> None:
    """List the NPCs."""
    call.show_state(npc_lines, lambda state: objects.sheets(state, npcs=True), gm)
