"""Sharing a campaign through git: syncing it, and holding it against its commits."""

from collections import Counter
from collections.abc import Callable, Collection
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from .audit import losses
from .audit.losses import Checked, Loss
from .dealer import answer_calls, key_for
from .errors import SatError, UsageError, option
from .model import Entry, History, Record, Roll, State, counted, listing
from .model.entries import HideEntry, SessionEntry
from .model.history import Lookback
from .model.secrets import seen_by
from .model.slots import SESSION
from .store import disk
from .store.git import clone, setup
from .store.git.commits import Progress
from .store.git.repository import Repository, Stopped
from .store.git.syncing import Hooks, Sync
from .store.git.versions import difference
from .store.journal import Journal
from .store.snapshot import load
from .views.commit_message import commit_message
from .views.sharing import SECRETS_WARNING, Synced


class SetUp(NamedTuple):
    attributes: Path  # The `.gitattributes` that names the driver.
    changed: bool  # Whether that had to be changed.
    auto: bool


def sync(
    journal: Journal,
    *,
    timeout: float | None = None,
    send: bool = True,
    prefer: str = "",
    gm: bool = False,
    confirm_secrets: Callable[[], bool] | None = None,
) -> Synced:
    """Commit the campaign, bring in the others' play and, if `send`, push.

    What stops it is told in the result, since records may have come in before that. With a
    `timeout`, git asks for no password, and remotes, hooks and other syncs get that many seconds
    in all. `prefer` is `ours` or `theirs`, the side that wins a true conflict. The dealer's
    clone answers the calls before each try at pushing.
    """
    journal.refuse_in_transaction("A sync")
    repository, name = Repository(journal.path, timeout), str(journal.path)
    rewritten: list[bool] = []

    def describe(before: bytes, after: bytes) -> str:
        snapshot, (added, rewrites) = load(name, after), difference(name, before, after)
        rewritten.append(rewrites)
        shown = _shown(snapshot.state, snapshot.history, {entry.id for entry in added}, gm=False)
        return commit_message(seen_by(snapshot.state, gm=False), shown, is_first=not before)

    def tells_secrets(theirs: bytes, ours: bytes) -> bool:
        return _adds_secrets(name, theirs, ours)

    dealt: set[str] = set()

    def before_push() -> None:
        dealt.update(entry.id for entry in answer_calls(journal))

    def warn_of_secrets() -> bool:
        journal.warn(SECRETS_WARNING)
        return True

    confirm = confirm_secrets or warn_of_secrets
    hooks = Hooks(describe, before_push, tells_secrets, confirm, journal.on_wait)
    run = Sync(repository, hooks, prefer)
    stopped = problem = ""
    try:
        with disk.explained("sync", journal.path):
            run.run(send)
    except Stopped as error:
        stopped, problem = error.cause, str(error)
    except SatError as error:
        stopped, problem = "failed", f"{error}\nNothing is lost. When that is put right: sat sync"
    received, lost = list[Entry](), list[Loss]()
    if run.pulled:
        state, history = journal.read()
        received = _shown(state, history, run.received, gm)
        run.notices += _outside_session(state, history, received)
        run.notices += [] if gm else _unseen(journal, state, history, run.received, received)
    if run.began_at and (run.pulled or any(rewritten)):
        lost = _lost_since(journal, repository, run.began_at, gm)
    answers = _shown(*journal.read(), dealt, gm) if dealt else []
    came, made = ([*map(Record, entries)] for entries in (received, answers))
    return Synced(run.remote, came, made, run.sent, run.pushed, lost, run.notices, stopped, problem)


