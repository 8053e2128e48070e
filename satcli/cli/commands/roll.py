"""`sat roll`."""

from collections.abc import Sequence

from ...dice.notation import looks_like_notation
from ...games.options import RollFlags
from ...ledger.entry import Entry
from ...ledger.frozen import replace
from ...ledger.record import Record
from ...lines.reader import RollLine, value_asked_for
from ..invocation import LOST, UNDEALT, Invocation, warn
from ..parameters import RollWords
from ..registry import command
from ..terminal.lines import item, quiet
from ..terminal.lines import line as terminal_line
from ..terminal.rolls import LEGEND


@command(
    "roll",
    'sat magena fin 3 climbing +rope "Up the tower"',
    "sat magena hard stubborn help tobin",
    "sat tobin pwr 3 spend 1",
    "sat magena fin vs tobin wis",
    "sat all wis 2",
    "sat d20+3 perception",
    "sat weather",
    'sat roll magena fin -r 3 --dice "5 2 4 4 1 3 6 6"',
    more_help=f"In a Risk roll: {LEGEND}. "
    "Plain dice: see sat rules dice. The word roll can be left out, or be just r.",
    listed=("Roll", 1),
)
def roll(cli: Invocation, flags: RollFlags, words: RollWords = None) -> int:
    """Make a Risk (-r), open, comparative or obstacle (-d) roll, or roll dice or a table."""
    campaign = cli.roller(or_personal=not words or looks_like_notation(" ".join(words)))
    if words and not (flags or words[3:]) and (asked := value_asked_for(cli.state(), words)):
        from ..terminal.values import one_value

        state, (who, value) = cli.state(), asked
        shown = terminal_line(*one_value(state, who, value))
        cli.show(lambda: [shown], lambda: [value._asdict()])
        return 0
    line = campaign.read_line(words or [], flags)
    if line.kind == "value":
        from .value import show_values

        line = replace(line, options=cli.seeded(line.options))
        show_values(cli, cli.campaign().change_line(line))
        return 0
    return roll_line(cli, line)


def roll_line(cli: Invocation, line: RollLine) -> int:
    """Make a line's rolls and show them. Returns the exit code."""
    campaign, asks_player = cli.roller(), line.asks_player
    if asks_player and campaign.must_call(line):
        warn("The dealer rolls this, so it takes the automatic choices.")
        asks_player = False
    if asks_player and line.kind != "repeated":
        from ..asking import roll_asking

        cli.refuse_in_script("A roll with -i")
        entries = roll_asking(cli, line)
    else:
        records = campaign.roll_line(replace(line, options=cli.seeded(line.options)))
        entries = (
            [cli.recorded(records[0])] if line.kind == "one" else cli.recorded_together(records)
        )
    if entries[0].kind == "dice":
        show_remarks(cli, line.remarks(has_roller=bool(entries[0].who)))
    if line.sets_exit_status and entries[0].is_call:
        return UNDEALT
    return LOST if line.sets_exit_status and any(map(_is_not_won, entries)) else 0


def show_remarks(cli: Invocation, remarks: Sequence[str]) -> None:
    """Say how dice were read. Beside JSON, that goes to standard error."""
    if remarks and cli.json:
        warn("\n".join(remarks))
    elif remarks:
        cli.show(lambda: [item(quiet(remark)) for remark in remarks], list)


def _is_not_won(entry: Entry) -> bool:
    from ...games.all_games import Contest
    from ...games.dice_roll import DiceEntry

    can_be_won = isinstance(entry, Contest) or (isinstance(entry, DiceEntry) and entry.is_tested)
    return can_be_won and not Record(entry)["won"]
