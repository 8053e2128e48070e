"""The file itself: `sat init`, `sat git setup`, `sat merge` and `sat schema`."""

import json
import os
import sys
from importlib import resources
from pathlib import Path
from typing import Annotated

from satcli.cli.call import Call, reader_may_leave
from satcli.cli.options import Text, Texts, argument, option
from satcli.cli.registry import command
from satcli.errors import SatError, UsageError
from satcli.ledger.names import counted, typed
from satcli.ledger.shapes import TEXT, checked
from satcli.store import disk, find, git
from satcli.store.journal import new_campaign
from satcli.store.merge import Outcome
from satcli.views import text
from satcli.views.text import item, line


@command("init", 'sat init --name "The Mayor\'s Goblins"', "sat init campaigns/goblins.toml")
def init(
    call: Call,
    path: Annotated[Text, argument("[PATH]", "A .toml file, or a folder. Default: here.")] = None,
    name: Annotated[Text, option("--name", takes="TEXT", help="The campaign's name.")] = None,
) -> None:
    """Start a campaign file. An existing one is never overwritten."""
    call.refuse_in_script("sat init")
    typed_path = path or call.named_path or "."
    target = Path(os.path.expanduser(typed_path))
    if os.path.isdir(target) or typed_path.endswith(("/", os.sep)) or not target.suffix:
        target = target if os.path.isfile(target) else target / find.FILE_NAME
    folder = Path(os.path.abspath(target)).parent.name
    usual = folder if target.name == find.FILE_NAME else target.stem
    title = checked("The name", usual if name is None else name, TEXT)
    if not disk.create(target, new_campaign(title)):
        raise SatError(f"{target} exists already. To start another: sat init OTHER.toml")
    where = "" if target == Path(find.FILE_NAME) else f" -c {typed(str(target))}"
    lines = [
        line(f"Started {title} in {target}."),
        item("To add a character: ", text.command(f"sat char add NAME --fin 1{where}")),
    ]
    call.show(lambda: lines, lambda: [{"path": str(target), "name": title}])


@command("git", "sat git setup")
def git_group(call: Call) -> None:
    """Let git merge the campaign."""
    raise UsageError("Say what to do: sat git setup")


@command("git setup", "sat git setup")
def setup(call: Call) -> None:
    """Install the merge driver in this clone. Safe to repeat."""
    call.refuse_in_script("sat git setup")
    campaign = call.journal().path
    attributes, changed = git.set_up(campaign)
    lines = [line(f"Git will merge {campaign} with satcli in this clone.")]
    if changed:
        lines.append(item(f"Commit {os.path.relpath(attributes)}, so that it reaches the others."))
    lines.append(item("In every other clone, run once: ", text.command("sat git setup")))
    call.show(lambda: lines, lambda: [{"attributes": str(attributes), "changed": changed}])


@command(
    "merge",
    "sat merge",
    "sat merge --theirs",
    more_help="With three files it is git's merge driver, and writes the result over OURS.",
)
def merge(
    call: Call,
    files: Annotated[Texts, argument("[BASE OURS THEIRS]", "The three versions.")] = None,
    ours: Annotated[bool, option("--ours", help="Settle true conflicts for our side.")] = False,
    theirs: Annotated[
        bool, option("--theirs", help="Settle true conflicts for their side.")
    ] = False,
    ancestor: Annotated[
        bool, option("--ancestor", help="For git: merge two common ancestors.")
    ] = False,
    label: Annotated[
        Text, option("--label", takes="NAME", help="The file's name in messages.")
    ] = None,
) -> None:
    """Resolve a git conflict in the campaign file."""
    call.refuse_in_script("sat merge")
    if ours and theirs:
        raise UsageError("--ours and --theirs rule each other out. Use one of them.")
    if (files or ancestor) and len(files or ()) != 3:
        raise UsageError("Give three files, BASE OURS THEIRS, or none to take them from git.")
    if files and ancestor:
        git.merge_ancestors(*map(Path, files))
        return
    prefer = "ours" if ours else "theirs" if theirs else ""
    if files:
        name = label or files[1]
        outcome = git.merge_as_driver(name, Path(files[0]), Path(files[1]), Path(files[2]), prefer)
    else:
        name = str(call.journal().path)
        outcome = git.merge_from_index(call.journal().path, prefer)
    settled = bool(prefer or not outcome.conflicts)
    brought = f"{counted(outcome.ours, 'record')} of ours and {outcome.theirs:,} of theirs"
    lines = [line(f"Merged {name}: {brought}.")]
    lines += [item(f"{conflict} Settled for {prefer}.") for conflict in outcome.conflicts]
    if not files:
        lines.append(
            item(
                "Go on with ",
                text.command("git commit"),
                " or ",
                text.command("git rebase --continue"),
            )
        )
    about = {"ours": outcome.ours, "theirs": outcome.theirs, "conflicts": outcome.conflicts}
    call.show(lambda: lines * settled, lambda: [{"merged": settled, **about}])
    if not settled:
        raise _conflict(name, outcome)


def _conflict(name: str, outcome: Outcome) -> SatError:
    remedy = (
        "To settle it for one side: sat merge --ours, or sat merge --theirs. Or choose between "
        f"the marked lines in the file, then: git add {typed(name)}"
        if outcome.has_marks
        else f"Nothing is left below zero. To let it all stand: git add {typed(name)}. "
        "Afterwards, sat undo ID can take a roll back."
    )
    conflicts = "".join(f"\n  {conflict}" for conflict in outcome.conflicts)
    return SatError(f"{name} has a true conflict:{conflicts}\nEvery record is kept. {remedy}")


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
