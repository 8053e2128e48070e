"""`sat roll` and `sat amend`."""

from typing import Annotated

from satcli.cli import complete
from satcli.cli.call import Call
from satcli.cli.macros import expand
from satcli.cli.options import AnyRollFlags, GameFlags, Id, RollFlags, RollWords, Text, option
from satcli.cli.registry import command
from satcli.ledger.kinds import GAMES
from satcli.rules.notation import looks_like_notation
from satcli.rules.risk import ATTRIBUTES
from satcli.views.rolls import LEGEND

LOST = 3


@command(
    "roll",
    'sat roll magena fin -r 3 -s climbing --adv rope -m "Up the tower"',
    'sat roll magena -d hard -u stubborn --helper "tobin:holds the ladder"',
    'sat roll magena fin -r 3 --dice "5 2 4 4 1 3 6 6"',
    "sat roll -r 3 --rating 1",
    "sat roll 4d6kh3+2",
    more_help=f"In a Risk roll: {LEGEND}. "
    "Plain dice: 2d6+1, d%, 4dF, 4d6kh3, 2d20kl1, 3d6!, 5d6ge5.",
)
def roll(call: Call, flags: RollFlags, words: RollWords = None) -> int:
    """Make a Risk roll (-r), an obstacle roll (-d), or roll plain dice."""
    words = words or []
    campaign = call.campaign(or_personal=not words or looks_like_notation(" ".join(words)))
    words, options = expand(call, words, flags)
    ask, exit_status = options.pop("ask", False), options.pop("exit_status", False)
    if ask:
        from satcli.cli.asking import roll_asking

        call.refuse_in_script("A roll with -i")
        record = roll_asking(call, words, options)
    else:
        record = campaign.roll(*words, **call.seeded(options))
        call.recorded(record)
    return LOST if exit_status and record.kind in GAMES and not record["won"] else 0


class AmendFlags(GameFlags, AnyRollFlags, total=False):
    attribute: Annotated[
        Text,
        option(
            "--attribute",
            takes="NAME",
            help="Risk: another attribute.",
            offers=complete.among(ATTRIBUTES),
        ),
    ]
    notation: Annotated[Text, option("--notation", takes="DICE", help="Plain dice: other dice.")]


@command(
    "amend",
    "sat amend -s climbing",
    "sat amend -r 2 --adv 1",
    more_help='An option replaces what the roll had. To take one away: -s "", --adv 0, --no-carry.',
)
def amend(call: Call, flags: AmendFlags, id: Id = None) -> None:
    """Play a roll again from the same seed, with corrected inputs."""
    from satcli.ledger.amend import amend

    call.record(lambda state, history: amend(state, history, id, flags))
