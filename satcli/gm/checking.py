"""Verifying the campaign and its notebook. Without `gm`, the notebook is counted and not quoted."""

from ..errors import Located
from ..games.dealing import Deals
from ..ledger.entry import Entry
from ..ledger.frozen import replace
from ..ledger.kinds import UpgradeEntry
from ..ledger.record import Record
from ..ledger.rolls import Roll
from ..ledger.verify import Failure, Report, adjustment, verify
from ..store.both_files import BothFiles
from ..store.journal import Journal


def notebook_report(journal: Journal, gm: bool) -> Report | None:
    files = journal.files(whole=gm)
    if not files.has_notebook:
        return None
    own = verify(files.notebook.state, files.secrets, Deals())
    # A revealed record is in both files, and the parts of a record are one.
    secrets = (entry for entry in files.history().mentioning("secret") if entry.secret)
    told = [entry for entry in secrets if not isinstance(entry, UpgradeEntry)]
    hush = ["it is in the notebook, and does not follow from its inputs; to see why, add --gm"]
    places = (one.where if isinstance(one, Located) else "The notebook" for one in own.damage)
    damage = [f"{where}: To see what, add --gm" for where in places]
    return own._replace(
        records=len(told),
        rolls=sum(isinstance(entry, Roll) for entry in told),
        failures=[one if gm else Failure(one.id, hush) for one in own.failures],
        unexplained=own.unexplained if gm else [],
        secret_edits=0 if gm else len(own.unexplained),
        damage=own.damage if gm else damage,
    )


def joined(campaign: Report, notebook: Report) -> Report:
    return campaign._replace(
        records=campaign.records + notebook.records,
        rolls=campaign.rolls + notebook.rolls,
        failures=campaign.failures + notebook.failures,
        unexplained=campaign.unexplained + notebook.unexplained,
        secret_edits=notebook.secret_edits,
        damage=campaign.damage + notebook.damage,
    )


def accept_edits(journal: Journal, report: Report, gm: bool) -> Record:
    """Record the edits by hand in each file. `report` is the campaign's own."""

    def work(files: BothFiles) -> Entry:
        told = None
        if report.unexplained:
            told = files.add(adjustment(files.table.state, files.table, report))
        own = verify(files.notebook.state, files.secrets, Deals()) if files.has_notebook else None
        if not (own and own.unexplained):
            return told or files.add(adjustment(files.table.state, files.table, report))
        entry = adjustment(files.notebook.state, files.secrets, own)
        entry = files.add_secret(replace(entry, part_of=told.id if told else ""))
        return told or (entry if gm else replace(entry, changes=()))

    return Record(journal.perform(work), journal.state(gm))
