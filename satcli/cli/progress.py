"""A bar on the terminal for any job that turns out to take a while."""

import sys
import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 0.4
"""Seconds after which a job that is still under way gets its bar."""


class Meter:
    """Call it with how much is done, and of how much. At the end of a job the bar goes."""

    def __init__(self) -> None:
        self._began: float | None = None
        self._bar: Progress | None = None

    def __call__(self, done: int, total: int) -> None:
        self._began = self._began or time.monotonic()
        if done >= total:
            self.close()
        elif self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, total=total)
        elif time.monotonic() - self._began > _PATIENCE and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.add_task("Working", completed=done, total=total)
            self._bar.start()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._began = self._bar = None
