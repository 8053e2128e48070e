"""Telling a line's options from its words, for the command line and for macros alike.

Typer would read `-mud` as `-m ud` and keep the last of two values, and the API reads macros too.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import takewhile
from typing import Any

from ..errors import UsageError
from ..options import Option, spellings
from ..text.phrases import quoted
from .sheet_words import are_dice, is_signed, option_for

Given = list[tuple[str, str | None]]
"""Each option as it was spelled, with its value if it has one."""
IsWord = Callable[[str, Sequence[str]], bool]
"""Whether an argument that starts with a dash is a word, given the words before it."""


# A path after -c, a note that is plainly no word after -m, and -i run together with an option.
_SHORT_OPTION = r"-c.*[./\\]|-m[A-Z]|-i[dmnrsu]\d*$"


def read_arguments(
    arguments: Sequence[str], known: Mapping[str, Option], is_roll: bool, may_repeat: bool = False
) -> tuple[list[str], dict[str, Any]]:
    """The words of a line, and the values of its options by name. Those are text, or on or off."""
    names, takes_value, single = _flags(*known.items())
    words, options = split(arguments, takes_value, is_roll_word if is_roll else is_text)
    if not may_repeat:
        check_once(options, single)
    values: dict[str, Any] = {}
    for flag, value in options:
        if flag not in names:
            raise UsageError(f"{'A roll' if is_roll else 'This command'} has no option {flag}")
        if takes_value[flag] == (value is None):
            raise UsageError(f"{flag} takes {'a' if value is None else 'no'} value")
        name = names[flag]
        if known[name].repeats:
            values.setdefault(name, []).append(value)
        else:
            values[name] = not flag.startswith("--no-") if value is None else value
    return name_first(words) if is_roll else words, values


@cache
def _flags(*known: tuple[str, Option]) -> tuple[dict[str, str], dict[str, bool], dict[str, str]]:
    """By each spelling: its name, whether it takes a value, and its name unless it repeats."""
    flags = [(flag, name, option) for name, option in known for flag in spellings(name, option)]
    return (
        {flag: name for flag, name, _ in flags},
        {flag: bool(option.takes) for flag, _, option in flags},
        {flag: name for flag, name, option in flags if not option.repeats},
    )


def split(
    arguments: Sequence[str], takes_value: Mapping[str, bool], is_word: IsWord
) -> tuple[list[str], Given]:
    """The words and the options of a line. An option that is not known has no value."""
    words: list[str] = []
    options: Given = []
    rest = list(reversed(arguments))
    while rest and (text := rest.pop()) != "--":
        if text[:1] != "-" or text == "-" or is_word(text, words):
            words.append(text)
            continue
        is_long = text.startswith("--")
        flag, attached, value = text.partition("=") if is_long else (text[:2], text[2:], text[2:])
        if attached and not is_long and takes_value.get(flag) is False:
            rest.append(f"-{value}")
            options.append((flag, None))
        elif attached:
            options.append((flag, value))
        else:
            options.append((flag, rest.pop() if rest and takes_value.get(flag) else None))
    return words + rest[::-1], options


def is_text(text: str, earlier: Sequence[str]) -> bool:
    """Whether it is such as `-1` or `- a note`, since no option's name has a digit or a space."""
    return bool(re.match(r"-+[\s\d>]|-(?![cmsu])\w+\s|--\w+\s", text))


def is_roll_word(text: str, earlier: Sequence[str]) -> bool:
    """Whether it is such as `-mud`, or the `-d4` of `2d6 -d4`. A sheet may have the last say."""
    if re.match(r"-[dDwW][\d%]", text):
        return bool(earlier)
    is_note = text.startswith("-m") and " " in text and any(are_dice([one]) for one in earlier)
    if is_note or option_for(text) or re.match(_SHORT_OPTION, text):
        return False
    return is_signed(text) or is_text(text, earlier)


def name_first(words: Sequence[str]) -> list[str]:
    """The words, with any such as `-mud` that stood before the roller moved to the end."""
    start = 0 if are_dice(words) else next((n for n, w in enumerate(words) if not is_signed(w)), 0)
    return [*words[start:], *words[:start]]


def check_quoted(arguments: Sequence[str], known: Mapping[str, Option], takes: int) -> None:
    """Refuse an option's text that runs on without quotes, as its end would join other words.

    The command `takes` so many arguments. Until it has those, a word may well be one of them.
    """
    flags = {flag: option for name, option in known.items() for flag in spellings(name, option)}
    words, rest = 0, list(takewhile(lambda text: text != "--", arguments))
    while rest:
        flag = rest.pop(0)
        words += not flag.startswith("-")
        if not (flag in flags and flags[flag].takes and rest):
            continue
        value = rest.pop(0)
        more = list(takewhile(lambda text: not text.startswith("-") and " " not in text, rest))
        is_text = flags[flag].takes == "TEXT" and " " not in value
        if more and is_text and (words >= takes or flag == "--gm-notes"):
            whole = quoted(" ".join([value, *more]))
            raise UsageError(f"Text of several words needs quotes, as in: {flag} {whole}")


def check_once(options: Given, single: Mapping[str, str]) -> None:
    """Refuse two values for an option that takes one. `single` has their names by spelling."""
    first: dict[str, tuple[str, str | None]] = {}
    for flag, value in options:
        if flag not in single:
            continue
        other_flag, other = first.setdefault(single[flag], (flag, value))
        if flag.startswith("--no-") != other_flag.startswith("--no-"):
            raise UsageError(f"{other_flag} and {flag} rule each other out. Use one of them.")
        if value != other and None not in (value, other):
            if single[flag] == "skill":
                raise UsageError("A Risk roll takes one skill. Keep one -s.")
            raise UsageError(f"{flag} takes one value, and is given twice. Keep one.")
