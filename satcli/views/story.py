"""A record in the game's words. The terminal and the exports all tell it from these parts."""

from satcli.ledger.changes import net
from satcli.ledger.characters import RANKED
from satcli.ledger.kinds import GAMES, ROLLS
from satcli.ledger.names import counted, fold, listing, reward_dice
from satcli.ledger.records import Record, changes_of, fate_of
from satcli.ledger.state import Scene, State
from satcli.ledger.stats import gained
from satcli.ledger.values import PREPARED_SCENE, on_sheet
from satcli.ledger.wording import change_words, sentence
from satcli.rules.obstacle import DIFFICULTIES, SITUATION_TEXTS
from satcli.rules.risk import ATTRIBUTES

_MOST_CHANGES = 8


def title(state: State, record: Record) -> str:
    """What was rolled, or for any other record, what happened."""
    if record.kind in ROLLS:
        return " · ".join(filter(None, [state.name_of(record["who"]), *challenge(state, record)]))
    return _deed(state, record)


def challenge(state: State, roll: Record) -> list[str]:
    match roll.kind:
        case "risk":
            attribute = ATTRIBUTES.get(roll["attribute"], "Rating")
            rating = f"{attribute} {roll['rating']}" if roll["who"] or roll["rating"] else ""
            return list(filter(None, [rating, roll["risk"] and f"Risk {roll['risk']}"]))
        case "obstacle":
            return [difficulty(roll["difficulty"]) if roll["difficulty"] else "Obstacle"]
        case "table":
            return [f"Table {state.label('tables', roll['table'])}"]
    return [roll["notation"]]


def difficulty(number: int) -> str:
    return f"{DIFFICULTIES[number]} ({number}+)"


def aids(state: State, roll: Record) -> list[str]:
    """Everything that went into a roll, for it or against it."""
    if roll.kind not in GAMES:
        return []
    found = []
    if roll.kind == "risk":
        if roll["skill"] or roll["level"]:
            skill = skill_name(state, roll["who"], roll["skill"]) or "skill"
            found.append(f"{skill} {roll['level']}")
        for key, name in (("adv", "Advantage"), ("dis", "Disadvantage")):
            reasons = f" ({', '.join(roll[f'{key}_for'])})" if roll[f"{key}_for"] else ""
            found += [counted(roll[key], name) + reasons] * bool(roll[key])
        for who, excess in roll["carried"].items():
            source = "" if who == roll["who"] else f" from {state.name_of(who)}"
            found.append(f"{excess} excess carried{source}")
    else:
        labels = state.named(roll["who"], *RANKED) if roll["uses"] else {}
        found += [f"{labels.get(key, key)} {rank}" for key, rank in roll["uses"].items()]
        found += [f"rank {roll['rank']}"] * bool(roll["rank"] and not roll["uses"])
    found += [reward_dice(roll["spent"])] * bool(roll["spent"])
    for helper in roll["helpers"]:
        how = f" ({helper['how']})" if helper.get("how") else ""
        found.append(f"{state.name_of(helper['who'])}'s help{how}")
    return found + [f"a setback penalty of {roll['penalty']}"] * bool(roll["penalty"])


def verdict(roll: Record) -> str:
    """`won`, `lost` or `void`, or nothing for a roll that is none of these."""
    if roll.kind not in GAMES:
        return ""
    return "void" if roll["void"] else "won" if roll["won"] else "lost"


def score(roll: Record) -> str:
    match roll.kind:
        case "risk":
            needed = f", {roll['risk']} needed" if roll["excess"] else f" of {roll['risk']}"
            return counted(roll["successes"], "success", "successes") + needed
        case "obstacle":
            dice = counted(roll["successes"], "die", "dice") if roll["successes"] else "no die"
            return f"{dice} at {roll['difficulty']} or more"
        case "table":
            return str(roll["result"])
    return str(roll["total"])


def faces(dice: list[int]) -> str:
    return " ".join(map(str, dice))


