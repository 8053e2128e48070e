"""An entry in the game's words. The terminal and the exports all tell it from these parts."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, assert_never

from ..model import Scene, Sheet, State, counted, fold, listing, reward_dice
from ..model import entries as e
from ..model.changes import net
from ..model.slots import NPC, RANKED, SESSION, SKILLS
from ..model.wording import capitalised, change_words
from ..play.skills import gained
from ..rules.obstacle import DIFFICULTIES, SITUATION_TEXTS
from ..rules.risk import ATTRIBUTES, LOST_CAUSE, SUCCESS
from . import world

_MOST_CHANGES = 8
Look = Literal["success", "lost-cause", "plain", "number"]


class Telling(NamedTuple):
    title: str = ""  # What was rolled, or what happened.
    role: Literal["roll", "note", "scene", "reveal", "deed", "bookkeeping"] = "deed"
    aftermath: Sequence[str] = ()  # What came of it, in sentences that stay true.
    terms: Sequence[str] = ()  # The parts of a roll's title after the name.
    attempt: str = ""  # The same, as what the character does.
    aids: Sequence[str] = ()  # All else that went into it, for or against.
    dice: Sequence[tuple[int, Look]] = ()
    verdict: Literal["won", "lost", "void", ""] = ""
    score: str = ""

    @property
    def faces(self) -> str:
        return " ".join(str(face) for face, _ in self.dice)


def tell(state: State, entry: e.Entry) -> Telling:
    match entry:
        case e.RiskEntry():
            return _risk(state, entry)
        case e.ObstacleEntry():
            return _obstacle(state, entry)
        case e.DiceEntry():
            return _plain(state, entry, entry.notation, entry.notation, str(entry.total))
        case e.TableEntry():
            name = state.tables.label(entry.table)
            return _plain(state, entry, f"Table {name}", f"on the table {name}", entry.result)
        case e.CharEntry():
            return Telling(_char(state, entry))
        case e.AdvanceEntry():
            return Telling(_advance(state, entry), aftermath=_levels(state, entry))
        case e.BowlEntry():
            return Telling(_bowl(state, entry))
        case e.SetbackEntry():
            return Telling(_setback(state.name_of(entry.who), entry))
        case e.SceneEntry() if entry.action == "clear":
            return Telling("The scene is over")
        case e.SceneEntry():
            scene = Scene(entry.situation, entry.obstacle, entry.difficulty, entry.risk)
            return Telling(f"Scene: {scene_words(scene) or 'none'}", "scene")
        case e.SessionEntry():
            title = f": {entry.title}" if entry.title else ""
            return Telling(f"The session {entry.action}s{title}", "bookkeeping")
        case e.NoteEntry():
            return Telling(f"Note on {state.name_of(entry.who)}" if entry.who else "Note", "note")
        case e.GearEntry():
            return Telling(world.gear(state, entry))
        case e.FavourEntry():
            return Telling(world.favour(state, entry))
        case e.LoreEntry():
            return Telling(world.lore(entry), "deed" if entry.action == "add" else "bookkeeping")
        case e.HideEntry():
            return Telling(f"Made secret: {world.subject(state, entry)}", "bookkeeping")
        case e.RevealEntry():
            return Telling(f"Revealed: {world.subject(state, entry)}", "reveal")
        case e.UndoEntry():
            return Telling(_undo(entry), "bookkeeping")
        case e.AdjustEntry():
            return Telling(f"Edits by hand are accepted: {_listed(state, entry)}", "bookkeeping")
        case e.MergeEntry():
            return Telling(f"A merge settles: {_listed(state, entry)}", "bookkeeping")
        case e.UnknownEntry():
            return Telling(f"A record of kind {entry.kind}")
    assert_never(entry)


def marks(entry: e.Entry) -> list[str]:
    """What a reader should know before trusting a record."""
    found: list[str] = [entry.fate, "secret" if entry.secret else ""]
    if isinstance(entry, e.Roll):
        found.append(entry.amends and f"amends {entry.amends}")
        found.append("real dice" if entry.real_dice else "chosen seed" if entry.seed_chosen else "")
    return list(filter(None, found))


def changes(state: State, entry: e.Entry) -> list[str]:
    """What a record changed on balance. A session's id means nothing to a reader."""
    shown = (change for change in net(entry.changes) if change.place != SESSION)
    return [capitalised(change_words(state, change)) for change in shown]


def standing(sheet: Sheet) -> list[str]:
    """How a character is out of the party or out of sight. For an NPC, that comes first."""
    marks = {"NPC": sheet.npc, "retired": sheet.retired, "away": sheet.away, "secret": sheet.secret}
    return [mark for mark, applies in marks.items() if applies]


def difficulty(number: int) -> str:
    return f"{DIFFICULTIES[number]} ({number}+)" if number else ""


def skill_name(state: State, who: str, skill: str) -> str:
    return state.labels.get(SKILLS.of(who, fold(skill)), skill)


def scene_words(scene: Scene) -> str:
    risk = f"Risk {scene.risk}" if scene.risk else ""
    return dotted(scene.situation, scene.obstacle, difficulty(scene.difficulty), risk)


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def _risk(state: State, roll: e.RiskEntry) -> Telling:
    attribute = ATTRIBUTES.get(roll.attribute)
    terms = [f"{attribute or 'Rating'} {roll.rating}"] if roll.who or roll.rating else []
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
    needed = f", {roll.risk} needed" if roll.excess else f" of {roll.risk}"
    telling = Telling(
        aftermath=aftermath + _levels(state, roll),
        terms=[*terms, f"Risk {roll.risk}"] if roll.risk else terms,
        attempt=f"{f'tries {attribute}' if attribute else 'rolls'} at Risk {roll.risk}",
        aids=aids,
        dice=[(face, look_of(face, SUCCESS, LOST_CAUSE)) for face in roll.dice],
        score=counted(roll.successes, "success", "successes") + needed,
    )
    return _contest(state, roll, telling)


