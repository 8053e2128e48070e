"""From a roll as it was asked for to the inputs that its record will hold."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypedDict

from satcli.errors import SatError, UsageError
from satcli.ledger import names
from satcli.ledger.characters import ranked, skill_to_learn
from satcli.ledger.kinds import D8, DICE_COUNT, GAMES
from satcli.ledger.names import typed
from satcli.ledger.records import Record, draft, revised
from satcli.ledger.shapes import COUNT, DIFFICULTY, RANK, RATING, RISK, TEXT, Whole, checked
from satcli.ledger.state import Sheet, State, check_other_player
from satcli.rules import notation
from satcli.rules.limits import check_pool
from satcli.rules.risk import ATTRIBUTES


class RollOptions(TypedDict, total=False):
    """The options of `sat roll`. Those that may be repeated take one value or a list."""

    risk: int
    skill: str
    adv: int | str | Sequence[int | str]
    dis: int | str | Sequence[int | str]
    carry: bool
    carry_from: str | Sequence[str]
    learn: str
    new: bool
    rating: int
    level: int
    difficulty: int | str
    use: str | Sequence[str]
    rank: int
    situation: int
    spend: int
    helper: str | Sequence[str]
    dice: str | Sequence[int]
    final: str | Sequence[int]
    note: str
    seed: str
    secret: bool


Options = Mapping[str, Any]

_RISK = ("risk", "skill", "adv", "dis", "carry", "carry_from", "learn", "new", "rating", "level")
_OBSTACLE = ("difficulty", "use", "rank", "situation")
_BOTH = ("spend", "helper", "final")
_ANY = ("dice", "note", "seed", "secret")
_TAKEN_BY = {
    "risk": (*_RISK, "attribute", *_BOTH, *_ANY),
    "obstacle": (*_OBSTACLE, *_BOTH, *_ANY),
    "dice": ("notation", *_ANY),
    "table": _ANY,
}
_CALLED = {
    "risk": "a Risk roll",
    "obstacle": "an obstacle roll",
    "dice": "plain dice",
    "table": "a table roll",
}
_NUMBERS = {
    "risk": ("risk", "Risk", RISK),
    "difficulty": ("difficulty", "The difficulty", DIFFICULTY),
    "rating": ("rating", "--rating", RATING),
    "level": ("level", "--level", RANK),
    "rank": ("rank", "--rank", COUNT),
    "spend": ("spent", "--spend", COUNT),
    "situation": ("situation", "--situation", D8),
}
_WHERE_WORDS_GO = (
    "A Risk goes after -r, a difficulty after -d, a skill after -s, each trait after its own -u, "
    "and a note after -m, in quotes."
)
_NEEDS_SHEET = ("skill", "carry", "learn", "use", "spend")
_WITHOUT_SHEET = ("rating", "level", "rank")


def read_request(state: State, words: Sequence[str], options: Options) -> Record:
    """The inputs of a roll. Its Risk or difficulty is 0 if neither it nor the scene names one."""
    words = [checked("The roll", word, TEXT) for word in words]
    sheet = None
    if words and not _is_dice(state, words):
        _check_not_mistaken(state, words[0])
        sheet = state.character(words.pop(0))
    if words and notation.looks_like_notation(" ".join(words)):
        kind, options = "dice", {**options, "notation": " ".join(words)}
    else:
        if len(words) > 1:
            raise UsageError(f'"{words[1]}" is one word too many. {_WHERE_WORDS_GO}')
        if words:
            attribute_key(state, words[0])
            options = {**options, "attribute": words[0]}
        kind = _game(state, sheet, options)
    inputs = draft(kind, who=sheet.key if sheet else "")
    if kind in GAMES:
        target = "risk" if kind == "risk" else "difficulty"
        inputs = revised(
            inputs,
            rules=state.rules.changed(),
            penalty=sum(held["penalty"] for held in sheet.setbacks.values()) if sheet else 0,
            **{target: getattr(state.scene, target)},
        )
    inputs = revise(state, inputs, options)
    if kind == "risk" and sheet and not inputs["attribute"]:
        raise UsageError(
            "A Risk roll needs an attribute: pwr, vol, fin or wis, as in: "
            f"sat roll {typed(sheet.key)} fin -r {inputs['risk'] or 3}"
        )
    return inputs


def revise(state: State, inputs: Record, options: Options) -> Record:
    """The inputs, with those that the options name looked up afresh."""
    sheet = state.sheet(inputs["who"]) if inputs["who"] else None
    _check_options(inputs.kind, sheet, options)
    fields: dict[str, Any] = {
        field: checked(what, options[option], shape)
        for option, (field, what, shape) in _NUMBERS.items()
        if option in options
    }
    check_pool(fields.get("spent", 0))
    for option in ("adv", "dis"):
        if option in options:
            fields[option], fields[f"{option}_for"] = _circumstances(option, options[option])
    if "note" in options:
        fields["note"] = checked("The note", options["note"], TEXT)
    if "secret" in options:
        fields["secret"] = bool(options["secret"])
    if "notation" in options:
        fields["notation"] = str(notation.parse(options["notation"]))
    if "situation" in options:
        fields["situation_given"] = True
    if "helper" in options:
        fields["helpers"] = _helpers(state, sheet, _many(options["helper"]))
    if "carry" in options or "carry_from" in options:
        fields["carried"] = _carried(state, sheet, inputs["carried"], options)
    if sheet:
        fields |= _from_sheet(state, sheet, options)
    return revised(inputs, **fields)


def real_faces(options: Options, digits: bool) -> list[int]:
    """The faces of `--dice` or `--final`. With `digits`, they need nothing between them."""
    given = options.get("dice", options.get("final"))
    if given is None:
        return []
    if isinstance(given, str | int):
        if not re.fullmatch(r"[\s,]*[0-9][0-9\s,]*", str(given)):
            raise UsageError(f'"{given}" is not a row of faces. Write them as in "5 2 4 4 1".')
        given = re.findall("[0-9]" if digits else "[0-9]+", str(given))
    if not given:
        raise UsageError("The list of faces is empty. Give each die that was thrown.")
    return [checked("A face", face, Whole(0, 10**9)) for face in given]


def attribute_key(state: State, word: str) -> str:
    remedy = f"Use pwr, vol, fin or wis. {_WHERE_WORDS_GO}"
    if names.fold(str(word)) in state.macros:
        remedy = f"A macro comes first, and names the character itself: sat roll {typed(word)}"
    return state.match(word, ATTRIBUTES, "No attribute named", remedy)


def _check_not_mistaken(state: State, word: str) -> None:
    """A first word that is no character's, but has another meaning."""
    if names.find(word, state.characters, prefixes=state.may_abbreviate(word)):
        return
    if names.fold(word) in state.tables:
        raise SatError(f'"{word}" is a table. To roll on it: sat table roll {typed(word)}')
    if names.find(word, ATTRIBUTES):
        raise UsageError(
            f"Whose {word}? Name a character first. For everyone's odds: sat odds --party {word}"
        )


