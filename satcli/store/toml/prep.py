"""Putting tables, prepared scenes and macros into the top of the file, and taking them out."""

from collections.abc import Sequence

from ...errors import SatError
from ...ledger.frozen import replace
from ...ledger.kinds import Edit
from ...ledger.state import State
from ...text.names import fold
from .editor import Editor
from .nodes import Nodes, spelled
from .reader import Reader
from .top import read_top


def edited(state: State, edits: Sequence[Edit]) -> State:
    """The state as the file will read once the edits are in it."""
    last = {(edit.section, fold(edit.name)): edit for edit in edits}
    data: dict[str, dict[str, object]] = {}
    for edit in (edit for edit in last.values() if edit.new is not None):
        data.setdefault(edit.section, {})[edit.name] = edit.new
    reader = Reader()
    new = read_top(data, reader)
    if reader.problems:
        raise SatError("\n".join(problem for _, problem in reader.problems))
    own_prep = {
        table: things.taking(
            dict.fromkeys(key for at, key in last if at == table), new.prepared[table]
        )
        for table, things in state.prepared.items()
    }
    unknown = {
        path: v for path, v in state.unknown.items() if path[:2] not in last
    } | reader.unknown
    return replace(state, own_prep=own_prep, unknown=unknown)


def rewrite_prep(editor: Editor, nodes: Nodes, old: State, new: State) -> None:
    for section, things in new.prepared.items():
        before, after = old.prepared[section].sources, things.sources
        for key in (key for key in before if after.get(key) is not before[key]):
            for keys, _ in nodes[section, key].spelled:
                editor.remove(keys)
        plain: dict[tuple[str, ...], object] = {}
        for key in (key for key in after if before.get(key) is not after[key]):
            keys, value = (*spelled(nodes, (section,)), things.label(key)), after[key]
            if isinstance(value, dict):
                editor.add_table(keys, value)
            else:
                plain[keys] = value
        editor.update(plain)
        if before and not after:
            editor.remove_if_empty(nodes[section,].keys)
