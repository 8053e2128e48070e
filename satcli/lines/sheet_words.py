"""The words after a character, in any order: `fin 3 stealth +rope -mud`, or `hard stubborn`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ..dice.notation import looks_like_notation
from ..errors import Remedy, SatError, UsageError, option
from ..games.options import RollFlags
from ..games.request import RollRequest
from ..ledger.sections import Who
from ..ledger.state import State
from ..options import Everywhere, as_list, declared
from ..text import names
from ..text.names import K
from ..text.phrases import listing, quoted
from ..world.characters import ATTRIBUTES
from ..world.gear import GEAR
from ..world.prep import MACROS
from ..world.scenes import DIFFICULTIES, present_scene
from ..world.skills import CONNECTIONS, RANKED, SKILLS, TRAITS

_HARDNESS = {name.lower(): name for name in DIFFICULTIES.values()}
_OF_POOLS = {
    "attribute",
    "risk",
    "adv",
    "dis",
    "skill",
    "open",
    "vs",
    "task",
    "gear",
    "favour",
    "carry",
    "carry_from",
    "learn",
}
_OPTION_NAMES = {*declared(RollFlags, Everywhere), "help"}
_OFTEN_TYPED = ("secret", "carry", "spend", "help", "obstacle", "learn", "favour", "task")
_SINGLE = {
    "attribute": "attributes",
    "risk": "Risks",
    "difficulty": "difficulties",
    "skill": "skills",
}


class Reading(NamedTuple):
    option: str  # `skill` becomes `use` in an obstacle roll.
    value: object
    said: str  # How an error names this reading.


def are_dice(words: Sequence[str]) -> bool:
    """Whether dice were meant, rightly written or not. `3 fin` and `w 3` are not dice."""
    if words and is_signed(words[0]):
        return False
    text, die = " ".join(words), r"(?i)(?<![^\W\dx])(d\s*|w)[\d%]|(?<![^\W\d])d(f|\s+f\b)"
    return bool({*text} & {*"dDwW"} and looks_like_notation(text) and re.search(die, text))


def is_signed(word: str) -> bool:
    """Whether it is such as `-mud`, `-dhard` or `-r3`, and not a number or a sum of dice."""
    signed = r"-([dr]\d+$|[^\W\d_]([^\W\d]|['’-])|[^\W\d_a-zA-Z])"
    return word[:1] == "-" and bool(re.match(signed, word))


def option_for(word: str) -> str:
    """The option that a word stands for on any sheet, if there is one."""
    if re.fullmatch(r"([rR]|-r)?[0-9]{1,3}", word):
        return "risk"
    if word.startswith("-d") and (word[2:].isdecimal() or names.begun_by(word[2:], _HARDNESS)):
        return "difficulty"
    if names.find(word, ATTRIBUTES):
        return "attribute"
    return "difficulty" if names.fold(word) in _HARDNESS else ""


def understood(
    state: State,
    rollers: Sequence[Who],
    words: Sequence[str],
    request: RollRequest,
    at_obstacle: bool | None = None,
) -> RollRequest:
    """The request with these words as options. An amendment knows if it is `at_obstacle`."""
    if words and are_dice(words):
        return request.with_options(notation=" ".join(words))
    readings = [
        (_signed_reading if is_signed(word) else _sole_reading)(state, rollers, word)
        for word in _with_whole_names(state, rollers, words)
    ]
    asked = {reading.option for reading in readings if reading.option != "skill"} | {*request.given}
    number = "difficulty" if at_obstacle else "risk"
    if at_obstacle is None:
        by_scene = present_scene(state).difficulty and not asked & _OF_POOLS
        at_obstacle = bool(asked & {"difficulty", "use"} or by_scene)
    options: dict[str, object] = {}
    for name, value, _ in readings:
        name = "use" if name == "skill" and at_obstacle else name
        name = number if name == "risk" else name
        if name in ("adv", "dis", "use", "gear"):
            options[name] = [*as_list(options.get(name, request.raw.get(name) or ())), value]
        elif name in options or name in request.given:
            two = _SINGLE.get(name, f"of {option(name)}")
            faces = " Faces with spaces between them need quotes." if request.faces else ""
            raise UsageError(f"A roll cannot have two {two}. Keep one.{faces}")
        else:
            options[name] = value
    return request.with_options(**options)


def is_on_sheet(state: State, rollers: Sequence[Who], word: str) -> bool:
    """Whether a word says something of these sheets, such as a skill, or is a difficulty."""
    is_gear = any(names.find(word, state.labels_of(who, GEAR)) for who in rollers)
    # These two were keywords before any others, and give way only to a whole name.
    prefixes = state.may_abbreviate(word) and word.lower() not in ("vs", "task")
    try:
        return is_gear or bool(_readings(state, rollers, word, prefixes))
    except SatError:
        return True


def _with_whole_names(state: State, rollers: Sequence[Who], words: Sequence[str]) -> Iterator[str]:
    """The words, with those that together name a skill, a trait or gear as one."""
    known = {names.loose(key) for who in rollers for key in state.labels_of(who, *RANKED, GEAR)}
    rest = list(words)
    while rest:
        whole = (n for n in range(len(rest[:6]), 1, -1) if names.loose(" ".join(rest[:n])) in known)
        length = 1 if names.loose(rest[0]) in known else next(whole, 1)
        yield " ".join(rest.pop(0) for _ in range(length))


def _signed_reading(state: State, rollers: Sequence[Who], word: str) -> Reading:
    """A Disadvantage, unless it is a short option with a value that the option can take."""
    why, flag, value = word[1:], word[:2], word[2:]
    if name := option_for(word):
        return Reading(name, value, "")
    other = ""
    if name := {"-s": "skill", "-u": "use", "-m": "note"}.get(flag, ""):
        known = {k: label for who in rollers for k, label in state.labels_of(who, *RANKED).items()}
        if name != "note" and names.find(value, known):
            return Reading(name, value, "")
        is_begun = state.may_abbreviate(word) and names.begun_by(value, known.values())
        if " " in value if name == "note" else is_begun:
            other = f"a {'note' if name == 'note' else 'name'} ({option(name, value, short=True)})"
    # Taken for a Disadvantage, `-secret` would make the roll in the open.
    if why.replace("-", "_") in _OPTION_NAMES:
        other = f"an option ({option(why)})"
    if other:
        dis = option("dis", why)
        raise UsageError(f'"{word}" could be a Disadvantage ({dis}) or {other}. Say which.')
    return Reading("dis", why, "")


def _sole_reading(state: State, rollers: Sequence[Who], word: str) -> Reading:
    prefixes = state.may_abbreviate(word)
    found = _readings(state, rollers, word, False) or _readings(state, rollers, word, prefixes)
    if len(found) > 1:
        both = listing((reading.said for reading in found), "or")
        raise UsageError(f'"{word}" could be {both}. Say which.')
    if found:
        return found[0]
    if any(names.find(word, state.labels_of(who, GEAR)) for who in rollers):
        return Reading("gear", word, "")
    if names.fold(word) in state.prep(MACROS).names:
        raise SatError(
            "A macro comes first, or right after the character: ", Remedy(f"roll {quoted(word)}")
        )
    other = names.find(word, state.characters)
    if other and other not in rollers:
        keys = [*rollers, other]
        together = Remedy(f"roll {','.join(map(quoted, keys))} ...", f"roll_group({keys}, ...)")
        raise UsageError(
            f"{state.name_of(other)} is another character. To roll against them, use "
            f"{option('vs', other)}. To roll together: ",
            together,
        )
    known = {key: name for who in rollers for key, name in state.labels_of(who, *RANKED).items()}
    remedy = (
        "Use pwr, vol, fin or wis, a Risk, a difficulty, a skill or trait, +WHY for an Advantage "
        f"or -WHY for a Disadvantage. A note goes after {option('note', short=True)}, in quotes."
    )
    missing = "No attribute, difficulty, skill or trait named"
    advice = names.advice(
        word, [*known.values(), *_HARDNESS.values(), *ATTRIBUTES.values(), *_OFTEN_TYPED], remedy
    )
    raise UsageError(f'{missing} "{word}". {advice}')


def _readings(state: State, rollers: Sequence[Who], word: str, prefixes: bool) -> list[Reading]:
    def key_in(known: Mapping[K, str]) -> K | None:
        return names.find(word, known, prefixes=prefixes)

    found = []
    if option_for(word) == "risk":
        risk = word.lstrip("rR")
        found.append(Reading("risk", risk, f"the Risk ({option('risk', risk, short=True)})"))
    if word[:1] == "+" and word[1:].strip():
        found.append(Reading("adv", word[1:], f"an Advantage ({option('adv', word[1:])})"))
    if names.fold(word) == "open":
        found.append(Reading("open", True, f"an open roll ({option('open')})"))
    if key := key_in(ATTRIBUTES):
        other = ATTRIBUTES[key].lower() if names.fold(word) == key else key
        found.append(Reading("attribute", key, f"the attribute {ATTRIBUTES[key]} ({other})"))
    if key := key_in(_HARDNESS):
        how = option("difficulty", key, short=True)
        found.append(Reading("difficulty", key, f"the difficulty {_HARDNESS[key]} ({how})"))
    for section, name in ((SKILLS, "skill"), (TRAITS, "use"), (CONNECTIONS, "use")):
        known = {
            key: label for who in rollers for key, label in state.labels_of(who, section).items()
        }
        if (own := key_in(known)) and all(reading[:2] != (name, own) for reading in found):
            how = option(name, known[own], short=True)
            found.append(Reading(name, own, f"the {section.key[:-1]} {known[own]} ({how})"))
    return found
