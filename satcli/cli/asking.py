"""`sat roll -i`: the player picks the dice. Once they have been seen, the roll is recorded."""

import re
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from satcli.cli.call import Call
from satcli.errors import SatError, UsageError
from satcli.ledger.names import counted
from satcli.ledger.play import risk_roll
from satcli.ledger.records import Record, revised
from satcli.ledger.request import Options
from satcli.ledger.rolling import plan_roll, settle, throw
from satcli.ledger.state import State
from satcli.rules.odds import chance_from
from satcli.rules.risk import Question, check_pick
from satcli.store.journal import new_seed
from satcli.views import rolls
from satcli.views.odds import percent
from satcli.views.screen import Screen
from satcli.views.text import BLANK, Line, Span, item, line, quiet

_ENDINGS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
_NO = ("n", "no", "none", "0", "-")
_ROOM = 13


class _Player:
    """Talks on stderr, so that stdout has only the result. Once `gone`, is asked nothing more."""

    def __init__(self) -> None:
        self.gone = False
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
                answer = b"" if self.gone else sys.stdin.buffer.readline()
            finally:
                self._waiting = False
        self.gone |= not answer
        if self.gone or not sys.stdin.isatty():
            self.tell(BLANK)
        return answer.decode(sys.stdin.encoding, "replace").strip()

    @contextmanager
    def staying(self) -> Iterator[None]:
        """Inside, a signal to stop only ends the questions."""

        def leave(*_: object) -> None:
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
    def __init__(self, player: _Player, state: State, inputs: Record) -> None:
        self._player, self._state, self._inputs = player, state, inputs
        self._steps_shown = 0

    def __call__(self, question: Question) -> Sequence[int]:
        if self._player.gone:
            return question.automatic
        self._show(question)
        automatic = " ".join(str(place + 1) for place in question.automatic) or "none"
        which = "which die" if question.step == "skill" else "which dice"
        while answer := self._player.ask(f"Re-roll {which}? (Enter: {automatic}; n: none)"):
            try:
                places = _places(answer, len(question.so_far[-1].dice))
                check_pick(question, places)
                return places
            except UsageError as error:
                self._player.tell(item(Span(str(error), "notice")))
        return question.automatic

    def _show(self, question: Question) -> None:
        lines = []
        if not self._steps_shown:
            lines += [*rolls.heading(self._state, self._inputs), item(quiet(rolls.LEGEND))]
        steps, self._steps_shown = question.so_far[self._steps_shown :], len(question.so_far)
        step = "Skill re-roll" if question.step == "skill" else "Attribute round"
        chance = percent(chance_from(risk_roll(self._inputs), question))
        self._player.tell(
            *lines,
            *rolls.step_lines(self._inputs, steps, _ROOM),
            rolls.places_line(len(question.so_far[-1].dice), _ROOM),
            line(f"{step} {question.number} of {question.total} · chance to win: {chance}"),
        )


def roll_asking(call: Call, words: Sequence[str], options: Options) -> Record:
    """No lock is held while the player thinks, so what the roll needs is checked again after."""
    player, state = _Player(), call.state()
    plan = plan_roll(state, words, options, new_seed())
    call.journal().check_writable()
    with player.staying():
        roll = throw(plan, _Chooser(player, state, plan.inputs))
        record = _saved(call, player, roll)
        if record.get("choices"):
            player.tell(BLANK)
        call.recorded(record)
        if record.get("void"):
            raise SatError(f"The roll is recorded as void: {record['void']} Roll again.")
        if record.kind == "risk" and record["who"] and record["points"] and not record["learn"]:
            _offer_points(call, player, record["who"], record["points"])
    return record


def _saved(call: Call, player: _Player, roll: Record) -> Record:
    def settled(state: State, _: object) -> Record:
        # A skill's points are counted at the price of the moment they are recorded.
        rules = {key: value for key, value in roll["rules"].items() if key != "points_per_level"}
        return settle(state, revised(roll, rules=rules))

    while True:
        try:
            return call.journal().record(settled)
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
        known = ", ".join(call.journal().latest.named(who, "skills").values())
        split = "Add a number to place only some. " * (points > 1)
        player.tell(line(quiet(f"{split}Skills so far: {known or 'none'}."), hang=0))
    while points > 0:
        answer = player.ask(f"Put {counted(points, 'point')} into which skill? (Enter: later)")
        if answer.lower() in ("", "later", *_NO):
            return
        skill, _, count = answer.replace("--new", "").strip().rpartition(" ")
        if not (skill and count.isdecimal()):
            skill, count = f"{skill} {count}", str(points)
        try:
            record = call.campaign().advance(
                who, skill, points=int(count[:9]), new="--new" in answer
            )
        except SatError as error:
            player.tell(item(Span(str(error), "notice")))
        else:
            call.recorded(record)
            points -= record["points"]
