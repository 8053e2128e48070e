"""What `--json` prints. Scripts rely on these keys: add to them, but never rename or remove one."""

import json
import math
from collections.abc import Mapping
from datetime import date, time
from fractions import Fraction
from typing import Any

from satcli.ledger.chances import Chance
from satcli.ledger.history import Session
from satcli.ledger.owed import owed
from satcli.ledger.state import Sheet, State
from satcli.ledger.stats import Luck, Tally
from satcli.ledger.verify import Report

Object = Mapping[str, Any]


def json_line(value: Object) -> str:
    """In ASCII, so that no console garbles it and no terminal obeys it."""
    try:
        text = json.dumps(dict(value), default=_plain, allow_nan=False)
    except ValueError:
        text = json.dumps(_finite(dict(value)), default=_plain)
    return text.replace("\x7f", "\\u007f") + "\n"


def sheet(state: State, of: Sheet) -> Object:
    own = {
        p[2]: v for p, v in state.unknown.items() if p[:2] == ("characters", of.key) and len(p) == 3
    }
    skills = {key: skill._asdict() for key, skill in of.skills.items()}
    return {**own, **of._asdict(), "skills": skills}


def bowl(state: State) -> Object:
    return {"dice": state.bowl, "held": {one.key: one.reward_dice for one in state.sheets()}}


def scene(state: State) -> Object:
    return {**state.scene._asdict(), "prepared": list(state.scenes)}


def table(state: State, key: str) -> Object:
    notation, rows = state.tables[key]
    return {"name": key, "notation": str(notation), "rows": [row._asdict() for row in rows]}


def status(state: State) -> Object:
    title = state.values.get(("session", "title"), "")
    return {
        "name": state.name,
        "session": {"id": state.session, "title": title} if state.session else None,
        "scene": scene(state),
        "bowl": bowl(state),
        "party": [sheet(state, one) for one in state.party()],
        "owed": [debt._asdict() for debt in owed(state)],
    }


def session(of: Session, total: Tally, now: str) -> Object:
    return {**of._asdict(), "open": of.id == now, "rolls": total.rolls}


def chance(of: Chance) -> Object:
    inputs = of.inputs
    target = "risk" if inputs.kind == "risk" else "difficulty"
    return {
        "kind": inputs.kind,
        "who": inputs["who"],
        target: inputs[target],
        **of.odds._asdict(),
        "one_more": {key: {"win": o.win, "reward": o.reward} for key, o in of.one_more.items()},
    }


def dice_chances(
    notation: str, totals: Mapping[int, Fraction], mean: Fraction, explosions: int
) -> Object:
    return {
        "kind": "dice",
        "notation": notation,
        "totals": totals,
        "mean": mean,
        "explosions": explosions,
    }


def tally(of: Tally) -> Object:
    counts = ("rolls", "won", "lost", "points", "dice_given", "dice_received", "dice_spent")
    return {
        **{key: getattr(of, key) for key in (*counts, "left_out")},
        "levels": [dict(zip(("who", "skill", "level"), one, strict=True)) for one in of.levels],
        "setbacks": [{"who": who, "setback": kind} for who, kind in of.setbacks],
        "seeded": _luck(of.seeded),
        "real": _luck(of.real),
    }


def report(of: Report, ok: bool) -> Object:
    return {
        "ok": ok,
        "records": of.records,
        "rolls": of.rolls,
        "failures": [failure._asdict() for failure in of.failures],
        "unexplained": [change.as_dict() for change in of.unexplained],
    }


def _luck(luck: Luck) -> Object:
    keys = ("rolls", "wins", "verdict", "faces", "chi_square", "p_value", "fairness")
    return {**{key: getattr(luck, key) for key in keys}, "expected": float(luck.expected)}


def _plain(value: object) -> str:
    if isinstance(value, date | time):
        return value.isoformat()
    assert isinstance(value, Fraction)
    return str(value)


def _finite(value: Any) -> Any:
    """TOML has `inf` and `nan`, and JSON does not."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(_finite, value))
    return str(value) if isinstance(value, float) and not math.isfinite(value) else value