def check_history(
    journal: Journal,
    *,
    since: str | None = None,
    restore: bool = False,
    accept: bool = False,
    gm: bool = False,
    progress: Progress = lambda done, total: None,
) -> Checked:
    """Find each record that a commit leading to HEAD has had, and that is now gone or changed.

    `restore` puts them back as they were. `accept` records that they are meant to be so.
    """
    from .store.git.past import Past

    if restore and accept:
        raise UsageError(
            f"{option('restore')} and {option('accept')} rule each other out. Use one."
        )
    if restore or accept:
        journal.refuse_in_transaction("Restoring or accepting lost records")
    repository = Repository(journal.path)
    repository.git("rev-parse", "--git-dir")  # For its complaint, if it will not work here.
    past = Past(repository, since, progress)
    found = past.losses(past.snapshot())
    shallow = (repository.folders.common / "shallow").exists()
    checked = Checked(len(past.commits), _told(journal, found, gm), past.passed_over, shallow)
    if found and accept:
        return checked._replace(acceptance=journal.record(lambda *_: losses.acceptance(found)))
    if found and restore:
        journal.check_writable()
        with disk.locked(journal.path, journal.on_wait):
            snapshot = past.snapshot()
            found = past.losses(snapshot)
            notices = past.restore(snapshot, found).notices if found else []
        return checked._replace(restored=True, notices=notices)
    return checked


def set_up(journal: Journal, auto: bool | None = None) -> SetUp:
    """Install the merge driver, and say whether commands are to sync by themselves."""
    return SetUp(*setup.set_up(journal.path, auto), clone.settings(journal.path).auto)


def _lost_since(journal: Journal, repository: Repository, commit: str, gm: bool) -> list[Loss]:
    from .store.git.past import Past

    def found(since: str | None) -> list[Loss]:
        past = Past(repository, since, lambda done, total: None)
        return past.losses(past.snapshot())

    lost = found(commit)
    # Only the whole past can tell a change from the putting back of what was changed.
    if any(loss.now for loss in lost):
        real = {loss.id for loss in found(None)}
        lost = [loss for loss in lost if loss.id in real]
    return _told(journal, lost, gm)


def _told(journal: Journal, found: list[Loss], gm: bool) -> list[Loss]:
    if gm or not found:
        return found
    state, history = journal.read()
    return losses.veiled(found, state, list(history))


def _shown(state: State, history: History, ids: Collection[str], gm: bool) -> list[Entry]:
    """The records with these ids that may be shown, oldest first."""
    lookback, wanted, found = Lookback(state, history), set(ids), []
    for entry in takewhile(lambda _: wanted, lookback):
        if entry.id in wanted:
            wanted.remove(entry.id)
            found.append(entry if gm else lookback.without_secrets(entry))
    return [entry for entry in reversed(found) if entry]


def _unseen(
    journal: Journal, state: State, history: History, ids: Collection[str], shown: list[Entry]
) -> list[str]:
    """Notices of the secret records among those that came in, for those who must know of them.

    Without the dealer's, a player could make many secret calls and reveal only the best.
    """
    hidden = _shown(state, history, {*ids} - {entry.id for entry in shown}, gm=True)
    if key_for(journal, state):
        makers = Counter(entry.maker or "Somebody" for entry in hidden)
        told = [f"{who} made {counted(n, 'secret record')}" for who, n in makers.items()]
    else:
        mine = [e for e in hidden if e.answers and e.maker == journal.clone.author]
        told = [f"The dealer answered {counted(len(mine), 'secret call')}"] if mine else []
    return [f"{words}. To look: sat log --gm" for words in told]


def _adds_secrets(name: str, theirs: bytes, ours: bytes) -> bool:
    """Whether our version has a secret record or value that theirs has not."""
    state, known = load(name, ours).state, load(name, theirs).state
    if any(state.hides(p) and known.values.get(p) != v for p, v in state.values.items()):
        return True
    return any(e.secret or isinstance(e, HideEntry) for e in difference(name, theirs, ours).added)


def _outside_session(state: State, history: History, received: list[Entry]) -> list[str]:
    """A notice of the rolls that were made after the open session began, but before that came."""
    now = state.get(SESSION)
    starts = [e for e in received if isinstance(e, SessionEntry) and e.action == "start"]
    began = next((start.at.timestamp() for start in starts if start.session == now), None)
    if began is None:
        return []
    arrived = {entry.id for entry in received}
    ids = [
        entry.id
        for entry in Lookback(state, history).visible(gm=False)
        if isinstance(entry, Roll) and entry.counts and not (entry.amends or entry.is_prep)
        if entry.session != now and entry.id not in arrived and entry.at.timestamp() >= began
    ]
    rolls = f"{counted(len(ids), 'roll')} made here before the session's start arrived"
    return [f"The session does not count {rolls}: {listing(ids[::-1])}."] if ids else []
