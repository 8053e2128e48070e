"""The one reader of a roll's line, for the shell, the prompt, macros and the Python API.

`read_line` makes a `RollLine` of what was typed. `games_for` then gives its words their meaning on
the sheets as they stand, as a typed request for each roller. Nothing below `lines` sees words.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, Self

from msgspec import Struct

from ..dice import notation
from ..errors import Remedy, SatError, UsageError, is_python, option
from ..games.options import AmendOptions, RollFlags, RollOptions
from ..games.request import RollRequest
from ..games.rolling import for_roller
from ..ledger.frozen import replace
from ..ledger.sections import NOBODY, Who
from ..ledger.shapes import TEXT
from ..ledger.state import State
from ..options import Several, as_list, declared
from ..text import names
from ..world.characters import ATTRIBUTES, character_key
from ..world.prep import MACROS, TABLES, prepared_key
from ..world.sheets import party_of
from ..world.values import Value, value_names, value_of, worked_out
from .keywords import KEYWORDS, take_keywords
from .macros import expand
from .plain_rolls import (
    bonus_length,
    dice_length,
    lookup_for,
    read_tail,
    starts_named_dice,
    table_length,
)
from .rollers import says_party, several, with_whole_name
from .sheet_words import are_dice, is_on_sheet, is_signed, understood
from .value_words import Step, changed_together, read_steps, starts_change

if TYPE_CHECKING:
    from ..games.group import Games

_NO_BEARING_ON_ODDS = ("count", "unique", "seed", "dice", "final", "situation", "secret")


class RollLine(Struct, frozen=True, dict=True):
    """A roll as it was asked for, with any macro written out."""

    words: Sequence[str]  # If several roll, these are the words after their names.
    options: Mapping[str, object]
    kind: Literal["one", "group", "repeated", "amendment", "value"] = "one"
    named: Sequence[str] | None = None  # Those who roll in a group, or None for the party.
    steps: Sequence[Step] = ()  # The values that it changes, for those named or else the campaign.
    asks_player: bool = False
    sets_exit_status: bool = False
    asked: str = ""  # The id of the ask that it answers.
    spelled_out: Collection[str] = ()  # A macro's own words, which are never taken for prefixes.

    @cached_property
    def request(self) -> RollRequest:
        """The options, checked. What the words mean is not yet part of it."""
        request = RollRequest(self.options, amending=self.kind == "amendment")
        for word in self.words:
            TEXT.checked("The roll", word)
        return request

    @property
    def typed(self) -> list[object]:
        """Everything in it that could be the name of a secret."""
        return [self.named, self.words, self.options, self.steps]

    def for_odds(self) -> Self:
        """The line without the options that have no bearing on its odds."""
        options = {k: v for k, v in self.options.items() if k not in _NO_BEARING_ON_ODDS}
        if self.kind == "group":
            return replace(self, options=options)
        once = {"count": 1} if _are_repeated(self.words) else {}
        return replace(self, options=options | once, kind="one")

    def remarks(self, has_roller: bool) -> Sequence[str]:
        """For plain dice: how they were read, where other rollers read them another way."""
        dice = self.words[1:] if has_roller and self.kind != "group" else self.words
        text = " ".join(dice)
        return _remarks_on(text)


class Opening(Struct, frozen=True):
    """What the start of a line is, if it is no command."""

    first: str  # Its first word, or its first few if together they are a name.
    is_whole_name: bool  # It names a character, a macro or a table in full.
    is_name_begun: bool  # It is at least the start of a character's name.
    is_list_alone: bool  # It names several characters, and says no more.
    is_sheet: bool  # It is only a character's name.


@lru_cache(maxsize=256)
def _remarks_on(text: str) -> Sequence[str]:
    return notation.read(text).remarks if notation.is_notation(text) else ()


def read_line(state: State, words: Sequence[str], typed: RollFlags) -> RollLine:
    """Read a line as it is typed at a shell or the prompt."""
    words, flags, spelled_out = expand(state, with_whole_name(state, list(words)), typed)
    options = {k: v for k, v in flags.items() if k not in ("party", "ask", "exit_status")}
    line = RollLine(
        words,
        options,
        asks_player=flags.get("ask", False),
        sets_exit_status=flags.get("exit_status", False),
        spelled_out=spelled_out,
    )
    if rollers := several(state, words, flags.get("party", False)) or changed_together(
        state, words
    ):
        line = replace(line, kind="group", named=rollers.named, words=rollers.words)
    line = with_keywords(state, line, overridable=flags.keys() - typed.keys())
    is_repeated = _are_repeated(line.words) or line.options.keys() & {"count", "unique"}
    return replace(line, kind="repeated") if is_repeated and line.kind == "one" else line


def with_keywords(
    state: State, line: RollLine, roller: Who | None = None, overridable: Collection[str] = ()
) -> RollLine:
    """The line with its keywords, its table and its note as options. An amendment has a `roller`.

    The options that came from a macro are `overridable`.
    """
    state, words = (
        _spelling_out(state, line.spelled_out),
        [TEXT.checked("The roll", w) for w in line.words],
    )
    start, rollers = _rollers_of(state, line) if roller is None else (0, [roller] if roller else [])
    head, rest = words[:start], words[start:]
    is_alone = not (rest[1:] or rollers or roller is not None)
    if not rest or (
        is_alone and not names.find(re.split("[-+=]", rest[0])[0], value_names(state, NOBODY))
    ):
        return line
    left: list[str]
    found: list[tuple[str, object]]
    if roller is None and starts_change(state, rollers, rest):
        steps, tail = read_steps(rest)
        line = replace(line, kind="value", named=_whose(line, head, rollers), steps=steps)
        head, left, found = [], [], read_tail(state, [], "", tail)
    elif (is_plain := are_dice(rest)) or starts_named_dice(state, rollers, rest):
        length = dice_length(rest, lookup_for(state, rollers))
        dice = " ".join(rest[:length])
        left, found = (rest[:length], []) if is_plain else ([], [("notation", dice)])
        found += read_tail(state, rollers, dice, rest[length:])
    elif (length := table_length(state, rest)) and not (
        rollers and is_on_sheet(state, rollers, rest[0])
    ):
        table, end = " ".join(rest[:length]), length + bonus_length(rest[length:])
        left, found = [], [("table", table), *read_tail(state, rollers, table, rest[end:])]
        found += [("bonus", "".join(rest[length:end]))] if end > length else []
    elif rollers or roller is not None or rest[0].lower() in KEYWORDS.keys() - {"table"}:
        left, found = take_keywords(state, rollers, rest)
    else:
        return line
    options = _with_options(line.options, found, overridable)
    return replace(
        line,
        words=head + left,
        asks_player=bool(options.pop("ask", line.asks_player)),
        sets_exit_status=bool(options.pop("exit_status", line.sets_exit_status)),
        options=options,
    )


def group_line(who: Several | None, words: Sequence[str], options: RollOptions) -> RollLine:
    """The line for those whom a program names, or with None for the party."""
    return RollLine(words, options, "group", None if who is None else [*map(str, as_list(who))])


def read_opening(state: State, words: Sequence[str]) -> Opening:
    whole, (first, *rest) = " ".join(words), with_whole_name(state, list(words))
    characters, macros, tables = (
        state.characters,
        state.prep(MACROS).names,
        state.prep(TABLES).names,
    )
    is_exact = bool(names.find(first, characters) or names.find(first, macros))
    is_whole = is_exact or bool(table_length(state, words) or names.find(whole, characters))
    is_value = not is_whole and bool(
        names.find(re.split("[-+=]", first)[0], value_names(state, NOBODY))
        or names.find(first, value_names(state, NOBODY))
    )
    is_whole = is_whole or is_value or (bool(rest) and says_party(state, words))
    start, prefixes = first.partition(",")[0], state.may_abbreviate(first)
    return Opening(
        first,
        is_whole,
        is_name_begun=is_whole or _begins_a_name(start, characters, prefixes),
        is_list_alone="," in first and not (is_exact or rest),
        is_sheet=bool(names.find(whole, characters))
        or not (rest or is_value or names.find(first, macros | tables)),
    )


def games_for(state: State, line: RollLine) -> "Games":
    """A game for each roll that a line asks for, before any die falls."""
    state, request = _spelling_out(state, line.spelled_out), line.request
    if line.kind == "value":
        raise UsageError("That changes a value, and is no roll. Leave out the value's name.")
    if line.kind in ("group", "repeated"):
        return _several_games(state, line, request)
    who, request = _for_one(state, line.words, request)
    game = for_roller(state, who, request)
    game.mark(asked=line.asked)
    return [(game, request)]


def value_asked_for(state: State, words: Sequence[str]) -> tuple[Who, Value] | None:
    """The value that a line only names, as `pip hp` does, if it has no dice to roll."""
    *named, word = with_whole_name(state, list(words)) or [""]
    is_named = len(named) == 1 and not are_dice(named) and "," not in named[0]
    who = names.find(named[0], state.characters, prefixes=True) if is_named else NOBODY
    if who is None or (named and not who) or (who and is_on_sheet(state, [who], word)):
        return None
    if not (key := names.find(word, value_names(state, who))):
        return None
    value = value_of(state, who, key)
    has_dice = isinstance(value.value, str) and worked_out(state, who, value) is None
    return None if has_dice else (who, value)


def _several_games(state: State, line: RollLine, request: RollRequest) -> "Games":
    from ..games import group

    if line.kind == "group":
        rollers = group.rollers(state, line.named, request)
        return group.prepare(state, line.named, understood(state, rollers, line.words, request))
    counted = request.with_options(count=request.count or 1)
    return group.repeated(for_roller(state, *_for_one(state, line.words, counted)), request)


def _whose(line: RollLine, head: Sequence[str], rollers: Sequence[Who]) -> Sequence[str]:
    """Those whose values a line changes. Without any, they are the campaign's."""
    if line.kind != "group":
        return head
    if line.named is None and not rollers:
        raise SatError("There is no party yet. To add a character: ", Remedy("char add NAME"))
    return rollers if line.named is None else line.named


