"""A bar on the terminal for any job that turns out to take a while."""

import sys
import time
from threading import Lock, Timer
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 0.5
"""Seconds after which a job that is still under way gets its bar."""


class Meter:
    """Call it with how much is done, and of how much. At the end of a job the bar goes."""

    def __init__(self) -> None:
        self._began, self._is_seen = time.monotonic(), sys.stderr.isatty()
        self._bar: Progress | None = None
        self._timer: Timer | None = None
        self._turn = Lock()

    def __call__(self, done: int, total: int) -> None:
        if done >= total:
            self.close()
        elif self._bar or time.monotonic() - self._began > _PATIENCE:
            self._show(done, total)

    def pulse(self) -> None:
        """For a job that cannot tell how far it has come. It lasts until `close`."""
        if self._is_seen and not self._timer:
            self._timer = Timer(_PATIENCE, self._show, (0, None))
            self._timer.daemon = True
            self._timer.start()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        if self._bar:
            self._bar.stop()
        self._bar = self._timer = None

    def _show(self, done: int, total: int | None) -> None:
        if not self._is_seen:
            return
        from rich.console import Console
        from rich.progress import Progress

        with self._turn:
            if not self._bar:
                self._bar = Progress(
                    console=Console(stderr=True), transient=True, redirect_stdout=False
                )
                self._bar.add_task("Working", total=total)
                self._bar.start()
            self._bar.update(self._bar.task_ids[0], completed=done, total=total)
