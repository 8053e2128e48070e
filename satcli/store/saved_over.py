"""Bringing back, from the spare copy, the records that an editor has saved over."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ..errors import SatError
from ..ledger.entry import Entry
from ..text.phrases import counted
from .both_files import BothFiles
from .journal import Journal
from .spare import Spare, entries_in


def restore(journal: Journal) -> bool:
    """Whether there were any."""
    spare = Spare(journal.path)
    journal.table_view()
    if not (lost := journal.as_read and spare.lost(journal.as_read)):
        return False
    journal.refuse_in_transaction("Restoring lost records")
    entries = list(entries_in(str(spare.set_aside), lost))
    back, misfits = journal.perform(partial(put_back, entries=entries))
    if back:
        journal.warn(f"Restored {counted(back, 'record')} that had been saved over.")
    if misfits:
        where = f"See {spare.set_aside}" if back else "Undo the edit that is in the way."
        journal.warn(f"{counted(misfits, 'record')} would not fit the sheets. {where}")
    else:
        spare.set_aside.unlink(missing_ok=True)
    return True


def put_back(files: BothFiles, entries: Sequence[Entry]) -> tuple[int, int]:
    """How many are back, and how many do not fit. Those that were hidden since stay out."""
    ids = {entry.id for entry in entries}
    held = files.table.holding(ids)
    # A record that was revealed is in the notebook too.
    secret = {entry.id for entry in files.secrets} if files.mentions(ids) else set()
    due = {e.id: e for e in entries if e.id not in held and (e.follows or e.id not in secret)}
    for entry in due.values():
        with suppress(SatError):
            files.copy_in(entry, checked=True)
    return files.count, len(due) - files.count
