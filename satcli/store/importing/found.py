"""A table as a reader finds it, before it has its final name, its dice or its links."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ...rules.notation import is_notation
from ...rules.row_keys import Span, parse_key

Note = tuple[int, str]
"""A line, and what there is to say of it."""
DICE = r"(?<![\w.])[0-9]{0,4}[dDwW](?:[0-9]{1,7}|%|F)(?: ?[-+] ?[0-9]*[dD]?[0-9]{1,7})*(?!\w)"
_EMPTY_WORDS = (
    "(?i)((random |roll |oracle )?(tables?|results?)|rolls?|outcomes?|text|entry|entries"
    "|descriptions?|details?|effects?|notes?|summary|)"
)


class Item(NamedTuple):
    """A row. It has no spans in a list without keys."""

    line: int
    spans: list[Span]
    text: str


@dataclass
class Found:
    line: int
    items: list[Item] = field(default_factory=list)
    name: str = ""
    column: str = ""  # The heading of its results, which may tell it from its neighbours.
    parents: list[str] = field(default_factory=list)  # What it stands under, outermost first.
    ids: list[str] = field(default_factory=list)  # What links to it may say.
    dice: str = ""
    hints: list[str] = field(default_factory=list)  # Dice mentioned nearby, used if they fit.
    may_overreach: bool = False  # Its format lets rows run past what the dice can roll.
    problems: list[Note] = field(default_factory=list)
    notices: list[Note] = field(default_factory=list)

    def entitle(self, title: str) -> None:
        """Take a name, and any dice, from a title such as `Table: Weather (d6)`."""
        name, dice = split_title(title)
        self.name = self.name or name
        # "2d4 Wolves" counts wolves, where "d6 Wolves" and "Wolves (2d4)" name the table's dice.
        if dice and (f"({dice})" in title or not dice[0].isdigit()):
            self.dice = self.dice or dice
        elif dice:
            self.hints.append(dice)


def split_title(title: str) -> tuple[str, str]:
    """The name in a title, if it has one that says anything, and the dice."""
    title = " ".join(title[:200].split())
    dice = re.search(rf"[({{\[](?:[Rr]oll )?({DICE})[)}}\]]|^({DICE})|({DICE}):?$", title)
    if dice:
        title = title.replace(dice[0], "", 1)
    title = re.sub(r"(?i)^table ?[0-9.]* ?[-–—:] ?", "", title.strip())
    name = " ".join(title.split()).strip(" :-–—")
    return "" if says_nothing(name) else name, dice[dice.lastindex or 0] if dice else ""


def says_nothing(heading: str) -> bool:
    """Whether it would do for any table, as `Result` would."""
    return bool(re.fullmatch(_EMPTY_WORDS, heading))


def dice_in(heading: str) -> str:
    """The dice in a column's heading, such as `d66 roll`."""
    bare = heading.strip("{}() ")
    if " " not in bare and re.match(DICE, bare) and is_notation(bare):
        return bare
    found = re.search(DICE, heading[:200])
    return found[0] if found else ""


def key_in(cell: str) -> list[Span]:
    """The key in a cell, without a list's full stop or what guards it in a spreadsheet."""
    return parse_key(cell) or parse_key(cell.lstrip("='\"(#").removesuffix(".0").rstrip('".):'))
