"""`sat gear` and `sat favour`, the things that players bargain with."""

from typing import Annotated

from ...errors import UsageError
from ...model.options import GearOptions, RecordOptions
from . import Argument, Call, Option, Who, command

Thing = Annotated[str, Argument("THING", "Its name.", "gear")]
Giver = Annotated[str, Option("The giver.", "WHO", offers="characters")]
Debtor = Annotated[str, Option("Who owes it.", "NAME", "--from", "favours")]


@command("gear", "sat gear add magena rope")
def gear(call: Call) -> None:
    """Add, drop and hand over gear."""
    raise UsageError("Say what to do: sat gear add, drop or give. To see it: sat status")


@command("gear add", "sat gear add magena torch -n 3")
def add(call: Call, who: Who, thing: Thing, options: GearOptions) -> None:
    """Put gear on a sheet. A Risk roll takes it as an Advantage with --gear."""
    call.recorded(call.campaign().add_gear(who, thing, **options))


@command("gear drop", 'sat gear drop magena rope -m "cut"')
def drop(call: Call, who: Who, thing: Thing, options: GearOptions) -> None:
    """Take gear off a sheet: used up, lost or sold."""
    call.recorded(call.campaign().drop_gear(who, thing, **options))


@command("gear give", "sat gear give tobin rope --by magena")
def give(call: Call, who: Who, thing: Thing, by: Giver, options: GearOptions) -> None:
    """Hand gear from one character to another."""
    call.recorded(call.campaign().give_gear(who, thing, by=by, **options))


@command("favour", "sat favour add magena --from Harbourmaster")
def favour(call: Call) -> None:
    """Add and settle favours that are owed to a character. Also: favor."""
    raise UsageError("Say what to do: sat favour add or settle. To see them: sat status")


@command("favour add", 'sat favour add magena --from Harbourmaster -m "saved her boat"')
def add_favour(call: Call, who: Who, owed_by: Debtor, options: RecordOptions) -> None:
    """Note that somebody owes a character a favour. A Risk roll spends it with --favour."""
    call.recorded(call.campaign().add_favour(who, owed_by, **options))


@command("favour settle", "sat favour settle magena --from harbourmaster")
def settle(call: Call, who: Who, owed_by: Debtor, options: RecordOptions) -> None:
    """Settle a favour without a roll."""
    call.recorded(call.campaign().settle_favour(who, owed_by, **options))
