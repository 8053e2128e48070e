"""`sat roll -i`: the player picks the dice. Once they have been seen, the roll is recorded."""

import re
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TypeVar

from ..errors import SatError, UsageError
from ..model import State, counted
from ..model.entries import Entry, GameRoll, PoolRoll, Roll
from ..model.options import RollOptions
from ..model.slots import SKILLS
from ..rules.risk import Question, check_pick
from ..views.terminal.lines import BLANK, Line, item, line, notice, quiet
from ..views.terminal.odds import question_lines
from ..views.terminal.screen import Screen
from .call import Call, Sitting
from .rollers import Rollers

T = TypeVar("T")

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_NO = ("n", "no", "none", "0", "-")


class _Player:
    """Talks on stderr, so that stdout has only the result. Once `gone`, is asked nothing more."""

    def __init__(self, sitting: Sitting | None) -> None:
        self.gone = False
        self._sitting = sitting
        self._keyboard = sitting.keyboard if sitting else sys.stdin
        self._waiting = False
        self._screen = Screen(sys.stderr)

    def tell(self, *lines: Line) -> None:
        with suppress(OSError):
            self._screen.write(lines)

    def ask(self, prompt: str) -> str:
        if self.gone:
            return ""
        answer = b""
        with suppress(KeyboardInterrupt, OSError):
            try:
                self._waiting = True
                self._screen.say(prompt, end=" ")
                answer = b"" if self.gone else self._keyboard.buffer.readline()
            finally:
                self._waiting = False
        self.gone |= not answer
        if self.gone or not self._keyboard.isatty():
            self.tell(BLANK)
        return answer.decode(self._keyboard.encoding, "replace").strip()

    @contextmanager
    def staying(self) -> Iterator[None]:
        """Inside, a signal to stop only ends the questions."""

        def leave(number: int, _: object) -> None:
            if self._sitting and number != signal.SIGINT:
                self._sitting.over = True
            waiting, self._waiting, self.gone = self._waiting, False, True
            if waiting:
                raise KeyboardInterrupt

        numbers = [getattr(signal, name) for name in _ENDINGS if hasattr(signal, name)]
        before = {number: signal.signal(number, leave) for number in numbers}
        try:
            yield
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


class _Chooser:
    def __init__(self, player: _Player, state: State) -> None:
        self._player, self._state = player, state
        self.steps_shown = 0
        self._roller = ""

    def __call__(self, roll: Roll, question: Question) -> Sequence[int]:
        if self._player.gone or not isinstance(roll, PoolRoll):
            return question.automatic
        if roll.who != self._roller:
            self._roller, self.steps_shown = roll.who, 0
        self._player.tell(*question_lines(self._state, roll, question, self.steps_shown))
        self.steps_shown = len(question.so_far)
        automatic = " ".join(str(place + 1) for place in question.automatic) or "none"
        which = "which die" if question.step == "skill" else "which dice"
        while answer := self._player.ask(f"Re-roll {which}? (Enter: {automatic}; n: none)"):
            try:
                places = _places(answer, len(question.so_far[-1].dice))
                check_pick(question, places)
                return places
            except UsageError as error:
                self._player.tell(item(notice(str(error))))
        return question.automatic


def roll_asking(call: Call, words: Rollers | list[str], options: RollOptions) -> list[Entry]:
    """No lock is held while the player thinks, so what the roll needs is checked again after."""
    player = _Player(call.sitting)
    chooser = _Chooser(player, call.state())
    with player.staying():
        if isinstance(words, Rollers):
            saved = _saved(player, call.campaign().throw_group(*words, options, chooser))
        else:
            saved = [_saved(player, call.campaign().throw(words, options, chooser))]
        if chooser.steps_shown:
            player.tell(BLANK)
        is_group = isinstance(words, Rollers)
        rolls = call.recorded_together(saved) if is_group else [call.recorded(saved[0])]
        for roll in rolls:
            if isinstance(roll, GameRoll) and roll.void:
                raise SatError(f"The roll is recorded as void: {roll.void} Roll again.")
            if isinstance(roll, PoolRoll) and roll.who and roll.points and not roll.learn:
                if is_group and not player.gone:
                    player.tell(line(call.campaign().latest.name_of(roll.who)))
                _offer_points(call, player, roll.who, roll.points)
    return rolls


def _saved(player: _Player, save: Callable[[], T]) -> T:
    while True:
        try:
            return save()
        except SatError as error:
            if not player.gone:
                player.tell(line(str(error)))
                player.ask("The roll is not saved yet. Mend that, then press Enter.")
            if player.gone:
                raise


def _places(answer: str, dice: int) -> list[int]:
    if answer.lower() in _NO:
        return []
    if not re.fullmatch(r"[0-9\s,]{1,999}", answer) or not answer.strip(" ,"):
        raise UsageError("Type the numbers under the dice, as in 2 4; or n; or just Enter.")
    return [int(number) - 1 for number in re.findall("[0-9]" if dice < 10 else "[0-9]+", answer)]


def _offer_points(call: Call, player: _Player, who: str, points: int) -> None:
    if not player.gone:
        known = ", ".join(call.campaign().latest.labels_of(who, SKILLS).values())
        split = "Add a number to place only some. " if points > 1 else ""
        player.tell(line(quiet(f"{split}Skills so far: {known or 'none'}."), hang=0))
    while points > 0:
        answer = player.ask(f"Put {counted(points, 'point')} into which skill? (Enter: later)")
        if answer.lower() in ("", "later", *_NO):
            return
        skill, _, count = answer.replace("--new", "").strip().rpartition(" ")
        if not (skill and count.isdecimal()):
            skill, count = f"{skill} {count}", str(points)
        placed, new = int(count[:9]), "--new" in answer
        try:
            call.recorded(call.campaign().advance(who, skill, points=placed, new=new))
            points -= placed
        except SatError as error:
            player.tell(item(notice(str(error))))
