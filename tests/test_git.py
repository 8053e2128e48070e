"""Merging, with real repositories."""

import random
import shutil

import pytest
import random_play
from support import EXAMPLE, Table

LOSE_TWO = f"roll magena fin -r 5 {EXAMPLE}"


def clones(table, driver=True):
    """Commits the campaign, and returns a second clone."""
    table.git("init -q")
    if driver:
        table.sat("git setup")
    commit(table)
    other = Table(table.folder.with_name(table.folder.name + " two"))
    table.git(["clone", "-q", ".", other.folder])
    if driver:
        other.sat("git setup")
    return other


def commit(table):
    table.git("add -A")
    table.git("commit -q --allow-empty -m play")


def pull(ours, theirs, how="--no-rebase", code=0):
    commit(ours)
    commit(theirs)
    return ours.git(["pull", "-q", how, theirs.folder, "main"], code)


def ids(table):
    return [record["id"] for record in table.data()["history"]]


def test_setup_is_safe_to_repeat(table):
    assert "git init" in table.refused("git setup")
    table.git("init -q")
    attributes = table.folder / ".gitattributes"
    attributes.write_text("*.png binary")
    assert [table.json("git setup")["changed"] for _ in range(2)] == [True, False]
    assert attributes.read_text() == "*.png binary\n/campaign.toml merge=satcli\n"


def test_setup_copes_with_an_awkward_name(empty):
    empty.git("init -q")
    empty.sat("init 'campaigns/#1 [old] game.toml'")
    empty.sat("git setup")
    assert empty.git("check-attr merge 'campaigns/#1 [old] game.toml'").endswith("satcli\n")


@pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
def test_two_clones_that_both_played_merge_cleanly(table, how):
    other = clones(table)
    for side, name in ((table, "Ann"), (other, "Bo")):
        side.sat(LOSE_TWO)
        commit(side)
        side.sat(f"char add {name} --skill hiding=1")
        side.sat("advance tobin climbing --grant 3")
    before = ids(table), ids(other)
    pull(table, other, how)
    assert sorted(ids(table)) == sorted({*before[0], *before[1]})
    assert all([key for key in ids(table) if key in side] == side for side in before)
    assert table.sheet("magena")["unspent_points"] == 4
    assert table.sheet("tobin")["skills"]["climbing"] == {"level": 3, "points": 1}
    table.sat("verify --strict")


def test_hand_edits_and_comments_of_both_sides_are_kept(table):
    table.add_to_top('# stale\n[tables]\nweather = ["rain"]\n\n[macros]\nold = "2d6"')
    other = clones(table)
    table.edit("fin = 1", "fin = 2  # trained")
    table.edit('["rain"]', '["rain", "fog"]')
    table.edit('name = "Goblins"', '# ours\nname = "Goblins"')
    other.edit("vol = 0", "# theirs\nvol = 1\nlikes = 'rain'")
    other.edit("fin = 1", "fin = 1 # nimble")
    other.edit('["rain"]', '[\n  "sun", # rare\n  "rain",\n]')
    other.edit("# stale\n", "")
    other.edit('old = "2d6"', 'new = "3d6"')
    other.edit('action = "add"', 'action = "add" # in the past')
    other.add_to_top('[[npcs]]\nname = "Mayor"\n\n[characters.Wren]\nFinesse = 2 # quick\nage = 9')
    for side in (table, other):
        side.path.write_text(side.text() + f"# the end of {side.folder.name}\n")
    pull(table, other)
    data, text = table.data(), table.text()
    assert [data["characters"]["magena"][key] for key in ("fin", "vol", "likes")] == [2, 1, "rain"]
    assert data["tables"] == {"weather": ["sun", "rain", "fog"]}
    assert (data["macros"], data["npcs"]) == ({"new": "3d6"}, [{"name": "Mayor"}])
    assert [table.sheet("wren")[key] for key in ("fin", "age")] == [2, 9]
    for comment in ("trained", "nimble", "ours", "theirs\nvol", "rare", "in the past", "quick"):
        assert text.count(f"# {comment}") == 1
    assert text.count("# the end of") == 2 and "stale" not in text


def test_a_roll_undone_on_both_sides_is_undone_once(table):
    table.sat(LOSE_TWO)
    table.sat(LOSE_TWO)
    other = clones(table)
    table.sat("undo")
    other.sat("undo")
    pull(table, other)
    assert table.sheet("magena")["unspent_points"] == 2
    table.sat("verify --strict")


def test_both_amending_one_roll_alike_is_one_amendment(table):
    table.sat(LOSE_TWO)
    other = clones(table)
    for side in (table, other):
        side.sat("amend -r 4")
    pull(table, other)
    rolls = table.objects("log --kind risk")
    assert [r["risk"] for r in rolls if not (r["undone"] or r["amended"])] == [4]
    assert table.sheet("magena")["unspent_points"] == 1
    table.sat("verify --strict")


@pytest.mark.parametrize(("side", "risk", "points"), [("ours", 4, 1), ("theirs", 3, 0)])
def test_both_amending_one_roll_differently_is_a_conflict(table, side, risk, points):
    roll = table.json(LOSE_TWO)
    other = clones(table)
    table.sat("amend -r 4")
    other.sat("amend -r 3")
    assert f"Both sides amended roll {roll['id']}" in pull(table, other, code=1)
    table.sat(f"merge --{side}")
    rolls = table.objects("log --kind risk")
    assert [r["risk"] for r in rolls if not (r["undone"] or r["amended"])] == [risk]
    assert table.sheet("magena")["unspent_points"] == points
    table.sat("verify --strict")


