"""What the braces in a table's rows lead to, and whether following them can end."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from ..errors import SatError, UsageError
from .notation import Notation, parse
from .tables import Table

BRACES = r"\{\s*+([^{}]*[^{}\s])\s*\}"
DEPTH = 32
HITS = 1_000
CHARACTERS = 100_000

Lookup = Callable[[str], Table | None]
Target = Table | Notation | None


class _Needs(NamedTuple):
    """What one row leads to."""

    tables: list[str]
    dice: int
    characters: int


def identity(name: str) -> str:
    """A name whatever its case or spacing. A replay has only names to tell tables apart by."""
    return " ".join(unicodedata.normalize("NFD", name).casefold().split())


def targets(key: str, top: Table, tables: Lookup) -> dict[str, Target]:
    """What each name in braces means, in every row that a roll on `top` can come to.

    Loops and runaways are refused here, before any die is thrown, so alike for every seed.
    """
    found: dict[str, Target] = {}
    needs: dict[str, list[_Needs]] = {}
    waiting = [(identity(key), top)]
    while waiting:
        own, table = waiting.pop()
        if own in needs:
            continue
        needs[own] = []
        for row in table.rows:
            names = re.findall(BRACES, row.text) if "{" in row.text else []
            found |= {name: tables(name) or _dice(name) for name in names if name not in found}
            linked = [(identity(n), to) for n in names if isinstance(to := found[n], Table)]
            dice = sum(found[name] is not None for name in names) - len(linked)
            needs[own].append(_Needs([name for name, _ in linked], dice, len(row.text)))
            waiting += linked
    _check_loops(key, needs)
    _check_size(key, needs)
    return found


def too_deep(key: str) -> SatError:
    return SatError(
        f"Table {key} leads through more than {DEPTH} tables, one inside another. "
        "Put plain text in place of some of the braces."
    )


def too_large(key: str) -> SatError:
    return SatError(
        f"One roll on table {key} can grow past the limit of {HITS:,} rolls or {CHARACTERS:,} "
        "characters. Put fewer braces in its rows, or in the tables that they name."
    )


def _dice(text: str) -> Notation | None:
    try:
        return parse(text)
    except UsageError:
        return None


def _check_loops(key: str, needs: Mapping[str, list[_Needs]]) -> None:
    """A table can end if it has a row whose tables all can."""
    endless = set(needs)
    for _ in range(DEPTH):
        ending = {own for own in endless if any(endless.isdisjoint(r.tables) for r in needs[own])}
        if not ending:
            raise _loop(min(endless), endless, needs)
        endless -= ending
        if not endless:
            return
    raise too_deep(key)


def _loop(own: str, endless: set[str], needs: Mapping[str, list[_Needs]]) -> SatError:
    path: list[str] = []
    while own not in path:
        path.append(own)
        own = next(name for name in needs[own][0].tables if name in endless)
    circle = " → ".join([*path[path.index(own) :], own])
    return SatError(
        f"Table {own} never ends: every row leads into a loop, such as {circle}. "
        "Give it a row that leads out, or take the braces off a name."
    )


def _check_size(key: str, needs: Mapping[str, list[_Needs]]) -> None:
    """Measure the largest result of each table. Tables that name each other have no largest."""
    others = {own: {n for row in rows for n in row.tables} - {own} for own, rows in needs.items()}
    largest: dict[str, tuple[int, int]] = {}
    for depth in range(DEPTH + 1):
        ready = [own for own in needs if own not in largest and others[own] <= largest.keys()]
        if ready and depth == DEPTH:
            raise too_deep(key)
        for own in ready:
            largest[own] = _largest((row for row in needs[own] if own not in row.tables), largest)
            largest[own] = _largest(needs[own], largest)
            hits, characters = largest[own]
            if hits > HITS or (others[own] and characters > CHARACTERS):
                raise too_large(key)


def _largest(rows: Iterable[_Needs], known: Mapping[str, tuple[int, int]]) -> tuple[int, int]:
    hits = characters = 0
    for row in rows:
        hits = max(hits, 1 + row.dice + sum(known[name][0] for name in row.tables))
        characters = max(characters, row.characters + sum(known[name][1] for name in row.tables))
    return hits, characters
