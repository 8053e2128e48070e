"""Playing a roll from its record's inputs. Rolling, replaying and amending all do."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from satcli.errors import SatError, UsageError
from satcli.ledger.records import Record, rules_of
from satcli.rules import notation, tables
from satcli.rules.obstacle import ObstacleRoll, play_obstacle
from satcli.rules.plain import Thrown, play_notation
from satcli.rules.risk import (
    Chooser,
    Question,
    RiskRoll,
    Step,
    check_pick,
    count_final,
    play_risk,
)
from satcli.rules.stream import Faces
from satcli.rules.tables import Row, Table

_parse = lru_cache(maxsize=256)(notation.parse)


class Played(NamedTuple):
    """The fields that the dice decided, and the way there."""

    outcome: dict[str, Any]
    steps: Sequence[Step] = ()
    thrown: Sequence[Thrown] = ()


def risk_roll(record: Record) -> RiskRoll:
    advantages = record["adv"] + sum(record["carried"].values()) + reward_dice_in(record)
    disadvantages = record["dis"] + record["penalty"]
    rating, level = record["rating"], record["level"]
    return RiskRoll(record["risk"], rating, level, advantages, disadvantages, rules_of(record))


def obstacle_roll(record: Record) -> ObstacleRoll:
    rank = sum(record["uses"].values()) if record["uses"] else record["rank"]
    return ObstacleRoll(record["difficulty"], rank, reward_dice_in(record), record["penalty"])


def reward_dice_in(record: Record) -> int:
    return int(record["spent"]) + len(record["helpers"])


def play(
    record: Record, real: Sequence[int], table: Table | None, ask: Chooser | None = None
) -> Played:
    """`table` is the one rolled on, or the `reward` table. `ask` makes the player's choices."""
    faces = Faces(record["seed"], real)
    if record.kind == "risk":
        played = _risk(record, faces, ask)
    elif record.kind == "obstacle":
        played = _obstacle(record, faces, table)
    else:
        played = _plain(table.notation if table else _parse(record["notation"]), faces, table)
    played.outcome.update(faces=faces.drawn, real_dice=faces.real_used)
    return played


def replay(record: Record) -> Played:
    """Play a roll again from nothing but its record."""
    hit = record if record.kind == "table" else record.get("reward_table")
    table = None
    if hit:
        span = tables.parse_span(hit["row"])
        if not span:
            raise SatError("It does not say which row of the table it hit.")
        table = Table(_parse(hit["notation"]), (Row(*span, hit.get("result", "")),))
    return play(record, record["faces"][: record["real_dice"]], table)


def mismatches(record: Record, played: Played) -> list[str]:
    """Where a record differs from its roll played again."""
    return [
        f"{key} is {_words(record[key])}, but the roll gives {_words(value)}"
        for key, value in played.outcome.items()
        if record[key] != value
    ]


def _risk(record: Record, faces: Faces, ask: Chooser | None) -> Played:
    roll = risk_roll(record)
    choices: dict[str, list[list[int]]] = {}

    def choose(question: Question) -> Sequence[int]:
        places = ask(question) if ask else _recorded_pick(record, question)
        choices.setdefault(question.step, []).append(sorted(place + 1 for place in places))
        return places

    if record["final"]:
        result = count_final(roll, faces)
    elif ask or record["choices"]:
        result = play_risk(roll, faces, choose)
    else:
        result = play_risk(roll, faces)
    outcome: dict[str, Any] = result._asdict() | {"choices": choices}
    return Played(outcome, outcome.pop("steps"))


def _recorded_pick(record: Record, question: Question) -> Sequence[int]:
    """The player's pick. Corrected inputs can raise a question that it does not answer."""
    try:
        places = [place - 1 for place in record["choices"][question.step][question.number - 1]]
        check_pick(question, places)
    except (LookupError, UsageError):
        return question.automatic
    return places


def _obstacle(record: Record, faces: Faces, rewards: Table | None) -> Played:
    roll = obstacle_roll(record)
    d8 = record["situation"] if record["situation_given"] else None
    result = play_obstacle(roll, faces, d8)
    outcome: dict[str, Any] = result._asdict() | {"rank": roll.rank, "reward_table": {}}
    outcome["situation_given"] = bool(d8 and result.situation)
    if result.reward and rewards:
        outcome["reward_table"] = _plain(rewards.notation, faces, rewards).outcome
        del outcome["reward_table"]["dice"]
    return Played(outcome)


def _plain(dice: notation.Notation, faces: Faces, table: Table | None) -> Played:
    result = play_notation(dice, faces)
    outcome: dict[str, Any] = {"dice": result.dice, "total": result.total}
    if table:
        row = table.row_for(result.total)
        outcome |= {"notation": str(dice), "row": row.span, "result": row.text}
    return Played(outcome, thrown=result.thrown)


def _words(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(map(str, value)) or "empty"
    return "none" if value is None else str(value).lower()