def _is_dice(state: State, words: Sequence[str]) -> bool:
    text = " ".join(words)
    if notation.is_notation(text):
        return True
    return notation.looks_like_notation(text) and not names.find(words[0], state.characters)


def _game(state: State, sheet: Sheet | None, options: Options) -> str:
    risk = [option for option in (*_RISK, "attribute") if option in options]
    obstacle = [option for option in _OBSTACLE if option in options]
    if risk and obstacle:
        remedy = "Use -r for a Risk roll or -d for an obstacle roll, with that game's options only."
        if risk == ["skill"]:
            remedy = "An obstacle roll takes a skill with -u."
        raise UsageError(
            f"{_flag(risk[0]).capitalize()} belongs to a Risk roll and {_flag(obstacle[0])} to "
            f"an obstacle roll. {remedy}"
        )
    if risk or obstacle:
        return "risk" if risk else "obstacle"
    scene = state.scene
    return "obstacle" if scene.difficulty or (sheet and not scene.risk) else "risk"


def _check_options(kind: str, sheet: Sheet | None, options: Options) -> None:
    for option, value in options.items():
        if option not in _TAKEN_BY[kind]:
            raise UsageError(f"{_flag(option)} does not go with {_CALLED[kind]}. Leave it out.")
        if sheet and option in _WITHOUT_SHEET:
            raise UsageError(
                f"{_flag(option)} is for rolls without a sheet. Leave it out, or leave out "
                f"{sheet.name}."
            )
        if value and not sheet and option in (*_NEEDS_SHEET, "attribute"):
            raise UsageError(
                f"{_flag(option)} needs a character: name one first, as in: sat roll WHO ... "
                "Without a sheet, use --rating, --level or --rank."
            )
    if "dice" in options and "final" in options:
        raise UsageError("--dice gives every face and --final only the last pool. Use one of them.")
    if options.get("new") and not options.get("learn"):
        raise UsageError("--new goes with --learn SKILL. Add that, or leave it out.")


