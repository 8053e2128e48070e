"""The GM's side of the table: `sat status`, `sat scene` and `sat table`."""

from typing import Annotated, TypedDict

from satcli.cli import complete
from satcli.cli.call import Call
from satcli.cli.options import Difficulty, Risk, SeededFlags, Text, Texts, argument, option
from satcli.cli.registry import command
from satcli.ledger import scenes
from satcli.views import objects, sheets

TableName = Annotated[str, argument("NAME", "A table of the campaign.", complete.TABLES)]


class SceneFlags(TypedDict, total=False):
    obstacle: Annotated[Text, option("--obstacle", takes="TEXT", help="What stands in the way.")]
    difficulty: Difficulty
    risk: Risk


@command("status", "sat status")
def status(call: Call) -> None:
    """Show the scene, the bowl, the party and everything owed."""
    state = call.state()
    call.show(lambda: sheets.status_lines(state), lambda: [objects.status(state)])


@command("scene", "sat scene", 'sat scene set "The bridge is out" -d hard')
def scene(call: Call) -> None:
    """Show, set and clear the scene."""
    state = call.state()
    call.show(lambda: sheets.scene_screen(state), lambda: [objects.scene(state)])


@command(
    "scene set",
    'sat scene set "The bridge is out" --obstacle "A river in flood" -d hard',
    more_help='To take a part away, give it "", as in -d "".',
)
def set_scene(
    call: Call,
    flags: SceneFlags,
    situation: Annotated[
        Texts, argument("[SITUATION]", "What is going on. A new one is a new scene.")
    ] = None,
) -> None:
    """Set the scene. Its difficulty or Risk serves rolls that name none."""
    given = {**flags, "situation": " ".join(situation)} if situation else flags
    call.record(lambda state, _: scenes.scene_set(state, given))


@command("scene start", "sat scene start gate")
def start_scene(
    call: Call, name: Annotated[str, argument("NAME", "A scene under [scenes].", complete.SCENES)]
) -> None:
    """Start a scene that was prepared in the campaign file."""
    call.record(lambda state, _: scenes.scene_start(state, name))


@command("scene clear", "sat scene clear")
def clear_scene(call: Call) -> None:
    """End the scene."""
    call.record(lambda state, _: scenes.scene_clear(state))


@command("table", "sat table roll weather")
def table(call: Call) -> None:
    """List, show and roll on random tables."""
    list_tables(call)


@command("table list", "sat table list")
def list_tables(call: Call) -> None:
    """List the tables. They are written under [tables] in the campaign file."""
    state = call.state()
    call.show(
        lambda: sheets.tables_lines(state), lambda: (objects.table(state, k) for k in state.tables)
    )


@command("table show", "sat table show situation")
def show_table(call: Call, name: TableName) -> None:
    """Show a table's rows."""
    state = call.state()
    key = state.prepared("tables", name)
    call.show(lambda: sheets.table_lines(state, key), lambda: [objects.table(state, key)])


@command("table roll", "sat table roll weather --secret")
def roll_table(call: Call, name: TableName, flags: SeededFlags) -> None:
    """Roll on a table."""
    call.recorded(call.campaign(or_personal=True).roll_table(name, **call.seeded(flags)))
