"""Syncing unasked: around a command, while a call waits for its dice, and in the background."""

import sys
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import copy_context
from queue import SimpleQueue
from threading import Event, Lock, Thread

from ..errors import SatError
from ..model import Entry, Record
from ..shell import ShellCampaign
from ..views.sharing import SECRETS_WARNING
from ..views.terminal.lines import Line, line, notice
from ..views.terminal.screen import Screen
from ..views.terminal.sharing import news_lines

# All in seconds.
_TIMEOUT = 3
_REST_AFTER_FAILING = 30
_BETWEEN_SYNCS = 2
_WAIT_FOR_DICE = 8
_BETWEEN_LOOKS = 0.5


class Syncer:
    """A remote that fails costs one notice and one timeout. Then play goes on without it."""

    def __init__(self, campaign: ShellCampaign) -> None:
        self.problem = ""
        self._campaign = campaign
        self._failed_at = 0.0
        self._may_ask = True
        self._turn = Lock()
        self._news: SimpleQueue[list[Line]] = SimpleQueue()

    def before(self) -> None:
        self._now(send=False)

    def after(self) -> None:
        self._now(send=True)

    def dice_for(self, calls: Sequence[Entry]) -> list[Record]:
        """Send the calls, and wait a little for their rolls. Returns all of those, or none."""
        until = time.monotonic() + _WAIT_FOR_DICE
        while True:
            self._now(send=True, untold={call.id for call in calls})
            rolls = self._campaign.answers_to(calls)
            if len(rolls) >= len(calls):
                return rolls
            if self.problem or time.monotonic() > until:
                return []
            time.sleep(_BETWEEN_LOOKS)

    @contextmanager
    def in_background(self) -> Iterator[None]:
        """Keep syncing, without a word. `tell` gives what came of it."""
        own, stop = self._campaign.kept_open(lambda warning: None), Event()

        def keep_on() -> None:
            while not stop.is_set():
                with self._turn:
                    # Nobody is there to ask, so secrets wait for a sync that can.
                    self._sync(own, lambda: False, send=True)
                stop.wait(_REST_AFTER_FAILING / 3 if self.problem else _BETWEEN_SYNCS)

        thread = Thread(target=copy_context().run, args=[keep_on], daemon=True)
        thread.start()
        try:
            yield
        finally:
            stop.set()
            thread.join()

    @property
    def has_news(self) -> bool:
        return not self._news.empty()

    def tell(self) -> None:
        """On standard error, so that a command's own output is as it would be without a sync."""
        while self.has_news:
            with suppress(OSError):
                Screen(sys.stderr).write(self._news.get())

    def _now(self, send: bool, untold: Collection[str] = ()) -> None:
        def is_resting() -> bool:
            return bool(self.problem) and time.monotonic() - self._failed_at < _REST_AFTER_FAILING

        if not is_resting():
            with self._turn:
                if not is_resting():
                    self._sync(self._campaign, self._confirm, send, untold)
        self.tell()

    def _confirm(self) -> bool:
        """One no is enough. Asked again, the question would take the next line for its answer."""
        self._may_ask = self._may_ask and confirm_secrets()
        return self._may_ask

    def _sync(
        self,
        campaign: ShellCampaign,
        confirm: Callable[[], bool],
        send: bool,
        untold: Collection[str] = (),
    ) -> None:
        lines: list[Line] = []
        try:
            synced = campaign.sync_asking(confirm, timeout=_TIMEOUT, send=send)
            received = [record for record in synced.received if record.get("call") not in untold]
            if received or synced.dealt or synced.lost or synced.notices:
                told = synced._replace(received=received)
                lines += news_lines(campaign.seen(gm=False), told, campaign.author)
            problem, is_declined = synced.problem, synced.stopped == "declined"
        except SatError as error:
            problem, is_declined = str(error), False
        if problem and not self.problem:
            lines.append(line(notice(f"Not synced. {problem}"), hang=0))
        self.problem = problem
        # A refusal to send secrets is no reason to rest.
        self._failed_at = -_REST_AFTER_FAILING if is_declined else time.monotonic()
        if lines:
            self._news.put(lines)


def confirm_secrets() -> bool:
    """Warn that secrets are about to be pushed, and on a terminal ask whether they may be."""
    screen, keyboard = Screen(sys.stderr), sys.__stdin__  # The prompt hides sys.stdin.
    screen.say(SECRETS_WARNING)
    if not (keyboard and keyboard.isatty() and sys.stderr.isatty()):
        return True
    screen.say("Send them? [y/N]", end=" ")
    return keyboard.readline().strip().lower() in ("y", "yes")
