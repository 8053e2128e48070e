"""Real git repositories to merge in."""

from support import EXAMPLE, Table

LOSE_TWO = f"roll magena fin -r 5 {EXAMPLE}"


def clones(table, driver=True):
    """Commits the campaign, and returns a second clone."""
    table.git("init -q")
    if driver:
        table.sat("git setup")
    commit(table)
    other = Table(table.folder.with_name(table.folder.name + " two"))
    table.git(["clone", "-q", ".", other.folder])
    if driver:
        other.sat("git setup")
    return other


def hub_of(table, remote="origin"):
    """Gives the campaign a repository and an empty remote, which it returns."""
    hub = Table(table.folder.with_name(table.folder.name + " hub.git"))
    table.git(["init", "-q", "--bare", hub.folder])
    table.git("init -q")
    table.git(["remote", "add", remote, hub.folder])
    return hub


def clone_of(hub, name, *options):
    """A fresh clone that belongs to somebody of this name."""
    clone = Table(hub.folder.with_name(f"{hub.folder.stem} {name}"))
    hub.git(["clone", "-q", "-c", f"user.name={name}", *options, hub.folder, clone.folder])
    return clone


def script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def notes(table):
    return [record["note"] for record in table.data()["history"] if record["kind"] == "note"]


def commit(table):
    table.git("add -A")
    table.git("commit -q --allow-empty -m play")


def pull(ours, theirs, how="--no-rebase", code=0):
    commit(ours)
    commit(theirs)
    return ours.git(["pull", "-q", how, theirs.folder, "main"], code)


def ids(table):
    return [record["id"] for record in table.data()["history"]]
