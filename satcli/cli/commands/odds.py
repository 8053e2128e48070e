"""`sat odds`."""

from typing import Annotated

from ...model.options import Gm
from ...views import objects
from ...views.terminal import odds as view
from ..macros import expand
from ..parameters import RollFlags, RollWords
from . import Call, Option, command

Party = Annotated[bool, Option("A grid for the whole party.")]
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
    call: Call, flags: RollFlags, words: RollWords = None, party: Party = False, gm: Gm = False
) -> None:
    """Show the exact odds of a roll. Nothing is recorded."""
    campaign, state = call.campaign(or_personal=True), call.state(gm)
    words, flags = (words or [], flags) if party else expand(call, words or [], flags)
    rows = campaign.chances(
        words, {k: v for k, v in flags.items() if k not in _NO_BEARING}, party, gm
    )
    if isinstance(rows, str):
        _dice_odds(call, rows)
        return
    call.show(
        lambda: view.party_lines(state, rows) if party else view.odds_lines(state, rows[0]),
        lambda: (objects.chance(chance) for row in rows for chance in row),
    )


def _dice_odds(call: Call, notation: str) -> None:
    from ...rules.plain_odds import EXPLOSIONS
    from ...views.terminal.dice_odds import dice_lines, mean_of

    totals, cut_off = call.campaign().dice_odds(notation), EXPLOSIONS if "!" in notation else 0
    call.show(
        lambda: dice_lines(notation, totals, cut_off),
        lambda: [objects.dice_chances(notation, totals, mean_of(totals), cut_off)],
    )
