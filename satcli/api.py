"""A campaign, for Python programs and for the command line."""

import os
import warnings
from collections.abc import Mapping
from contextlib import AbstractContextManager
from fractions import Fraction
from pathlib import Path
from typing import Any, Unpack

from satcli.errors import SatError, UsageError
from satcli.ledger import actions, characters, rolling
from satcli.ledger.chances import odds_of
from satcli.ledger.characters import SheetOptions
from satcli.ledger.history import Filters, select
from satcli.ledger.records import Record
from satcli.ledger.request import RollOptions, read_request
from satcli.ledger.shapes import TEXT, checked
from satcli.ledger.state import Sheet
from satcli.ledger.undo import undo
from satcli.rules.notation import parse
from satcli.rules.odds import Odds
from satcli.store import find
from satcli.store.journal import Journal, new_seed


def open_campaign(path: str | os.PathLike[str] | None = None) -> "Campaign":
    """Open a campaign file. Without a path it is found as the command line finds it."""
    found = find.find(path)
    if found is None:
        raise SatError("There is no campaign here. Give its path, or start one: sat init")
    journal = Journal(found.absolute(), lambda warning: warnings.warn(warning, stacklevel=2))
    journal.read()
    return Campaign(journal)


class Campaign:
    """Made by `open_campaign`. Every call sees the file as it is now.

    A method that returns a `Record` has saved it. One that raises `SatError` has changed nothing.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def __repr__(self) -> str:
        return f"<Campaign {self.path}>"

    @property
    def path(self) -> Path:
        return self._journal.path

    @property
    def name(self) -> str:
        return self._journal.state().name

    @property
    def bowl(self) -> int:
        """The reward dice in the bowl."""
        return self._journal.state().bowl

    def sheets(self) -> list[Sheet]:
        """Every character, retired or not."""
        return self._journal.state().sheets()

    def sheet(self, who: str) -> Sheet:
        return self._journal.state().character(who)

    def history(self, *, last: int | None = None, **filters: Unpack[Filters]) -> list[Record]:
        """The records that pass the filters of `sat log`, oldest first."""
        given: Any = {key: value for key, value in filters.items() if value is not None}
        return select(*self._journal.read(), given, last)

    def add_character(self, name: str, **sheet: Unpack[SheetOptions]) -> Record:
        return self._journal.record(lambda state, _: characters.add(state, name, sheet))

    def roll(self, *words: str, **options: Unpack[RollOptions]) -> Record:
        """Roll as `sat roll` does: `roll("magena", "fin", risk=3)`, `roll("2d6+1")`."""
        seed, given = new_seed(), _given(options)
        return self._journal.record(
            lambda state, _: rolling.rolled(state, rolling.plan_roll(state, words, given, seed))
        )

    def roll_table(
        self,
        name: str,
        *,
        note: str = "",
        seed: str | None = None,
        dice: str | None = None,
        secret: bool = False,
    ) -> Record:
        fresh = new_seed()
        given = _given({"note": note, "seed": seed, "dice": dice, "secret": secret})
        return self._journal.record(
            lambda state, _: rolling.rolled(state, rolling.plan_table(state, name, given, fresh))
        )

    def odds(self, *words: str, **options: Unpack[RollOptions]) -> Odds:
        """The exact odds of a Risk or obstacle roll, for the automatic choices."""
        inputs = read_request(self._journal.state(), words, _given(options))
        if inputs.kind == "dice":
            raise UsageError("Plain dice are neither won nor lost. Use dice_odds.")
        rolling.check_target(inputs)
        return odds_of(inputs)

    def dice_odds(self, notation: str) -> dict[int, Fraction]:
        """The chance of each total of plain dice, lowest first."""
        from satcli.rules.plain_odds import total_odds

        return total_odds(parse(checked("The notation", notation, TEXT)))

    def advance(
        self,
        who: str,
        skill: str,
        *,
        points: int | None = None,
        grant: int = 0,
        new: bool = False,
        note: str = "",
    ) -> Record:
        """Put unspent points into a skill: all of them by default, or none beside a `grant`."""
        return self._journal.record(
            lambda state, _: characters.advance(state, who, skill, points, grant, new, note)
        )

    def bowl_add(self, count: int = 1, *, note: str = "") -> Record:
        return self._journal.record(lambda state, _: actions.bowl_add(state, count, note))

    def bowl_remove(self, count: int = 1, *, note: str = "") -> Record:
        return self._journal.record(lambda state, _: actions.bowl_remove(state, count, note))

    def bowl_give(self, who: str, *, by: str, note: str = "") -> Record:
        return self._journal.record(lambda state, _: actions.bowl_give(state, who, by, note))

    def note(self, text: str, *, secret: bool = False) -> Record:
        return self._journal.record(lambda *_: actions.note(text, secret))

    def undo(self, id: str | None = None, *, note: str = "") -> Record:
        """Reverse a record or a batch: by default the last that is in play."""
        journal = self._journal
        return journal.record(lambda state, history: undo(state, history, id, note, journal.batch))

    def transaction(self) -> AbstractContextManager[None]:
        """Save the changes of a `with` block all at once, as a batch, or on an error none."""
        return self._journal.transaction()


def _given(options: Mapping[str, object]) -> dict[str, object]:
    return {
        key: value for key, value in options.items() if value is not None and value is not False
    }
