"""A recap's moments and lists, in the words that JSON gives them."""

from ..games.pool import PoolRoll
from ..games.progression import AdvanceEntry
from ..ledger.entry import Entry
from ..ledger.record import entry_of
from ..ledger.state import State
from ..text.phrases import bracketed, stopped
from ..world.characters import ABOUT
from ..world.scenes import SITUATION, present_scene, scene_words
from ..world.sheets import listed_name
from ..world.tasks import open_tasks, progress, task_shown_with
from .owed import owed
from .recap import Recap


def moment(state: State, entry: Entry) -> str:
    told = entry.tell(state)
    if told.role == "roll":
        tried = f"{state.name_of(entry.who) or entry.maker_name} {told.attempt}"
        action = f"{entry.note.rstrip('.')}: {tried}" if entry.note else tried
        outcome = told.verdict.verb if told.verdict else f"gets {told.score}"
        words = [f"{action} and {outcome}.", *map(stopped, told.aftermath)]
    elif task := task_shown_with(entry):
        words = [*told.aftermath] or [f"{told.title}: {task.name}"]
    else:
        about = entry.who and f"{state.name_of(entry.who)}: "
        words = [about + entry.note if told.role == "note" else told.title]
    return " ".join(words)


def lists(state: State, recap: Recap) -> dict[str, list[str]]:
    """Who and what was met, what was gained and suffered, and what is still open."""
    people = [(listed_name(state, who), state.get(ABOUT.of(who))) for who in recap.met]
    things = [(topic.name, topic.kind) for topic in recap.learnt]
    return {
        "met": [name + bracketed(about) for name, about in people + things],
        "gains": [_gain(state, entry_of(record)) for record in recap.gains],
        "setbacks": [entry_of(record).tell(state).title for record in recap.setbacks],
        "open": _still_open(state, recap) if recap.is_last else [],
    }


def _still_open(state: State, recap: Recap) -> list[str]:
    """As things stand, but without a scene or task that belongs to the next evening."""
    scene = "" if SITUATION in recap.set_since else scene_words(present_scene(state))
    going_on = [progress(state, task, bars=False) for task in open_tasks(state, recap.set_since)]
    return [*filter(None, [scene]), *going_on, *(debt.what for debt in owed(state))]


def _gain(state: State, entry: Entry) -> str:
    told = entry.tell(state)
    is_level = isinstance(entry, PoolRoll | AdvanceEntry)
    return told.aftermath[-1].rstrip("!") if is_level else told.title
