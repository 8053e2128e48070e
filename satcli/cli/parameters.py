"""The arguments and options that several commands share, and how an error names an option."""

from collections.abc import Sequence
from typing import Annotated, Any, TypedDict

from ..errors import UsageError
from ..games.options import RequestOptions
from ..options import Filters, Option, Side, declared, flags_of
from ..text.phrases import quoted
from ..world.gear import GearOptions
from .invocation import Invocation
from .registry import Argument

Who = Annotated[str, Argument("WHO", "A character.", "characters")]
Someone = Annotated[list[str], Argument("WHO", "A character.", "characters")]
Anyone = Annotated[list[str] | None, Argument("[WHO]", "A character.", "characters")]
Id = Annotated[str | None, Argument("[ID]", "A record's id, or its start. Default: the last.")]
_WORDS = (
    "Dice, a table, a macro, or a character (several: A,B) and then in any order an attribute, "
    "a Risk, a difficulty, skills, traits, gear, +WHY for an Advantage and -WHY for a "
    "Disadvantage. Any option can be a word too, as in spend 1. Words after dice or a table are "
    "the note."
)
RollWords = Annotated[list[str] | None, Argument("[WORDS]", _WORDS, "roll words", is_roll=True)]
_OPTIONS = declared(RequestOptions, GearOptions)


class FilterFlags(Filters, total=False):
    lost: Annotated[bool, Option("Only rolls that were lost.")]
    all: Annotated[bool, Option("Every record, however many.")]


class ServeOptions(TypedDict, total=False):
    lan: Annotated[bool, Option("Let in the phones on your network, and show a QR code.")]
    host: Annotated[str, Option("Listen on this address.", "ADDRESS")]
    port: Annotated[int, Option("Default: 8765. With 0, any that is free.", "N")]
    url: Annotated[str, Option("The address of your tunnel or proxy.", "PUBLIC_URL")]
    real_dice: Annotated[bool, Option("Let players give the faces of real dice.")]
    sync: Annotated[bool, Option("Keep syncing through git.")]


def filters_of(flags: FilterFlags, usual: int | None) -> Filters:
    """The filters of `Campaign.history`. `usual` is how many records, unless more is said."""
    for one, other, shown in (("won", "lost", "--won"), ("last", "all", "-n")):
        if one in flags and other in flags:
            raise UsageError(f"{shown} and --{other} rule each other out. Use one of them.")
    if flags.pop("lost", False):
        flags["won"] = False
    if not (flags.pop("all", False) or "session" in flags or "since" in flags):
        flags.setdefault("last", usual)
    return flags


def once(options: Any, name: str, value: object) -> None:
    """Add an option that was given as a plain word, unless it was given as a flag too."""
    if value is not None and options.setdefault(name, value) != value:
        raise UsageError(f"{as_flag(name, '', False)} is given twice, once as a word. Keep one.")


def named_first(cli: Invocation, who: str, words: Sequence[str] | None) -> tuple[str, list[str]]:
    """The character whose name may run on into the words after it, and the rest of those."""
    from ..lines.phrases import somebody

    typed = [who, *(words or ())]
    name, rest = somebody(cli.campaign().view_naming(typed), typed)
    return (name, rest) if rest or not words else (who, list(words))


def as_flag(name: str, value: str, short: bool) -> str:
    flags = flags_of(name, _OPTIONS.get(name, Option("")))
    flag = flags[0 if short else -1].partition("/")[0]
    return f"{flag} {quoted(value)}" if value else flag


Ours = Annotated[bool, Option("Settle true conflicts for our side.")]

Theirs = Annotated[bool, Option("Settle true conflicts for their side.")]


def preferred_side(ours: bool, theirs: bool) -> Side | None:
    if ours and theirs:
        raise UsageError("--ours and --theirs rule each other out. Use one of them.")
    return "ours" if ours else "theirs" if theirs else None
