"""`sat bowl`."""

from typing import Annotated

from ...views import objects
from ...views.terminal.status import bowl_lines
from . import Argument, Call, Note, Option, Who, command

Giver = Annotated[str | None, Option("The giver, if any.", "WHO", offers="characters")]
Count = Annotated[int, Argument("[N]", "How many dice. Default: 1.")]


@command("bowl", "sat bowl", "sat bowl add 2")
def bowl(call: Call) -> None:
    """Show the bowl of reward dice, fill it, and give from it."""
    call.show_state(bowl_lines, lambda state: [objects.bowl(state)])


@command("bowl add", 'sat bowl add 3 -m "that speech"')
def add(call: Call, count: Count = 1, note: Note = "") -> None:
    """Put reward dice into the bowl."""
    call.recorded(call.campaign().bowl_add(count, note=note))


@command("bowl remove", "sat bowl remove")
def remove(call: Call, count: Count = 1, note: Note = "") -> None:
    """Take reward dice out of the bowl."""
    call.recorded(call.campaign().bowl_remove(count, note=note))


@command("bowl give", 'sat bowl give tobin --by magena -m "great entrance"')
def give(call: Call, who: Who, by: Giver = None, note: Note = "") -> None:
    """Give a die from the bowl to another player's character."""
    call.recorded(call.campaign().bowl_give(who, by=by, note=note))
