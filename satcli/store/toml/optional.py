"""Decoding the keys that people also use for their own ends: gear, favours, lore and tasks.

What does not plainly fit is kept as their own, with a warning, and never refused.
"""

from collections import Counter

from ...house_rules import PUBLISHED, HouseRules
from ...ledger.entry import RULES
from ...ledger.sections import NOBODY, SECTIONS, AnyPlace, ByNameOnSheet, Who
from ...ledger.shapes import COUNT, TEXT, fields_of, known_key
from ...text.names import Key, fold
from ...world.lore import LORE, Lore
from ...world.tasks import TASK, TASK_NAME, TASKS
from .nodes import Node
from .reader import Reader
from .usual import read_usual

Found = dict[AnyPlace, object]


def read_counts(reader: Reader, node: Node, section: ByNameOnSheet[int], who: Who) -> Found:
    """Gear or favours: a table of counts, or a list of names."""
    found: Found = {}
    listed = node.value
    if not node.spelled[1:] and isinstance(listed, list) and all(map(_is_name, listed)):
        for key, count in Counter(map(fold, listed)).items():
            label = next(name.strip() for name in listed if fold(name) == key)
            reader.nodes.made[(*node.path, key)] = Node(
                (*node.path, key), [((*node.keys, label), count)]
            )
            found[section.of(who, key)] = count
        return found
    for key, item in names_under(
        reader, node, 'a list such as ["rope"], or a count for each'
    ).items():
        with reader.kept_if_unreadable(item, "a count") as fitting:
            fitting[section.of(who, key)] = reader.read(item, key, COUNT)
        found |= fitting
    return found


def read_lore(reader: Reader, section: Node | None) -> Found:
    found: Found = {}
    fields = fields_of(Lore)
    for key, node in (
        names_under(reader, section, "a table for each name").items() if section else ()
    ):
        with reader.kept_if_unreadable(
            node, "a text, or a table with kind, text and secret"
        ) as fitting:
            own = node.value
            if isinstance(own, dict) and (not own or any(known_key(k, fields) for k in own)):
                fitting[LORE.of(key)] = Lore(**reader.fields(node, key, fields))
            else:
                fitting[LORE.of(key)] = Lore(text=reader.read(node, key, TEXT))
        found |= fitting
    return found


def read_tasks(reader: Reader, section: Node | None) -> Found:
    found: Found = {}
    for key, node in (
        names_under(reader, section, "a table for each task").items() if section else ()
    ):
        usual = isinstance(node.value, dict) and "needs" in node.value and read_usual(reader, node)
        if usual:
            name = TASK_NAME.of(key)
            found |= usual | {name: name.value_in(usual).strip() or node.keys[-1].strip()}
            continue
        with reader.kept_if_unreadable(
            node, "a table with needs = N, and a task's other keys"
        ) as fitting:
            read = reader.fields(node, key, TASK.fields)
            if not read.keys() & {"needs", "gm_notes"}:
                reader.problems.append((node.keys, "It has no needs."))
            read["name"] = read.get("name", "").strip() or node.keys[-1].strip()
            fitting |= {SECTIONS[TASKS][part].at(NOBODY, key): v for part, v in read.items()}
        found |= fitting
    return found


def read_rules(reader: Reader, section: Node | None) -> HouseRules:
    nodes = reader.keyed(section, "[rules]", RULES.fields)
    penalty, shape = nodes.pop("penalty", None), RULES.fields["penalty"].shape
    rules = PUBLISHED._replace(**reader.values(nodes, "[rules]", RULES.fields))
    if penalty:
        with reader.kept_if_unreadable(penalty, shape.wants):
            rules = rules._replace(penalty=reader.read(penalty, "penalty", shape) or rules.penalty)
    return rules


def names_under(reader: Reader, node: Node, wants: str) -> dict[Key, Node]:
    with reader.kept_if_unreadable(node, wants):
        names = reader.named(node, node.keys[-1])
    return names if node.path in reader.nodes else {}


def _is_name(item: object) -> bool:
    return isinstance(item, str) and bool(item.strip())
