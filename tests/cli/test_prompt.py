"""`sat play`, through a pipe and on a real pseudo-terminal."""

import json
import os
import signal
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from support import EXAMPLE
from terminals import Terminal

from satcli.cli.prompt.words import arguments_of
from satcli.store import snapshot


def play(table, *lines, flags=""):
    return table.run(f"play {flags}", stdin="".join(f"{line}\n" for line in lines))


def notes(table):
    return [record.get("note") for record in table.objects("log --all")[2:]]


def histories():
    return list(Path.home().glob(".config/satcli/history/*"))


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("sat  roll 2d6 ", ["roll", "2d6"]),
        ("note Mira's cat isn't here", ["note", "Mira's", "cat", "isn't", "here"]),
        ("note 'tis 6\" wide", ["note", "'tis", '6"', "wide"]),
        (
            """x "Mira's  cat" 'it isn't so' “a b” "" """,
            ["x", "Mira's  cat", "it isn't so", "a b", ""],
        ),
        (
            'x --helper tobin:"a b" --name="c d" -m"e f"',
            ["x", "--helper", "tobin:a b", "--name=c d", "-me f"],
        ),
        (
            r"""x "a \"b\"" 'c'\'' d' e\ f C:\dice\a.sat""",
            ["x", 'a "b"', "c' d", "e f", r"C:\dice\a.sat"],
        ),
        ("1d20 # over the wall", ["1d20", "#", "over", "the", "wall"]),
        ("x -m Mira's leap - at -1 --secret", ["x", "-m", "Mira's leap - at -1", "--secret"]),
        ("x -m up it +rope", ["x", "-m", "up it", "+rope"]),
        ('x -m "a leap" fin', ["x", "-m", "a leap", "fin"]),
    ],
)
def test_how_a_line_is_split(line, arguments):
    assert arguments_of(line) == arguments


def test_piped_lines_are_saved_one_by_one_and_nothing_but_quit_ends_them(table):
    lines = ["note Mira's cat isn't here", "", "# a comment", "roll nobody fin -r 1", "-h"]
    lines += ['note "open', "roll --nonsense", "sat roll d6 -m the cat's luck", "quit", "note late"]
    result = play(table, *lines)
    assert notes(table) == ["Mira's cat isn't here", "the cat's luck"]
    assert (result.code, "Usage" in result.out, len(result.err.splitlines())) == (1, True, 3)
    assert "never closed" in result.err and not histories()
    assert not any("batch" in record for record in table.data()["history"])


def test_json_for_the_whole_sitting_or_one_line(table):
    assert json.loads(play(table, "roll d6", flags="--json").out)["kind"] == "dice"
    first, second, *_ = play(table, "roll d6 --json", "roll d8").out.splitlines()
    assert (json.loads(first)["kind"], second) == ("dice", "1d8")


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        *((line, "another terminal") for line in ("play", "watch", "log -f")),
        *((line, "Type the text") for line in ("note -", "run -")),
        *((line, "to sat play") for line in ("-c other.toml status", "roll d6 --personal")),
    ],
)
def test_what_cannot_be_done_at_the_prompt(table, line, remedy):
    assert remedy in play(table, line, "note next").err
    assert notes(table) == ["next"]


@pytest.mark.parametrize("line", ["play", "watch", "log --follow"])
def test_a_script_cannot_start_what_never_ends(table, line):
    assert "Run it by itself" in table.refused("run -", stdin=line)


def test_names_can_be_shortened_again_after_a_script(table):
    (table.folder / "prep.sat").write_text("bowl add")
    result = play(table, "run prep.sat", "roll mag fin -r 1")
    assert (result.code, "Magena" in result.out) == (0, True)


def test_the_personal_campaign_is_made_by_the_first_line(empty):
    assert "sat init" in empty.refused("play")
    assert play(empty, "roll d6", "roll d8", flags="--personal").code == 0
    assert len(empty.objects("log --personal")) == 2


def test_a_roll_that_asks_takes_its_answers_from_the_following_lines(table):
    play(table, f"roll magena fin -r 1 -i {EXAMPLE}", "n", "note next")
    roll, note = table.objects("log -n 2")
    assert (roll["dice"], note["note"]) == ([5, 2, 4, 4, 1], "next")


def test_old_records_are_searched_once_for_a_whole_sitting(table, monkeypatch):
    table.sat("run -", stdin="roll d6 -m early\n" * 20)
    loaded, split = [], snapshot.split
    monkeypatch.setattr(snapshot, "split", lambda *a: loaded.append(a[1]) or split(*a))
    assert play(table, "status", "status", *["roll magena fin -r 5"] * 3, "verify").code == 0
    assert [data.count(b"early") for data in loaded] == [20, 1, 0, 0]
    assert "25 records" in table.sat("verify --strict")


def test_other_commands_load_no_prompt_or_screen(table):
    command = [sys.executable, "-X", "importtime", "-m", "satcli"]
    for words in (["roll", "d6"], ["log"], ["-h"]):
        done = subprocess.run(command + words, cwd=table.folder, capture_output=True, text=True)
        assert "satcli.cli.invocation" in done.stderr
        assert "prompt_toolkit" not in done.stderr and "rich.live" not in done.stderr


