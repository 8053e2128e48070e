"""How an option is declared, once, for Python and the command line, and the common options."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from typing import Annotated, Any, Literal, TypedDict, TypeVar, cast

from msgspec import Struct

from .errors import UsageError
from .text.names import typo_of

B = TypeVar("B", bound=Mapping[str, object])


Offer = (
    Literal["characters", "roll words", "attributes", "skills", "ranked", "difficulties"]
    | Literal["setbacks", "held setbacks", "kinds", "tables", "scenes"]
    | Literal["gear", "favours", "lore", "names", "tasks", "macros", "topics", "commands"]
    | Literal["values"]
)
Side = Literal["ours", "theirs"]
Several = str | Sequence[str]
Rows = Several | Mapping[Any, str]


class Option(Struct, frozen=True):
    help: str
    takes: str = ""  # What the help calls its value. Without one, it is on or off.
    flags: str = ""  # Its spellings in a shell, if not just its name.
    offers: Offer | None = None  # What completes its value.
    repeats: bool = False
    sheet: bool | None = None  # It needs a character (True), or is for rolls without one (False).
    is_text: bool = False  # At the prompt its value needs no quotes, and runs to the next option.


Note = Annotated[str, Option("A few words for the record.", "TEXT", "-m --note", is_text=True)]
Gm = Annotated[bool, Option("Open the GM's notebook too. SAT_GM=1 does the same.")]
Secret = Annotated[bool, Option("Keep it in the GM's notebook.")]
GmNotes = Annotated[str | None, Option("Notes that only the GM ever sees.", "TEXT")]
Seed = Annotated[str, Option("Use this seed; the record says so.", "TEXT")]
Replace = Annotated[bool, Option("Overwrite one that has the same name.")]


class Everywhere(TypedDict, total=False):
    campaign: Annotated[str, Option("The campaign file.", "PATH", "-c --campaign")]
    personal: Annotated[bool, Option("Use the personal campaign.")]
    gm: Gm
    json: Annotated[bool, Option("Print one JSON object a line.")]


class RecordOptions(TypedDict, total=False):
    note: Note
    secret: Secret


class ImportOptions(TypedDict, total=False):
    name: Annotated[str, Option("Call the table this.", "NAME")]
    only: Annotated[str, Option("Take only the tables with this in their names.", "TEXT")]
    replace: Replace
    secret: Secret
    dry_run: Annotated[bool, Option("Show what would be taken; change nothing.")]


class VerifyOptions(TypedDict, total=False):
    accept: Annotated[bool, Option("Record edits by hand, and with --git losses, as meant.")]
    mend: Annotated[bool, Option("First move any record that is before what it refers to.")]
    git: Annotated[bool, Option("Also find records that have gone or changed since a commit.")]
    since: Annotated[str, Option("With --git: look no further back than this commit.", "REV")]
    restore: Annotated[bool, Option("Bring back those, and any that an editor saved over.")]
    gm: Gm


def declared(*bundles: type) -> dict[str, Option]:
    return {k: hint.__metadata__[0] for one in bundles for k, hint in one.__annotations__.items()}


def flags_of(name: str, option: Option) -> list[str]:
    """An option's flags in a shell, shortest first. One may be a pair, as `--carry/--no-carry`."""
    return option.flags.split() or [f"--{name.replace('_', '-')}"]


@cache
def spellings(name: str, option: Option) -> Sequence[str]:
    return [one for flag in flags_of(name, option) for one in flag.split("/")]


def given(options: B, bundle: type) -> B:
    """The options that have a value, all of which the bundle must know."""
    kept = {name: value for name, value in options.items() if value is not None}
    if unknown := [name for name in kept if name not in bundle.__annotations__]:
        name = unknown[0]
        meant = typo_of(name, bundle.__annotations__)
        remedy = f"Did you mean {meant}?" if meant else f"Use {', '.join(bundle.__annotations__)}."
        raise UsageError(f"There is no option {name}. {remedy}")
    return cast(B, kept)


def as_list(value: object) -> Sequence[object]:
    return value if isinstance(value, Sequence) and not isinstance(value, str) else [value]


Dates = date | str | Sequence[date | str]


class Scope(TypedDict, total=False):
    """A filter with several values takes the records that fit any of them."""

    who: Annotated[Several, Option("Only this character's.", "WHO", "", "characters", True)]
    session: Annotated[int | Sequence[int], Option("Only this session's.", "N", repeats=True)]
    since: Annotated[Dates, Option("Only from this day or time on.", "DATE", repeats=True)]
    gm: Gm


class Filters(Scope, total=False):
    kind: Annotated[Several, Option("Only this kind; roll is any roll.", "KIND", "", "kinds", True)]
    won: Annotated[bool, Option("Only rolls that were won.")]
    grep: Annotated[Several, Option("Only records with this text.", "TEXT", repeats=True)]
    last: Annotated[int | None, Option("Only the last N records.", "N", "-n --last")]


LATEST = 8
"""How many records about a thing are shown, unless more are asked for."""