def _obstacle(state: State, roll: e.ObstacleEntry) -> Telling:
    labels, hardness = state.labels_of(roll.who, *RANKED), DIFFICULTIES.get(roll.difficulty, "")
    aids = [f"{labels.get(key, key)} {rank}" for key, rank in roll.uses.items()]
    aftermath = []
    if d8 := roll.situation:
        aftermath.append(f"The d8 shows {d8}. {roll.result or SITUATION_TEXTS[d8]}")
    if roll.reward:
        prize = roll.reward_table and roll.reward_table.result
        aftermath.append(f"Reward Situation: {prize}" if prize else "A Reward Situation!")
    dice = counted(roll.successes, "die", "dice") if roll.successes else "no die"
    telling = Telling(
        aftermath=aftermath,
        terms=[difficulty(roll.difficulty) or "Obstacle"],
        attempt=f"faces {'an' if hardness == 'Easy' else 'a'} {hardness.lower()} obstacle",
        aids=aids or ([f"rank {roll.rank}"] if roll.rank else []),
        dice=[(face, look_of(face, roll.difficulty)) for face in roll.dice],
        score=f"{dice} at {roll.difficulty} or more",
    )
    return _contest(state, roll, telling)


def look_of(face: int, needed: int, lost_cause: int = 0) -> Look:
    return "success" if face >= needed else "lost-cause" if face == lost_cause else "plain"


def _contest(state: State, roll: e.Contest, own: Telling) -> Telling:
    """A game's own telling, with what all that are won or lost have in common."""
    aids = [*own.aids, reward_dice(roll.spent)] if roll.spent else [*own.aids]
    aids += [f"{state.name_of(who)}'s help{bracketed(how)}" for who, how in roll.helpers]
    return own._replace(
        title=dotted(state.name_of(roll.who), *own.terms),
        role="roll",
        aftermath=[f"It counts for nothing: {roll.void}"] if roll.void else own.aftermath,
        aids=[*aids, f"a setback penalty of {roll.penalty}"] if roll.penalty else aids,
        verdict="void" if roll.void else "won" if roll.won else "lost",
    )


def _plain(state: State, roll: e.Roll, term: str, rolled: str, score: str) -> Telling:
    dice: list[tuple[int, Look]] = [(face, "number") for face in roll.dice]
    title = dotted(state.name_of(roll.who), term)
    return Telling(title, "roll", terms=[term], attempt=f"rolls {rolled}", dice=dice, score=score)


def _levels(state: State, entry: e.RiskEntry | e.AdvanceEntry) -> list[str]:
    skill, levels = gained(entry)
    name, skill = state.name_of(entry.who), skill_name(state, entry.who, skill)
    return [f"{name} reaches level {level} in {skill}!" for level in levels[-1:]]


def _char(state: State, entry: e.CharEntry) -> str:
    # Once its addition is undone, only that record's changes say who a character was.
    if entry.action == "add" and entry.who not in state.characters:
        state = state.after(entry.changes)
    name = state.name_of(entry.who)
    if entry.action == "add":
        return f"{name} appears" if state.get(NPC.of(entry.who)) else f"{name} joins the party"
    if entry.action in ("away", "back"):
        return f"{name} is {entry.action}"
    if turned := next((c for c in entry.changes if c.place.slot is NPC), None):
        return f"{name} is now an NPC" if turned.new else f"{name} is now one of the party"
    if entry.action in ("retire", "return"):
        return f"{name} {entry.action}s"
    if entry.action == "rename" and entry.changes:
        return f"{entry.changes[0].old} is now called {entry.changes[0].new}"
    return _listed(state, entry) or f"{name}'s sheet stays as it was"


def _advance(state: State, entry: e.AdvanceEntry) -> str:
    name, skill = state.name_of(entry.who), skill_name(state, entry.who, entry.skill)
    own, granted = counted(entry.points, "point"), counted(entry.granted, "point")
    if not entry.points:
        return f"The GM grants {name} {granted} in {skill}"
    gift = f", and the GM adds {granted}" if entry.granted else ""
    return f"{name} puts {own} into {skill}{gift}"


def _bowl(state: State, entry: e.BowlEntry) -> str:
    if entry.action == "give":
        return f"{state.name_of(entry.giver)} gives {state.name_of(entry.who)} a reward die"
    if entry.action == "add":
        return f"The GM puts {reward_dice(entry.count)} into the bowl"
    return f"The GM takes {reward_dice(entry.count)} out of the bowl"


def _setback(name: str, entry: e.SetbackEntry) -> str:
    if entry.action == "waive":
        return f"{name} is spared a setback"
    if entry.action == "clear":
        return f"{name} is rid of a setback: {entry.setback}"
    penalty = f", penalty {entry.penalty}" if entry.penalty else ""
    return f"{name} suffers a setback: {entry.setback}{penalty}"


def _undo(entry: e.UndoEntry) -> str:
    parts = [
        f"{verb} {listing(ids) if len(ids) < 4 else counted(len(ids), 'record')}"
        for verb, ids in (("takes back", entry.reverses), ("restores", entry.restores))
        if ids
    ]
    return f"Undo {listing(parts)}"


def _listed(state: State, entry: e.Entry) -> str:
    phrases = changes(state, entry)
    more = len(phrases) - _MOST_CHANGES
    return ", ".join(phrases[:_MOST_CHANGES]) + (f" and {more:,} more" if more > 0 else "")


def bracketed(text: str) -> str:
    return f" ({text})" if text else ""
