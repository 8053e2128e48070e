"""Writing values as TOML 1.0, one line each, with nothing in them that a terminal would obey.

tomlkit takes about 0.45 ms for a record, which a script of 1,000 rolls would notice, and leaves
marks such as U+202E unescaped. rtoml writes nested values as sub-tables.
"""

import json
import re
from collections.abc import Iterable, Mapping
from datetime import date, time

_BARE = re.compile(r"[A-Za-z0-9_-]+")
# Legal in TOML or not, these would act on a terminal or editor that shows the file.
_UNSEEN = "[\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff]"
_WIDTH = 100
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def literal(value: object) -> str:
    if isinstance(value, str):
        quoted = _as_json(value)
        if quoted.isprintable():
            return quoted
        return re.sub(_UNSEEN, lambda found: f"\\u{ord(found[0]):04x}", quoted)
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, dict):
        pairs = ", ".join(f"{dotted_key([key])} = {literal(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return value.isoformat() if isinstance(value, date | time) else repr(value)


def spread(value: object) -> str:
    """Like `literal`, but a text of several lines keeps them, for people to read and edit."""
    if not isinstance(value, str) or "\n" not in value:
        return literal(value)
    lines = "\n".join(literal(line)[1:-1] for line in value.split("\n"))
    return f'"""\n{lines}"""'


def dotted_key(keys: Iterable[str]) -> str:
    return ".".join(key if _BARE.fullmatch(key) else literal(key) for key in keys)


def block(path: Iterable[str], table: Mapping[str, object]) -> str:
    """One table of an array, such as a record."""
    lines = [f"[[{dotted_key(path)}]]"]
    for key, value in table.items():
        text = literal(value)
        if (tables := array_of_tables(value)) and (len(tables) > 1 or len(text) > _WIDTH):
            text = "[\n" + "".join(f"  {literal(item)},\n" for item in tables) + "]"
        lines.append(f"{dotted_key([key])} = {text}")
    return "\n".join(lines) + "\n"


def section_text(path: Iterable[str], table: Mapping[str, object]) -> str:
    """A table under its header. A long list, or one of rows, has a line for each item."""
    lines = [f"[{dotted_key(path)}]"]
    for key, value in table.items():
        items = (
            "".join(f"  {literal(item)},\n" for item in value) if isinstance(value, list) else ""
        )
        text = literal(value)
        is_long = isinstance(value, list) and (key == "rows" or len(text) > _WIDTH)
        lines.append(f"{dotted_key([key])} = " + (f"[\n{items}]" if is_long else spread(value)))
    return "\n".join(lines) + "\n"


def array_of_tables(value: object) -> list[dict[str, object]]:
    """The value if it is an array of tables, else nothing."""
    return value if isinstance(value, list) and all(type(item) is dict for item in value) else []
