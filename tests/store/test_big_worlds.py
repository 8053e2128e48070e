"""The short cuts that keep a large campaign quick give what the long way gives."""

import random
import subprocess
import sys
import tomllib

import pytest
import random_play

from satcli.ledger.index import Index
from satcli.ledger.state import State
from satcli.store.journal import Journal
from satcli.store.snapshot import load
from satcli.store.toml.reader import Reader
from satcli.store.toml.statements import landmarks, statements
from satcli.store.toml.top import read_top
from satcli.world.prep import TABLES

FILLER = "".join(
    f"[tables.t{n}]\n# Row by row\nrows = [\n" + '  "a \\"row\\" # [x]",\n' * 30 + "]\n\n"
    for n in range(40)
)
ODD = [
    '[lore."a.b"]\ntext = """\n[characters.fake]\nfin = 1\n"""\n',
    "# Touches the header\n[lore.c] # and trails it\nkind = 'x'\nmine = [\n[1],\n['b']\n]\n",
    '  [ lore . "ż" ]\r\ntext = "x"\r\n\r\n# Alone\n\n',
    '[lore.d]\nmine = [\n  "a",\n[1]\n]\ntext = "żółć"\nkind = """\n[lore.e]\n"""\n',
]


@pytest.mark.parametrize("odd", ODD)
def test_skipping_ordinary_lines_misses_no_header_or_comment_between_sections(odd):
    def headers(found):
        return [(one.start, one.path) for one in found if one.is_header]

    text = FILLER + odd + "[bowl]\ndice = 1\n"
    assert headers(landmarks(text)) == headers(statements(text))
    assert len(list(landmarks(text))) < len(list(statements(text)))


WRITTEN = [
    '[tables.a]\nrows = [\n  "x",\n  "ż",\n]\n\n[tables."B c"]\r\ndice = "d4"\r\n1-4 = "y"\r\n',
    '[tables.a]\n1 = "x"\n# Between rows\n2 = "y"\n',
    '[tables.b]\n1 = "z"\n[tables.b.rows]\n2 = "w"\n',
    '[tables.a]\n1 = "x"\n\n[tables.A]\n2 = "y"\n',
    '[tables.a]\n1 = "x"\n1 = "y"\n\n[tables.b]\n1 = "never closed\n\n[tables.c]\n1 = "ok"',
    '[tables.a]\n1 = "x"\nsecret = true\n\n[tables.b]\n',
]


@pytest.mark.parametrize("text", WRITTEN)
def test_tables_whose_rows_wait_are_as_if_parsed_at_once(text):
    def read(whole):
        tables = load("c.toml", f"format = 3\n{text}".encode(), whole=whole).state.prep(TABLES)
        return tables.sources, dict(tables), sorted(tables.damaged)

    assert read(whole=False) == read(whole=True)


THINGS = """
[characters.Ann]
name = " Ann B "
player = 7
pwr = "2"
npc = "yes"
skills = { Climbing = 2, "Old  Lore" = 0 }
gear = { Rope = 3 }
favours.Oskar = 1
[characters.bo]
name = ""
[characters.bo.traits]
Stubborn = 1
[tasks.Wall]
needs = 3
between = ["ann", "Bo"]
closed = false
"""
SLIPS = [
    ("", ""),
    ("Stubborn = 1", "Stubborn = 1\nstubborn = 2"),
    ("Stubborn = 1", '" " = 1'),
    ("Climbing = 2", "Climbing = 1000"),
    ("Climbing = 2", "Climbing = { level = 1, points = 2 }"),
    ("{ Rope = 3 }", '["Rope"]'),
    ("Rope = 3", "Rope = -3"),
    ("Rope = 3", "Rope = 1_000_001"),
    ("Oskar = 1", "Oskar = 1_000_001"),
    ('npc = "yes"', 'npc = "maybe"'),
    ("needs = 3", "needs = 0"),
    ("needs = 3", "rolls = 3"),
    ("closed = false", "colour = 1"),
]


@pytest.mark.parametrize(("old", "new"), SLIPS)
def test_a_sheet_or_task_read_in_one_step_is_as_if_read_closely(monkeypatch, old, new):
    def read():
        reader = Reader()
        state = read_top(tomllib.loads(THINGS.replace(old, new)), reader)
        said = reader.problems, reader.warnings
        return state.values, state.labels, state.unknown, said, dict(reader.nodes)

    quickly = read()
    for module in ("top", "optional"):
        monkeypatch.setattr(f"satcli.store.toml.{module}.read_usual", lambda *given: None)
    assert quickly == read()


