"""`sat init` and `sat schema`."""

import json
import sys
from importlib import resources
from pathlib import Path
from typing import Annotated

from ...model.phrases import quoted
from ...shell import ShellCampaign, campaign_path
from ...views.terminal import lines
from ..call import reader_may_leave
from . import Argument, Call, Option, command

Place = Annotated[str | None, Argument("[PATH]", "A .toml file, or a folder. Default: here.")]
Name = Annotated[str | None, Option("The campaign's name.", "TEXT")]


@command("init", 'sat init --name "The Mayor\'s Goblins"', "sat init campaigns/goblins.toml")
def init(call: Call, path: Place = None, name: Name = None) -> None:
    """Start a campaign file. An existing one is never overwritten."""
    call.refuse_in_script("sat init")
    place = path or call.named_path or "."
    target, title = campaign_path(place)[0], ShellCampaign.create(place, name=name).name
    where = "" if target == Path("campaign.toml") else f" -c {quoted(str(target))}"
    first = lines.item("To add a character: ", lines.command(f"sat char add NAME --fin 1{where}"))
    told = [lines.line(f"Started {title} in {target}."), first]
    call.show(lambda: told, lambda: [{"path": str(target), "name": title}])


@command("schema", "sat schema")
def schema(call: Call) -> None:
    """Print the JSON Schema of the campaign file, for editors."""
    call.refuse_in_script("sat schema")
    source = resources.files("satcli").joinpath("campaign.schema.json").read_text("utf-8")
    if call.json:
        call.show(list, lambda: [json.loads(source)])
    else:
        with reader_may_leave():
            sys.stdout.write(source)
