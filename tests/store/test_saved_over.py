"""Records that an editor saves an old version over are missed at once, and can be brought back."""

import os
import time
from pathlib import Path

import pytest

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


def test_a_record_that_no_longer_fits_is_named_and_kept(table):
    buffer = table.text()
    table.play("gear add tobin rope", "note Dusk")
    table.path.write_text(buffer.replace("characters.tobin", "characters.wren"), "utf-8")
    said = table.run("verify --restore").err
    assert "Restored 1 record" in said and "1 record would not fit" in said
    assert "rope" in Path(said.split("See ")[1].strip()).read_text("utf-8")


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
