"""`sat hide` and `sat reveal`."""

from typing import Annotated

from ...model import entry_of
from ...views.terminal.recorded import hidden_lines
from . import Argument, Call, Option, command

_WHAT = "An NPC, lore, a task, a setback as WHO:KIND, or a record's id."
What = Annotated[list[str], Argument("NAME|ID", _WHAT, "names")]
Source = Annotated[str | None, Option("Copy it from this other campaign.", "CAMPAIGN", "--from")]


@command("hide", "sat hide docks", more_help="From then on it shows only with --gm.")
def hide(call: Call, words: What) -> None:
    """Make something secret."""
    record = call.campaign().hide(" ".join(words))
    call.show(lambda: hidden_lines(call.campaign().latest, entry_of(record)), lambda: [record])


@command(
    "reveal",
    "sat reveal oskar",
    more_help="What was recorded about it in secret stays so, until it is revealed by its own id.",
)
def reveal(call: Call, words: What, source: Source = None) -> None:
    """Reveal a secret, as a moment in the story."""
    call.recorded(call.campaign().reveal(" ".join(words), source=source))