@pytest.mark.parametrize("who", ["a0", "a4", "a5", "a9"])
def test_a_change_among_many_sheets_lands_on_its_own(table, who):
    sheet = "{}[characters.a{}]\nfin = 1\n\n[characters.a{}.skills]\nx = 1\n\n"
    table.add_to_top("".join(sheet.format("# Half way\n" * (n == 5), n, n) for n in range(10)))
    expected = table.data()["characters"]
    table.play(f"gear add {who} rope", f"{who} fin 5 --final 11111", "npc add Oskar")
    expected[who] |= {"gear": {"rope": 1}, "unspent_points": 5}
    *others, last = table.data()["characters"].items()
    assert dict(others) == expected and last[0] == "oskar"
    assert "# Half way\n[characters.a5]" in table.text()


def test_a_roll_loads_every_section_but_few_features(table):
    table.sat("magena fin 3")
    code = """
import sys
from satcli.cli.main import run
from satcli.ledger.sections import SECTIONS
from satcli.store.toml.history import _class_for
assert run("-c campaign.toml magena fin 3 +rope".split()) == 0
declared, loaded = repr(SECTIONS), {*sys.modules}
from satcli.records import KINDS
assert repr(SECTIONS) == declared and all(_class_for(kind) is KINDS[kind] for kind in KINDS)
print(*loaded)
"""
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=table.folder, text=True)
    idle = {"typer", "rich", "satcli.records", "satcli.campaign.whole", "satcli.games.dice_roll"}
    idle |= {"satcli.games.effort", "satcli.cli.guessing"}
    assert "satcli.games.risk" in loaded.split() and idle.isdisjoint(loaded.split())


def test_play_leaves_the_rest_of_a_long_top_as_it_was(table):
    table.add_to_top(FILLER + "".join(ODD))
    before = table.text().partition("[tables.t0]")[2].partition("[[history]]")[0]
    for line in ("magena fin 5 --final 11111", "npc add Oskar", "magena severe --dice 18", "t7"):
        table.sat(line)
    assert before in table.text() and table.sheet("magena")["unspent_points"] == 5
    assert tomllib.loads(table.text())["characters"]["tobin"]["owes_roll"] is True


@pytest.mark.parametrize("seed", range(4))
def test_the_short_cuts_agree_after_any_evening(empty, seed):
    rng = random.Random(seed)
    random_play.set_up(empty)
    empty.sat("npc add Oskar")
    for _ in range(3):
        empty.run("session start")
        empty.sat("oskar fin vs wren")
        random_play.play(empty, rng, 25)
        empty.run(f"hide {rng.choice(empty.objects('log --kind roll'))['id']}")
        empty.run("session end")
    empty.run("hide oskar" if seed % 2 else "status")
    for gm in ("", "--gm"):
        whole = empty.objects(f"log --all {gm}")
        counts = {
            row.get("session"): row["rolls"] for row in empty.objects(f"stats --by session {gm}")
        }
        for one in empty.objects(f"session list {gm}"):
            assert one["rolls"] == counts.get(one["number"], 0)
            own = [record for record in whole if record["session"] == one["id"]]
            assert empty.objects(f"log --session {one['number']} {gm}") == own
        for roll in rng.sample([record for record in whole if "seed" in record], 5):
            assert empty.json(f"replay {roll['id']} {gm}") == {
                **roll,
                "matches": True,
                "mismatches": [],
            }


@pytest.mark.parametrize("seed", range(4))
def test_a_script_of_undos_does_what_they_do_one_by_one(empty, seed):
    random_play.set_up(empty)
    random_play.play(empty, random.Random(seed), 40)
    start = empty.text()
    singly = [empty.json("undo") for _ in range(12)]
    top = empty.text().partition("[[history]]")[0]
    empty.path.write_text(start, "utf-8")
    scripted = empty.objects("run -", stdin="undo\n" * 12)
    assert [undo["changes"] for undo in scripted] == [undo["changes"] for undo in singly]
    assert tomllib.loads(empty.text().partition("[[history]]")[0]) == tomllib.loads(top)


def test_an_index_that_follows_changes_is_one_made_afresh(empty):
    random_play.set_up(empty)
    for line in ("npc add A --secret", "char rename a B", "reveal b", "npc add C", "undo"):
        empty.sat(line)
    random_play.play(empty, random.Random(1), 60)
    state = State()
    for entry in Journal(empty.path).read()[1]:
        state = state.after(entry.changes)
        kept, fresh = (
            {
                key: {k: v for k, v in part.items() if v not in ((), {})}
                for key, part in vars(index).items()
            }
            for index in (state.index, Index(state.values))
        )
        assert kept == fresh
