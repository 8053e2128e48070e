"""The campaign as one self-contained web page."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from satcli.ledger.history import Session, involved
from satcli.ledger.kinds import GAMES, ROLLS
from satcli.ledger.records import Record, fate_of
from satcli.ledger.state import State
from satcli.ledger.stats import tallies, tally
from satcli.rules.risk import ATTRIBUTES, LOST_CAUSE, SUCCESS
from satcli.views import sheets, story
from satcli.views.log import chapters, recap
from satcli.views.stats import kinds_of_dice
from satcli.views.text import visible


def page(state: State, records: Sequence[Record], sessions: Mapping[str, Session]) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("satcli.views"),
        autoescape=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    by_character = {state.name_of(k): t for k, t in tallies(records, involved, None).items()}
    return environment.get_template("page.html").generate(
        state=state,
        attributes=ATTRIBUTES,
        sheets=sheets,
        kinds=kinds_of_dice(tally(records)),
        lucks={name: kinds_of_dice(part) for name, part in by_character.items()},
        chapters=[
            (heading, recap(state, tally(group)), (_entry(state, record) for record in group))
            for heading, group in chapters(records, sessions)
        ],
    )


def _entry(state: State, record: Record) -> dict[str, Any]:
    return {
        "id": record.id,
        "time": f"{record.at:%H:%M}",
        "kind": record.kind if record.kind in (*ROLLS, "note", "scene") else "other",
        "struck": bool(fate_of(record)),
        "title": "" if record.kind == "note" else story.title(state, record),
        "note": record["note"],
        "aids": ", ".join(story.aids(state, record)),
        "dice": _dice(record),
        "verdict": story.verdict(record),
        "score": story.score(record) if record.kind in ROLLS else "",
        "aftermath": story.aftermath(state, record),
        "marks": story.marks(record),
    }


def _dice(record: Record) -> list[tuple[int, str]]:
    """Each die with how it is drawn. Only the games' dice are sure to be d6s with pips."""
    if record.kind not in GAMES:
        return [(face, "number") for face in record["dice"]] if record.kind in ROLLS else []
    needed, lost_cause = (
        (SUCCESS, LOST_CAUSE) if record.kind == "risk" else (record["difficulty"], 0)
    )
    return [
        (face, "success" if face >= needed else "lost-cause" if face == lost_cause else "plain")
        for face in record["dice"]
    ]
