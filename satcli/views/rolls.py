"""A roll in the game's words."""

from collections.abc import Sequence

from ..model import State, counted, reward_dice
from ..model import entries as e
from ..model.slots import RANKED
from ..play.obstacle import ObstacleGame
from ..rules.obstacle import DIFFICULTIES, SITUATION_TEXTS, Situation
from ..rules.risk import ATTRIBUTES, LOST_CAUSE, SUCCESS
from . import tasks
from .telling import (
    LOST,
    TIED,
    TWIST,
    VOID,
    WON,
    Look,
    Telling,
    Verdict,
    bracketed,
    difficulty,
    dotted,
    levels,
    look_of,
    skill_name,
)


def risk(state: State, roll: e.RiskEntry) -> Telling:
    told = _pool(state, roll)
    needed = f", {roll.risk} needed" if roll.excess else f" of {roll.risk}"
    told = told._replace(
        terms=[*told.terms, f"Risk {roll.risk}"] if roll.risk else told.terms,
        attempt=f"{told.attempt} at Risk {roll.risk}",
        verdict=WON if roll.won else LOST,
        score=told.score + needed,
    )
    return _contest(state, roll, told)


def open_roll(state: State, roll: e.OpenEntry) -> Telling:
    told, task = _pool(state, roll), roll.progress
    told = told._replace(
        terms=[*told.terms, f"Task {task.name}" if task else "Open"],
        attempt=f"{told.attempt} on the task {task.name}" if task else told.attempt,
        aftermath=[*tasks.ending(state, task), *told.aftermath],
        task=task,
    )
    return _contest(state, roll, told)


def versus(state: State, roll: e.VersusEntry) -> Telling:
    told, other, duel = _pool(state, roll), roll.against, roll.progress
    attribute, name = ATTRIBUTES.get(other.attribute, ""), state.name_of(other.who)
    own = [f"{skill_name(state, other.who, other.skill)} {other.level}"] if other.skill else []
    own += [f"penalty {other.penalty}"] if other.penalty else []
    rival = f"vs {name}'s {attribute} {other.rating}{bracketed(', '.join(own))}"
    told = told._replace(
        terms=[*told.terms, dotted(f"Duel {duel.name}" if duel else "", rival)],
        attempt=f"{told.attempt} against {name}'s {attribute}",
        other_dice=_pool_dice(other.dice),
        verdict=WON if roll.won else TIED if roll.tied else LOST,
        score=f"{told.score} to {other.successes}",
        aftermath=[*tasks.ending(state, duel), *told.aftermath],
        task=duel,
    )
    return _contest(state, roll, told)


def obstacle(state: State, roll: e.ObstacleEntry) -> Telling:
    labels, hardness = state.labels_of(roll.who, *RANKED), DIFFICULTIES.get(roll.difficulty, "")
    aids = [f"{labels.get(key, key)} {rank}" for key, rank in roll.uses.items()]
    aftermath = []
    if d8 := roll.situation:
        aftermath.append(f"The d8 shows {d8}. {roll.result or SITUATION_TEXTS[d8]}")
    if roll.reward:
        prize = roll.reward_table and roll.reward_table.result
        aftermath.append(f"Reward Situation: {prize}" if prize else "A Reward Situation!")
    dice = counted(roll.successes, "die", "dice") if roll.successes else "no die"
    needed = ObstacleGame(roll).terms.needed if roll.penalty else roll.difficulty
    telling = Telling(
        aftermath=aftermath,
        terms=[difficulty(roll.difficulty) or "Obstacle"],
        attempt=f"faces {'an' if hardness == 'Easy' else 'a'} {hardness.lower()} obstacle",
        aids=aids or ([f"rank {roll.rank}"] if roll.rank else []),
        dice=[(face, look_of(face, needed)) for face in roll.dice],
        verdict=WON if roll.won else TWIST if d8 == Situation.IT_WORKED_BUT else LOST,
        score=f"{dice} at {needed} or more",
    )
    return _contest(state, roll, telling)


def plain(state: State, roll: e.Roll, term: str, rolled: str, score: str) -> Telling:
    dice: list[tuple[int, Look]] = [(face, "number") for face in roll.dice]
    title = dotted(state.name_of(roll.who), term)
    return Telling(title, "roll", terms=[term], attempt=f"rolls {rolled}", dice=dice, score=score)


def call(asked: Telling) -> Telling:
    return Telling(f"Call: {asked.title}", "bookkeeping", terms=asked.terms, aids=asked.aids)


def unthrown(asked: Telling, reason: str) -> Telling:
    aftermath = [f"It counts for nothing: {reason}"]
    return asked._replace(verdict=VOID, score="no dice", aftermath=aftermath, task=None)


def _pool(state: State, roll: e.PoolRoll) -> Telling:
    """What Satisfiction's rolls have in common."""
    attribute = ATTRIBUTES.get(roll.attribute)
    aids, aftermath = [], []
    if roll.skill or roll.level:
        aids.append(f"{skill_name(state, roll.who, roll.skill) or 'skill'} {roll.level}")
    both = (roll.adv, "Advantage", roll.adv_for), (roll.dis, "Disadvantage", roll.dis_for)
    aids += [counted(n, name) + bracketed(", ".join(why)) for n, name, why in both if n]
    aids += [*roll.gear, *(f"a favour from {name}" for name in roll.favours)]
    for who, excess in roll.carried.items():
        source = "" if who == roll.who else f" from {state.name_of(who)}"
        aids.append(f"{excess} excess carried{source}")
    if roll.reached:
        points, skill = counted(roll.points, "point"), skill_name(state, roll.who, roll.learn)
        aftermath = [f"{state.name_of(roll.who)} puts {points} into {skill}."]
    return Telling(
        aftermath=aftermath + levels(state, roll),
        terms=[f"{attribute or 'Rating'} {roll.rating}"] if roll.who or roll.rating else [],
        attempt=f"tries {attribute}" if attribute else "rolls",
        aids=aids,
        dice=_pool_dice(roll.dice),
        score=counted(roll.successes, "success", "successes"),
    )


def _pool_dice(dice: Sequence[int]) -> list[tuple[int, Look]]:
    return [(face, look_of(face, SUCCESS, LOST_CAUSE)) for face in dice]


def _contest(state: State, roll: e.GameRoll, own: Telling) -> Telling:
    """A game's own telling, with what both games' rolls have in common."""
    aids = [*own.aids, reward_dice(roll.spent)] if roll.spent else [*own.aids]
    aids += [f"{state.name_of(who)}'s help{bracketed(how)}" for who, how in roll.helpers]
    aids += [f"a setback penalty of {roll.penalty}"] if roll.penalty else []
    told = own._replace(title=dotted(state.name_of(roll.who), *own.terms), role="roll", aids=aids)
    if roll.void:
        aftermath = [f"It counts for nothing: {roll.void}"]
        return told._replace(aftermath=aftermath, verdict=VOID, task=None)
    if roll.want:
        return told._replace(
            aftermath=[f'{_wish(roll, own.verdict)}: "{roll.want}"', *own.aftermath]
        )
    return told


def _wish(roll: e.GameRoll, verdict: Verdict | None) -> str:
    """What became of what the player wanted. After an open roll or a tie, the GM says."""
    if isinstance(roll, e.ObstacleEntry) and roll.situation == Situation.REVERSE_REWARD:
        return "Reversed"
    fates = {WON: "Granted", TWIST: "Granted, with a twist", LOST: "Not granted"}
    return fates.get(verdict, "Wanted") if verdict else "Wanted"
