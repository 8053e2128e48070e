"""Tab completion from the campaign: its characters, skills, tables and macros."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import typer

from satcli.cli.call import shared_options
from satcli.errors import SatError
from satcli.ledger import characters, names
from satcli.ledger.state import State
from satcli.rules.obstacle import DIFFICULTIES, SETBACKS
from satcli.rules.risk import ATTRIBUTES
from satcli.store import find
from satcli.store.journal import Journal

Completer = Callable[[typer.Context, str], list[str]]
Offer = Callable[[State, dict[str, Any]], Iterable[str]]


def completer(offer: Offer) -> Completer:
    """`offer` gets the campaign and the arguments typed so far."""

    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        typed = {"words": ctx.args, **shared_options(ctx)}
        try:
            path = None if typed.get("personal") else find.find(typed.get("campaign"))
            state = Journal(path or find.personal(), lambda warning: None, b"\n").state()
            words = [word.replace(" ", "-") for word in offer(state, typed)]
        except SatError:
            return []
        # Some shells evaluate what they are offered, and a shared file can hold any name.
        safe = [word for word in dict.fromkeys(words) if re.fullmatch(r"\w[\w.-]*", word)]
        # Typer drops what does not begin exactly as typed, and names match in any case.
        matching = (word for word in safe if word.startswith(incomplete.lower()))
        return [incomplete + word[len(incomplete) :] for word in matching]

    return complete


def among(words: Iterable[str]) -> Completer:
    return completer(lambda state, typed: words)


def on_sheet(*groups: str) -> Completer:
    """The names on the sheet of the character already typed, or else on any."""

    def offer(state: State, typed: dict[str, Any]) -> list[str]:
        word = typed.get("who") or next(iter(typed["words"]), "")
        who = names.find(word, state.characters, prefixes=True)
        keys = [who] if who else state.characters
        return [name for key in keys for name in state.named(key, *groups)]

    return completer(offer)


def _characters(state: State, typed: dict[str, Any]) -> list[str]:
    return [sheet.key for sheet in sorted(state.sheets(), key=lambda sheet: sheet.retired)]


def _roll_words(state: State, typed: dict[str, Any]) -> Iterable[str]:
    if not typed["words"] and not typed.get("party"):
        return [*(sheet.key for sheet in state.party()), *state.macros]
    return ATTRIBUTES if len(typed["words"]) < 2 else ()


CHARACTERS = completer(_characters)
ROLL_WORDS = completer(_roll_words)
TABLES = completer(lambda state, typed: state.tables)
SCENES = completer(lambda state, typed: state.scenes)
SKILLS = on_sheet("skills")
RANKED = on_sheet(*characters.RANKED)
HELD_SETBACKS = on_sheet("setbacks")
KNOWN_SETBACKS = among(SETBACKS)
DIFFICULTY_NAMES = among([name.lower() for name in DIFFICULTIES.values()])