def _from_sheet(state: State, sheet: Sheet, options: Options) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    if "attribute" in options:
        attribute = attribute_key(state, options["attribute"])
        fields |= {"attribute": attribute, "rating": getattr(sheet, attribute)}
    if "skill" in options:
        skill = options["skill"] and _skill(state, sheet, options["skill"])
        fields |= {"skill": skill, "level": sheet.skills[skill].level if skill else 0}
    if "learn" in options:
        word, new = options["learn"], bool(options.get("new"))
        fields["learn"] = word and skill_to_learn(state, sheet, word, new)
    if "use" in options:
        keys = [ranked(state, sheet, word) for word in _many(options["use"])]
        uses = {key: rank_of(sheet, key) for key in keys}
        fields |= {"uses": uses, "rank": sum(uses.values())}
    return fields


def rank_of(sheet: Sheet, key: str) -> int:
    level = sheet.skills[key].level if key in sheet.skills else 0
    return max(level, sheet.traits.get(key, 0), sheet.connections.get(key, 0))


def _skill(state: State, sheet: Sheet, word: str) -> str:
    known = state.named(sheet.key, "skills")
    others = f"There is {names.listing(known.values())}. " if known else ""
    remedy = f"{others}To put a loss's points into a new skill, use --learn {typed(str(word))}"
    return state.match(word, known, f"{sheet.name} has no skill named", remedy)


def _circumstances(option: str, given: Any) -> tuple[int, list[str]]:
    """How many Advantages or Disadvantages there are, and the reasons among them."""
    count, reasons = 0, []
    for item in _many(given):
        if re.fullmatch(r"\s*[-+]?[\d.]+\s*", str(item)):
            count += checked(f"--{option}", item, COUNT)
        else:
            reasons.append(checked(f"--{option}", item, TEXT))
    count += len(reasons)
    if count > DICE_COUNT.high:
        raise UsageError(
            f"--{option} comes to {count:,}, past the limit of {DICE_COUNT.high} dice. Use fewer."
        )
    return count, reasons


def _helpers(state: State, sheet: Sheet | None, given: list[Any]) -> list[dict[str, str]]:
    helpers: dict[str, dict[str, str]] = {}
    for item in given:
        word, how = split_helper(state, checked("--helper", item, TEXT))
        helper = state.character(word)
        if sheet:
            check_other_player(helper, sheet, "help")
        if helper.key in helpers:
            raise SatError(f"{helper.name} can spend one die on a roll. Name each helper once.")
        helpers[helper.key] = {"who": helper.key} | ({"how": how} if how else {})
    return list(helpers.values())


def split_helper(state: State, text: str) -> tuple[str, str]:
    """Part `WHO:HOW` at its first colon, unless that is part of somebody's name."""
    cuts = [at for at, letter in enumerate(text) if letter == ":"] + [len(text)]
    cut = next((at for at in cuts if names.find(text[:at], state.characters)), cuts[0])
    return text[:cut].strip(), text[cut + 1 :].strip()


def _carried(
    state: State, sheet: Sheet | None, carried: Mapping[str, int], options: Options
) -> dict[str, int]:
    own = sheet.key if sheet else ""
    kept = {
        who: n
        for who, n in carried.items()
        if ("carry" if who == own else "carry_from") not in options
    }
    earners = [state.character(word) for word in _many(options.get("carry_from", ()))]
    if sheet and options.get("carry"):
        earners.insert(0, sheet)
    for earner in earners:
        if not earner.excess:
            raise SatError(
                f"{earner.name} has no excess successes to carry: they come from beating a Risk, "
                "and last until the next Risk roll. Roll without them."
            )
    return kept | {earner.key: earner.excess for earner in earners}


def _many(given: Any) -> list[Any]:
    items = given if isinstance(given, list | tuple) else [given]
    return [item for item in items if item != ""]


def _flag(option: str) -> str:
    return "an attribute" if option == "attribute" else f"--{option.replace('_', '-')}"
