"""A campaign stored by the first release, and the JSON that it printed. Neither ever changes."""

import hashlib
import json
import shutil

import pytest
from support import DATA

STORED = DATA / "format-1.toml"
*RECORDS, STATUS = map(json.loads, (DATA / "format-1.jsonl").read_text().splitlines())


@pytest.fixture
def old(empty):
    shutil.copy(STORED, empty.path)
    return empty


def covers(now, then):
    """Later versions may add keys."""
    if isinstance(then, dict):
        return all(key in now and covers(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(covers, now, then))
    return now == then


def test_it_is_the_file_that_was_released():
    assert hashlib.sha256(STORED.read_bytes()).hexdigest()[:16] == "6a494da37cb94ab4"
    assert len({record["kind"] for record in RECORDS}) == 14


def test_it_opens_whole_and_verifies(old):
    assert old.run("verify --strict")[::2] == (0, "")
    assert covers(old.objects("log --all --gm"), RECORDS)
    wordless = STATUS | {"owed": [{"kind": d["kind"], "who": d["who"]} for d in STATUS["owed"]]}
    assert covers(old.json("status"), wordless)


def test_every_roll_replays_to_the_same_dice(old):
    rolls = [record for record in RECORDS if "seed" in record]
    assert len(rolls) == 30
    for roll in rolls:
        replayed = old.json(f"replay {roll['id']} --gm")
        assert (replayed["matches"], replayed["faces"]) == (True, roll["faces"])


def test_it_can_be_shown_and_played_on(old):
    for line in ("log --all", "stats", "export", "export --format html", "export --format csv"):
        assert "Łucja" in old.sat(line)
    history = old.text().partition("[[history]]")[2]
    old.sat("roll sneak -r 5")
    old.sat("verify --strict")
    assert history in old.text()
