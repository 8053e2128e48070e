"""Several rolls that were made at once, a row for each."""

from collections.abc import Sequence

from ...games.dice_roll import DiceEntry
from ...games.pool import PoolRoll
from ...games.table_roll import TableEntry
from ...games.versus import VersusEntry
from ...ledger.entry import Entry
from ...ledger.frozen import replace
from ...ledger.state import State
from ...ledger.telling import Telling
from ...text.phrases import counted, dotted
from ...world.tasks import ending, task_shown_with
from .follow_ups import follow_ups
from .lines import (
    Block,
    Cell,
    Grid,
    Span,
    item,
    line,
    notice,
    plain,
    quiet,
    ruled,
    strong,
)
from .pools import cell
from .rolls import title_line
from .tasks import progress_lines


def group_lines(state: State, rolls: Sequence[Entry]) -> list[Block]:
    """`state` is as the last of them left it."""
    tellings = [roll.tell(state) for roll in rolls]
    first, last = rolls[0], tellings[-1]
    # Dice that name a value differ from sheet to sheet.
    differ = isinstance(first, DiceEntry) and len({told.terms[-1] for told in tellings}) > 1
    title = dotted(f"{counted(len(rolls), 'roll')} at once", "" if differ else last.terms[-1])
    all_secret = all(roll.secret for roll in rolls)
    marks = [mark for mark in first.marks if all_secret or mark != "secret"]
    rows: list[list[Cell]] = []
    notes, said = [], []
    for number, (roll, told) in enumerate(zip(rolls, tellings, strict=True), 1):
        name = state.name_of(roll.who) or f"{number}."
        sides = filter(None, (told.dice, told.other_dice))
        dice = "  vs ".join(
            " ".join(cell(*die).text.rstrip().ljust(3) for die in side) for side in sides
        )
        label = strong(f"{name} (secret)" if roll.secret and not all_secret else name)
        terms = told.terms if differ else told.terms[:-1]
        rows.append([label, *terms, dice, _result(roll, told), quiet(roll.id)])
        notes += [item(quiet(f"{name}: with {', '.join(told.aids)}"))] if told.aids else []
        said += [
            f"{name}: {words}"
            for words in told.aftermath
            if words not in ending(state, task_shown_with(roll))
        ]
    said += ending(state, task_shown_with(rolls[-1]))
    # Rolls that bear on the same thing would each say how it stands now.
    follows = {plain(row.spans): row for roll in rolls for row in follow_ups(state, roll)}
    return [
        title_line(title, first.note, marks),
        *(_results(state, rolls, all_secret) or [Grid(rows, "l" * len(rows[0]), headed=False)]),
        *notes,
        *progress_lines(state, rolls[-1]),
        *(item(notice(words)) for words in said),
        *follows.values(),
    ]


def _result(roll: Entry, told: Telling) -> Span:
    """The heading has what was needed, so a row has room for a long name."""
    if not told.verdict:
        return strong(told.score)
    score = f": {roll.successes}" if isinstance(roll, PoolRoll) else ""
    score += f": {told.score}" if isinstance(roll, DiceEntry) else ""
    score += f" to {roll.against.successes}" if isinstance(roll, VersusEntry) else ""
    return ruled(told.verdict.said + score, told.verdict.key)


def _results(state: State, rolls: Sequence[Entry], all_secret: bool) -> list[Block]:
    """A table's rows are sentences, which a column would squeeze."""
    return [
        replace(
            line(
                quiet(f"{roll.total}: "),
                dotted(state.name_of(roll.who), roll.bonus, roll.result),
                quiet(" (secret)" if roll.secret and not all_secret else ""),
                aside=roll.id,
                hang=4,
            ),
            lead=Span("  "),
        )
        for roll in rolls
        if isinstance(roll, TableEntry)
    ]
