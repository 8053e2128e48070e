"""The dice notation that a reader of file format 1 accepts. This never changes."""

import re

_TERM = (
    r"(?ai)(?P<sign>[-+]) *+(?P<number>[0-9]*+) *+"
    r"(?:d *+(?P<sides>[f%]|[0-9]++) *+(?P<explodes>!?) *+(?:k[hl]?+ *+(?P<keep>[0-9]*+) *+)?"
    r"(?:(?:[<>=]=?|[gl][et]|eq) *+(?P<target>[0-9]++) *+)?)?"
)
_LONGEST = 1_000
_MOST_DICE = 1_000
_MOST_SIDES = 10**6
_LARGEST_NUMBER = 10**9


def accepts(text: str) -> bool:
    if len(text) > _LONGEST:
        return False
    rest = " ".join(text.replace("−", "-").split())
    rest = rest if rest.startswith(("+", "-")) else f"+{rest}"
    dice = modifier = 0
    while rest:
        term = re.match(_TERM, rest)
        if not term or not _within_limits(term):
            return False
        if term["sides"]:
            dice += int(term["number"] or 1)
        else:
            modifier += int(term["sign"] + term["number"])
        rest = rest[term.end() :]
    return 1 <= dice <= _MOST_DICE and abs(modifier) <= _LARGEST_NUMBER


def _within_limits(term: re.Match[str]) -> bool:
    if not term["sides"]:
        return bool(term["number"]) and int(term["number"]) <= _LARGEST_NUMBER
    fewest_sides = 2 if term["explodes"] else 1
    return (
        (not term["sides"].isdigit() or fewest_sides <= int(term["sides"]) <= _MOST_SIDES)
        and 1 <= int(term["keep"] or 1) <= int(term["number"] or 1)
        and int(term["target"] or 0) <= _LARGEST_NUMBER
    )