def _rollers_of(state: State, line: RollLine) -> tuple[int, list[Who]]:
    """How many of a line's words name its roller, and the keys of all who roll and are known."""

    def key_of(word: str) -> Who | None:
        return names.find(word, state.characters, prefixes=state.may_abbreviate(word))

    words = line.words
    if line.kind == "group" and line.named is None:
        return 0, [sheet.key for sheet in party_of(state)]
    if line.kind == "group":
        return 0, [who for who in map(key_of, line.named or ()) if who]
    if not words[1:] or _is_dice(state, words) or not (who := key_of(words[0])):
        return 0, []
    length = table_length(state, words)
    is_named = names.find(words[0], state.characters) or is_on_sheet(state, [who], words[1])
    return (0, []) if length == len(words) or (length and not is_named) else (1, [who])


def _with_options(
    given: Mapping[str, object], found: Sequence[tuple[str, object]], overridable: Collection[str]
) -> dict[str, object]:
    options, known = dict(given), declared(RollFlags, AmendOptions)
    for name, value in (pair for pair in found if pair[0]):
        old = options.get(name)
        if name == "party":
            raise UsageError("The party comes first, as in: ", Remedy("party wis 2"))
        if known[name].repeats:
            options[name] = [*as_list(() if old is None else old), value]
        elif old in (None, value) or name in overridable:
            options[name] = value
        elif name == "note":
            whole = option("note", f"{old} {value}", short=True)
            raise UsageError(f"A note of several words needs quotes, as in: {whole}")
        else:
            raise UsageError(f"A roll cannot have two of {option(name)}. Keep one.")
    return options


