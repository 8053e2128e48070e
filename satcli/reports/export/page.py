"""The campaign as one self-contained web page."""

from collections.abc import Iterator, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...games.bowl import BOWL, uses_bowl
from ...ledger.entry import Entry
from ...ledger.sections import NOBODY
from ...ledger.state import State
from ...text.phrases import visible
from ...world import tasks
from ...world.characters import ATTRIBUTES, uses_attributes
from ...world.lore import LORE, topic
from ...world.secrets import RevealEntry
from ...world.sheets import all_sheets, listed_name, standing
from ...world.skills import SKILLS
from ...world.tasks import task_shown_with
from ...world.values import value_names
from ..chapters import Sessions
from ..sheet_facts import facts, other_values, tracks
from ..stats import by_character, tally
from .anchors import Anchors
from .book import book


def page(state: State, entries: Sequence[Entry], sessions: Sessions) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("satcli.reports.export"),
        autoescape=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    anchors = Anchors(state)
    environment.filters["linked"] = anchors.linked
    sheets, chapters = all_sheets(state), book(state, entries, sessions)
    by_id = {entry.id: entry for entry in entries}
    reveals = (entry for entry in entries if isinstance(entry, RevealEntry))
    revealed = {entry.id: by_id[entry.record] for entry in reveals if entry.record in by_id}
    return environment.get_template("page.html").generate(
        state=state,
        bowl=state.get(BOWL),
        uses_bowl=uses_bowl(state),
        attributes=ATTRIBUTES if uses_attributes(state) else {},
        skills=SKILLS,
        facts=facts,
        tracks=tracks,
        other_values=other_values,
        has_own_values=bool(value_names(state, NOBODY)),
        standing=standing,
        task_shown_with=task_shown_with,
        tasks=tasks,
        anchor=anchors.anchor,
        party=[sheet for sheet in sheets if not (sheet.npc or sheet.dead)],
        dead=[sheet for sheet in sheets if sheet.dead and not sheet.npc],
        cast=[sheet for sheet in sheets if sheet.npc],
        lore={key: topic(state, key) for key in state.things(LORE)},
        kinds=tally(state, entries).kinds_of_dice,
        lucks={
            listed_name(state, who): own.kinds_of_dice
            for who, own in by_character(state, entries).items()
        },
        chapters=[chapter for chapter in chapters if chapter.scenes],
        untold=[chapter for chapter in chapters if not chapter.scenes],
        revealed=revealed,
    )
