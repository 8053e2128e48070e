"""The GM's notes on a sheet, a piece of lore, a task or the scene."""

from collections.abc import Callable

from ..errors import option
from ..ledger.changes import setting
from ..ledger.entry import Entry
from ..ledger.sections import SHEETS, attachment
from ..ledger.shapes import TEXT
from ..ledger.state import State
from ..overlay.attaching import attaching, makers
from ..overlay.things import SCENE, Thing, has, head_of
from ..store.both_files import BothFiles
from ..store.journal import Journal
from ..world.characters import GM_NOTES
from ..world.lore import LORE, Lore
from ..world.scenes import SCENE_NOTES
from ..world.secrets import NotesEntry
from ..world.tasks import TASK_NOTES
from .naming import names_in


def write_notes(
    files: BothFiles, thing: Thing, text: object, part_of: Entry | None = None
) -> NotesEntry:
    """They are undone along with the record that they are `part_of`."""
    text, table = TEXT.checked(option("gm_notes"), text), files.table.state
    if thing != SCENE and has(table, thing):
        files.notebook.attach(files.table, [thing])
    notebook = files.notebook.state
    values, head = notebook.values, head_of(thing)
    if thing == SCENE:
        scene = attaching(notebook, table, [SCENE], makers(files.table, [SCENE])).get(
            attachment(SCENE)
        )
        changes = setting(values, SCENE_NOTES, text)
        changes += setting(values, attachment(SCENE), scene)
    elif thing[0] == LORE.table:
        lore = notebook.get(head)._replace(gm_notes=text)
        label = notebook.labels.get(head) or table.label(head)
        changes = setting(values, head, None if lore == Lore() else lore, label)
    else:
        section = GM_NOTES if thing[0] == SHEETS else TASK_NOTES
        changes = setting(values, section.at(head.who, head.name), text)
    entry = NotesEntry(who=head.who, changes=tuple(changes), part_of=part_of.id if part_of else "")
    return files.add_secret(entry)


def notes_alone(
    journal: Journal, find: Callable[[State], Thing], naming: object, text: object
) -> NotesEntry:
    """Write the notes on what `find` picks out, and nothing in the campaign."""

    def work(files: BothFiles) -> NotesEntry:
        names = None if journal.sees_all else names_in(naming)
        entry = write_notes(files, find(files.view(names, notes=False)), text)
        journal.latest = files.view(names, notes=False)
        journal.secrets_touched += 1
        return entry

    return journal.perform(work)
