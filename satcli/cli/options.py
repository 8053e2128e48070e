"""Arguments and options that several commands share.

Numbers are taken as text where the ledger checks them, as its messages give the range.
"""

from typing import Annotated, Any, TypedDict

import typer

from satcli.cli import complete
from satcli.errors import UsageError
from satcli.ledger.kinds import FIELDS


def option(*names: str, help: str, takes: str | None = None, offers: Any = None) -> Any:
    return typer.Option(*names, help=help, metavar=takes, autocompletion=offers, show_default=False)


def argument(name: str, help: str, offers: Any = None) -> Any:
    return typer.Argument(metavar=name, help=help, autocompletion=offers, show_default=False)


Text = str | None
Texts = list[str] | None
Flag = bool | None

Who = Annotated[str, argument("WHO", "A character.", complete.CHARACTERS)]
Id = Annotated[Text, argument("[ID]", "A record's id, or the start of it. Default: the last.")]
Note = Annotated[str, option("-m", "--note", takes="TEXT", help="A few words for the record.")]
Gm = Annotated[bool, option("--gm", help="Include secret records.")]
Risk = Annotated[Text, option("-r", "--risk", takes="N", help="The Risk, 1 to 5.")]
Difficulty = Annotated[
    Text,
    option(
        "-d",
        "--difficulty",
        takes="D",
        help="easy, hard, challenging or severe, or 3 to 6.",
        offers=complete.DIFFICULTY_NAMES,
    ),
]
Seed = Annotated[Text, option("--seed", takes="TEXT", help="Use this seed; the record says so.")]
RollWords = Annotated[
    Texts,
    argument(
        "[WHO] [ATTRIBUTE|DICE]",
        "A character or macro; then pwr, vol, fin or wis, or dice such as 2d6+1.",
        complete.ROLL_WORDS,
    ),
]


class GameFlags(TypedDict, total=False):
    risk: Risk
    skill: Annotated[
        Text,
        option(
            "-s",
            "--skill",
            takes="SKILL",
            help="Risk: the skill that fits.",
            offers=complete.SKILLS,
        ),
    ]
    adv: Annotated[Texts, option("--adv", takes="WHY|N", help="Risk: an Advantage, or N of them.")]
    dis: Annotated[
        Texts, option("--dis", takes="WHY|N", help="Risk: a Disadvantage, or N of them.")
    ]
    carry: Annotated[Flag, option("--carry/--no-carry", help="Risk: carry one's own excess in.")]
    carry_from: Annotated[
        Texts,
        option(
            "--carry-from",
            takes="WHO",
            help="Risk: carry an ally's excess in.",
            offers=complete.CHARACTERS,
        ),
    ]
    learn: Annotated[
        Text,
        option(
            "--learn",
            takes="SKILL",
            help="Risk: put a loss's points into this skill.",
            offers=complete.SKILLS,
        ),
    ]
    new: Annotated[Flag, option("--new", help="Risk: the skill to learn is new, not a typo.")]
    rating: Annotated[Text, option("--rating", takes="N", help="Risk, no sheet: the attribute.")]
    level: Annotated[Text, option("--level", takes="N", help="Risk, no sheet: the skill's level.")]
    difficulty: Difficulty
    use: Annotated[
        Texts,
        option(
            "-u",
            "--use",
            takes="NAME",
            help="Obstacle: a trait, skill or connection that helps.",
            offers=complete.RANKED,
        ),
    ]
    rank: Annotated[Text, option("--rank", takes="N", help="Obstacle, no sheet: the ranks used.")]
    situation: Annotated[
        Text, option("--situation", takes="D8", help="Obstacle: a real d8, if lost.")
    ]
    spend: Annotated[Text, option("--spend", takes="N", help="Spend one's own reward dice.")]
    helper: Annotated[
        Texts,
        option(
            "--helper",
            takes="WHO[:HOW]",
            help="Somebody spends a reward die to help.",
            offers=complete.CHARACTERS,
        ),
    ]
    final: Annotated[
        Text, option("--final", takes="FACES", help="Real dice: the pool as it ended.")
    ]


class AnyRollFlags(TypedDict, total=False):
    dice: Annotated[Text, option("--dice", takes="FACES", help="Real dice: every face, in order.")]
    note: Note
    secret: Annotated[Flag, option("--secret/--no-secret", help="Show it later only with --gm.")]


class SeededFlags(AnyRollFlags, total=False):
    seed: Seed


class RollFlags(GameFlags, SeededFlags, total=False):
    ask: Annotated[Flag, option("-i", "--ask", help="Let the player pick the dice to re-roll.")]
    exit_status: Annotated[Flag, option("--exit-status", help="Exit with 3 if the roll is lost.")]


class ScopeFlags(TypedDict, total=False):
    who: Annotated[
        Text,
        option("--who", takes="WHO", help="Only this character's.", offers=complete.CHARACTERS),
    ]
    session: Annotated[Text, option("--session", takes="N", help="Only this session's.")]
    since: Annotated[Text, option("--since", takes="DATE", help="Only from this day or time on.")]
    gm: Gm


class FilterFlags(ScopeFlags, total=False):
    kind: Annotated[
        Text,
        option(
            "--kind",
            takes="KIND",
            help="Only this kind of record; roll means any roll.",
            offers=complete.among(["roll", *FIELDS]),
        ),
    ]
    won: Annotated[Flag, option("--won", help="Only rolls that were won.")]
    lost: Annotated[Flag, option("--lost", help="Only rolls that were lost.")]
    grep: Annotated[Text, option("--grep", takes="TEXT", help="Only records with this text.")]
    last: Annotated[Text, option("-n", "--last", takes="N", help="Only the last N records.")]
    all: Annotated[Flag, option("--all", help="Every record, however many.")]


def filters_of(flags: FilterFlags, usual: int | None) -> dict[str, Any]:
    """The arguments of `Campaign.history`. `usual` is how many records, unless more is said."""
    filters: dict[str, Any] = dict(flags)
    for one, other, shown in (("won", "lost", "--won"), ("last", "all", "-n")):
        if one in filters and other in filters:
            raise UsageError(f"{shown} and --{other} rule each other out. Use one of them.")
    if filters.pop("lost", False):
        filters["won"] = False
    bounded = filters.pop("all", False) or "session" in filters or "since" in filters
    return {"last": None if bounded else usual, **filters}
