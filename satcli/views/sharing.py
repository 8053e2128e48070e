"""What a sync and a check against git have to tell: as JSON, and as a commit's message."""

from collections.abc import Sequence
from typing import NamedTuple

from ..audit.losses import Checked, Loss
from ..model import Entry, Record, State, counted, visible
from .objects import Object
from .terminal.lines import plain
from .terminal.log import entry_line

SECRETS_WARNING = (
    "This sends secrets. satcli shows them only with --gm, but the file holds them as plain text: "
    "anybody who can read the remote can read them, and git never forgets."
)
_SUBJECT, _LONGEST, _MOST_LINES = 72, 200, 50


class Synced(NamedTuple):
    """What a sync did. If it could not finish, `problem` says why and what to type."""

    remote: str  # Such as origin/main.
    received: list[Record]  # Oldest first.
    dealt: list[Record]  # The dealer's answers to calls.
    sent: int  # How many records.
    pushed: bool
    lost: list[Loss]
    notices: list[str]
    stopped: str  # One word for the problem's cause.
    problem: str

    @property
    def ok(self) -> bool:
        return not self.stopped


def commit_message(state: State, entries: Sequence[Entry], is_first: bool) -> str:
    """The newest record, and below it all of them. Give it only what players may see."""
    entries = [entry for entry in entries if not entry.is_prep]
    told = [" ".join(visible(plain(entry_line(state, e).spans)).split()) for e in entries]
    if is_first or not told:
        return "Share the campaign\n" if is_first else "Update the campaign\n"
    more = f" (and {len(told) - 1:,} more)" if told[1:] else ""
    lines = [f"{e.id} {_cut(text, _LONGEST)}" for e, text in zip(entries, told, strict=True)]
    if earlier := lines[:-_MOST_LINES]:
        lines = [f"After {counted(len(earlier), 'earlier record')}:", *lines[-_MOST_LINES:]]
    return "\n".join([_cut(told[-1], _SUBJECT - len(more)) + more, "", *lines, ""])


def synced_object(synced: Synced) -> Object:
    return {
        **synced._asdict(),
        "ok": synced.ok,
        "received": list(map(dict, synced.received)),
        "dealt": list(map(dict, synced.dealt)),
        "lost": list(map(_loss_object, synced.lost)),
    }


def checked_object(checked: Checked) -> Object:
    return {
        "ok": checked.ok,
        "commits": checked.commits,
        "lost": list(map(_loss_object, checked.losses)),
        "restored": checked.restored,
        "accepted": checked.acceptance.id if checked.acceptance else None,
        "passed_over": checked.passed_over,
        "shallow": checked.shallow,
        "notices": list(checked.notices),
    }


def _loss_object(loss: Loss) -> Object:
    return {
        "id": loss.id,
        "how": "changed" if loss.now else "gone",
        "commit": loss.commit or None,
        "author": loss.author or None,
        "secret": loss.secret,
        "record": None if loss.secret else dict(Record(loss.was)),
    }


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 3].rstrip() + "..."
