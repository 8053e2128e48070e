"""The notebook as a draft, fitted to the campaign as that now is."""

from collections.abc import Iterable, Mapping

from ..ledger.frozen import replace
from ..ledger.history import Excerpt
from ..ledger.sections import AnyPlace, Values, attachment
from ..ledger.state import State
from ..overlay import attaching
from ..overlay.things import PREPARED, SCENE, Thing, has, is_secret_thing, things_in
from ..world.scenes import SCENE_NOTES
from .disk import Parts
from .draft import Draft
from .snapshot import Snapshot, record_text
from .toml.top import FORMAT

EMPTY = f"# The GM's notebook. Players never get this file.\nformat = {FORMAT}\n".encode()


class Notebook(Draft):
    """Its state has a name for each open sheet and task that it adds to. Its file need not."""

    def __init__(self, snapshot: Snapshot, rewritten: bool = False) -> None:
        super().__init__(snapshot, rewritten)
        self.state = attaching.with_names(self.state, State())

    def parts(self) -> Parts:
        return self.snapshot.after(attaching.without_bare_names(self.state), self.entries)

    def with_top(self, top: str, added: str = "") -> "Notebook":
        """`top` is an edit of its snapshot's. Records may be `added` as text."""
        from .blocks import edited

        return self.replaced_by(edited(self.snapshot, top, {}, added))

    def settled(self) -> "Notebook":
        """The same, with all that it holds in its text."""
        snapshot = self.as_text()
        return self if snapshot is self.snapshot else Notebook(snapshot, rewritten=True)

    def hold(self, values: Values, labels: Mapping[AnyPlace, str] = {}) -> None:
        """Make its top say this, which no record explains."""
        self.state = replace(self.state, values=values, labels={**labels, **self.state.labels})

    def attach(self, table: Draft, things: Iterable[Thing]) -> None:
        """Note which open things it adds to."""
        new = [thing for thing in things if attachment(thing) not in self.state.values]
        if new:
            # Mostly the last record made them, and the history need not be searched.
            made = attaching.makers(Excerpt(table.entries[-1:]), new)
            made = made if all(map(made.get, new)) else attaching.makers(table, new)
            self.state = attaching.attaching(self.state, table.state, new, made)


def priced(notebook: Notebook, table: State) -> Notebook:
    """Skills are written as levels and points, and must mean the same in both files."""
    price = table.rules.points_per_level
    if notebook.state.rules.points_per_level == price:
        return notebook
    from .clipping import editor_of
    from .toml.nodes import spelled

    notebook = notebook.settled()
    editor = editor_of(notebook.snapshot)
    editor.set(spelled(notebook.snapshot.reader.nodes, ("rules", "points_per_level")), price)
    return notebook.with_top(editor.text)


def fitted(notebook: Notebook, table: Draft) -> Notebook:
    """With each entry attached to its open thing, or else under a key that no open thing has."""
    state, known = notebook.state, table.state
    shared = (thing for thing in things_in(state) if thing[0] not in PREPARED and has(known, thing))
    typed = [thing for thing in shared if not is_secret_thing(known, state, thing)]
    notebook.attach(table, [*typed, *([SCENE] if state.get(SCENE_NOTES) else [])])
    # Sheets go first, and then the setbacks on them.
    for _ in range(2):
        if not (moves := attaching.new_keys(known, table, notebook.state)):
            break
        notebook = rekeyed(notebook, moves)
    return notebook


def rekeyed(notebook: Notebook, moves: Mapping[Thing, Thing]) -> Notebook:
    """The notebook with some things under other keys, at the top and in their records."""
    from ..overlay.rekeying import Rekeying
    from .blocks import comments_of, edited
    from .clipping import clipped, pasted

    new, snapshot = Rekeying(moves), notebook.as_text()
    values = {new.place(p): new.value(p, v) for p, v in notebook.state.values.items()}
    top, clippings = clipped(snapshot, moves)
    texts = {
        piece: comments_of(snapshot, piece) + record_text(changed)
        for entry, piece in snapshot.history.with_pieces()
        if (changed := new.entry(entry)) != entry
    }
    notebook = notebook.replaced_by(edited(snapshot, top, texts))
    moved = (c._replace(path=moves[c.path], name=new.label(c.path[:-1], c.name)) for c in clippings)
    notebook = notebook.with_top(pasted(notebook.snapshot, moved))
    notebook.hold(values)
    return notebook
