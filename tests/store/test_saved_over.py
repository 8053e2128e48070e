"""Records that an editor saves an old version over are missed at once, and can be brought back."""

import os
import random
import time
from pathlib import Path

import pytest
import random_play

LOST = "as when an editor saves an old version"
PLAY = ("magena fin 5 --final 11111", "gear add tobin rope", "table add sky sun rain", "note Dusk")


def cached():
    return sorted(Path(os.environ["HOME"], ".cache/satcli").glob("*"))


def save_over(table, buffer):
    table.path.write_text(buffer.replace("pwr = 2", "pwr = 3"), "utf-8")


def ids(table):
    return [record["id"] for record in table.data()["history"]]


@pytest.fixture(params=["alone", "in git"])
def anywhere(request, table):
    if request.param == "in git":
        for line in ("init", "add .", "commit -m Start"):
            table.git(line)
    return table


@pytest.mark.parametrize("plays_on", [False, True])
def test_they_come_back_with_their_effects_and_the_edit_stays(anywhere, plays_on):
    table, buffer = anywhere, anywhere.text()
    table.play(*PLAY)
    before = ids(table)
    save_over(table, buffer)
    said = table.run("status").err
    assert "lost 4 records" in said and "sat verify --restore" in said
    if plays_on:
        assert LOST in table.run("bowl add 1").err and table.run("status").err == ""
    done = table.run("verify --restore")
    assert done.code == 0 and "Restored 4 records" in done.err
    assert [key for key in ids(table) if key in before] == before
    magena, tobin = table.sheet("magena"), table.sheet("tobin")
    assert (magena["unspent_points"], tobin["gear"], tobin["pwr"]) == (5, {"rope": 1}, 3)
    assert table.run("sky")[::2] == (0, "")
    table.run("verify --restore")
    assert len(ids(table)) == len(before) + plays_on + 1


def test_a_table_comes_back_as_it_was_last_set(table):
    table.play("table add sky sun", "macro add swing 2d6")
    buffer = table.text()
    table.play("table add sky 'żar # \"x\"' --replace", "macro remove swing", "undo")
    expected = table.data()
    save_over(table, buffer)
    table.sat("verify --restore")
    assert all(table.data()[key] == expected[key] for key in ("tables", "macros", "history"))


def test_two_accidents_are_mended_at_once(table):
    for note in ("First", "Second"):
        buffer = table.text()
        table.sat(f"note {note}")
        table.path.write_text(f"# {note}\n{buffer}", "utf-8")
        table.sat("2d6")
    assert "Restored 2 records" in table.run("verify --restore").err


def test_going_back_to_a_backup_is_no_accident(table):
    first = table.text()
    table.sat("note Before")
    backup = table.text()
    table.play(*PLAY)
    table.path.write_text(backup.rstrip() + "\n\n", "utf-8")
    assert table.run("note After").err == ""
    save_over(table, first)
    assert "lost 2 records" in table.run("status").err


def test_nor_is_a_new_campaign_in_the_same_place(table):
    table.path.unlink()
    table.sat("init --name Other")
    assert table.run("note Hello").err == ""


@pytest.mark.parametrize(
    ("lost", "since"),
    [
        ("char set magena --wis 2", "char set magena --wis 3"),
        ("scene 'The gate'", "scene 'The docks'"),
        ("lore set mill 'It burns'", "lore set mill 'It stands'"),
        ("table add sky rain --replace", "table add sky fog --replace"),
        ("session start Two", "session start Three"),
        ("gear drop tobin rope", "gear drop tobin rope"),
        ("undo", "undo"),
        ("amend +rope", "amend -mud"),
        ("lore set mill 'It burns'", "hide mill"),
        ("table add sky rain --replace", "hide sky"),
        ("oskar fin 3", "hide oskar"),
        ("npc add Wren", "npc add Wren --secret"),
    ],
)
def test_what_has_happened_since_stands_and_the_rest_is_named(table, lost, since):
    table.play("lore add Mill Old", "table add sky sun", "npc add Oskar", "gear add tobin rope")
    table.sat("magena fin 5 --seed a")
    buffer = table.text()
    table.play(lost, "note Dusk")
    table.path.write_text(f"# Edited\n{buffer}", "utf-8")
    table.sat(since)
    top = table.text().partition("[[history]]")[0]
    done = table.run("verify --restore --strict")
    assert done.code == 0 and "Restored 1 record" in done.err and done.err.count("Left out") == 1
    assert table.text().startswith(top) and table.json("log -n 1")["note"] == "Dusk"
    assert not any(path.suffix == ".lost" for path in cached())


