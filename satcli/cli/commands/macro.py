"""`sat macro`."""

import shlex
from typing import Annotated

from ...model.options import Replace
from ...views.terminal.prep import macro_lines
from ..macros import parsed
from . import Argument, Call, command

Name = Annotated[str, Argument("NAME", "Its name.", "macros")]
Words = Annotated[list[str], Argument("-- WORDS", "What would follow sat roll.")]


@command("macro add", "sat macro add climb -- tobin pwr climbing --adv rope")
def add(call: Call, name: Name, words: Words, replace: Replace = False) -> None:
    """Name a roll, to make it with sat NAME."""
    text = shlex.join(words) if words[1:] else words[0]
    parsed(name, text, "Give it what would follow sat roll.")
    call.recorded(call.campaign().add_macro(name, text, replace=replace))


@command("macro remove", "sat macro remove sneak")
def remove(call: Call, name: Name) -> None:
    """Remove a macro."""
    call.recorded(call.campaign().remove_macro(name))


@command("macro", "sat macro add hp -- 2d6+1", help="Add, list and remove names for rolls.")
@command("macro list", "sat macro list")
def list_macros(call: Call) -> None:
    """List the macros."""
    call.show_state(macro_lines, lambda s: ({"name": k, "words": v} for k, v in s.macros.items()))
