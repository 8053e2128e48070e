"""The campaign as one self-contained web page."""

from collections.abc import Iterator, Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from ...audit.stats import by_character, tally
from ...model import Entry, State, visible
from ...model.slots import BOWL, SKILLS
from ...rules.risk import ATTRIBUTES
from .. import story
from ..chapters import Sessions, chapters, summary
from ..terminal.sheets import facts


def page(state: State, entries: Sequence[Entry], sessions: Sessions) -> Iterator[str]:
    environment = Environment(
        loader=PackageLoader("satcli.views.export"),
        autoescape=True,
        finalize=lambda value: visible(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    stretches = chapters(entries, sessions)
    return environment.get_template("page.html").generate(
        state=state,
        bowl=state.get(BOWL),
        attributes=ATTRIBUTES,
        skills=SKILLS,
        facts=facts,
        story=story,
        kinds=tally(entries).kinds_of_dice,
        lucks={state.name_of(who): t.kinds_of_dice for who, t in by_character(entries).items()},
        chapters=[(title, summary(state, tally(own)), own) for title, own in stretches],
    )
