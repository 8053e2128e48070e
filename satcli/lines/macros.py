"""Expanding a campaign's macro into the arguments of a roll. No shell ever sees it."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, cast

from ..dice.notation import is_notation
from ..errors import Message, Remedy, SatError, UsageError
from ..games.options import RollFlags
from ..ledger.frozen import replace
from ..ledger.sections import NOBODY
from ..ledger.shapes import TEXT, checked_name
from ..ledger.state import State
from ..options import Everywhere, Several, as_list, declared
from ..text import names
from ..world import prep
from ..world.prep import MACROS, TABLES, PrepEntry
from ..world.skills import SKILLS
from .arguments import read_arguments
from .rollers import several
from .sheet_words import are_dice, is_on_sheet, option_for

_IN_THE_FILE = "Correct it under [macros] in the campaign file."


def expand(
    state: State, words: Sequence[str], flags: RollFlags
) -> tuple[list[str], RollFlags, set[str]]:
    """The words and options with any macro written out, and the words that came from the macro.

    What is typed replaces the macro's own, but options that may be repeated add to them.
    """
    key, roller = None if flags.get("party") else _macro_named(state, words), None
    if key is None:
        roller = [] if flags.get("party") else list(words[:1])
        key = _macro_after(state, roller, words[len(roller) :])
    if key is None:
        return list(words), flags, set()
    own = read_macro(key, state.prep(MACROS)[key])
    own_words = own.pop("words")
    if roller is not None:
        # Whoever is typed takes the place of the macro's own roller.
        has_own = own_words and (
            several(state, own_words, False) or names.find(own_words[0], state.characters)
        )
        own_words = own_words[1:] if has_own and not own.get("party") else own_words
        own, words = own | {"party": not roller}, words[len(roller) :]
    inner = _macro_named(replace(state, may_abbreviate=lambda word: False), own_words)
    if inner and inner not in state.prep(TABLES).names:
        raise SatError(f"The macro {key} starts with a macro. Write that one's arguments out.")
    texts = [v for value in own.values() for v in (value if isinstance(value, list) else [value])]
    parts = (part.strip() for text in (*own_words, *texts) for part in re.split("[,:]", str(text)))
    spelled_out = {*own_words, *texts, *parts}
    start, own_words = 0 if own.get("party") else 1, [*(roller or ()), *own_words]
    if not (are_dice(own_words) or are_dice(own_words[start:])):
        said = {_option_for(state, own_words[:start], word) for word in words[1:]}
        typed = {*said, *flags} - {""}
        own_words[start:] = [word for word in own_words[start:] if option_for(word) not in typed]
        own = {name: v for name, v in own.items() if name not in said}
    for name, value in flags.items():
        own[name] = own.get(name, []) + value if isinstance(value, list) else value
    if key in state.prep(MACROS).secret:
        own["secret"] = True
    return own_words + list(words[1:]), cast(RollFlags, own), spelled_out


def _option_for(state: State, roller: Sequence[str], word: str) -> str:
    """The option that a word stands for, which for `-sstealth` depends on the roller's sheet."""
    if not (roller and word.startswith("-s")):
        return option_for(word)
    skills = state.labels_of(names.find(roller[0], state.characters) or NOBODY, SKILLS)
    return "skill" if names.find(word[2:], skills) else ""


def _macro_after(state: State, roller: Sequence[str], words: Sequence[str]) -> str | None:
    """The macro that follows a roller, as in `pike stab`. The sheet's own names come first."""
    key = names.find(words[0], state.prep(MACROS).names) if words else None
    if key is None or not roller or several(state, [*roller, *words], False):
        return None if key is None or option_for(key) else key
    who = names.find(roller[0], state.characters, prefixes=state.may_abbreviate(roller[0]))
    exact = replace(state, may_abbreviate=lambda word: False)
    return key if who and not is_on_sheet(exact, [who], words[0]) else None


def _macro_named(state: State, words: Sequence[str]) -> str | None:
    """A character's or macro's whole name comes first, then dice, then the start of a name."""
    if not words or not (state.prep(MACROS).names or state.prep(MACROS).problems("")):
        return None
    word, macros = words[0], {key: key for key in state.prep(MACROS).names}
    if names.find(word, state.characters):
        return None
    if not names.find(word, macros) and ("," in word or are_dice(words)):
        return None
    known = macros | state.characters
    key = names.find(word, known, prefixes=state.may_abbreviate(word))
    if not (
        key or word in ("party", "table") or names.find(" ".join(words), state.prep(TABLES).names)
    ):
        if names.typo_of(word, macros) and not names.typo_of(word, state.characters):
            state.match(word, known, "No character or macro named", "")
        state.prep(MACROS).check("")
    return key if key not in state.characters else None


def add_macro(state: State, name: str, words: Several, replace: bool) -> PrepEntry:
    import shlex

    name = checked_name("The macro's name", name)
    if is_notation(name):
        raise SatError(f'"{name}" would be read as dice to roll. Choose another name.')
    if names.find(name, state.characters):
        raise SatError(f'The name "{name}" is taken. Choose another.')
    parts = [TEXT.checked("The macro", word) for word in as_list(words)]
    text = checked_name("The macro", shlex.join(parts) if parts[1:] else "".join(parts))
    read_macro(name, text, is_new=True)
    return prep.add(state.prep(MACROS), {name: text}, replace)


def read_macro(
    name: str, text: str, *, is_new: bool = False, may_repeat: bool = False
) -> dict[str, Any]:
    """A macro's options by name, and its `words`. It may be a whole line, as in `sat roll 2d6`."""
    import shlex

    remedy = Message("Give it what would follow ", Remedy("roll"), ".") if is_new else _IN_THE_FILE
    try:
        arguments = shlex.split(text)
        for leading in ("sat", "roll"):
            arguments = arguments[1:] if arguments[:1] == [leading] else arguments
        if arguments[:2] == ["table", "roll"]:
            arguments[:2] = ["--table"]
        own = _roll_arguments(arguments, may_repeat)
    except (ValueError, UsageError) as error:
        reason = str(error).rstrip(".")
        raise SatError(f"The macro {name} cannot be read: {reason}. ", remedy) from None
    if foreign := own.keys() & declared(Everywhere):
        raise SatError(
            f"The macro {name} has --{min(foreign)}, which is not part of a roll. ", remedy
        )
    return own


def unreadable(macros: Mapping[str, str]) -> list[str]:
    """What is wrong with each macro that is not the arguments of a roll.

    An option given twice is refused only when the macro is used, as a campaign may have stored one.
    """
    problems = []
    for name, text in macros.items():
        try:
            read_macro(name, text, may_repeat=True)
        except SatError as error:
            problems.append(str(error))
    return problems


def _roll_arguments(arguments: Sequence[str], may_repeat: bool) -> dict[str, Any]:
    words, options = read_arguments(arguments, declared(RollFlags, Everywhere), True, may_repeat)
    return {"words": words, **options}
