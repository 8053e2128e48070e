"""`sat export`."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

from satcli.cli.call import Call, reader_may_leave
from satcli.cli.options import FilterFlags, Text, filters_of, option
from satcli.cli.registry import command
from satcli.errors import SatError, UsageError
from satcli.ledger.history import History, sessions_of
from satcli.ledger.names import counted
from satcli.ledger.records import Record
from satcli.ledger.state import State
from satcli.store import disk
from satcli.views.markdown import markdown
from satcli.views.spreadsheet import spreadsheet
from satcli.views.text import line

_FORMATS = {"md": "md", "markdown": "md", "html": "html", "htm": "html", "csv": "csv"}
_CAMPAIGN_LINE = re.compile(
    rb"""(?im)^\W*?(\[\[?\s*["']?(history|characters|bowl)\b|(format|history|name)\s*=|characters\.)"""
)
_EXPORT_STARTS = (b"\xef\xbb\xbfid,at,", b"<!doctype html>")


@command(
    "export",
    "sat export --format md --session 1",
    "sat export -o chronicle.html",
    "sat export --format csv --kind roll -o rolls.csv",
)
def export(
    call: Call,
    flags: FilterFlags,
    format: Annotated[
        Text,
        option("--format", takes="md|html|csv", help="Default: by the ending of -o, or md."),
    ] = None,
    output: Annotated[
        Text, option("-o", "--output", takes="FILE", help="Write to this file.")
    ] = None,
) -> None:
    """Write the history as a story, a web page or a spreadsheet."""
    call.refuse_in_script("sat export")
    campaign = call.campaign(or_personal=True)
    target = Path(os.path.expanduser(output)) if output and output != "-" else None
    if target:
        _check_not_campaign(target, campaign.path)
    kind = _FORMATS.get((format or (target.suffix[1:] if target else "md")).lower())
    if not kind:
        raise UsageError("Which format? Give --format md, html or csv.")
    records = campaign.history(**filters_of(flags, None))
    data = bytearray()
    for part in _rendered(kind, *call.read(), records):
        data += part.encode()
    about = {"format": kind, "records": len(records)}
    if target:
        with disk.explained("write", target):
            target.write_bytes(data)
        told = line(f"Wrote {counted(len(records), 'record')} to {target}")
        call.show(lambda: [told], lambda: [{**about, "path": str(target)}])
    elif call.json:
        call.show(list, lambda: [{**about, "text": data.decode()}])
    else:
        with reader_may_leave():
            sys.stdout.buffer.write(data)


def _rendered(
    kind: str, state: State, history: History, records: Sequence[Record]
) -> Iterable[str]:
    sessions = sessions_of(history, records)
    if kind == "html":
        from satcli.views.page import page

        return page(state, records, sessions)
    return (markdown if kind == "md" else spreadsheet)(state, records, sessions)


def _check_not_campaign(target: Path, campaign: Path) -> None:
    """Any campaign: this one under any name, or another, even one that does not parse."""
    with disk.explained("write", target):
        suspect = ".toml" in (target.suffix.lower(), Path(os.path.realpath(target)).suffix.lower())
        if not suspect and target.is_file():
            with target.open("rb") as file:
                start = file.read(2**16)
            looks_so = not start.startswith(_EXPORT_STARTS) and _CAMPAIGN_LINE.search(
                start.replace(b"\0", b"")
            )
            suspect = bool(looks_so) or (campaign.exists() and target.samefile(campaign))
    if suspect:
        raise SatError(
            f"{target} looks like a campaign, and an export never overwrites one. "
            "Give -o another name, such as chronicle.html."
        )
