"""The history as a story, in Markdown."""

import re
from collections.abc import Iterator, Mapping, Sequence

from satcli.ledger.history import Session
from satcli.ledger.kinds import GAMES, ROLLS
from satcli.ledger.names import counted, listing
from satcli.ledger.records import Record, counts
from satcli.ledger.state import State
from satcli.ledger.stats import tally
from satcli.rules.obstacle import DIFFICULTIES
from satcli.rules.risk import ATTRIBUTES
from satcli.views import story
from satcli.views.log import chapters, recap
from satcli.views.text import visible

# What CommonMark, GitHub or Obsidian would take for markup, a tag, an emoji or a link.
_MARKUP = re.compile(
    r"[\\`*_\[\]{}#|~$%^@]|=(?==)|(?<==)=|:(?=\S)|(?<=\w)\.(?=[^\W\d]{2})"
    r"|^[-+=]|(?<=^\d)[.)]|(?<=\d\d)[.)](?= )",
    re.MULTILINE,
)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_BOOKKEEPING = ("undo", "adjust", "merge", "session")


def markdown(
    state: State, records: Sequence[Record], sessions: Mapping[str, Session]
) -> Iterator[str]:
    yield f"# {_inline(state.name or 'Campaign')}\n"
    if not records:
        yield "\nNothing to tell yet.\n"
    for heading, group in chapters(records, sessions):
        yield f"\n## {_inline(heading)}\n"
        for record in group:
            if counts(record) and record.kind not in _BOOKKEEPING:
                yield f"\n{_paragraph(state, record)}\n"
        total = tally(group)
        if total.rolls:
            yield "\n**In sum**\n\n"
            yield from (f"- {key}: {_inline(text)}\n" for key, text in recap(state, total).items())
        if left_out := sum(not counts(record) for record in group):
            yield f"\n*Left out as undone, amended or void: {counted(left_out, 'record')}.*\n"


def escaped(text: str) -> str:
    lines = [row.strip() for row in visible(text).split("\n")]
    text = _MARKUP.sub(r"\\\g<0>", "\n".join(filter(None, lines))).translate(_ENTITIES)
    # GitHub links an address even when it is escaped, unless a word joiner parts it.
    return re.sub(r"(?<=\w)\\@(?=\w)", "\\\\@\u2060", text).replace("\n", "  \n")


def _inline(text: str) -> str:
    return escaped(" ".join(text.split()))


def _paragraph(state: State, record: Record) -> str:
    note = escaped(record["note"])
    if record.kind == "note":
        return "> " + note.replace("\n", "\n> ")
    if record.kind == "scene" and record["action"] != "clear":
        return f"### {_inline(story.title(state, record))}"
    after = "".join(f" {_stopped(_inline(said))}" for said in story.aftermath(state, record))
    if record.kind not in ROLLS:
        return f"{_inline(story.title(state, record))}{f' ({note})' * bool(note)}.{after}"
    return f"{_stopped(note)} {_roll(state, record)}{after}".lstrip()


def _stopped(text: str) -> str:
    return text if not text or text.endswith((".", "!", "?")) else f"{text}."


def _roll(state: State, roll: Record) -> str:
    who = f"**{_inline(state.name_of(roll['who']))}**" if roll["who"] else "The GM"
    if roll.kind not in GAMES:
        table = f"on the table {state.label('tables', roll.get('table', ''))}"
        what = _inline(table if roll.kind == "table" else roll["notation"])
        return f"{who} rolls {what}: **{_inline(story.score(roll)) or roll['total']}**."
    if roll.kind == "risk":
        attribute = ATTRIBUTES.get(roll["attribute"])
        attempt = f"{f'tries {attribute}' if attribute else 'rolls'} at Risk {roll['risk']}"
    else:
        hardness = DIFFICULTIES.get(roll["difficulty"], "").lower()
        attempt = f"faces {'an' if hardness == 'easy' else 'a'} {hardness} obstacle"
    aids = story.aids(state, roll)
    helped = f", with {_inline(listing(aids))}," if aids else ""
    outcome = f"**{'wins' if roll['won'] else 'loses'}**: {story.score(roll)}"
    return f"{who} {attempt}{helped} and {outcome} ({story.faces(roll['dice'])})."
