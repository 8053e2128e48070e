"""Typing it as one would say it."""

import re
from itertools import permutations

import pytest

from satcli.cli import help, registry


@pytest.fixture
def table(table):
    table.add_to_top(
        "[tables]\nweather = ['fog']\nshop = ['rope']\n[macros]\nsneak = 'tobin fin 2 climbing'"
    )
    return table


def dice_of(table, line):
    roll = table.json(f"{line} --seed S")
    return {key: value for key, value in roll.items() if key not in ("id", "at", "changes")}


@pytest.mark.parametrize("words", list(permutations(["fin", "3", "climbing", "+rope"]))[::5])
def test_the_words_come_in_any_order(table, words):
    assert dice_of(table, f"tobin {' '.join(words)}") == dice_of(
        table, "roll tobin fin -r 3 -s climbing --adv rope"
    )


@pytest.mark.parametrize(
    ("plain", "in_full"),
    [
        ("magena hard stubborn", "roll magena -d hard -u stubborn"),
        ("tobin climbing easy", "roll tobin -d easy -u climbing"),
        ("r mag r3 w +2 +luck", "roll magena wis -r 3 --adv 2 --adv luck"),
        ("magena w 3", "roll magena wis -r 3"),
        ("magena fin open", "roll magena fin --open"),
        ("magena fin vs tobin:pwr", "roll magena fin --vs tobin:pwr"),
        ("2d6 + 1", "roll 2d6+1"),
        ("magena d20 adv", "roll magena 2d20kh1"),
        ("sneak 3", "roll tobin fin -r 3 -s climbing"),
        ("sneak pwr -r 4", "roll tobin pwr -r 4 -s climbing"),
        ("roll weather", "table roll weather"),
        ("table weather", "table roll weather"),
        ("table shop", "table roll shop"),
    ],
)
def test_the_plain_way_is_the_same_roll(table, plain, in_full):
    assert dice_of(table, plain) == dice_of(table, in_full)


def test_several_roll_plainly(table):
    for line in ("party hard climbing", "magena,tobin hard climbing"):
        assert [roll["rank"] for roll in table.objects(line)] == [0, 2]


def test_the_scene_decides_what_a_lone_skill_is_for(table):
    table.sat("scene Cliff -d hard")
    assert table.json("tobin climbing")["uses"] == {"climbing": 2}


@pytest.mark.parametrize(
    "line",
    ["magena", "mag", "sheet magena", "char magena", "MAGENA --gm", "-c campaign.toml magena"],
)
def test_a_name_alone_shows_the_sheet_even_where_it_could_roll(table, line):
    table.sat("scene Cliff -d hard")
    before = table.text()
    assert table.sat(line) == table.sat("char show magena") and table.text() == before


def test_a_commands_name_wins(table):
    table.sat("char add Status")
    assert "Party" in table.sat("status") and table.json("roll status hard")["who"] == "status"


def test_a_lone_word_is_read_like_any_other(table):
    table.sat("char set magena --skill fencing=1")
    message = table.refused("roll magena f -r 3", 2)
    assert "Finesse" in message and "fencing" in message
    assert table.json("roll magena fi -r 3")["attribute"] == "fin"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("magena hard", "the difficulty Hard (-d hard) or the trait hard (-u hard)"),
        ("magena f 3", "the attribute Finesse (fin) or the skill fencing (-s fencing)"),
        ("magena fin 3 4", "two Risks"),
        ("magena fin 3 -r 4", "two Risks"),
        ("magena fin 3 fencnig", "Did you mean fencing?"),
        ("magena fin easy", "belongs to a Risk roll"),
        ("magena fin 7", "Risk is"),
        ("magena,tobin", None),
    ],
)
def test_what_is_unclear_is_refused(table, line, message):
    table.sat("char set magena --skill fencing=1 --trait hard=1")
    table.sat("scene Cliff -d hard")
    assert (message or "") in table.refused(line, 2 if message else 1)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("start", "sat session start or sat scene start"),
        ("history", "sat log"),
        ("stauts", "sat status"),
        ("lgo --all", "sat log"),
        ("rol magena fin 3", "sat roll"),
        ("snaek 3", "sneak"),
        ("weathr", "weather"),
        ("scene claer", "sat scene clear"),
        ("scene end", "sat scene clear"),
        ("table rol weather", "sat table roll"),
        ("table li", "sat table list"),
        ("char new Wren", "sat char add"),
        ("session begin", "sat session start"),
    ],
)
def test_a_slip_records_nothing_and_gets_the_command_that_was_meant(table, line, meant):
    assert re.search(f"Did you mean:? {meant}", table.refused(line, 2))


def test_every_suggestion_is_a_command(empty):
    from satcli.cli.guessing.commands import _MEANINGS

    for meant in {one for several in _MEANINGS.values() for one in several.split(", ")}:
        assert empty.sat(f"{meant} -h")


def test_without_a_campaign(empty):
    said = empty.refused("magena fin 3", 2)
    assert said.startswith("There is no campaign here") and "Nor is there a command" in said
    assert "Total" in empty.sat("2d6") and "Risk roll" in empty.sat("rules")


def test_first_guesses(table):
    assert table.sat("help bowl give") == table.sat("bowl give -h")
    assert table.sat("party") == table.sat("char list")
    assert table.json("scene 'The docks'")["situation"] == "The docks"
    assert [record["kind"] for record in table.objects("search the docks")] == ["scene"]
    table.sat("bowl add")
    assert table.json("bowl give magena")["giver"] == ""
    assert "Magena got 1 reward die" in table.sat("stats")
    table.sat("verify --strict")


def test_the_help_has_every_command_and_no_alias_on_one_screen(empty, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    rows = empty.sat("-h").splitlines()
    assert len(rows) < 24 and max(map(len, rows)) <= 80
    assert sorted(name for own in help.overview().values() for name in own) == registry.below("")
    text = empty.sat("roll -h")
    assert text.index("--risk") < text.index("Obstacle rolls:") < text.index("--difficulty")


def test_the_crib_has_this_campaigns_house_rules(table):
    assert "points_per_level" not in table.sat("rules")
    table.add_to_top(
        "[rules]\npoints_per_level = 3\npenalty = 'difficulty'\n[tables.situation]\n5 = 'Ouch'"
    )
    assert "points_per_level = 3" in table.sat("rules") and "raises the difficulty" in table.sat(
        "rules obs"
    )
    assert "takes 3 points" in table.sat("rules points") and "5  Ouch" in table.sat("rules d8")
    assert "There is risk" in table.refused("rules magic")


@pytest.mark.parametrize("word", ["shwo", "lsit", "ls", "status", "help"])
def test_a_word_for_looking_does_not_become_the_scene(table, word):
    advice = "sat scene -h" if word == "help" else "Did you mean sat scene"
    assert advice in table.refused(f"scene {word}", code=2)
    assert table.json("scene Shop")["situation"] == "Shop"


def test_a_slip_for_a_command_does_not_roll_for_a_name_that_it_begins(table):
    table.sat("char add Oddny")
    assert "Did you mean sat odds?" in table.refused("odd fin 3", code=2)
    assert table.json("oddny fin 3")["who"] == "oddny"