def test_the_bar_follows_the_prompt_other_commands_and_an_editor(table):
    with Terminal(table, "play") as prompt:
        prompt.enter(f"roll magena fin -r 5 {EXAMPLE}", "Lost", "Owed Magena has 2 points")
        table.sat(["scene", "set", "<b>The [red]docks\x1b[2J\nby night"])
        table.sat("bowl add 3")
        prompt.wait_for(r"Scene <b>The [red]docks\x1b[2J by night", "Bowl 3")
        table.edit("pwr = 2", "pwr = [")
        prompt.wait_for("cannot be read", "Bowl 3")
        prompt.child.send("to\t")
        prompt.wait_for_line("tobin")
        prompt.child.sendcontrol("c")
        prompt.enter("bowl add", "campaign.toml:")
        table.edit("pwr = [", "pwr = 7")
        prompt.enter("char show tobin", "Power 7", "Owed Magena")
        prompt.child.sendcontrol("d")
        assert prompt.ended() == 0


def test_ctrl_c_drops_a_line_or_stops_a_command_and_the_prompt_goes_on(table):
    fcntl = pytest.importorskip("fcntl")
    with Terminal(table, "play") as prompt:
        prompt.wait_for_line()
        prompt.child.send("note dropped")
        prompt.wait_for_line("note dropped")
        prompt.child.sendcontrol("c")
        prompt.wait_for_line()
        with table.path.open() as held:
            fcntl.flock(held, fcntl.LOCK_EX)
            prompt.child.send("note stopped\r")
            prompt.wait_for("Waiting for another")
            prompt.child.sendcontrol("c")
            prompt.wait_for("Interrupted")
        prompt.enter("note kept", "Note: kept")
        prompt.child.send("\x1b[200~note one\nnote two\nexit\nnote three\x1b[201~\r")
        assert prompt.ended() == 0
    assert notes(table) == ["kept", "one", "two"]


def test_a_roll_that_asks_survives_ctrl_c_but_a_kill_ends_the_sitting(table):
    with Terminal(table, "play") as prompt:
        for risk, answer in enumerate(["n\r", "\x03", None], 1):
            prompt.wait_for_line()
            prompt.child.send(f"roll magena fin -r {risk} -i {EXAMPLE}\r")
            prompt.wait_until(lambda: prompt.rows()[prompt.screen.cursor.y].endswith("n: none)"))
            prompt.child.send(answer) if answer else prompt.child.kill(signal.SIGTERM)
        assert prompt.ended() == 0
    assert [roll["successes"] for roll in table.objects("log --kind risk")] == [1, 3, 3]


def test_tab_completes_the_campaigns_names_and_no_secret(table):
    table.add_to_top('[tables]\nweather = ["rain"]\n[macros]\nsneak = "magena fin"')
    table.sat('gear add tobin "long rope"')
    table.sat("gear add tobin lockpick --secret")
    table.sat("npc add Magnus --skill clawing=1 --secret")
    with Terminal(table, "play") as prompt:
        for typed, completed in {
            "mag": "magena",
            "sat wea": "sat weather",
            "sne": "sneak",
            "setback cl": "setback clear",
            "roll tobin --exit": "roll tobin --exit-status",
            "tobin -s cl": "tobin -s climbing",
            "tobin fin 3 cl": "tobin fin 3 climbing",
            "r tobin +lo": "r tobin +long-rope",
            "roll tobin --gear lo": "roll tobin --gear long-rope",
            "magena ha": "magena hard",
            "magena hard st": "magena hard stubborn",
            "char show ma": "char show magena",
        }.items():
            prompt.wait_for_line()
            prompt.child.send(f"{typed}\t")
            prompt.wait_for_line(completed)
            prompt.child.sendcontrol("c")
        prompt.wait_for_line()
        prompt.child.send("tobin \t")
        prompt.wait_for("pwr", "severe")
        assert not any(secret in prompt.written for secret in ("magnus", "lockpick", "clawing"))


def test_each_campaign_has_a_private_history_outside_its_folder(table):
    table.sat("init other.toml")
    for flags, line in (("", "note first"), ("-c other.toml", "note second")):
        with Terminal(table, f"play {flags}") as prompt:
            prompt.enter(line, "Note:")
    with Terminal(table, "play") as prompt:
        prompt.wait_for_line()
        prompt.child.send("\x1b[A")
        prompt.wait_for_line("note first")
    assert [stat.S_IMODE(path.stat().st_mode) for path in histories()] == [0o600, 0o600]
    assert sorted(os.listdir(table.folder)) == ["campaign.toml", "other.toml"]


def test_having_nowhere_for_the_history_is_no_error(table):
    with Terminal(table, "play", env={"XDG_CONFIG_HOME": str(table.path)}) as prompt:
        prompt.enter("note kept", "Note: kept")
        assert "Error" not in prompt.written


@pytest.mark.parametrize(
    "text", ["'tis the dogs' dinner", "Rock 'n' roll hall", 'She shouts "Run!" and flees']
)
def test_quotes_around_a_part_of_a_text_are_kept(table, text):
    starts = ("note --who magena", "note --secret", "scene", "session start", "lore add Inn")
    play(table, *(f"{start} {text}" for start in starts), f"2d6 -m so {text}")
    first, scene, session, _, roll = table.data()["history"][-5:]
    [second] = table.secret_data()["history"]
    assert [first["note"], second["note"], scene["situation"], session["title"]] == [text] * 4
    assert (table.data()["lore"]["Inn"]["text"], roll["note"]) == (text, f"so {text}")


@pytest.mark.parametrize("word", ["q", "Quit"])
def test_other_ways_to_leave(table, word):
    play(table, "note before", word, "note after")
    assert notes(table) == ["before"]
