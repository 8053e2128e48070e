"""What people type that is not listed. This module has the roll without the word `roll`."""

from ....errors import Remedy, SatError, UsageError
from ....games.options import RollFlags
from ....ledger.sections import SHEETS
from ....ledger.state import State
from ....lines.plain_rolls import starts_named_dice
from ....lines.reader import read_opening
from ....lines.sheet_words import are_dice
from ....lines.value_words import starts_change
from ....text import names
from ....text.phrases import quoted
from ....world.prep import MACROS, TABLES
from ...invocation import Invocation
from ...parameters import RollWords
from ...registry import command
from ..roll import roll


@command("*", stands_for="roll")
def without_a_command(cli: Invocation, flags: RollFlags, words: RollWords = None) -> int:
    """Roll, as sat roll does. A character's name alone shows the sheet."""
    words = words or [""]
    if are_dice(words):
        return roll(cli, flags, words)
    state = _state(cli, words, flags)
    opening = read_opening(state, words)
    if not opening.is_whole_name:
        from ...guessing.commands import check_not_a_command, no_command

        # Short of a whole name, a slip for a command must never come to be a roll.
        check_not_a_command("", words, {})
        if not opening.is_name_begun:
            prepared = *state.prep(MACROS).names, *state.prep(TABLES).names
            raise no_command("", opening.first, [*state.characters.values(), *prepared], words[1:])
    if opening.is_list_alone and not flags:
        example = Remedy(f"{quoted(opening.first)} wis 2")
        raise SatError("What do they roll? Say it as in: ", example)
    if opening.is_sheet and not flags:
        from ..char import show

        show(cli, words)
        return 0
    return roll(cli, flags, words)


def _state(cli: Invocation, words: list[str], flags: RollFlags) -> State:
    """Without a campaign, a word that is no slip for a command may well be a name."""
    try:
        named = cli.roller().view_naming(words)
    except SatError as error:
        from ...guessing.commands import check_not_a_command

        check_not_a_command("", words, {})
        if cli.has_campaign:
            raise
        raise UsageError(error.message, f' Nor is there a command "{Remedy(words[0])}".') from None
    # A name alone shows a sheet, and what only reads knows no secret.
    whole = " ".join(words)
    is_prepared = names.find(whole, named.prep(TABLES).names | named.prep(MACROS).names)
    is_value = starts_named_dice(named, [], words) or starts_change(named, [], words)
    is_rolled = is_prepared or is_value or flags or (words[1:] and not named.called(whole, SHEETS))
    return named if is_rolled or cli.gm else cli.roller().view()