def _for_one(state: State, words: Sequence[str], request: RollRequest) -> tuple[Who, RollRequest]:
    """Who rolls, and the request with the other words as its options."""
    if not words:
        return NOBODY, request
    if all(map(_is_circumstance, words)) and not notation.is_notation(" ".join(words)):
        return NOBODY, understood(state, [], words, request)
    if _is_dice(state, words):
        return NOBODY, request.with_options(notation=" ".join(words))
    if table := _table_named(state, words):
        return NOBODY, request.with_options(table=table)
    who = character_key(state, words[0])
    return who, understood(state, [who], words[1:], request) if words[1:] else request


def _spelling_out(state: State, words: Collection[str]) -> State:
    """The state, but with these words matching whole names only."""
    allowed = state.may_abbreviate
    return (
        replace(state, may_abbreviate=lambda w: w not in words and allowed(w)) if words else state
    )


def _begins_a_name(word: str, characters: Mapping[Who, str], prefixes: bool) -> bool:
    """Whether a word could be a character. If it could be several, the roll will say so."""
    try:
        return bool(names.find(word, characters, prefixes=prefixes))
    except SatError:
        return True


def _are_repeated(words: Sequence[str]) -> bool:
    """Whether they are dice such as `6x4d6`, with or without a character."""
    return any(notation.is_repeated(" ".join(words[n:])) for n in (0, 1))


def _table_named(state: State, words: Sequence[str]) -> str | None:
    """The table that the words name, if they name no character. Other meanings are refused."""
    word, prefixes = words[0], state.may_abbreviate(words[0])
    is_character = names.find(word, state.characters, prefixes=prefixes)
    whole, tables = " ".join(words), state.prep(TABLES).names
    if is_character:
        return names.find(whole, tables) if words[1:] else None
    if table := names.find(whole, tables, prefixes=prefixes and not names.find(word, ATTRIBUTES)):
        return table
    plain = " ".join(one for one in words if not _is_circumstance(one))
    if table := names.find(plain, tables):
        signed = next(filter(_is_circumstance, words))
        raise UsageError(f"{signed} does not go with the table {tables[table]}. Leave it out.")
    if word == "table" and words[1:]:
        return prepared_key(state, state.prep(TABLES), " ".join(words[1:]))
    if names.typo_of(whole, tables) and not names.typo_of(word, state.characters):
        state.match(whole, tables, "No character or table named", "")
    if names.find(word, ATTRIBUTES):
        everyone = Remedy(f"roll --party {word}", f"roll_group(None, {word!r})")
        odds = () if is_python() else (", or ", Remedy(f"odds --party {word}"))
        raise UsageError(f"Whose {word}? Name a character first. For everyone: ", everyone, *odds)
    if "," in word and is_python():
        raise UsageError(f'"{word}" is several characters. For them all, use roll_group.')
    return None


def _is_circumstance(word: str) -> bool:
    return is_signed(word) or (word[:1] == "+" and is_signed(f"-{word[1:]}"))


def _is_dice(state: State, words: Sequence[str]) -> bool:
    """A whole name comes first, then dice, and then the start of a name."""
    text, word = " ".join(words), words[0]
    if not notation.looks_like_notation(text):
        return False
    if names.find(word, state.characters) or names.find(text, state.prep(TABLES).names):
        return False
    if notation.is_notation(text):
        return True
    prefixes = state.may_abbreviate(word) and not are_dice([word]) and word[:1].isalpha()
    return not names.find(word, state.characters, prefixes=prefixes)