def test_both_spending_the_last_die_stops_the_merge_and_loses_nothing(table):
    table.sat("char set tobin --reward-dice 1")
    other = clones(table)
    rolls = [
        side.json("roll magena -d 3 --helper tobin --dice 66")["id"] for side in (table, other)
    ]
    assert "Both sides spent from Tobin's reward dice" in pull(table, other, code=1)
    assert "UU campaign.toml" in table.git("status --short")
    assert all(roll in table.text() for roll in rolls)
    table.sat("merge --ours")
    table.git("commit -q --no-edit")
    for line in ("status", f"undo {rolls[1]}"):
        table.sat(line)
        assert table.sheet("tobin")["reward_dice"] == 0
        table.sat("verify --strict")


@pytest.mark.parametrize(("side", "fin"), [("ours", 2), ("theirs", 3)])
def test_both_setting_fin_is_marked_and_can_be_settled(table, side, fin):
    other = clones(table)
    table.sat("char set magena --fin 2")
    other.sat("char set magena --fin 3")
    assert "Magena's FIN was set to 2 on our side and 3 on theirs" in pull(table, other, code=1)
    assert "<<<<<<< ours\nfin = 2\n=======\nfin = 3\n>>>>>>> theirs\n" in table.text()
    assert "sat merge" in table.refused("roll -r 3")
    table.sat(f"merge --{side}")
    assert table.sheet("magena")["fin"] == fin
    table.sat("verify --strict")


@pytest.mark.parametrize("crlf", [False, True])
def test_without_the_driver_merge_resolves_from_the_index(table, crlf):
    other = clones(table, driver=False)
    if crlf:
        table.git("config core.autocrlf true")
        table.path.unlink()
        table.git("checkout campaign.toml")
    assert "no conflict" in table.refused("merge")
    table.sat(LOSE_TWO)
    other.sat(LOSE_TWO)
    pull(table, other, code=1)
    table.sat("merge")
    table.git("commit -q --no-edit")
    assert table.sheet("magena")["unspent_points"] == 4
    assert table.path.read_bytes().count(b"\r\n") == table.text().count("\n") * crlf
    table.sat("verify --strict")


def test_merge_does_not_throw_away_a_resolution_made_by_hand(table):
    other = clones(table, driver=False)
    table.sat("note ours")
    other.sat("note theirs")
    pull(table, other, code=1)
    table.edit("fin = 1", "fin = 4")
    assert "was edited since" in table.refused("merge")
    table.git("checkout --ours campaign.toml")
    table.sat("note since")
    table.sat("merge")
    assert [r["note"] for r in table.objects("log --kind note")] == ["ours", "since", "theirs"]


@pytest.mark.parametrize("driver", [True, False])
def test_a_criss_cross_merge(table, driver):
    other = clones(table, driver)
    for side, fin in ((table, 2), (other, 3)):
        side.sat(f"char set magena --fin {fin}")
        commit(side)
    other.git(["fetch", "-q", table.folder, "main:first"])
    pull(table, other, code=1)
    other.git("merge first", code=1)
    for side, prefer in ((table, "--ours"), (other, "--theirs")):
        side.sat(f"merge {prefer}")
        commit(side)
        side.sat("roll magena pwr -r 3 --final 12345")
    pull(table, other, code=int(not driver))
    if not driver:
        table.sat("merge")
    assert [table.sheet("magena")[key] for key in ("fin", "unspent_points")] == [2, 4]
    table.sat("verify --strict")


def test_picking_an_undo_brings_the_record_that_it_undoes(table):
    other = clones(table)
    for line in (LOSE_TWO, "undo"):
        other.sat(line)
        commit(other)
    table.sat("note ours")
    commit(table)
    table.git(["fetch", "-q", other.folder, "main"])
    table.git("cherry-pick FETCH_HEAD")
    assert table.sheet("magena")["unspent_points"] == 0
    table.sat("verify --strict")


def test_a_side_that_cannot_be_read_is_not_dropped(table):
    other = clones(table)
    table.sat("note ours")
    other.sat("note theirs")
    other.edit("fin = 1", "fin = one")
    assert "their side" in pull(table, other, code=1)
    assert '"ours"' in table.text() and '"theirs"' in table.text()


@pytest.mark.parametrize("seed", range(40))
def test_if_both_sides_verify_strictly_so_does_the_merge(tmp_path, seed):
    rng = random.Random(seed)
    base, ours, theirs = sides = [Table(tmp_path / name) for name in ("base", "ours", "theirs")]
    base.folder.mkdir()
    random_play.set_up(base)
    random_play.play(base, rng, 14)
    shared_roll = base.json(f"roll magena fin -r 5 --final {'1' * 5}")["id"]
    for side in (ours, theirs):
        shutil.copytree(base.folder, side.folder)
        side.run([f"undo {shared_roll}", "advance magena climbing", "note -"][seed % 3])
        random_play.play(side, rng, 14)
        side.sat("verify --strict")
    before = ids(ours), ids(theirs)
    ours.sat(["merge", rng.choice(["--ours", "--theirs"]), *(side.path for side in sides)])
    ours.sat("verify --strict")
    merged = ids(ours)
    assert all([key for key in merged if key in side] == side for side in before)
    random_play.play(ours, rng, 8)
    ours.sat("verify --strict")
