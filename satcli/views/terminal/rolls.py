"""A roll, step by step."""

from collections.abc import Sequence
from typing import assert_never

from ...errors import SatError
from ...model.entries import RiskEntry, Roll, TableEntry
from ...model.state import State
from ...play.dice import DiceGame
from ...play.obstacle import ObstacleGame
from ...play.risk import RiskGame
from ...play.rolling import AnyGame, game_of
from ...play.tables import TableGame
from ...rules.risk import ATTRIBUTES, LOST_CAUSE, SUCCESS, Step
from .. import story
from .dice import thrown_lines
from .lines import Line, Span, item, judged, labelled, line, notice, quiet, strong

LEGEND = "[5] a success, 1x a Lost Cause, * newly thrown"
_FACES = "⚀⚁⚂⚃⚄⚅"
_MOST_PICTURED = 10
_FORMS = {"success": "[{}]", "lost-cause": " {}x", "plain": " {}"}


def heading(state: State, roll: Roll) -> list[Line]:
    told, marks = story.tell(state, roll), ", ".join(story.marks(roll))
    note = roll.note and f" · {roll.note}"
    title = line(strong(told.title), note, quiet(marks and f" ({marks})"))
    return [title, item(f"With {', '.join(told.aids)}")] if told.aids else [title]


def roll_lines(state: State, roll: Roll) -> list[Line]:
    game = game_of(roll)
    game.replay()
    told = story.tell(state, game.roll)
    after = [item(notice(said)) for said in told.aftermath]
    return [*heading(state, roll), *_dice_lines(game), _outcome(game.roll, told), *after]


def replay_lines(state: State, roll: Roll, faults: Sequence[str]) -> list[Line]:
    game = game_of(roll)
    try:
        game.replay()
    except SatError:
        lines = heading(state, roll)
    else:
        lines = roll_lines(state, game.roll)
        lines += [item(quiet(LEGEND))] if isinstance(roll, RiskEntry) else []
        lines += [labelled("Seed", 7, roll.seed), labelled("Draws", 7, _row(game.roll.faces))]
    if not faults:
        source = "its real dice" if roll.real_dice else "its seed"
        return [*lines, line(judged(f"The record matches {source}.", True))]
    return [*lines, line(judged("The record does not match:", False)), *map(item, faults)]


def step_lines(roll: RiskEntry, steps: Sequence[Step], room: int = 0) -> list[Line]:
    """`room` is the width of the labels, if not just enough for these steps."""
    attribute = ATTRIBUTES.get(roll.attribute, "Attribute")
    labels = [attribute if step.name == "attribute" else step.name.capitalize() for step in steps]
    room = room or max(9, *map(len, labels)) + 1
    lines = []
    for label, step in zip(labels, steps, strict=True):
        cells = [
            _cell(face, story.look_of(face, SUCCESS, LOST_CAUSE), place in step.places)
            for place, face in enumerate(step.dice)
        ]
        if step.replaced:
            cells.append(quiet(f" re-rolled {_row(step.replaced)}", whole=True))
        elif step.name not in ("throw", "advantage", "final"):
            cells.append(quiet(" no re-roll", whole=True))
        lines.append(labelled(label, room, *cells))
    return lines


def _dice_lines(game: AnyGame) -> list[Line]:
    match game:
        case RiskGame():
            return step_lines(game.roll, game.steps)
        case ObstacleGame():
            cells = [_cell(face, story.look_of(face, game.target)) for face in game.roll.dice]
            rows = {"Dice": cells[: game.terms.own_dice], "Reward": cells[game.terms.own_dice :]}
            return [labelled(label, 10, *row) for label, row in rows.items() if row]
        case DiceGame() | TableGame():
            return thrown_lines(game.thrown)
    assert_never(game)


def _cell(face: int, look: story.Look, new: bool = False) -> Span:
    text = (_FORMS[look].format(face) + ("*" if new else "")).ljust(5)
    span = Span(text) if look == "plain" else judged(text, look == "success")
    return span._replace(whole=True)


def _row(faces: Sequence[int]) -> str:
    return " ".join(map(str, faces))


def _outcome(roll: Roll, told: story.Telling) -> Line:
    if not told.verdict:
        label = f"{roll.total}: " if isinstance(roll, TableEntry) else "Total: "
        return line(label, strong(told.score), aside=roll.id)
    said = judged(f"{told.verdict.capitalize()}: {told.score}", told.verdict == "won")
    pictured = roll.dice if len(roll.dice) <= _MOST_PICTURED else ()
    return Line([said], picture=" ".join(_FACES[face - 1] for face in pictured), aside=roll.id)
