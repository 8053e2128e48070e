"""What `api/state` gives: all that the players' pages show."""

from collections.abc import Sequence
from typing import cast

from ..games.in_progress import Picking
from ..ledger.entry import Entry
from ..ledger.record import Record
from ..ledger.sections import NOBODY, Who
from ..world.characters import NPC
from ..world.lore import topics
from ..world.prep import TABLES
from ..world.sessions import SESSION_TITLE
from ..world.sheets import all_sheets, roster_of
from ..world.values import values_of
from . import objects
from .board import Board
from .objects import Object


def table_object(board: Board, picking: Sequence[Picking]) -> Object:
    state = board.state

    def told(entry: Entry) -> Object:
        record = Record(entry, state)
        return {**record, "text": str(record)}

    people = (one for one in all_sheets(state) if state.get(NPC.of(one.key)))
    return {
        "name": state.name,
        "session": state.get(SESSION_TITLE),
        "scene": objects.scene(state),
        "handout": board.handout and told(board.handout),
        "bowl": objects.bowl(state),
        "values": [one._asdict() for one in values_of(state, NOBODY)],
        "party": [objects.sheet(state, one) for one in roster_of(state)],
        "people": [
            {"key": one.key, "name": one.name, "about": one.about, "dead": one.dead}
            for one in people
        ],
        "lore": [{"name": one.name, "kind": one.kind, "text": one.text} for one in topics(state)],
        "tasks": [objects.task(one) for one in board.tasks],
        "tables": list(state.prep(TABLES).names.values()),
        "asks": list(map(told, board.standing.asks)),
        "offers": list(map(told, board.standing.offers)),
        "picking": [one._asdict() for one in picking],
        "log": list(map(told, board.log)),
    }


def for_seat(table: Object, who: Who) -> Object:
    """`me` is None once the character has left the party."""
    party = cast("list[Object]", table["party"])
    return {**table, "me": next((one for one in party if one["key"] == who), None)}
