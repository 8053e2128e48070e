"""`sat table`."""

from typing import Annotated

from ...model.options import NewRollOptions
from ...views import objects
from ...views.terminal.status import table_lines, tables_lines
from . import Argument, Call, command

Name = Annotated[str, Argument("NAME", "A table of the campaign.", "tables")]


@command("table", "sat table roll weather", help="List, show and roll on random tables.")
@command("table list", "sat table list")
def list_tables(call: Call) -> None:
    """List the tables. They are written under [tables] in the campaign file."""
    call.show_state(tables_lines, lambda state: (objects.table(state, k) for k in state.tables))


@command("table show", "sat table show situation")
def show(call: Call, name: Name) -> None:
    """Show a table's rows."""
    state = call.state()
    key = state.key_in(state.tables, name)
    call.show(lambda: table_lines(state, key), lambda: [objects.table(state, key)])


@command("table roll", "sat table roll weather --secret")
def roll(call: Call, name: Name, options: NewRollOptions) -> None:
    """Roll on a table."""
    call.recorded(call.campaign(or_personal=True).roll_table(name, **call.seeded(options)))
