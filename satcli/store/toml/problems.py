"""What is wrong with a file, all of it at once, each with its line and its remedy."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

import rtoml

from ...errors import Located, SatError
from ...limits import MOST_PROBLEMS, NESTING
from ...text.phrases import CURLY_QUOTES
from .statements import Statement, line_at, statements

TOO_DEEP = f"This is nested past the limit of {NESTING} levels. Flatten it."
CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>", "|||||||")

# Tried in order on a statement that does not parse.
_CAUSES = (
    (r"\r(?!\n)", "This has a bare CR, as on old Macs. Save it with LF or CRLF line ends."),
    (r"""(^|[=\[{,.])\s*[“”„‘’«»]|=\s*["'][^"']*[”’]\s*$""", CURLY_QUOTES),
    (
        r"""^[^"'#]*[\u00a0\u2000-\u200b\u202f\u3000\ufeff]""",
        "This has a no-break space or another invisible character. Retype it with plain spaces.",
    ),
    (
        r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]",
        r"This has a control character. Delete it, or write it inside quotes as in \u001B.",
    ),
    (
        r"""^\s*\[+[^]"'#]*([^\s\x00-\x7f]|\w +\w)|^\s*[^=\["'#]*([^\s\x00-\x7f]|\w +\w)[^=]*=""",
        'A name with spaces or accents needs quotes, as in "goblin foreman" = 1 or '
        '[characters."Łucja"].',
    ),
    (
        r'=\s*".*\\[^"\\bfnrtuU]|=\s*".*\\[uU](?![0-9a-fA-F]{4})',
        "A backslash in double quotes starts an escape. Double it, or use 'single quotes'.",
    ),
    (r"^\{\\rtf", "This was saved by a word processor. Save it as plain text, in UTF-8."),
    (r"^[^=]*=\s*(#.*)?$", "This key has no value. Give it one, or delete the line."),
    (r"^[^=]*=\s*(True|False|TRUE|FALSE)\b", "Write true and false in small letters."),
    (
        r"^[^=]*=\s*[^\W\d]",
        'Text needs quotes, as in name = "Magena", and a number digits, as in fin = 1.',
    ),
    (
        r"^\s*[^\s\[][^=]*$",
        "This is not of the form key = value. Correct it, or put # in front to make it a comment.",
    ),
)


class Problem(NamedTuple):
    line: int
    message: str


class BadFile(SatError):
    def __init__(self, name: str, problems: Iterable[Problem]) -> None:
        found = sorted(set(problems))
        lines = [located(name, problem) for problem in found[:MOST_PROBLEMS]]
        more = (
            [f"{name}: There are more problems. Mend these first."] if found[MOST_PROBLEMS:] else []
        )
        super().__init__("\n".join([*lines, *more]))
        self.where = lines[0].where if lines else name


def located(name: str, problem: Problem) -> Located:
    return Located.at(f"{name}:{problem.line}", problem.message)


def parse(text: str) -> dict[str, Any]:
    # rtoml keeps the CR of a line end inside a multi-line string.
    return rtoml.loads(text.replace("\r\n", "\n") if "\r" in text else text)


def salvage(text: str) -> tuple[dict[str, Any], list[Problem]]:
    """The data of the statements that parse, and a problem for each that does not."""
    try:
        return parse(text), []
    except ValueError:
        return _salvage(text)


def _salvage(text: str) -> tuple[dict[str, Any], list[Problem]]:
    problems = []
    kept: list[tuple[Statement, str]] = []
    under_bad_header = False
    for statement in statements(text):
        source = text[statement.start : statement.end]
        fault = _fault(source)
        if statement.is_header or source.lstrip().startswith("["):
            under_bad_header = bool(fault)
        if fault:
            problems.append(Problem(line_at(text, statement.start) + fault.line - 1, fault.message))
            if len(problems) > MOST_PROBLEMS:
                break
        elif not under_bad_header:
            kept.append((statement, source))
    while len(problems) <= MOST_PROBLEMS:
        try:
            return parse("".join(source for _, source in kept)), problems
        except ValueError as error:
            clash = _drop_clash(kept, _line_in(error))
            message = f"{'.'.join(clash.path)} is written twice. Keep one, or join the two."
            problems.append(Problem(line_at(text, clash.start), message))
    return {}, problems


def _drop_clash(kept: list[tuple[Statement, str]], line: int) -> Statement:
    """Take out the statement on a line, and with a header, the keys under it."""
    first = 0
    while first < len(kept) - 1 and (line := line - kept[first][1].count("\n")) > 0:
        first += 1
    clash, last = kept[first][0], first + 1
    while clash.is_header and last < len(kept) and not kept[last][0].is_header:
        last += 1
    del kept[first:last]
    return clash


def _fault(source: str) -> Problem | None:
    try:
        parse(source)
    except ValueError as error:
        lines = source.rstrip("\r\n").split("\n")
        line = min(_line_in(error), len(lines))
        if "recursion" in str(error):
            return Problem(line, TOO_DEEP)
        shown = lines[line - 1].rstrip("\r")[:500]
        reason = re.sub(r"^ValueError: | at line \d+ column \d+", "", str(error)).split("\n")[0]
        general = f"This is not valid TOML: {reason}. Check its quotes, commas and brackets."
        causes = _CAUSES if line == 1 else _CAUSES[:4]
        return Problem(line, next((say for sign, say in causes if re.search(sign, shown)), general))
    return None


def _line_in(error: ValueError) -> int:
    found = re.search(r"at line (\d+)", str(error))
    return int(found[1]) if found else 1
