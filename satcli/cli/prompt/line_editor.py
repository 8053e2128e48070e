"""The prompt on a terminal, with its history and its bar."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.application import get_app, get_app_or_none, run_in_terminal
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import FileHistory
from prompt_toolkit.shortcuts import CompleteStyle

from ...errors import SatError
from ...model import State
from ...shell import personal_path
from ...views.terminal.canvas import Canvas
from ...views.terminal.toolbar import toolbar_rows
from ..call import Sitting, warn
from .completion import CampaignCompleter

_REFRESH_SECONDS = 0.5


def is_terminal() -> bool:
    can_draw = os.environ.get("TERM") not in ("dumb", "unknown")
    return can_draw and sys.stdin.isatty() and sys.stdout.isatty()


def tell(warning: str) -> None:
    """Give a warning, above the line if one is being typed."""
    if get_app_or_none():
        run_in_terminal(lambda: warn(warning))
    else:
        warn(warning)


class Prompt:
    def __init__(self, sitting: Sitting) -> None:
        campaign = sitting.campaign
        bar = _Bar(sitting)
        self._session: PromptSession[str] = PromptSession(
            [("bold fg:ansicyan", "sat> ")],
            history=_PrivateHistory(campaign.path),
            completer=CampaignCompleter(campaign, lambda: bar.state),
            complete_while_typing=False,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=7,
            bottom_toolbar=bar,
            refresh_interval=_REFRESH_SECONDS,
            enable_suspend=True,
        )

        def tell_news(_: object) -> None:
            if sitting.syncer and sitting.syncer.has_news:
                run_in_terminal(sitting.syncer.tell)

        self._session.app.after_render += tell_news

    def ask(self) -> str:
        """The next line. Ctrl-C raises KeyboardInterrupt, and Ctrl-D EOFError."""
        return self._session.prompt()


class _Bar:
    """It is drawn at every key, so the file is read only when it has changed."""

    def __init__(self, sitting: Sitting) -> None:
        self._sitting, self._campaign = sitting, sitting.campaign
        self.state = State()
        self._drawn_for: object = None
        self._text: StyleAndTextTuples = []

    def __call__(self) -> StyleAndTextTuples:
        columns = get_app().output.get_size().columns
        unsynced = bool(self._sitting.syncer and self._sitting.syncer.problem)
        if (now := (self._campaign.version(), columns, unsynced)) != self._drawn_for:
            self._drawn_for, readable = now, False
            with suppress(SatError):
                self.state, readable = self._campaign.seen(gm=False), True
            canvas = Canvas(sys.stdout, columns - 1)
            first, second = (
                [("bold" if span.style == "bold" else "", span.text) for span in row]
                for row in toolbar_rows(canvas, self.state, readable, unsynced)
            )
            self._text = [*first, ("", "\n"), *second]
        return self._text


class _PrivateHistory(FileHistory):
    """Lines can hold secrets, so only their owner may read them. Saving them is best effort."""

    def __init__(self, campaign: Path) -> None:
        name = sha256(os.fsencode(os.path.realpath(campaign))).hexdigest()[:16]
        self._path = personal_path().parent / "history" / name
        super().__init__(self._path)

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return super().load_history_strings()
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._path.touch(0o600)
            super().store_string(string)
