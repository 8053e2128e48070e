"""Looking back over the history, checking it, and taking records back."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar, Unpack

from ..errors import SatError, is_python
from ..ledger.entry import Entry
from ..ledger.history import Lookback, narrowed_to
from ..ledger.record import Record, as_records
from ..options import LATEST, Filters, Scope, VerifyOptions, given
from ..store import disk, find
from ..text.names import fold
from ..world.notes import NoteEntry
from ..world.prep import MACROS
from .base import CampaignBase

if TYPE_CHECKING:
    from ..ledger.verify import Report
    from ..reports.evening import Evening
    from ..reports.export.formats import Export
    from ..reports.recap import Recap
    from ..reports.show import Found
    from ..reports.stats import Part, Stats, Tally
    from ..world.sessions import Session

T = TypeVar("T")


class Replay(NamedTuple):
    record: Record
    mismatches: list[str]


class HistoryMethods(CampaignBase):
    def history(self, **filters: Unpack[Filters]) -> list[Record]:
        """The records that pass the filters of `sat log`, oldest first."""
        from ..reports.query import select

        state, history = self._journal.read(bool(filters.get("gm")))
        return as_records(state, select(state, history, given(filters, Filters)))

    def show(self, name: str, *, gm: bool = False, last: int | None = LATEST) -> "Found":
        """Whatever has this name or id, and the `last` records about it, or with None all."""
        from ..reports.show import show

        return show(*self._journal.read(gm), name, last)

    def recap(
        self, session: int | str | None = None, *, gm: bool = False, whole: bool = False
    ) -> "Recap":
        """What to tell of a session: by default the last that was played in.

        The `whole` of it has every moment, and not just a screenful.
        """
        from ..reports.recap import recap

        return recap(*self._journal.read(gm), session, whole)

    def stats(self, *, by: "Part" = "character", **scope: Unpack[Scope]) -> "Stats":
        from ..reports.stats import stats

        return stats(*self._journal.read(bool(scope.get("gm"))), given(scope, Scope), by)

    def export(
        self,
        format: str | None = None,
        *,
        output: str | os.PathLike[str] | None = None,
        **filters: Unpack[Filters],
    ) -> "Export":
        """The history as `md`, `html` or `csv` text. With `output`, it is also saved there."""
        from ..reports.export.formats import exported, format_for

        target = None if output is None else Path(os.path.expanduser(output))
        if target and find.looks_like_campaign(target, self.path):
            raise SatError(
                f"{target} looks like a campaign, and an export never overwrites one. "
                f"Give {'output' if is_python() else '-o'} another name, such as chronicle.html."
            )
        kind, filters = (
            format_for(format, target.suffix if target else None),
            given(filters, Filters),
        )
        text = exported(*self._journal.read(bool(filters.get("gm"))), kind, filters)
        if target:
            disk.write(target, text.encode())
        return text

    def undo(self, id: str | None = None, *, note: str = "") -> Record:
        """Reverse a record or a batch: by default the last that is in play."""
        from ..gm.undoing import undo

        return self._saved(undo(self._journal, id, note, self._me()))

    def verify(self, **how: Unpack[VerifyOptions]) -> "Report":
        """Check every record, and with `git`, that none has gone or changed since a commit.

        `accept` records edits by hand as meant, if no record has failed.
        """
        from ..lines.macros import unreadable

        options: VerifyOptions = given(how, VerifyOptions)
        accept, gm = bool(options.get("accept")), bool(options.get("gm"))
        moved, checked = self._journal.mend() if options.get("mend") else 0, None
        restore = bool(options.get("restore"))
        if options.get("git") or "since" in options or (restore and self._journal.clone.folder):
            from ..git.sharing import check_history

            checked = check_history(
                self._journal,
                since=options.get("since"),
                restore=restore,
                accept=accept,
                gm=gm,
                progress=self._journal.on_progress,
            )
        if restore:
            from ..gm.saved_over import restore_saved_over

            if not (restore_saved_over(self._journal) or checked):
                self._journal.warn("No records have been saved over today, so none is restored.")
        own, report = self._verified(gm)
        report = report._replace(moved=moved, git=checked)
        report = report._replace(damage=[*report.damage, *unreadable(self.view(gm).prep(MACROS))])
        if not (accept and report.edited) or report.failures:
            return report
        from ..gm.checking import accept_edits

        return report._replace(adjustment=accept_edits(self._journal, own, gm))

    def replay(self, id: str | None = None, *, gm: bool = False) -> Replay:
        """A roll, by default the last, and how its record differs from playing it again."""
        from ..ledger.verify import faults

        state, history = self._journal.read(gm)
        if id and any(entry.id.startswith(fold(id)) for entry in history.mentioning(fold(id))):
            history = narrowed_to(history, [fold(id)])
        lookback = Lookback(state, history)
        roll = lookback.roll(id)
        return Replay(Record(lookback.shown(roll) or roll, state), faults(roll))

    def reaches_back(self, amendment: Entry) -> bool:
        """Whether other records lie between an amendment and the roll that it replaces."""
        lookback = Lookback(*self._journal.read(gm=amendment.secret))
        return any(lookback.age(old) > lookback.age(amendment.id) + 1 for old in amendment.switches)

    def switched_by(self, entry: Entry, gm: bool) -> list[Entry]:
        """Without `gm`, a secret or hidden one has only its id left."""
        if entry.secret and not gm:
            return [NoteEntry(id=key, secret=True) for key in entry.switches]
        state, history = self._journal.read(gm)
        lookback = Lookback(state, history.without_undone())
        found = []
        for key in entry.switches:
            with suppress(SatError):  # The GM reads the notebook's part of a record as that record.
                found.append(lookback.get(key))
        return [NoteEntry(id=e.id, secret=True) if e.struck and not gm else e for e in found]

    def sessions_of(self, entries: Sequence[Entry], gm: bool) -> dict[str, "Session"]:
        from ..world import sessions

        return sessions.by_id(self._journal.read(gm)[1]) if any(e.session for e in entries) else {}

    def rolls_by_session(self, gm: bool) -> Mapping[str, int]:
        from ..reports.stats import rolls_by_session

        return rolls_by_session(*self._journal.read(gm))

    def evening(self, session: int | str | None, gm: bool) -> "Evening":
        """A recap's story alone, which is quicker to make."""
        from ..reports.evening import evening

        return evening(*self._journal.read(gm), session, whole=False)

    def session_tally(self, session: str, gm: bool) -> "Tally":
        from ..reports.stats import tally

        state, history = self._journal.read(gm)
        entries = Lookback(state, history).visible(back_to_start_of=session)
        return tally(state, reversed([entry for entry in entries if entry.session == session]))

    def _verified(self, gm: bool) -> tuple["Report", "Report"]:
        """The campaign's own report, and that of both files."""
        from ..games.dealing import Deals
        from ..ledger.verify import faults, verify_examined

        with self._journal.examined(faults) as (state, examined):
            # Another core has started on the campaign meanwhile.
            from ..gm.checking import joined, notebook_report

            secrets = notebook_report(self._journal, gm)
            total, tell = self._journal.stored_records, self._journal.on_progress
            own = verify_examined(state, _with_progress(examined, total, tell), Deals())
        return own, joined(own, secrets) if secrets else own


def _with_progress(
    entries: Iterable[T], total: int, tell: Callable[[int, int], None]
) -> Iterator[T]:
    for done, entry in enumerate(entries):
        if not done % 500:
            tell(done, total)
        yield entry
