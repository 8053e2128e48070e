"""The campaign as the server holds it: the latest view, and the threads that touch the file."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple, TypeVar

from ..campaign.links import Links
from ..campaign.seat import FOR_PLAYERS
from ..campaign.whole import Campaign
from ..errors import Remedy, SatError, front_end
from ..games.in_progress import Picking
from ..reports.board import Board
from ..reports.objects import Object, json_line
from ..reports.seats import table_object
from ..text.phrases import counted

T = TypeVar("T")
_POLL_SECONDS = 0.04
_SETTLING_SECONDS = 0.01
_TIDY_SECONDS = 1
_MOST_UNSTEADY = 16
_UNREADABLE = "The players' pages cannot read the campaign."


class View(NamedTuple):
    """The `version` is a digest of the rest, so it is the same after a restart."""

    version: str
    board: Board
    picking: list[Picking]
    about: Object
    drawn: dict[object, str]  # The parts of pages that are the same for everybody.


class Worker:
    """A thread with a campaign of its own, so that one slow job holds up no other kind."""

    def __init__(self, campaign: Campaign) -> None:
        # A warning can quote the file, secrets and all.
        self.campaign = campaign.kept_open(lambda warning: None)
        self.campaign.while_waiting(lambda: None)
        self.campaign.board()  # The first tap should be as quick as the rest.
        self._thread = ThreadPoolExecutor(1)

    async def do(self, job: Callable[[Campaign], T]) -> T:
        def for_players() -> T:
            with front_end(FOR_PLAYERS):
                return job(self.campaign)

        return await asyncio.get_running_loop().run_in_executor(self._thread, for_players)


class Table:
    def __init__(self, campaign: Campaign, real_dice: bool, tell: Callable[[str], None]) -> None:
        self.real_dice, self.tell = real_dice, tell
        self.mover, self.adviser, self._reader = (Worker(campaign) for _ in range(3))
        self._put_back, self._guarded_at = self.mover.campaign.guarding_seats(), object()
        self.links_file = campaign.links()
        self._links, self._links_read = Links(), object()
        self._read_at, self._reading = self._stamp(), asyncio.Lock()
        self.view = self._look(self._reader.campaign)
        self.is_stale = False  # The file cannot be read, and the view is the last that could.
        self.is_closing = False
        self._refreshes: set[asyncio.Task[None]] = set()
        self.changed = asyncio.Event()  # It is set and replaced whenever anything changes.

    @property
    def links(self) -> Links:
        """They are read again as soon as a command changes them."""
        if (now := self.links_file.version()) != self._links_read:
            self._links, self._links_read = Links(), now
            with suppress(SatError):
                self._links = self.links_file.read()
            self._wake()
        return self._links

    async def refresh(self) -> None:
        async with self._reading:
            if (now := self._stamp()) == self._read_at:
                return
            self._read_at, before = now, (self.view.version, self.is_stale)
            try:
                self.view, self.is_stale = await self._reader.do(self._look), False
            except SatError:
                if not self.is_stale:
                    self.tell(f"{_UNREADABLE} To see what is wrong: {Remedy('verify').in_a_shell}")
                self.is_stale = True
            if (self.view.version, self.is_stale) != before:
                self._wake()

    def refresh_soon(self) -> None:
        """For after a move, whose own answer should not wait for everybody's view."""
        task = asyncio.create_task(self.refresh())
        self._refreshes.add(task)
        task.add_done_callback(self._refreshes.discard)

    async def follow(self) -> None:
        """An editor's save can be caught half written, so a change has to stay for one look."""
        last, unsteady = self._stamp(), 0
        while not self.is_closing:
            await asyncio.sleep(_SETTLING_SECONDS if unsteady else _POLL_SECONDS)
            now, _ = self._stamp(), self.links
            unsteady = 0 if now == self._read_at else unsteady + 1
            if unsteady and (now == last or unsteady > _MOST_UNSTEADY):
                await self.refresh()
                unsteady = 0
            last = now
        self._wake()

    async def move(self, job: Callable[[Campaign], T]) -> T:
        def guarded(campaign: Campaign) -> T:
            self._guard(campaign)
            return job(campaign)

        return await self.mover.do(guarded)

    async def keep_house(self) -> None:
        while not self.is_closing:
            await self.tidy(is_ending=False)
            await asyncio.sleep(_TIDY_SECONDS)

    async def tidy(self, is_ending: bool) -> None:
        """Record the rolls of players who have walked away, and any moves that were saved over."""

        def finish(campaign: Campaign) -> None:
            for who in campaign.left_picking(everybody=is_ending):
                with suppress(SatError):
                    campaign.seat_of(who, False).finish_roll()

        await self.move(finish)

    def _guard(self, campaign: Campaign) -> None:
        if (now := campaign.version()) == self._guarded_at:
            return
        with suppress(SatError):
            if count := self._put_back():
                self.tell(
                    f"An editor saved over {counted(count, 'move')} of the players, now put back. "
                    "Reload the file before you edit it again."
                )
            self._guarded_at = now

    def _stamp(self) -> object:
        picks = [(one.who, one.turn, one.dice) for one in self.mover.campaign.being_picked()]
        return self.mover.campaign.version(), picks

    def _look(self, campaign: Campaign) -> View:
        picking = self.mover.campaign.being_picked()
        board = campaign.board()
        about = table_object(board, picking)
        version = sha256(json_line(about).encode()).hexdigest()[:16]
        return View(version, board, picking, about, {})

    def _wake(self) -> None:
        self.changed.set()
        self.changed = asyncio.Event()
