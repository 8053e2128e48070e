"""`sat char`, `sat advance` and `sat setback`."""

from collections.abc import Mapping
from typing import Annotated, Any, TypedDict

from satcli.cli import complete
from satcli.cli.call import Call
from satcli.cli.options import Note, Text, Texts, Who, argument, option
from satcli.cli.registry import command
from satcli.errors import UsageError
from satcli.ledger import actions, characters
from satcli.ledger.names import listing, typed
from satcli.rules.obstacle import SETBACKS
from satcli.views import objects, sheets
from satcli.views.recorded import recorded_lines


class SheetFlags(TypedDict, total=False):
    player: Annotated[Text, option("--player", takes="NAME", help="Who plays the character.")]
    pwr: Annotated[Text, option("--pwr", takes="N", help="Power, 0 to 9.")]
    vol: Annotated[Text, option("--vol", takes="N", help="Volition, 0 to 9.")]
    fin: Annotated[Text, option("--fin", takes="N", help="Finesse, 0 to 9.")]
    wis: Annotated[Text, option("--wis", takes="N", help="Wisdom, 0 to 9.")]
    skills: Annotated[
        Texts,
        option("--skill", takes="NAME=N", help="A skill and its level.", offers=complete.SKILLS),
    ]
    traits: Annotated[Texts, option("--trait", takes="NAME=N", help="A trait and its rank.")]
    connections: Annotated[
        Texts, option("--connection", takes="NAME=N", help="A connection and its rank.")
    ]
    reward_dice: Annotated[Text, option("--reward-dice", takes="N", help="Reward dice held.")]
    unspent_points: Annotated[Text, option("--unspent-points", takes="N", help="Points to spend.")]


@command("char", "sat char add Magena --fin 1", "sat char show magena")
def char(call: Call) -> None:
    """Make, change and show character sheets."""
    list_characters(call)


@command("char add", "sat char add Tobin --player Sam --pwr 2 --skill climbing=2 --trait brave=1")
def add(call: Call, name: Annotated[str, argument("NAME", "The name.")], flags: SheetFlags) -> None:
    """Add a character."""
    record = call.campaign().add_character(name, **_sheet_options(flags))
    state = call.journal().latest
    sheet = sheets.sheet_lines(state, state.sheet(record["who"]))
    call.show(lambda: recorded_lines(state, record) + sheet[1:], lambda: [record])


@command("char set", 'sat char set magena --wis 2 --connection "goblin foreman=1" --drop stubborn')
def change(
    call: Call,
    who: Who,
    flags: SheetFlags,
    drop: Annotated[
        Texts,
        option(
            "--drop",
            takes="NAME",
            help="Remove a skill, trait or connection.",
            offers=complete.RANKED,
        ),
    ] = None,
) -> None:
    """Change a sheet."""
    options = _sheet_options(flags)
    call.record(lambda state, _: characters.change(state, who, options, drop or ()))


@command("char list", "sat char list")
def list_characters(call: Call) -> None:
    """List the characters."""
    state = call.state()
    every = state.sheets()
    call.show(lambda: sheets.party_lines(every), lambda: (objects.sheet(state, s) for s in every))


@command("char show", "sat char show magena")
def show(call: Call, who: Who) -> None:
    """Show a sheet."""
    state = call.state()
    sheet = state.character(who)
    call.show(lambda: sheets.sheet_lines(state, sheet), lambda: [objects.sheet(state, sheet)])


@command("char rename", 'sat char rename magena "Magena the Bold"')
def rename(call: Call, who: Who, name: Annotated[str, argument("NAME", "The new name.")]) -> None:
    """Change a character's name. The old key goes on working."""
    call.record(lambda state, _: characters.rename(state, who, name))


@command("char retire", "sat char retire tobin")
def retire(
    call: Call,
    who: Who,
    back: Annotated[bool, option("--back", help="Return to the party.")] = False,
) -> None:
    """Take a character out of the party. The sheet stays."""
    call.record(lambda state, _: characters.retire(state, who, back))


@command("advance", "sat advance magena deceive", "sat advance magena climbing --grant 2")
def advance(
    call: Call,
    who: Who,
    skill: Annotated[str, argument("SKILL", "A skill, known or new.", complete.SKILLS)],
    points: Annotated[
        int | None,
        option("--points", takes="N", help="How many. Default: all, or none with --grant."),
    ] = None,
    grant: Annotated[int, option("--grant", takes="N", help="Points as the GM's gift.")] = 0,
    new: Annotated[bool, option("--new", help="The skill is new, not a typo.")] = False,
    note: Note = "",
) -> None:
    """Put unspent points into a skill."""
    call.recorded(
        call.campaign().advance(who, skill, points=points, grant=grant, new=new, note=note)
    )


@command("setback", "sat setback add magena injured --penalty 1")
def setback(call: Call) -> None:
    """Name, clear and waive setbacks."""
    raise UsageError("Say what to do: sat setback add, clear or waive. To see them: sat status")


@command(
    "setback add",
    'sat setback add magena injured --penalty 1 -m "fell off the wall"',
    more_help=f"The game lists {listing(SETBACKS)}. Any other word will do too.",
)
def add_setback(
    call: Call,
    who: Who,
    kind: Annotated[str, argument("KIND", "The setback's name.", complete.KNOWN_SETBACKS)],
    penalty: Annotated[
        int | None,
        option("--penalty", takes="N", help="Dice lost, or Disadvantages, on each roll."),
    ] = None,
    note: Note = "",
) -> None:
    """Give a character a setback. It settles one that is owed."""
    call.record(lambda state, _: actions.setback_add(state, who, kind, penalty, note))


@command("setback clear", "sat setback clear tobin dazed")
def clear_setback(
    call: Call,
    who: Who,
    kind: Annotated[str, argument("KIND", "The setback's name.", complete.HELD_SETBACKS)],
    note: Note = "",
) -> None:
    """Lift a setback."""
    call.record(lambda state, _: actions.setback_clear(state, who, kind, note))


@command("setback waive", "sat setback waive tobin")
def waive_setback(call: Call, who: Who, note: Note = "") -> None:
    """Let off a setback that is owed."""
    call.record(lambda state, _: actions.setback_waive(state, who, note))


def _sheet_options(flags: Mapping[str, Any]) -> Any:
    options = dict(flags)
    for group in options.keys() & characters.RANKED:
        for item in options[group]:
            if "=" not in item:
                example = f"--{group[:-1]} {typed(f'{item}=1')}"
                raise UsageError(f"{item} needs a number. Write it as in: {example}")
        options[group] = dict(item.rsplit("=", 1) for item in options[group])
    return options
