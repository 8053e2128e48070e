"""Scenes and sessions."""

from collections.abc import Mapping
from typing import Any

from satcli.errors import SatError, UsageError
from satcli.ledger.changes import setting
from satcli.ledger.effects import scene_cleared
from satcli.ledger.records import Record, draft
from satcli.ledger.shapes import TEXT, checked
from satcli.ledger.state import Scene, State
from satcli.ledger.values import PREPARED_SCENE


def scene_set(state: State, given: Mapping[str, Any]) -> Record:
    """Another situation is another scene. Anything else changes the one that is open."""
    if not given:
        raise UsageError('Say what to set, as in: sat scene set "The bridge is out" -d hard')
    shapes = {key: field.shape for key, field in PREPARED_SCENE.items()}
    # Nothing, or a Risk or difficulty of 0, takes that part away.
    given = {
        key: shapes[key].empty()
        if value in ("", str(shapes[key].empty()))
        else checked(f"The {key}", value, shapes[key])
        for key, value in given.items()
    }
    scene = state.scene
    if scene.situation and given.get("situation", scene.situation) != scene.situation:
        scene = Scene()
    if given.get("situation") or given.get("obstacle"):
        scene = scene._replace(lost=False)
    if given.get("situation") and scene.needs == "situation":
        scene = scene._replace(needs="obstacle")
    if given.get("obstacle"):
        scene = scene._replace(needs="")
    return _scene_record(state, scene._replace(**given), action="set")


def scene_start(state: State, word: str) -> Record:
    key = state.prepared("scenes", word)
    return _scene_record(state, state.scenes[key], action="start", scene=key)


def scene_clear(state: State) -> Record:
    changes = scene_cleared(state.values)
    if not changes:
        raise SatError('There is no scene to clear. To set one: sat scene set "SITUATION"')
    return draft("scene", changes, action="clear")


def session_start(state: State, session: str, title: str) -> Record:
    if state.session:
        raise SatError("A session is open already. End it first: sat session end")
    title = checked("The title", title, TEXT)
    changes = setting(state.values, ("session", "id"), session)
    changes += setting(state.values, ("session", "title"), title)
    return draft("session", changes, action="start", session=session, title=title)


def session_end(state: State) -> Record:
    if not state.session:
        raise SatError("No session is open. To start one: sat session start")
    title = ("session", "title")
    changes = setting(state.values, ("session", "id"), None) + setting(state.values, title, None)
    return draft("session", changes, action="end", title=state.values.get(title))


def _scene_record(state: State, new: Scene, **fields: str) -> Record:
    values = new._asdict()
    changes = [c for key in values for c in setting(state.values, ("scene", key), values[key])]
    return draft("scene", changes, **fields, **{key: values[key] for key in PREPARED_SCENE})
