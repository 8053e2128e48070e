"""A campaign, for Python programs and for the command line: every operation, once."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Self, Unpack

from .errors import SatError, UsageError
from .model import Record, RollRequest, Scene, Sheet
from .model import options as o
from .model.shapes import TEXT
from .model.slots import BOWL
from .play import bowl, dice, notes, rolling, scenes, sessions, setbacks, sheets, skills, tables
from .rules.notation import parse
from .rules.odds import Odds
from .rules.progression import Skill
from .store import disk, find
from .store.journal import Action, Journal, new_campaign, new_id, new_seed

__all__ = ["Campaign", "Odds", "Record", "SatError", "Sheet", "Skill", "open_campaign"]

if TYPE_CHECKING:  # A roll needs nothing from `audit`, so that is loaded where it is used.
    from .audit.stats import Stats
    from .audit.verify import Report


def open_campaign(path: str | os.PathLike[str] | None = None) -> "Campaign":
    """Open a campaign file. Without a path it is found as the command line finds it."""
    found = find.find(path)
    if found is None:
        raise SatError("There is no campaign here. Give its path, or start one: sat init")
    journal = Journal(found.absolute())
    journal.read()
    return Campaign(journal)


class Campaign:
    """Made by `open_campaign` or `Campaign.create`. Every call sees the file as it is now.

    A method that returns a `Record` has saved it. One that raises `SatError` has changed nothing.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal

    def __repr__(self) -> str:
        return f"<Campaign {self.path}>"

    @classmethod
    def create(cls, path: str | os.PathLike[str] = ".", *, name: str | None = None) -> Self:
        """Start a campaign in a new file, or in a folder. Nothing is ever overwritten."""
        target, usual_name = find.new_place(os.fspath(path))
        name = TEXT.checked("The name", usual_name if name is None else name)
        if not disk.create(target, new_campaign(name)):
            raise SatError(f"{target} exists already. To start another: sat init OTHER.toml")
        return cls(Journal(target.absolute()))

    @property
    def path(self) -> Path:
        return self._journal.path

    @property
    def name(self) -> str:
        return self._journal.state().name

    @property
    def bowl(self) -> int:
        """The reward dice in the bowl."""
        return self._journal.state().get(BOWL)

    @property
    def scene(self) -> Scene:
        return self._journal.state().scene

    def sheets(self) -> list[Sheet]:
        """Every character, retired or not."""
        return self._journal.state().sheets()

    def sheet(self, who: str) -> Sheet:
        return self._journal.state().character(who)

    def add_character(self, name: str, **sheet: Unpack[o.SheetOptions]) -> Record:
        return self._record(
            lambda state, _: sheets.add(state, name, o.given(sheet, o.SheetOptions))
        )

    def edit_character(
        self, who: str, *, drop: str | Iterable[str] = (), **sheet: Unpack[o.SheetOptions]
    ) -> Record:
        """`drop` names skills, traits or connections to take off the sheet."""
        names, edits = (
            [drop] if isinstance(drop, str) else list(drop),
            o.given(sheet, o.SheetOptions),
        )
        return self._record(lambda state, _: sheets.edit(state, who, edits, names))

    def rename_character(self, who: str, name: str) -> Record:
        return self._record(lambda state, _: sheets.rename(state, who, name))

    def retire_character(self, who: str, *, back: bool = False) -> Record:
        return self._record(lambda state, _: sheets.retire(state, who, back))

    def advance(self, who: str, skill: str, **how: Unpack[o.AdvanceOptions]) -> Record:
        """Put unspent points into a skill: all of them by default, or none beside a `grant`."""
        return self._record(
            lambda s, _: skills.advance(s, who, skill, o.given(how, o.AdvanceOptions))
        )

    def roll(self, *words: str, **options: Unpack[o.RollOptions]) -> Record:
        """Roll as `sat roll` does: `roll("magena", "fin", risk=3)`, `roll("2d6+1")`."""
        request, seed = RollRequest(words, options), new_seed()
        return self._record(lambda s, _: rolling.prepared(s, request).rolled(s, request, seed))

    def roll_table(self, name: str, **options: Unpack[o.NewRollOptions]) -> Record:
        request, seed = RollRequest((), options), new_seed()
        return self._record(lambda s, _: tables.prepared(s, name, request).rolled(s, request, seed))

    def amend(self, id: str | None = None, **options: Unpack[o.AmendOptions]) -> Record:
        """Play a roll again with the same dice and corrected inputs: by default the last."""
        from .audit.amend import amend

        request = RollRequest((), o.given(options, o.AmendOptions), amending=True)
        return self._record(lambda state, history: amend(state, history, id, request))

    def odds(self, *words: str, **options: Unpack[o.RollOptions]) -> Odds:
        """The exact odds of a Risk or obstacle roll, for the automatic choices."""
        game = rolling.prepared(self._journal.state(), RollRequest(words, options))
        if isinstance(game, dice.DiceGame):
            raise UsageError("Plain dice are neither won nor lost. Use dice_odds.")
        if not game.target:
            raise game.missing_target()
        return game.odds()

    def dice_odds(self, notation: str) -> dict[int, Fraction]:
        """The chance of each total of plain dice, lowest first."""
        from .rules.plain_odds import total_odds

        return total_odds(parse(TEXT.checked("The notation", notation)))

    def bowl_add(self, count: int = 1, *, note: str = "") -> Record:
        return self._record(lambda *_: bowl.add(count, note))

    def bowl_remove(self, count: int = 1, *, note: str = "") -> Record:
        return self._record(lambda state, _: bowl.remove(state, count, note))

    def bowl_give(self, who: str, *, by: str, note: str = "") -> Record:
        return self._record(lambda state, _: bowl.give(state, who, by, note))

    def add_setback(
        self, who: str, kind: str, *, penalty: int | None = None, note: str = ""
    ) -> Record:
        return self._record(lambda state, _: setbacks.add(state, who, kind, penalty, note))

    def clear_setback(self, who: str, kind: str, *, note: str = "") -> Record:
        return self._record(lambda state, _: setbacks.clear(state, who, kind, note))

    def waive_setback(self, who: str, *, note: str = "") -> Record:
        return self._record(lambda state, _: setbacks.waive(state, who, note))

    def set_scene(self, situation: str | None = None, **parts: Unpack[o.SceneOptions]) -> Record:
        """Another situation is another scene. A part given as `""` is taken away."""
        return self._record(
            lambda s, _: scenes.change(s, situation, o.given(parts, o.SceneOptions))
        )

    def start_scene(self, name: str) -> Record:
        return self._record(lambda state, _: scenes.start(state, name))

    def clear_scene(self) -> Record:
        return self._record(lambda state, _: scenes.clear(state))

    def start_session(self, title: str = "") -> Record:
        return self._record(lambda state, _: sessions.start(state, new_id(), title))

    def end_session(self) -> Record:
        return self._record(lambda state, _: sessions.end(state))

    def sessions(self) -> list[sessions.Session]:
        return list(sessions.by_id(self._journal.read()[1], ends=True).values())

    def note(self, text: str, *, secret: bool = False) -> Record:
        return self._record(lambda *_: notes.note(text, secret))

    def undo(self, id: str | None = None, *, note: str = "") -> Record:
        """Reverse a record or a batch: by default the last that is in play."""
        from .audit.undo import undo

        return self._record(lambda s, history: undo(s, history, id, note, self._journal.batch))

    def history(self, **filters: Unpack[o.Filters]) -> list[Record]:
        """The records that pass the filters of `sat log`, oldest first."""
        from .audit.query import select

        return list(map(Record, select(*self._journal.read(), o.given(filters, o.Filters))))

    def stats(self, *, by: o.Part = "character", **scope: Unpack[o.Scope]) -> "Stats":
        from .audit.stats import stats

        return stats(*self._journal.read(), o.given(scope, o.Scope), by)

    def verify(self, *, accept: bool = False, mend: bool = False) -> "Report":
        """Check every record. `accept` records the edits by hand, if no record has failed.

        `mend` first moves any record that stands before the one it refers to.
        """
        from .audit.verify import adjustment, verify

        moved = self._journal.mend() if mend else 0
        report = verify(*self._journal.read())._replace(moved=moved)
        if not (accept and report.unexplained) or report.failures:
            return report
        return report._replace(adjustment=self._record(lambda s, h: adjustment(s, h, report)))

    def transaction(self) -> AbstractContextManager[None]:
        """Save the changes of a `with` block all at once, as a batch, or on an error none."""
        return self._journal.transaction()

    def _record(self, action: Action) -> Record:
        return Record(self._journal.record(action))
