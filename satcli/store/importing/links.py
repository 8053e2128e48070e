"""Naming the tables of a file apart, and turning links and "roll twice" into braces."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePosixPath

from ...model import fold
from .found import Found, says_nothing
from .markup import LINK, clean, link

_ITSELF = "(this table)"
_OFTEN = {"twice": 2, "two": 2, "2": 2, "thrice": 3, "three": 3, "3": 3, "four": 4, "4": 4}
_TIMES = r"(twice|thrice|(?:two|three|four|[2-4])(?=(?: more)? times))(?: more)?(?: times)?"
_ROLL = r"(?:re-?)?roll(?: again)?"
_AGAIN = (
    rf"(?i)(?:^|(?<=[(.:;!—] )|(?<=\()){_ROLL} {_TIMES}(?: more| again)?"
    r"(?: on (?:this|the same) (?:table|list|chart))?(?=$|[).,;!]| \(| and | ignor)"
    rf"|{_ROLL} {_TIMES}(?: more| again)? on this table"
)
_ON_ANOTHER = (
    rf"(?i)\b{_ROLL} (?:once |{_TIMES} )?on (?:the )?([^.,;:!?()]{{1,80}}?)"
    r"( (?:table|oracle|list|chart)\b|(?=$|[.,;:!?)]| \(| and ))"
)
_CHOOSING = r"(?i)\b(high|low)e(r|st)\b"


def rolls_itself() -> str:
    return link(_ITSELF, "")


def with_rolls(text: str, rolls: Sequence[str]) -> str:
    """A row's text followed by further rolls. A bare "Roll twice" gives way to them."""
    if not rolls:
        return text
    if re.fullmatch(
        rf"(?i)(?:{_ROLL}(?: {_TIMES})?(?: more| again)?(?: on this table)?\.?)?", text
    ):
        return "; ".join(rolls)
    text = text.rstrip(",;") or text
    return f"{text}{'' if text[-1] in '.?!:…' else ':'} {'; '.join(rolls)}"


def usable(name: str) -> str:
    """A name that can stand in braces."""
    return " ".join(clean(name).replace("{", "(").replace("}", ")").split())


def unique_names(tables: Sequence[Found], stem: str) -> list[str]:
    """Tables that share a name gain their column's heading, those above them, or a number."""
    choices = [_choices(table, stem) for table in tables]
    counts = Counter(key for own in choices for key in set(map(fold, own)))
    plain = Counter(fold(own[0]) for own in choices)
    wanted = [
        own[0]
        if plain[fold(own[0])] == 1
        else next((n for n in own if counts[fold(n)] == 1), own[0])
        for own in choices
    ]
    taken, seen = set(map(fold, wanted)), Counter[str]()
    names = []
    for name in wanted:
        key, numbered = fold(name), name
        seen[key] += 1
        if name and seen[key] > 1:
            while fold(numbered := f"{name} {seen[key]}") in taken:
                seen[key] += 1
            taken.add(fold(numbered))
        names.append(numbered)
    return names


def _choices(table: Found, stem: str) -> list[str]:
    name = usable(table.name) or usable(stem)
    choices = [name]
    if not says_nothing(table.column) and fold(table.column) != fold(name):
        choices.append(usable(f"{name} {table.column}" if table.name else table.column))
    for parent in reversed(table.parents[-4:]):
        name = usable(f"{parent} {name}")
        choices.append(name)
    return choices


class Links:
    """Finds the table that a link means."""

    def __init__(self, tables: Sequence[Found], names: Sequence[str], stem: str) -> None:
        self.named: dict[str, None] = {}  # The tables that rows roll on, in order.
        self._stem = stem
        pairs = list(zip(tables, names, strict=True))
        self._exact = {own: name for table, name in pairs for own in table.ids if own}
        counts = Counter(_bare(table.name) for table in tables)
        self._loose = {_bare(t.name): name for t, name in pairs if counts[_bare(t.name)] == 1}
        self._loose |= {_bare(own): name for own, name in self._exact.items()}
        if len(tables) == 1:
            self._loose[_bare(stem)] = names[0]
        self._loose.pop("", None)
        self._groups = {own.rpartition("/")[0] for own in self._exact if "/" in own}

    def resolved(self, text: str, own: str) -> str:
        """The final text of a row of the table `own`."""
        if "oll" in text or "OLL" in text:
            text = self._rolling_on_another(_rolling_again(text))
        if "\x01" not in text:
            return text
        # Ironsworn's books and vaults put an arrow before the tables to roll on.
        arrow = bool(re.search("[▶⏵►]\ufe0f? ?\x01", text))
        text = re.sub("[▶⏵►]\ufe0f? ?(?=\x01)", "", text)
        asked = rf"(?i)(roll (?:once |{_TIMES} )?on (?:the )?)?{LINK}( (?:table|oracle)\b)?"
        return clean(re.sub(asked, lambda found: self._braced(found, own, arrow), text)).strip()

    def _rolling_on_another(self, text: str) -> str:
        """Follow "Roll twice on the Treasure table", if the file has a table of that name."""
        if "\x01" in text or re.search(_CHOOSING, text):
            return text
        rolls = []
        for times, name, noun in re.findall(_ON_ANOTHER, text):
            if key := next((k for k in map(_bare, (name + noun, name)) if k in self._loose), ""):
                rolls += [link(key, name)] * _OFTEN.get(times.lower(), 1)
        is_all = rolls and re.fullmatch(rf"{_ON_ANOTHER}\.?", text) and " and " not in text
        return with_rolls("" if is_all else text, rolls)

    def _braced(self, found: re.Match[str], own: str, arrow: bool) -> str:
        roll, times, target, label, absent, noun = found.groups("")
        name = own if target == _ITSELF else self._find(target, absent)
        if not name and (absent or arrow or roll) and not re.search("^#|://", target):
            name = self._elsewhere(target, absent or label)
        if not name:
            return f"{roll}{label}{noun}"
        self.named[name] = None
        return "; ".join([f"{{{name}}}"] * _OFTEN.get(times.lower(), 1))

    def _elsewhere(self, target: str, label: str) -> str:
        """The name that a table will have once its own file is imported."""
        namesake = self._loose.get(_bare(label), "")
        # A Datasworn id is never stale: it means a group of tables, or another of the same name.
        if target in self._groups or (namesake and self._groups):
            return ""
        return namesake or usable(label)

    def _find(self, target: str, absent: str) -> str:
        if target in self._exact:
            return self._exact[target]
        page, *parts = re.split("[#^]+", target)
        page = PurePosixPath(page).name.removesuffix(".md")
        if parts and (not page or not self._stem or _bare(page) == _bare(self._stem)):
            return self._loose.get(_bare(parts[-1]), "")
        # An id's last word, such as `feature`, says too little to match a name.
        is_id = bool(absent) and "/" in target
        return "" if parts or is_id or "://" in target else self._loose.get(_bare(page), "")


def _bare(name: str) -> str:
    """What a heading and its anchor have in common."""
    return re.sub(r"[\W_]", "", name.casefold())


def _rolling_again(text: str) -> str:
    if rolls_itself() in text:
        return text
    if re.fullmatch(r"(?i)(re-?roll|roll again)( on this table)?\.?", text):
        return rolls_itself()
    found = re.search(_AGAIN, text)
    if not found or re.search(_CHOOSING, text):
        return text
    return with_rolls(text, [rolls_itself()] * _OFTEN.get((found[1] or found[2]).lower(), 2))
