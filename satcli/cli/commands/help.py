"""`sat help` and `sat rules`."""

from typing import Annotated

import typer

from ...model import State, listing, names
from ...views import crib
from ...views.terminal.lines import BLANK, Line, item, line, strong
from ...views.terminal.lines import command as to_type
from ..guesses import no_command
from . import Argument, Call, command

Words = Annotated[list[str] | None, Argument("[COMMAND]", "As in: roll, or char add.", "commands")]
Topic = Annotated[
    str | None, Argument("[TOPIC]", f"One of {listing(crib.TOPICS, 'or')}.", "topics")
]


@command("help", "sat help roll")
def show_help(call: Call, words: Words = None) -> None:
    """Show a command's help, as -h after it does."""
    call.refuse_in_script("Help")
    context, path = call.context.find_root(), ""
    for word in words or ():
        group = context.command
        found = group.get_command(context, word) if hasattr(group, "get_command") else None
        if not found and not path and word in crib.TOPICS:
            rules(call, word)
            return
        if not found:
            raise no_command(path, word)
        path = found.name
        context = found.make_context(word, [], parent=context, resilient_parsing=True)
    typer.echo(context.get_help())


@command("rules", "sat rules", "sat rules obstacle")
def rules(call: Call, topic: Topic = None) -> None:
    """Show the table's crib of the rules, with this campaign's house rules."""
    state = call.state() if call.script or call.has_campaign else State()
    known = {word: word for word in (*crib.TOPICS, *crib.ALSO_CALLED)}
    remedy = f"There is {listing(crib.TOPICS)}."
    word = topic and names.match(topic, known, "No topic named", remedy, prefixes=True)
    shown = crib.sections(state, [crib.ALSO_CALLED.get(word, word)] if word else crib.usual(state))
    lines: list[Line] = []
    for _, title, rows in shown:
        lines += [line(strong(title)), *map(item, rows), BLANK]
    more = [
        line("More: ", to_type("sat rules TOPIC"), f", for {listing(crib.TOPICS, 'or')}.", hang=0)
    ]
    call.show(
        lambda: lines[:-1] if word else lines + more, lambda: (one._asdict() for one in shown)
    )