def test_a_roll_comes_back_without_an_excess_that_a_later_one_has_replaced(table):
    buffer = table.text()
    table.sat("magena fin 1 --final 66666")
    table.path.write_text(f"# Edited\n{buffer}", "utf-8")
    table.sat("magena fin 3 --final 66661")
    table.sat("verify --restore --strict")
    assert (len(table.objects("log --kind roll")), table.sheet("magena")["excess"]) == (2, 1)
    table.play("undo", "verify --strict")
    assert table.sheet("magena")["excess"] == 1


@pytest.mark.parametrize(
    "secret", ["npc add Oskar", "magena fin 5 --final 11111", "note Ambush", "table add sky sun"]
)
def test_a_reveal_comes_back_whole(table, secret):
    table.sat(f"{secret} --secret")
    buffer = table.text()
    table.sat("reveal last")
    revealed = table.data()
    table.path.write_text(f"# Edited\n{buffer}", "utf-8")
    assert "Left out" not in table.run("verify --restore").err
    assert table.data() == revealed
    table.sat("verify --strict --gm")


def test_a_record_that_is_deleted_by_hand_is_not_missed(table):
    table.sat("gear add tobin 5 gold")
    table.path.write_text(table.text().rpartition("[[history]]")[0], "utf-8")
    assert table.run("status").err == ""
    assert "none is restored" in table.run("verify --restore").err
    assert table.sheet("tobin")["gear"] == {"gold": 5}


def test_a_checkout_or_another_branch_is_no_accident(table):
    for line in ("init", "add .", "commit -m Start"):
        table.git(line)
    table.edit("pwr = 2", "pwr = 3")
    table.sat("2d6")
    table.git("checkout campaign.toml")
    assert table.run("status").err == ""
    table.play("note Kept")
    table.git("commit -am Kept")
    table.git("switch -c other")
    table.sat("2d6")
    table.git("commit -am Other")
    table.git("switch main")
    table.edit("pwr = 2", "pwr = 3")
    assert table.run("status").err == ""


def test_a_secret_that_followed_a_record_does_not_keep_it_out(table):
    buffer = table.text()
    table.play("note Dusk", "note Ambush --secret")
    save_over(table, buffer)
    table.sat("verify --restore")
    assert [one["note"] for one in table.objects("log --kind note --gm")] == ["Dusk", "Ambush"]
    assert "Ambush" not in table.text()


def test_the_spare_copy_has_no_secret_and_forgets_what_is_hidden(table):
    table.play("note Ambush --secret", "npc add Oskar --secret", "oskar fin 3")
    slip = table.json("note Traitor")["id"]
    assert b"Traitor" in cached()[0].read_bytes()
    table.sat(f"hide {slip}")
    kept = b"".join(path.read_bytes() for path in cached()).lower()
    assert not any(word in kept for word in (b"ambush", b"oskar", b"traitor"))


def test_it_stays_small_and_still_has_the_latest(table):
    words = "Something happened. " * 400
    for _ in range(40):
        buffer = table.text()
        table.sat(["note", words])
    assert max(path.stat().st_size for path in cached()) < 2**18 < table.path.stat().st_size
    save_over(table, buffer)
    assert "Restored 1 record" in table.run("verify --restore").err


def test_what_is_old_is_not_restored_and_is_cleared_away(table):
    buffer = table.text()
    table.sat("note Dusk")
    save_over(table, buffer)
    table.sat("2d6")
    old, other = cached(), cached()[0].with_name("personal.toml")
    other.touch()
    long_ago = time.time() - 40 * 24 * 3600
    for path in cached():
        os.utime(path, (long_ago, long_ago))
    table.run("verify --restore")
    assert "Dusk" not in table.text()
    table.play("init other.toml", "-c other.toml 2d6")
    assert len(old) == 2 and other.exists() and not any(path.exists() for path in old)


@pytest.mark.parametrize("seed", range(12))
def test_any_evening_comes_back_and_verifies(empty, seed):
    rng, plays_on = random.Random(seed), seed % 2
    random_play.set_up(empty)
    random_play.play(empty, rng, 8)
    buffer = empty.text()
    random_play.play(empty, rng, 12)
    whole = empty.data()
    empty.path.write_text(f"# Edited\n{buffer}", "utf-8")
    random_play.play(empty, rng, 6 * plays_on)
    done = empty.run("verify --restore --strict --gm")
    assert done.code == 0, done
    assert plays_on or (empty.data() == whole and "Left out" not in done.err), done
    empty.play("log --all", "recap", "stats", "session list")
