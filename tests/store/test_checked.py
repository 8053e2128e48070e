"""A long history is not searched again while its checksum is the same, and no edit slips past."""

import os
from pathlib import Path

import pytest

from satcli.store.checked import checked_length

WORDS = "Early, and long enough to lose its end"
EARLY = f'note = "{WORDS}"\n'


def notes():
    return list(Path(os.environ["HOME"], ".cache/satcli").glob("*.checked"))


@pytest.fixture
def long(table):
    words = "Something happened. " * 100
    lines = [*[f"note '{words}'"] * 20, f"note '{WORDS}'", *[f"note '{words}'"] * 130]
    table.sat("run -", "\n".join(lines))
    table.sat("magena fin 3")
    return table


def test_a_short_history_leaves_no_note(table):
    table.play("magena fin 3", "log")
    assert notes() == []


def test_one_note_serves_while_play_goes_on_and_quotes_nothing(long):
    [note] = notes()
    said, length = note.read_text(), checked_length(long.path.read_bytes())
    long.play("magena fin 3", "npc add Łucja", "undo", "verify")
    assert checked_length(long.path.read_bytes()) == length > 250_000
    assert note.read_text() == said and len(said) < 80


@pytest.mark.parametrize("flag", ["secret = true", "SECRET = 1", "secrt = true"])
def test_an_old_record_that_is_made_secret_by_hand_is_still_moved(long, flag):
    long.edit(EARLY, f'note = "Early"\n{flag}'.ljust(len(EARLY) - 1) + "\n")
    assert "Early" not in long.sat("log --all")
    long.sat("magena fin 3")
    assert "Early" not in long.text() and "Early" in long.notebook.read_text("utf-8")


def test_so_is_a_new_one(long):
    long.play("note Late", "note Later")
    long.edit('note = "Late"\n', 'note = "Late"\nsecret = true\n')
    assert checked_length(long.path.read_bytes())
    long.sat("magena fin 3")
    assert '"Late"' not in long.text() and '"Late"' in long.notebook.read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"Early", b"Earl\xe9"),
        (b'"Goblins"', b'"Goblin\xe9"'),
        (b'"Goblins"', b'"""Goblins'),
        (b'kind = "risk"', b'kind = "risk\xe9"'),
        (b'kind = "risk"', b'kind = "risk"\n<<<<<<< ours'),
        (b'kind = "risk"', b'kind = "risk"\nfin = 2'),
        (EARLY.encode(), EARLY.encode() + b"\n[characters.wren]\nfin = 2\n"),
        (b"format = 3", b"\xef\xbb\xbfformat = 3"),
    ],
)
def test_an_edited_file_is_read_as_if_there_were_no_note(long, old, new):
    data = long.path.read_bytes()
    assert old in data
    long.path.write_bytes(data.replace(old, new))
    noted = long.run("status --json")
    notes()[0].unlink()
    assert long.run("status --json") == noted


@pytest.mark.parametrize("text", [b"", b"\xff\xfe", b"12", b"x y", b"-5 0", b"99999999999 0"])
def test_a_spoilt_note_is_made_again(long, text):
    notes()[0].write_bytes(text)
    assert long.run("magena fin 3").err == "" and checked_length(long.path.read_bytes())


def test_play_needs_no_cache_folder(long, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(long.path))
    assert long.run("magena fin 3")[::2] == (0, "")
    assert not checked_length(long.path.read_bytes())