def aftermath(state: State, record: Record) -> list[str]:
    """What came of a record, as sentences that stay true."""
    if record.get("void") and record.kind in GAMES:
        return [f"It counts for nothing: {record['void']}"]
    found = []
    if record.kind == "obstacle" and (d8 := record["situation"]):
        found.append(f"The d8 shows {d8}. {record['result'] or SITUATION_TEXTS[d8]}")
    if record.kind == "obstacle" and record["reward"]:
        prize = record["reward_table"].get("result")
        found.append(f"Reward Situation: {prize}" if prize else "A Reward Situation!")
    if record.kind in ("risk", "advance"):
        name = state.name_of(record["who"])
        skill = skill_name(state, record["who"], record.get("learn") or record["skill"])
        if record.kind == "risk" and record["reached"]:
            found.append(f"{name} puts {counted(record['points'], 'point')} into {skill}.")
        if levels := gained(record):
            found.append(f"{name} reaches level {levels[-1]} in {skill}!")
    return found


def marks(record: Record) -> list[str]:
    """What a reader should know before trusting a record."""
    found = [fate_of(record), record["secret"] and "secret"]
    if record.kind in ROLLS:
        found += [
            record["amends"] and f"amends {record['amends']}",
            "real dice" if record["real_dice"] else record["seed_chosen"] and "chosen seed",
        ]
    return list(filter(None, found))


def skill_name(state: State, who: str, skill: str) -> str:
    return state.labels.get(on_sheet(who, "skills", fold(skill)), skill)


def scene_words(scene: Scene) -> str:
    target = [
        scene.difficulty and difficulty(scene.difficulty),
        scene.risk and f"Risk {scene.risk}",
    ]
    return " · ".join(map(str, filter(None, [scene.situation, scene.obstacle, *target])))


def changes(state: State, record: Record) -> list[str]:
    """What a record changed on balance. A session's id means nothing to a reader."""
    shown = (change for change in net(changes_of(record)) if change.path != ("session", "id"))
    return [sentence(change_words(state, change)) for change in shown]


def _deed(state: State, record: Record) -> str:
    name = state.name_of(record["who"])
    match record.kind, record.get("action"):
        case "note", _:
            return "Note"
        case "char", "add":
            return f"{name} joins the party"
        case "char", "retire" | "return" as action:
            return f"{name} {action}s"
        case "char", "rename" if changes_of(record):
            return f"{changes_of(record)[0].old} is now called {changes_of(record)[0].new}"
        case "char", _:
            return _listed(changes(state, record)) or f"{name}'s sheet stays as it was"
        case "advance", _:
            return _advance(state, record)
        case "bowl", "give":
            return f"{state.name_of(record['giver'])} gives {name} a reward die"
        case "bowl", "add":
            return f"The GM puts {reward_dice(record['count'])} into the bowl"
        case "bowl", _:
            return f"The GM takes {reward_dice(record['count'])} out of the bowl"
        case "setback", "waive":
            return f"{name} is spared a setback"
        case "setback", "clear":
            return f"{name} is rid of a setback: {record['setback']}"
        case "setback", _:
            penalty = f", penalty {record['penalty']}" if record["penalty"] else ""
            return f"{name} suffers a setback: {record['setback']}{penalty}"
        case "scene", "clear":
            return "The scene is over"
        case "scene", _:
            scene = Scene(**{key: record[key] for key in PREPARED_SCENE})
            return f"Scene: {scene_words(scene) or 'none'}"
        case "session", action:
            return f"The session {action}s" + (f": {record['title']}" if record["title"] else "")
        case "undo", _:
            return _undo(record)
        case "adjust", _:
            return f"Edits by hand are accepted: {_listed(changes(state, record))}"
        case "merge", _:
            return f"A merge settles: {_listed(changes(state, record))}"
    return f"A record of kind {record.kind}"


def _advance(state: State, record: Record) -> str:
    name, skill = state.name_of(record["who"]), skill_name(state, record["who"], record["skill"])
    own, granted = (counted(record[key], "point") for key in ("points", "granted"))
    if not record["points"]:
        return f"The GM grants {name} {granted} in {skill}"
    return f"{name} puts {own} into {skill}" + f", and the GM adds {granted}" * bool(
        record["granted"]
    )


def _undo(record: Record) -> str:
    parts = [
        f"{verb} {listing(ids) if len(ids) < 4 else counted(len(ids), 'record')}"
        for verb, ids in (("takes back", record["reverses"]), ("restores", record["restores"]))
        if ids
    ]
    return f"Undo {listing(parts)}"


def _listed(phrases: list[str]) -> str:
    more = len(phrases) - _MOST_CHANGES
    return ", ".join(phrases[:_MOST_CHANGES]) + (f" and {more:,} more" if more > 0 else "")
