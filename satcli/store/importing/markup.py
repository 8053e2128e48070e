"""From Markdown, HTML and the inline commands of Foundry and Obsidian to a row's plain text.

A link stays in the text, between control codes, until every table has its name.
"""

import html
import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from ...rules.limits import NOTE_CHARACTERS
from ...rules.notation import is_notation
from .found import DICE

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

LINK = "\x01([^\x01-\x03]*)\x02([^\x01-\x03]*)\x02([^\x01-\x03]*)\x03"
UNNAMED = "unnamed link"
_TIMES = "\x04"
_STRUCK = r"(?is)~~[^~\s][^~]*~~|<(s|del|strike)\b[^<>]*>.{0,2000}?</\1>"
_FOOTNOTE = r"(?<!\[)\[\^[^][\s]+\]"
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ufeff]")
_BREAKS = "br|p|div|li|ul|ol|tr|td|th|table|tbody|thead|h[1-6]|hr|blockquote|section"
_TAGS = "a|b|i|u|s|em|strong|span|font|img|sub|sup|small|code|mark|del|ins|center|abbr|kbd"
_MARKUP = re.compile(r"[*_`\[<&\\~]|dice:")
# Longer than this, a text is refused whatever its markup, so is not worth the time.
_LONGEST = 3 * NOTE_CHARACTERS


def clean(text: str) -> str:
    """Text that a campaign can hold: no control codes, and no halves of characters."""
    return _CONTROLS.sub("", re.sub("[\ud800-\udfff]", "\ufffd", text))


def link(target: str, label: str, absent: str = "") -> str:
    """A link. `absent` names its table, if it is known to be one, for when the file lacks it."""
    return "\x01" + "\x02".join(clean(labels(part)) for part in (target, label, absent)) + "\x03"


def labels(text: str) -> str:
    """The text with each link as its label."""
    return re.sub(LINK, r"\2", text) if "\x01" in text else text


def from_markdown(text: str, env: dict[str, Any] | None = None) -> str:
    """`env` holds a document's link definitions."""
    if len(text) <= _LONGEST and _MARKUP.search(text):
        text = re.sub(f"{_STRUCK}|{_FOOTNOTE}", "", text)
        # Two products in a row would be read as emphasis.
        text = re.sub(r"(?<=[0-9)])\*(?=[0-9(])", _TIMES, text)
        text = _commands("".join(_inline(text, env or {})).replace(_TIMES, "*"))
    return " ".join(text.split())


def without_footnotes(text: str) -> str:
    """A document with empty lines in place of its footnotes."""
    note = rf"(?m)^{_FOOTNOTE}:.*(?:\n+(?: {{2}}|\t).*)*"
    return re.sub(note, lambda found: "\n" * found[0].count("\n"), text)


def from_html(text: str) -> str:
    if len(text) <= _LONGEST and _MARKUP.search(text):
        text = re.sub(_STRUCK, "", text)
        # Python refuses to read a number of thousands of digits.
        text = html.unescape(re.sub("&#[0-9]{10,}", "", _without_tags(text)))
        text = _commands(clean(text))
    return " ".join(text.split())


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark")


def _inline(text: str, env: dict[str, Any]) -> Iterator[str]:
    target, label = None, ""
    for token in _parser().parseInline(text, env)[0].children or ():
        if token.type == "link_open":
            target, label = unquote(str(token.attrs["href"])), ""
        elif token.type == "link_close":
            yield link(target or "", label.replace(_TIMES, "*"))
            target = None
        else:
            piece = _piece(token.type, token.content)
            if target is None:
                yield piece
            else:
                label += piece


def _piece(kind: str, content: str) -> str:
    if kind == "html_inline":
        return _without_tags(content)
    if kind == "code_inline" and (roll := re.fullmatch(r"dice(?:-mod|\+|-)?: *(.+)", content)):
        formula = roll[1].replace(_TIMES, "*")
        return f"dice: {formula}" if "[[" in formula else _rolled(formula.partition("|")[0])
    return " " if kind in ("softbreak", "hardbreak") else content


def _without_tags(text: str) -> str:
    """Other words in angle brackets, such as <name>, are the author's."""
    text = re.sub(rf"(?i)</?(?:{_BREAKS})(?:[\s/][^<>]*)?>", " ", text)
    return re.sub(rf"(?i)</?(?:{_TAGS})(?:[\s/][^<>]*)?>|<!--[^<>]*-->", "", text)


def _commands(text: str) -> str:
    inner, label = "[^][\x01-\x03]", "(?:\\{([^{}\x01-\x03]*)\\})?"
    text = re.sub(rf"[@&]([A-Z]\w+)\[((?:{inner}|\[{inner}*\])*)\]{label}", _document, text)
    text = re.sub(rf"(dice: *|!)?\[\[((?:{inner}|\[{inner}*\])+)\]\]{label}", _brackets, text)
    return re.sub(rf"\bdice: *({DICE})", lambda found: _rolled(found[1]), text)


def _document(found: re.Match[str]) -> str:
    """Foundry's `@UUID[Actor.id]{label}`, `@RollTable[name]` or `&Reference[prone]`."""
    kind, address, label = found.groups("")
    if kind not in ("UUID", "Compendium", "RollTable", "Embed"):
        words = re.sub(r"\w+=\S+|[][|]", " ", address)
        return label or _named(words)
    target = address if kind == "RollTable" else address.rpartition(".")[2]
    is_table = "RollTable" in (kind, *address.split("."))
    return link(target, label or _named(target), (label or target) if is_table else "")


def _named(target: str) -> str:
    """What to call a document that has no label. Only Foundry knows the name behind an id."""
    found = re.match(r"[A-Za-z0-9]{16}\b", target)
    return f"({UNNAMED} {found[0]})" if found else target


def _brackets(found: re.Match[str]) -> str:
    prefix, inside, label = found.groups("")
    if inside.startswith("/") or (re.search("(?i)[dw][0-9%f]", inside) and is_notation(inside)):
        return _roll_command(inside, label)
    target, _, shown = inside.partition("|")
    page, _, block = target.partition("^")
    name = re.split("[#/]", page.rstrip("#"))[-1] or block
    if prefix.startswith("dice"):
        return link(target, name, name)
    return link(target, shown or name) + (f"{{{label}}}" if label else "")


def _roll_command(command: str, label: str) -> str:
    """Foundry's `/r 5d4`, `/damage 2d6 fire` or `/save dexterity dc=15`."""
    words = re.sub(r"^/\w*|\[[^][]*\]", "", command.partition("#")[0]).strip()
    if _formula(words):
        dice, rest = words, ""
    else:
        values = re.sub(r"\b(?:formula|type|ability|skill)=", "", words)
        difficulty = re.search(r"\bdc=([0-9]+)", values)
        values = re.sub(r"\b\w+=\S*", "", values).strip()
        found = re.match(rf"{DICE}(?= [a-zA-Z]|$)", values)
        if not found:
            return label or (f"DC {difficulty[1]} {values.title()}" if difficulty else values)
        dice, rest = found[0], values[found.end() :]
    if not label:
        return _rolled(dice) + rest
    return label.replace(dice, _rolled(dice), 1) if dice in label else f"{label} ({_rolled(dice)})"


def _formula(text: str) -> str:
    """Dice without their spaces, if that is all that the text is."""
    tight = re.sub(r" ?([-+*/]) ?", r"\1", " ".join(text.split()))
    return tight if " " not in tight and is_notation(tight) else ""


def _rolled(text: str) -> str:
    return f"{{{dice}}}" if (dice := _formula(text)) else text
