"""Bringing back, from the spare copy, the records that an editor has saved over.

Whatever was typed, played or hidden since comes first. A record that goes against it stays out.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from ..errors import SatError
from ..ledger.changes import NO_EFFECT
from ..ledger.entry import Entry
from ..ledger.frozen import replace
from ..ledger.kinds import EditingEntry
from ..ledger.rolls import Roll
from ..ledger.state import State
from ..ledger.summary import summary_of
from ..store.both_files import BothFiles
from ..store.journal import Journal
from ..store.spare import Spare
from ..text.names import fold
from ..text.phrases import counted
from .filing import names_secrets


def restore_saved_over(journal: Journal) -> bool:
    """Whether any were lost."""
    spare = Spare(journal.path)
    if not (lost := list(spare.lost(journal.stored()))):
        return False
    journal.refuse_in_transaction("Restoring lost records")
    count, left_out = journal.perform(partial(_put_back, lost))
    Spare(journal.path).forget_lost(journal.stored())
    if count:
        journal.warn(f"Restored {counted(count, 'record')} that had been saved over.")
    for line in left_out:
        journal.warn(f"Left out, as things have changed since: {line}")
    return True


def _put_back(lost: Sequence[Entry], files: BothFiles) -> tuple[int, list[str]]:
    """How many are back, and the others in words."""
    targets = {key for entry in lost for key in (*entry.switches, entry.depends_on)} - {""}
    held = files.table.holding({entry.id for entry in lost} | targets)
    turns = files.table.mentioning_any((), targets)
    in_play = {key: on for entry in turns for key, on in entry.switches.items()}
    left_out = []
    for entry in (one for one in lost if one.id not in held):
        if _is_secret(files, entry):
            left_out.append(f"{entry.id}, which names a secret")
            continue
        is_repeat = any(in_play.get(key, True) == on for key, on in entry.switches.items())
        is_founded = held.issuperset(filter(None, (*entry.switches, entry.depends_on)))
        if is_founded and not is_repeat and (fitting := _fitted(files.table.state, entry)):
            with suppress(SatError):
                held.add(files.copy_in(fitting, checked=True).id)
                in_play |= entry.switches
                continue
        left_out.append(str(summary_of(files.table.state, entry)))
    return files.count, left_out


def _is_secret(files: BothFiles, entry: Entry) -> bool:
    """A record that was made in secret and then revealed is rightly in both files."""
    if entry.follows or not files.has_notebook:
        return False
    is_hidden = files.mentions([entry.id]) and any(one.id == entry.id for one in files.secrets)
    return is_hidden or names_secrets(files, files.view(), entry)


def _fitted(state: State, entry: Entry) -> Entry | None:
    """None if it would overwrite a newer value. A roll does without its fleeting effects."""
    for edit in entry.edits if isinstance(entry, EditingEntry) else ():
        if state.prepared[edit.section].sources.get(fold(edit.name)) != edit.old:
            return None
    changes = []
    for change in entry.changes:
        if change.by is None and not change.effect and state.values.get(change.place) != change.old:
            if not (isinstance(entry, Roll) and change.place.section.is_short_lived):
                return None
            change = change._replace(effect=NO_EFFECT)
        state = state.after([change])
        changes.append(change)
    return replace(entry, changes=tuple(changes))
