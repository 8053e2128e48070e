"""Bring everything that is generated up to date: python docs/make

With --check it changes nothing, and fails if something lags behind the program.
"""

import difflib
import sys
from pathlib import Path

import examples
import picture
import reference
import schema

DOCS = Path(__file__).resolve().parent.parent


def wanted() -> dict[Path, str]:
    pages = {path: examples.run(path.read_text("utf-8")) for path in sorted(DOCS.glob("*.md"))}
    pages[DOCS / "commands.md"] = reference.commands()
    pages[DOCS / "keys.md"] = reference.keys()
    pages[DOCS.parent / "satcli/campaign.schema.json"] = schema.text()
    return pages


def main() -> int:
    checking = sys.argv[1:] == ["--check"]
    stale = False
    for path, text in wanted().items():
        old = path.read_text("utf-8") if path.exists() else ""
        if old != text and checking:
            stale = True
            lines = (version.splitlines(keepends=True) for version in (old, text))
            sys.stdout.writelines(difflib.unified_diff(*lines, path.name, "what the program gives"))
        elif old != text:
            path.write_text(text, "utf-8")
    if not checking:
        (DOCS / "roll.svg").write_text(picture.svg(), "utf-8")
    return stale


sys.exit(main())
