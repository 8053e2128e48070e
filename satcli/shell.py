"""What the command line needs of a campaign beyond the public API. None of this is promised."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from .campaign import Campaign
from .errors import SatError
from .model import Entry, Record, Roll, RollRequest, State, fold
from .model.history import Lookback, bearing_on
from .model.secrets import seen_by
from .play import dice, rolling
from .rules.risk import Question
from .store import disk, find
from .store.journal import Journal, new_campaign, new_seed
from .store.toml.problems import CURLY_QUOTES as CURLY_QUOTES
from .store.toml.problems import decoded

if TYPE_CHECKING:
    from .audit.board import Board
    from .audit.recap import Recap
    from .audit.stats import Tally
    from .audit.verify import Report
    from .play.odds import Chance
    from .play.sessions import Session
    from .store.git.merge import Outcome
    from .views.sharing import Synced


T = TypeVar("T")
Options = Mapping[str, object]
Ask = Callable[[Roll, Question], Sequence[int]]
personal_path, campaign_path = find.personal, find.new_place


class ShellCampaign(Campaign):
    @classmethod
    def found(cls, named: str | None, warn: Callable[[str], None]) -> Self | None:
        """The file is not read yet, as it may be one that needs merging."""
        path = find.find(named)
        return cls(Journal(path, warn)) if path else None

    @classmethod
    def personal(cls, warn: Callable[[str], None]) -> Self:
        return cls(Journal(find.personal(), warn, new_campaign("Personal")))

    def kept_open(self, warn: Callable[[str], None]) -> Self:
        """This campaign for a command that goes on running, and reads each new version of it."""
        from .store.following import FollowedJournal

        return type(self)(FollowedJournal(self._journal, warn))

    def version(self) -> object:
        """A value that changes whenever the file may have. The file is not read."""
        from .store.following import version

        return version(self.path)

    def board(self) -> "Board":
        from .audit.board import board

        return board(*self._journal.read())

    @property
    def state(self) -> State:
        return self._journal.state()

    @property
    def latest(self) -> State:
        """The state after the last record made here, with any secret that its maker named."""
        return seen_by(self._journal.latest, gm=True)

    def seen(self, gm: bool) -> State:
        return self._seen(gm)

    def seen_by_players(self, gm: bool) -> State:
        from .audit.players import players_state

        return players_state(*self._journal.read(), gm)

    def recap_with_state(self, session: object, gm: bool) -> "tuple[State, Recap]":
        return self._recap(session, gm)

    def allow_prefixes(self, allowed: Callable[[str], bool]) -> None:
        self._journal.may_abbreviate = allowed

    def while_waiting(self, tell: Callable[[], None]) -> None:
        self._journal.on_wait = tell

    def while_working(self, tell: Callable[[int, int], None]) -> None:
        """`tell` gets how much of a long job is done, and of how much."""
        self._journal.on_progress = tell

    def script(self, *, save: bool) -> AbstractContextManager[None]:
        return self._journal.transaction(save=save)

    def unsaved(self) -> tuple[str, int]:
        """The open transaction's batch, and how many records it holds."""
        return self._journal.batch, self._journal.unsaved

    def must_call(self, options: Options) -> bool:
        return self._must_call(self.state, RollRequest((), options))

    @property
    def syncs_itself(self) -> bool:
        return self._journal.clone.auto

    @property
    def has_recorded(self) -> bool:
        return self._journal.has_recorded

    @property
    def author(self) -> str:
        return self._journal.clone.author

    def throw(self, words: Sequence[str], options: Options, ask: Ask) -> Callable[[], Record]:
        """Throw a roll with a player's choices, holding no lock. Returns what records it."""
        state, request = self.state, RollRequest(words, options)
        game = rolling.prepared(state, request)
        game.take_seed(request, new_seed())
        game.take_dice(state, request)
        self._journal.check_writable()
        game.throw(lambda question: ask(game.roll, question))
        return lambda: self._record(lambda now, _: rolling.game_of(game.roll).settle(now))

    def throw_group(
        self, who: Sequence[str] | None, words: Sequence[str], options: Options, ask: Ask
    ) -> Callable[[], list[Record]]:
        """The same for several rollers, who are asked in turn."""
        from .play import group

        state = self.state
        games = group.prepare(state, who, RollRequest(words, options))
        self._journal.check_writable()
        rolls = group.thrown(state, games, new_seed, ask)

        def save() -> list[Record]:
            with self.transaction():
                return self._record_thrown(rolls)

        return save

    def group_chances(
        self, who: Sequence[str] | None, words: Sequence[str], options: Options, gm: bool
    ) -> "list[list[Chance]]":
        """A row of chances for each who would roll."""
        from .play.odds import group_chances

        return group_chances(self._seen(gm), who, RollRequest(words, options))

    def chances(self, words: Sequence[str], options: Options, gm: bool) -> "list[Chance] | str":
        """The chances of a roll, or its notation if it is plain dice."""
        from .play.odds import chances

        game = rolling.prepared(self._seen(gm), RollRequest(words, options))
        if isinstance(game, rolling.AnyContest):
            return chances(game)
        if isinstance(game, dice.DiceGame):
            return game.roll.notation
        return str(self.state.tables[game.roll.table].notation)

    def replay(self, word: str | None, gm: bool) -> tuple[Roll, list[str]]:
        """A roll, and how it fails to follow from its inputs."""
        from .audit.verify import faults

        state, history = self._journal.read()
        if word and any(
            entry.id.startswith(fold(word)) for entry in history.mentioning(fold(word))
        ):
            history = bearing_on(state, history, [fold(word)])
        lookback = Lookback(state, history)
        roll = lookback.roll(word, gm)
        shown = roll if gm else lookback.without_secrets(roll)
        return shown if isinstance(shown, Roll) else roll, faults(roll)

    def reaches_back(self, amendment: Entry) -> bool:
        """Whether other records lie between an amendment and the roll that it replaces."""
        lookback = Lookback(*self._journal.read())
        return any(lookback.age(old) > lookback.age(amendment.id) + 1 for old in amendment.switches)

    def switched_by(self, entry: Entry) -> list[Entry]:
        state, history = self._journal.read()
        return list(map(Lookback(state, history.without_undone()).get, entry.switches))

    def sessions_of(self, entries: Sequence[Entry], gm: bool) -> dict[str, "Session"]:
        from .play import sessions

        state, history = self._journal.read()
        return sessions.by_id(state, history, gm=gm) if any(e.session for e in entries) else {}

    def rolls_by_session(self, gm: bool) -> Mapping[str, int]:
        from .audit.stats import rolls_by_session

        return rolls_by_session(*self._journal.read(), gm)

    def session_tally(self, session: str, gm: bool) -> "Tally":
        from .audit.stats import tally

        state, history = self._journal.read()
        entries = Lookback(state, history).visible(gm, back_to_start_of=session)
        return tally(state, reversed([entry for entry in entries if entry.session == session]))

    def check_not_a_campaign(self, target: Path) -> None:
        if find.looks_like_campaign(target, self.path):
            raise SatError(
                f"{target} looks like a campaign, and an export never overwrites one. "
                "Give -o another name, such as chronicle.html."
            )

    def save_export(self, target: Path, data: bytes | bytearray) -> None:
        disk.write(target, data)

    def sync_asking(
        self,
        confirm_secrets: Callable[[], bool],
        *,
        prefer: str = "",
        gm: bool = False,
        timeout: float | None = None,
        send: bool = True,
    ) -> "Synced":
        from .sharing import sync

        return sync(
            self._journal,
            timeout=timeout,
            send=send,
            prefer=prefer,
            gm=gm,
            confirm_secrets=confirm_secrets,
        )

    def answers_to(self, calls: Sequence[Entry]) -> list[Record]:
        """The rolls that the dealer has made for these calls so far."""
        from .play.calls import of_session

        ids, entries = {call.id for call in calls}, of_session(*self._journal.read())
        return [Record(e) for e in entries if e.answers in ids]

    def _verified(self, gm: bool) -> "Report":
        """A command has its process to itself, so it can have another replay a long history."""
        from .audit.verify import faults, verify_examined

        state, examined = self._journal.examined(faults)
        total, tell = self._journal.stored_records, self._journal.on_progress
        return verify_examined(state, _with_progress(examined, total, tell), gm)

    @staticmethod
    def merge(name: str, files: Sequence[str], prefer: str, ancestor: bool) -> "Outcome | None":
        """Merge three files as git's driver, or else the named file from git's index."""
        from .store.git import driver

        paths = list(map(Path, files))
        if ancestor:
            driver.merge_ancestors(paths)
            return None
        if files:
            return driver.merge_as_driver(name, paths, prefer)
        return driver.merge_from_index(Path(name), prefer)


def _with_progress(
    entries: Iterable[T], total: int, tell: Callable[[int, int], None]
) -> Iterator[T]:
    for done, entry in enumerate(entries):
        if not done % 500:
            tell(done, total)
        yield entry


def input_text(name: str, data: bytes | None = None) -> str:
    """The text of a script or a note: from the named file, unless its bytes are given."""
    return decoded(name, disk.read(Path(name)) if data is None else data)[0]
