"""A roll, step by step."""

from collections.abc import Sequence

from satcli.ledger.kinds import GAMES
from satcli.ledger.play import Played, reward_dice_in
from satcli.ledger.records import Record
from satcli.ledger.state import State
from satcli.rules.plain import Thrown
from satcli.rules.risk import ATTRIBUTES, LOST_CAUSE, SUCCESS, Step
from satcli.views import story
from satcli.views.text import Line, Span, item, labelled, line, quiet, strong

LEGEND = "[5] a success, 1x a Lost Cause, * newly thrown"
_FACES = "⚀⚁⚂⚃⚄⚅"
_MOST_PICTURED = 10


def heading(state: State, roll: Record) -> list[Line]:
    note = f" · {roll['note']}" if roll["note"] else ""
    marks = f" ({', '.join(story.marks(roll))})" if story.marks(roll) else ""
    lines = [line(strong(story.title(state, roll)), note, quiet(marks))]
    if aids := story.aids(state, roll):
        lines.append(item(f"With {', '.join(aids)}"))
    return lines


def roll_lines(state: State, roll: Record, played: Played) -> list[Line]:
    lines = heading(state, roll)
    if roll.kind == "risk":
        lines += step_lines(roll, played.steps)
    elif roll.kind == "obstacle":
        lines += _obstacle_lines(roll)
    else:
        lines += [_term_line(thrown, played.thrown) for thrown in played.thrown]
    return [
        *lines,
        _outcome(roll),
        *(item(Span(s, "notice")) for s in story.aftermath(state, roll)),
    ]


def step_lines(roll: Record, steps: Sequence[Step], room: int = 0) -> list[Line]:
    """`room` is the width of the labels, if not just enough for these steps."""
    attribute = ATTRIBUTES.get(roll["attribute"], "Attribute")
    labels = [attribute if step.name == "attribute" else step.name.capitalize() for step in steps]
    room = room or max(9, *map(len, labels)) + 1
    lines = []
    for label, step in zip(labels, steps, strict=True):
        cells = [
            _cell(face, face >= SUCCESS, face == LOST_CAUSE, place in step.places)
            for place, face in enumerate(step.dice)
        ]
        if step.replaced:
            cells.append(Span(f" re-rolled {story.faces(list(step.replaced))}", "quiet", True))
        elif step.name not in ("throw", "advantage", "final"):
            cells.append(Span(" no re-roll", "quiet", True))
        lines.append(labelled(label, room, *cells))
    return lines


def places_line(dice: int, room: int) -> Line:
    """The numbers by which the dice above are picked."""
    return labelled(
        "Die no.", room, *(Span(f"{n:>2}   ", "quiet", True) for n in range(1, dice + 1))
    )


def _cell(face: int, success: bool, lost_cause: bool = False, new: bool = False) -> Span:
    text = f"[{face}]" if success else f" {face}x" if lost_cause else f" {face}"
    style = "won" if success else "lost" if lost_cause else ""
    return Span(f"{text + '*' * new:<5}", style, whole=True)


def _obstacle_lines(roll: Record) -> list[Line]:
    cells = [_cell(face, face >= roll["difficulty"]) for face in roll["dice"]]
    own = len(cells) - reward_dice_in(roll)
    rows = {"Dice": cells[:own], "Reward": cells[own:]}
    return [labelled(label, 10, *row) for label, row in rows.items() if row]


def _term_line(thrown: Thrown, every: Sequence[Thrown]) -> Line:
    term = thrown.term
    cells = []
    for place, value in enumerate(thrown.values):
        text = f"{value:+}".replace("+0", "0") if term.fudge else str(value)
        text += "!" * (term.explodes and value == term.value(term.sides))
        if place in thrown.dropped:
            cells.append(Span(f"({text}) ", "quiet"))
        elif term.comparison and term.score(value):
            cells.append(Span(f"[{text}] ", "won"))
        else:
            cells.append(Span(f"{text} "))
    room = max(8, *(len(str(other.term)) + 1 for other in every)) + 2
    return labelled(f"{'-' * (term.sign < 0)}{term}", room, *cells)


def _outcome(roll: Record) -> Line:
    verdict = story.verdict(roll)
    if roll.kind not in GAMES:
        label = f"{roll['total']}: " if roll.kind == "table" else "Total: "
        return line(label, strong(story.score(roll)), aside=roll.id)
    pictured = roll["dice"] if len(roll["dice"]) <= _MOST_PICTURED else []
    return line(
        Span(f"{verdict.capitalize()}: {story.score(roll)}", "won" if verdict == "won" else "lost"),
        Span("  " + " ".join(_FACES[face - 1] for face in pictured), "faces", whole=True),
        aside=roll.id,
    )
