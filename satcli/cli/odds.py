"""`sat odds`."""

from typing import Annotated

from satcli.cli.call import Call
from satcli.cli.macros import expand
from satcli.cli.options import RollFlags, RollWords, option
from satcli.cli.registry import command
from satcli.ledger.chances import chances, party_chances
from satcli.ledger.request import read_request
from satcli.views import objects
from satcli.views import odds as view

_NO_BEARING = ("ask", "exit_status", "seed", "dice", "final", "situation", "secret")


@command(
    "odds",
    "sat odds magena fin -r 3 -s climbing",
    "sat odds magena -u stubborn",
    "sat odds --party fin",
    "sat odds 4d6kh3",
    more_help="Without a Risk or difficulty, here or in the scene, all are shown. Reward dice "
    "count whether or not they are held.",
)
def odds(
    call: Call,
    flags: RollFlags,
    words: RollWords = None,
    party: Annotated[bool, option("--party", help="A grid for the whole party.")] = False,
) -> None:
    """Show the exact odds of a roll. Nothing is recorded."""
    call.journal(or_personal=True)
    words, options = (words or [], dict(flags)) if party else expand(call, words or [], flags)
    options = {key: value for key, value in options.items() if key not in _NO_BEARING}
    state = call.state()
    if party:
        rows = party_chances(state, words, options)
        every = [chance for row in rows for chance in row]
        call.show(lambda: view.party_lines(state, rows), lambda: map(objects.chance, every))
        return
    inputs = read_request(state, words, options)
    if inputs.kind == "dice":
        _dice_odds(call, inputs["notation"])
    else:
        found = chances(inputs)
        call.show(lambda: view.odds_lines(state, found), lambda: map(objects.chance, found))


def _dice_odds(call: Call, notation: str) -> None:
    from satcli.rules.plain_odds import EXPLOSIONS

    totals = call.campaign().dice_odds(notation)
    cut_off = EXPLOSIONS if "!" in notation else 0
    call.show(
        lambda: view.dice_lines(notation, totals, cut_off),
        lambda: [objects.dice_chances(notation, totals, view.mean_of(totals), cut_off)],
    )
