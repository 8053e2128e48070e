"""`sat bowl`."""

from typing import Annotated

from satcli.cli import complete
from satcli.cli.call import Call
from satcli.cli.options import Note, Who, argument, option
from satcli.cli.registry import command
from satcli.views import objects, sheets

Count = Annotated[int, argument("[N]", "How many dice. Default: 1.")]


@command("bowl", "sat bowl", "sat bowl add 2")
def bowl(call: Call) -> None:
    """Show the bowl of reward dice, fill it, and give from it."""
    state = call.state()
    call.show(lambda: sheets.bowl_lines(state), lambda: [objects.bowl(state)])


@command("bowl add", 'sat bowl add 3 -m "that speech"')
def add(call: Call, count: Count = 1, note: Note = "") -> None:
    """Put reward dice into the bowl."""
    call.recorded(call.campaign().bowl_add(count, note=note))


@command("bowl remove", "sat bowl remove")
def remove(call: Call, count: Count = 1, note: Note = "") -> None:
    """Take reward dice out of the bowl."""
    call.recorded(call.campaign().bowl_remove(count, note=note))


@command("bowl give", 'sat bowl give tobin --by magena -m "great entrance"')
def give(
    call: Call,
    who: Who,
    by: Annotated[str, option("--by", takes="WHO", help="The giver.", offers=complete.CHARACTERS)],
    note: Note = "",
) -> None:
    """Give a die from the bowl to another player's character."""
    call.recorded(call.campaign().bowl_give(who, by=by, note=note))
