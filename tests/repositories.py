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


def commit(table):
    table.git("add -A")
    table.git("commit -q --allow-empty -m play")


def pull(ours, theirs, how="--no-rebase", code=0):
    commit(ours)
    commit(theirs)
    return ours.git(["pull", "-q", how, theirs.folder, "main"], code)


def ids(table):
    return [record["id"] for record in table.data()["history"]]
