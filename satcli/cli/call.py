"""One command being run: which campaign it means, and where its result goes."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import typer

from satcli.api import Campaign
from satcli.errors import SatError, UsageError
from satcli.ledger.history import History
from satcli.ledger.records import Record
from satcli.ledger.state import State
from satcli.store import find
from satcli.store.journal import Action, Journal, new_campaign
from satcli.views.objects import Object, json_line
from satcli.views.recorded import recorded_lines
from satcli.views.screen import Screen
from satcli.views.text import Line

LITERAL = "\u2029"
"""Put in front of `-1`, so that the parser does not take it for an option. `int` skips it."""


class Script:
    """What the lines of `sat run` share. Their output waits until all of them are saved."""

    def __init__(self, journal: Journal, json: bool, seed: str | None) -> None:
        self.journal = journal
        self.json = json
        self.seed = seed
        self.rolls = 0
        self.output: list[Line | Object] = []


class Call:
    def __init__(self, context: typer.Context) -> None:
        self.context = context
        self.script: Script | None = context.obj if isinstance(context.obj, Script) else None
        self._options = shared_options(context)
        self._journal = self.script.journal if self.script else None
        self.json = bool(self._options.get("json") or (self.script and self.script.json))
        if self.script and self.names_campaign:
            raise UsageError("A script works on one campaign. Give -c to sat run instead.")

    @property
    def names_campaign(self) -> bool:
        return "campaign" in self._options or "personal" in self._options

    @property
    def named_path(self) -> str | None:
        """The path given with -c or --personal, whether or not there is a file."""
        return (
            str(find.personal()) if "personal" in self._options else self._options.get("campaign")
        )

    def journal(self, *, or_personal: bool = False) -> Journal:
        """With `or_personal`, the personal campaign stands in when there is no other."""
        if self._journal is None:
            self._journal = self._open(or_personal)
            self._journal.may_abbreviate = lambda word: True
            if sys.stderr.isatty():
                self._journal.on_wait = lambda: warn("Waiting for another command to finish...")
        return self._journal

    def campaign(self, *, or_personal: bool = False) -> Campaign:
        return Campaign(self.journal(or_personal=or_personal))

    def read(self) -> tuple[State, History]:
        return self.journal(or_personal=True).read()

    def state(self) -> State:
        return self.read()[0]

    def record(self, action: Action) -> None:
        self.recorded(self.journal().record(action))

    def recorded(self, record: Record) -> None:
        self.show(lambda: recorded_lines(self.journal().latest, record), lambda: [record])

    def show(
        self, lines: Callable[[], Iterable[Line]], objects: Callable[[], Iterable[Object]]
    ) -> None:
        """Only the form that was asked for is made."""
        if self.script:
            self.script.output += objects() if self.json else lines()
            return
        with reader_may_leave():
            if self.json:
                sys.stdout.writelines(map(json_line, objects()))
            else:
                Screen(sys.stdout).write(lines())

    def seeded(self, options: Mapping[str, Any]) -> Any:
        """A roll's options, with the seed that its script gives it."""
        if not self.script or self.script.seed is None:
            return options
        self.script.rolls += 1
        return {"seed": f"{self.script.seed}/{self.script.rolls}", **options}

    def refuse_in_script(self, what: str) -> None:
        if self.script:
            raise UsageError(f"{what} cannot be part of a script. Run it by itself.")

    def _open(self, or_personal: bool) -> Journal:
        if "personal" in self._options and "campaign" in self._options:
            raise UsageError("-c and --personal each name a campaign. Use one of them.")
        if self._options.get("campaign") == "":
            raise UsageError("-c is empty. Give it the path of a campaign file.")
        if "personal" not in self._options:
            if path := find.find(self._options.get("campaign")):
                return Journal(path, warn)
            if not or_personal:
                raise SatError(
                    "There is no campaign here. To start one: sat init. To name another, use "
                    "-c PATH or --personal."
                )
            warn(f"No campaign here, so using the personal one: {find.personal()}")
        return Journal(find.personal(), warn, new_campaign("Personal"))


@contextmanager
def reader_may_leave() -> Iterator[None]:
    """As `head` does. That is no failure, and leaves the exit code as it was."""
    try:
        yield
        sys.stdout.flush()
    except BrokenPipeError:
        discard_output()


def discard_output() -> None:
    """Or Python would try again to write what is buffered, and complain, as it exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def warn(message: str) -> None:
    Screen(sys.stderr).say(message)


def shared_options(context: Any) -> dict[str, Any]:
    """The options given so far, before or after each subcommand."""
    above = shared_options(context.parent) if context.parent else {}
    return above | given(context.params)


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    """The parameters that have a value."""
    return {key: _unmarked(value) for key, value in values.items() if value not in (None, [], ())}


def _unmarked(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_unmarked, value))
    return value[1:] if isinstance(value, str) and value.startswith(f"{LITERAL}-") else value
