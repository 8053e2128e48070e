"""Putting back the seats' moves that an editor has saved over.

An editor takes no lock, and saves the file as it was when it was opened. Players go on tapping
meanwhile, and have been told that their moves are recorded.
"""

from collections.abc import Mapping
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from ..errors import SatError
from ..ledger.entry import Entry
from ..ledger.sections import AnyPlace
from .both_files import BothFiles
from .draft import Draft

_MOST_KEPT = 2_000


class Receipt(NamedTuple):
    entry: Entry
    left: Mapping[AnyPlace, object]  # What the values that it changed were afterwards.


class Receipts:
    def __init__(self) -> None:
        self._kept: dict[str, Receipt] = {}

    def note(self, saved: Draft) -> None:
        for entry in (one for one in saved.entries if one.seat):
            left = {change.place: saved.state.values.get(change.place) for change in entry.changes}
            self._kept[entry.id] = Receipt(entry, left)
        while len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]

    def lost_from(self, table: Draft) -> list[Receipt]:
        """An old version lacks all of the records since some moment."""
        data = table.snapshot.data
        lost = takewhile(lambda id: data.rfind(id.encode()) < 0, reversed(self._kept))
        return [self._kept[id] for id in lost][::-1]

    def put_back(self, files: BothFiles, is_gits_doing: bool) -> int:
        """Returns how many are back. Those that were taken out on purpose stay out."""
        lost, values = self.lost_from(files.table), files.table.state.values
        left = {place: value for one in lost for place, value in one.left.items()}
        # A record that is deleted by hand leaves its effects on the sheets.
        has_effects = bool(left) and all(values.get(place) == left[place] for place in left)
        for entry, _ in () if is_gits_doing or has_effects else lost:
            is_hidden = files.mentions([entry.id]) and any(e.id == entry.id for e in files.secrets)
            if not is_hidden:
                with suppress(SatError):
                    files.copy_in(entry, checked=True)
        return files.count

    def forget_lost(self, table: Draft) -> None:
        for receipt in self.lost_from(table):
            del self._kept[receipt.entry.id]
