"""Reading tables as GMs keep them."""

import json
import random
import re
import tomllib

import pytest
from imported import foundry, oracle, pipes, refusal, tables

from satcli.errors import SatError
from satcli.importing import read_tables
from satcli.store.toml.literals import literal
from satcli.store.toml.nodes import Node
from satcli.store.toml.reader import Reader
from satcli.store.toml.tables import as_toml
from satcli.store.toml.tables import read_tables as read_campaign
from satcli.text.names import fold

WEATHER = "1d6: 1-3=rain | 4-5=fog | 6=sun"


SHAPES = [
    ("md", pipes("d6|Sky", "1-3|rain", "4–5|*fog*", "**6**|sun", " | ")),
    ("md", pipes(" | ", "1d6|Sky", "≤3|rain", "4, 5|fog", "6+|sun") + "Roll each dawn."),
    ("md", pipes(" | | | ", "1-3|rain|6|sun", "4-5|fog| | ")),
    ("md", pipes("d6|Sky|d6|Sky", "1-3|rain|4-5|fog", " | |6|sun")),
    ("md", pipes("1-3|4-5|6", "rain|fog|sun")),
    ("md", pipes("d6|1-3|4-5|6", "Sky|rain|fog|sun")),
    ("md", pipes("1-3|4-5", "rain|fog", "6| ", "sun| ")),
    ("md", pipes("Sky|d6", "rain|1-3", "fog|4-5", "sun|6")),
    ("md", pipes("d6|Sky", "1-3|rain") + "\n" + pipes("d6|Sky", "4-5|fog", "6|sun")),
    ("md", "---\nform: a | b\n---\n" + pipes("`dice: 1d6`|Result", "1-3|rain", "4-5|fog", "6|sun")),
    ("md", "> | d6 | Sky |\n> |---|---|\n> | 1-3 | rain |\n> | 4-5 | fog |\n> | 6 | sun |"),
    ("md", "# d6\n\n- 1-3: rain\n- 4-5: fog\n- **6:** sun"),
    ("md", "| 1-3 | rain |\n| 4-5 | fog |\n| 6 | sun |"),
    ("csv", "1-3,rain\n4-5,fog\n6,sun"),
    ("csv", 'Roll,Result\r\n"1,2,3",rain\r\n="4-5","fog"\r\n6.0,sun\r\n'),
    ("csv", "sky;;\r\n;;\r\nW6;Wetter;\r\n1-3;rain;\r\n\r\n4-5;fog;\r\n6;sun;\r\n;;\r\n"),
    ("csv", "sep=;\n1,2,3;rain\n4,5;fog\n6;sun"),
    ("csv", "Min,Max,Result\n1,3,rain\n4,5,fog\n6,,sun"),
    ("md", "d6\n---\n1-3) rain\n4-5) fog\n6) sun"),
    ("csv", "01-03|rain\n04-05|fog\n06|sun"),
    ("tsv", "d6\tSky\n1 to 3\train\n4-5\tfog\n6\tsun"),
    ("txt", "1-3. rain\n4-5) fog\n\n6: sun"),
    ("txt", "d6 Result\n1 - 3 rain\n4 - 5 fog\n6 sun"),
    ("txt", "1,2,3 rain\n4,5 fog\n6 sun"),
    ("txt", "sky (d6)\n3 or less - rain\n4-5 - fog\n6 - sun"),
]


@pytest.mark.parametrize(("ending", "text"), SHAPES)
def test_every_shape_gives_the_same_table_from_a_file_or_a_paste(ending, text):
    assert tables(text, f"notes/sky.{ending}") == {"sky": WEATHER}
    assert tables(text, "stdin", name="Sky") == {"Sky": WEATHER}


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("rain, heavy\nfog\n\nsun, hot", "1d3: 1=rain, heavy | 2=fog | 3=sun, hot"),
        ("rain, heavy\nsun, hot", "1d2: 1=rain, heavy | 2=sun, hot"),
        ("• rain\n• fog", "1d2: 1=rain | 2=fog"),
        ('["rain", "fog"]', "1d2: 1=rain | 2=fog"),
        ("3 wolves\n10 crows\n2 elk", "1d3: 1=3 wolves | 2=10 crows | 3=2 elk"),
        ("1 - a bear\n2 - 3 wolves", "1d2: 1=a bear | 2=3 wolves"),
        ("1. rain that\nnever stops\n2. fog", "1d2: 1=rain that never stops | 2=fog"),
        ("# sky\n1. rain\n1. fog\n   - thick", "1d2: 1=rain | 2=fog; thick"),
        ("# sky\n1. rain\n2-3. fog\n4. sun", "1d4: 1=rain | 2-3=fog | 4=sun"),
        ("# sky\nrain\nfog", "1d2: 1=rain | 2=fog"),
        ("{d4} rats\n{beast}", "1d2: 1={d4} rats | 2={beast}"),
        (pipes("d2|Result", "1|this | that", "2|b"), "1d2: 1=this | that | 2=b"),
        ("1,10\n2,50", "1d2: 1=10 | 2=50"),
        ("d66,x\n11-14,a\n15-22,b\n23-66,c", "d66: 11-14=a | 15-22=b | 23-66=c"),
        ("d66,x\n1-30,a\n31-66,b", "1d66: 1-30=a | 31-66=b"),
        ("d2,Name,Effect\n1,Rat,bites\n2,Owl,-", "1d2: 1=Rat — bites | 2=Owl"),
        (
            "d2,Foe,HP,Cry\n1,Rat,3,eek\n2,Owl,4,",
            "1d2: 1=Foe: Rat; HP: 3; Cry: eek | 2=Foe: Owl; HP: 4",
        ),
        ("Roll 2d4 at dawn.\n\n" + pipes("Roll|Sky", "2-5|a", "6+|b"), "2d4: 2-5=a | 6-8=b"),
    ],
)
def test_lists_dice_and_columns(text, table):
    assert tables(text) == {"sky": table}


def test_six_by_six_is_d66():
    rows = [f"{tens}|" + "|".join(f"x{tens}{units}" for units in "123456") for tens in "123456"]
    [(_, table, _)] = read_tables("sky.md", pipes("d6|1|2|3|4|5|6", *rows)).tables
    assert (str(table.notation), table.row_for(25).text) == ("d66", "x25")


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Day;\n1;a\n;\nNight;\nd1;x\n1;b", {"Day": "1d1: 1=a", "Night": "1d1: 1=b"}),
        ("# Sky\nDay:\n- a\n\nNight:\n- b", {"Sky Day": "1d1: 1=a", "Sky Night": "1d1: 1=b"}),
        ("Name,Job\nAda,cook\nBo,", {"Name": "1d2: 1=Ada | 2=Bo", "Job": "1d1: 1=cook"}),
        (
            "d2,Name,d1,Job\n1,Ada,1,cook\n2,Bo,,",
            {"Name": "1d2: 1=Ada | 2=Bo", "Job": "1d1: 1=cook"},
        ),
        (
            "Day,Night,Result\n1-3,1,a\n4,2-4,b",
            {"Day": "1d4: 1-3=a | 4=b", "Night": "1d4: 1=a | 2-4=b"},
        ),
        (
            "Day\n1. a\n2. b\n\nNight\n1. c\n2. d",
            {"Day": "1d2: 1=a | 2=b", "Night": "1d2: 1=c | 2=d"},
        ),
    ],
)
def test_several_tables_without_headings_of_their_own(text, found):
    assert tables(text) == found


BOOK = f"""\
# Marsh
## Beasts
- eel
- heron
## Finds
1. [a beast](#beasts) by a [hut](huts.md)
2. Roll twice on the [beasts](#beasts-1) table.
# Moor
## Beasts
{pipes("d2|Result", "1|adder", "2|`dice: [[wilds^loot]]`")}
- Adders sleep in winter.

**Table 3: Loot**

{pipes("d3|Result", "1|[[#Finds|a find]]", "2|▶[Omen](Core_Omen.md)", "3|Roll twice")}^loot

{pipes("Item|Cost", "rope|2 gp")}"""


def test_a_document_names_its_tables_apart_and_links_them():
    assert tables(BOOK, "wilds.md") == {
        "Marsh Beasts": "1d2: 1=eel | 2=heron",
        "Finds": "1d2: 1={Marsh Beasts} by a hut | 2={Moor Beasts}; {Moor Beasts}.",
        "Moor Beasts": "1d2: 1=adder | 2={Loot}",
        "Loot": "1d3: 1={Finds} | 2={Omen} | 3={Loot}; {Loot}",
    }
    imported = read_tables("wilds.md", BOOK)
    assert [draft.line for draft in imported.tables] == [3, 6, 10, 19]
    assert [notice.split()[0] for notice in imported.notices[:2]] == [
        "wilds.md:15:",
        "wilds.md:26:",
    ]
    assert "not in this import: Omen." in imported.notices[2]


def test_only_picks_and_name_renames():
    assert tables(BOOK, "wilds.md", only="LOO", name="Hoard") == {
        "Hoard": "1d3: 1={Finds} | 2={Omen} | 3={Hoard}; {Hoard}"
    }
    assert "Pick one with only" in refusal(BOOK, name="Hoard")
    assert "Marsh Beasts, Finds" in refusal(BOOK, only="dragons")
    assert "stdin:1: This table has no name. Give it one with name" in refusal("a\nb", "stdin")
    assert list(tables("# A\n- x\n# a\n- y\n# A 2\n- z")) == ["A", "a 3", "A 2"]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("**Bold**, _slanted_<br>and `code` &amp; more", "Bold, slanted and code & more"),
        ("~~old~~ new <del>older</del> <S>oldest</S>", "new"),
        (
            "[[2*1d6]] gp, [[(1d4 + 1) * 10]] sp, [[4d6kh3]]",
            "{2*1d6} gp, {(1d4+1)*10} sp, {4d6kh3}",
        ),
        ("[[1999]], [[Adv]]", "1999, Adv"),
        ("2d6*10 or 1d4*100 for <name>", "2d6*10 ({2d6*10}) or 1d4*100 ({1d4*100}) for <name>"),
        ("`dice: 1d6 + 1` rats, dice: 2d4 bats", "{1d6+1} rats, {2d4} bats"),
        (r"[[Old Mill\|the mill]], [[Ford]]", "the mill, Ford"),
        ("[a map](https://example.com/sky)", "a map"),
        ("Roll on the [[Omens]] table", "{Omens}"),
        ("Reroll", "{sky}"),
        ("Roll three times on this table.", "{sky}; {sky}; {sky}"),
        ("Two at once (roll twice)", "Two at once (roll twice): {sky}; {sky}"),
        ("Roll twice for damage", "Roll twice for damage"),
        ("Roll twice, and keep the higher", "Roll twice, and keep the higher"),
        ("Roll twice on the omens table", "Roll twice on the omens table"),
    ],
)
def test_markup_becomes_plain_text(cell, text):
    assert tables(pipes("d2|Result", f"1|{cell}", "2|b")) == {"sky": f"1d2: 1={text} | 2=b"}


CAMP = foundry(
    "Camp",
    "1d6",
    "<p>[[/r 1d6 + 2 # rats]] @UUID[Actor.a1]{rats}</p><p>&amp;Reference[prone]</p>",
    "[[/save wisdom dc=12]] or [[/damage 2d6 cold]]; [[/r 1d4]]{1d4 hours}, [[2d8]] gp",
    {"type": 1, "collection": "RollTable", "text": "Gems"},
    {"type": "document", "name": "Stale name", "documentUuid": "RollTable.b2"},
    {"type": "document", "name": "Wolf", "description": "<b>Lame</b>", "documentUuid": "Actor.c"},
    "@UUID[Compendium.x.y.RollTable.zz]{Omens}",
)
PACK = [CAMP, foundry("Loot", "d1", "a", _id="b1"), foundry("Loot", "", "b", _id="b2")]


@pytest.mark.parametrize("text", [json.dumps(PACK, indent=1), "\n".join(map(json.dumps, PACK))])
def test_foundry(text):
    assert tables(text, "pack.db") == {
        "Camp": "1d6: 1={1d6+2} rats prone | 2=DC 12 Wisdom or {2d6} cold; {1d4} hours, {2d8} gp"
        " | 3={Gems} | 4={Loot 2} | 5=Wolf: Lame | 6={Omens}",
        "Loot": "1d1: 1=a",
        "Loot 2": "1d1: 1=b",
    }


def test_foundry_weights_and_shared_ranges():
    weighted = foundry("A", "", *({"text": t, "range": [], "weight": 2} for t in "ab"))
    shared = foundry("B", "1d1", "a", {"text": "b", "range": [1, 1]})
    assert tables(json.dumps([weighted, shared])) == {"A": "1d4: 1-2=a | 3-4=b", "B": "1d1: 1=a; b"}


SEA = oracle(
    "sea/peril",
    "Peril",
    {"text": "Reef", "text2": "__Sharp__, so [Swim](id:ours/moves/swim)"},
    {"text": "Roll twice", "oracle_rolls": [{"oracle": None, "number_of_rolls": 2}]},
    {"text": "Beached", "oracle_rolls": [{"oracle": "ours/oracles/land/peril"}]},
    "[Ashore](id:ours/oracles/land/peril) + [Mood](id:other/oracles/mood)",
)
SEA["rows"].append({"min": None, "max": None, "text": "never"})
LAND = oracle("land/peril", "Peril") | {
    "dice": "1d4",
    "rows": [{"roll": {"min": 1, "max": 4}, "text": "Bog"}],
}
RULESET = {
    "oracles": {
        "sea": {"name": "Sea Oracles", "contents": {"peril": SEA}},
        "far": {"name": "Far", "collections": {"land": {"name": "Land", "contents": {"p": LAND}}}},
    }
}


def test_datasworn():
    assert tables(json.dumps(RULESET)) == {
        "Sea Peril": "1d4: 1=Reef — Sharp, so Swim | 2={Sea Peril, unique}; {Sea Peril, unique}"
        " | 3=Beached: {Land Peril} | 4={Land Peril} + {Mood}",
        "Land Peril": "1d4: 1-4=Bog",
    }


@pytest.mark.parametrize(
    ("text", "dice", "notice"),
    [
        ("1,a\n2,b\n2,b", "1d2", "sky.txt:3: Table sky: row 2 is given twice"),
        (json.dumps(foundry("A", "1d101", *"x" * 100)), "1d100", "says 1d101"),
        ("2-6,a\n7-12,b", "2d6", "names no dice"),
        ("d100,x\n00-49,a\n50-99,b", "1d100-1", "rows run 0-99"),
        ("1,a\n2,", "1d2", "sky.txt:2: Table sky: a row has no text"),
    ],
)
def test_an_evident_slip_is_mended_with_a_notice(text, dice, notice):
    [draft], [told] = read_tables("sky.txt", text)
    assert str(draft.table.notation) == dice
    assert notice in told


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("d6,x\n1-2,a\n3-5,b", ":3: Table sky: it has a gap at 6. Add a row"),
        ("1. a\n2. b\n4. c", ":3: Table sky: it has a gap at 3"),
        ("1 a\n2 b\n4 c\n5 d", ":3: Table sky: it has a gap at 3"),
        ("# sky (d4)\n- a\n- b", ":3: Table sky: it has a gap at 3-4"),
        ("# d4 sky\n1. a\n2. b", ":3: Table sky: it has a gap at 3-4"),
        ("d4,x\n1-3,a", ":2: Table sky: it has a gap at 4"),
        ("1,a\n2,b\n2,c", ":3: Table sky: its rows overlap at 2"),
        ("d6,x\n1-4,a\n4+,b", ":3: Table sky: its rows overlap at 4"),
        ("1-5,a\n6+,b", ":1: Table sky: The dice cannot be told"),
        ("d4,x\n1,a\n3-Feb,b\n4,c", ':3: Table sky: "3-Feb" is not a key. If a spreadsheet'),
        ("1,a\n,b\n2,c", ":2: Table sky: this row has no key"),
        ('1,a\n2,"b\n3,c', ":2: Table sky: a cell here is too long, or lacks its closing"),
        (pipes("d2|1|2", "1|a|b", "2|c|d"), ":1: Table sky: it has keys both across and down"),
        (json.dumps(foundry("A", "d3", "a", {"range": [3, 3]}), indent=0), ":12: Table A: it has"),
        (json.dumps(foundry("A", "@level", "a")), ':1: Table A: its dice, "@level", cannot'),
        ('{"name": "A",\n"results": [}', ":2: This is not valid JSON"),
        ('{"name": "A"}', ":1: There is no table"),
        (" \n", ":1: There is no table"),
    ],
)
def test_a_real_problem_names_its_line(text, problem):
    assert f"sky.txt{problem}" in refusal(text)


def test_all_problems_are_listed_and_only_picks_the_sound_tables():
    text = "# Bad\n1. a\n3. b\n# Good\n1. a\n# Worse\n1. a\n2. b\n2. c"
    first, second, advice = refusal(text).split("\n")
    assert (first.split()[0], second.split()[0]) == ("sky.txt:3:", "sky.txt:9:")
    assert advice.endswith("pick the sound tables with only: Good.")
    assert tables(text, only="good") == {"Good": "1d1: 1=a"}


NAMES = {"Tavern names": "1d3: 1=Ada | 2=Bo | 3=Cy"}
GEMS = "# Gems\n- opal\n# Loot\n"


@pytest.mark.parametrize(
    ("source", "text", "found"),
    [
        ("a.csv", "Tavern names;;\r\n;;\r\nAda;;\r\nBo;;\r\nCy;;\r\n", NAMES),
        ("a.csv", "Tavern names\n\nName\nAda\nBo\nCy", NAMES),
        ("stdin", "Tavern names\n\nAda\nBo\nCy", NAMES),
        ("stdin", "Here:\n## Tavern names\n```\nAda\nBo\nCy\n```\nEnjoy.", NAMES),
        ("a.txt", "Ada\n\nBo\n\nCy", {"a": "1d3: 1=Ada | 2=Bo | 3=Cy"}),
        ("a.md", "# a\n- [ ] x\n- [X] y", {"a": "1d2: 1=x | 2=y"}),
        ("a.md", "1. [ ] x\n2. [x] y", {"a": "1d2: 1=x | 2=y"}),
        ("a.md", "# a\n- x[^1]\n- y[^b]\n\n[^1]: So\n[^b]: And so", {"a": "1d2: 1=x | 2=y"}),
        ("a.md", "x[^1]\ny\n\n[^1]: And so\n    forth", {"a": "1d2: 1=x | 2=y"}),
        ("a.txt", "1,000 gp\n2,500 gp", {"a": "1d2: 1=1,000 gp | 2=2,500 gp"}),
        ("a.txt", "gems, 5,500 gp\n1,250gp", {"a": "1d2: 1=gems, 5,500 gp | 2=1,250gp"}),
        ("a.txt", "1,100 gp\n2,250 gp", {"a": "1d2: 1=100 gp | 2=250 gp"}),
        ("a.txt", "```csv\n1-3,rain\n4-5,fog\n6,sun\n```\n", {"a": WEATHER}),
        ("a.md", '~~~\n["x", "y"]\n~~~', {"a": "1d2: 1=x | 2=y"}),
        ("a.md", "# a\n- x\n```\ncode\n```", {"a": "1d1: 1=x"}),
        ("a.csv", "d2,Item,Weight\n1-2,rope,5", {"a": "1d2: 1-2=Item: rope; Weight: 5"}),
    ],
)
def test_what_surrounds_the_rows_is_not_taken_for_them(source, text, found):
    assert tables(text, source) == found


@pytest.mark.parametrize(
    ("row", "text"),
    [
        ("Roll twice on the Gems table", "{Gems}; {Gems}"),
        ("Roll on gems.", "{Gems}"),
        ("A chest (roll on the Gems table)", "A chest (roll on the Gems table): {Gems}"),
        ("Roll on the Gems of Power table", "Roll on the Gems of Power table"),
        ("Roll twice on Gems, and keep the higher", "Roll twice on Gems, and keep the higher"),
    ],
)
def test_a_table_of_the_same_file_is_rolled_where_a_row_names_it(row, text):
    assert tables(f"{GEMS}- {row}")["Loot"] == f"1d1: 1={text}"


def test_datasworn_macros():
    gem = oracle("c/a", "Gem", "opal") | {"_id": "oracle_rollable:x/c/a"}
    rows = ["See {{table>oracle_rollable:x/c/a}}", "{{text>oracle_rollable:x/c/a}} dust"]
    rows += ["{{table:ours/oracles/far_shore}}", "Swim {{table_columns>move:x/swim}}"]
    assert tables(json.dumps([gem, oracle("b", "Box", *rows)]))["Box"] == (
        "1d4: 1=See {Gem} | 2={Gem} dust | 3={Far Shore} | 4=Swim"
    )


def ranged(formula, **spans):
    return json.dumps(foundry("sky", formula, *({"text": t, "range": spans[t]} for t in spans)))


@pytest.mark.parametrize(
    ("source", "text", "table", "notice"),
    [
        ("sky.csv", "Result,Weight\nrain,3\nfog,2\nhail,0\nsun,1", WEATHER, "Weight is taken as"),
        ("sky.md", pipes("weight|Sky", "3|rain", "2|fog", "1|sun"), WEATHER, "weight is taken as"),
        ("sky.csv", "Clouds\nrain", "1d2: 1=Clouds | 2=rain", '"Clouds" is taken as a row'),
        ("a.csv", "sky,hungry\nBear,asleep", "1d1: 1=Bear", "first row is taken as the names"),
        ("a.db", ranged("1d6", a=[1, 4], b=[3, 6]), "1d6: 1-2=a | 3-4=a; b | 5-6=b", "range 3-4"),
        ("a.db", ranged("1d6", a=[1, 3], b=[4, 99]), "1d6: 1-3=a | 4-6=b", "4-99 is cut to 4-6"),
        ("a.db", ranged("2d4", a=[1, 8], b=[9, 9]), "2d4: 2-8=a", "never rolls row 9"),
        (
            "a.db",
            json.dumps(foundry("sky", "1d1", "@UUID[Compendium.x.items.Item.abcdefgh12345678]")),
            "1d1: 1=(unnamed link abcdefgh12345678)",
            "a link has no label",
        ),
    ],
)
def test_a_reading_that_may_surprise_has_a_notice(source, text, table, notice):
    assert tables(text, source)["sky"] == table
    assert notice in " ".join(read_tables(source, text).notices)


def test_a_problem_in_a_fence_or_a_weight_names_its_line():
    assert "sky.txt:3: Table sky: it has a gap" in refusal("```\n1,a\n3,b\n```")
    assert ':3: Table sky: "0.5" is not a weight' in refusal("Result,Weight\na,1\nb,0.5")


def test_hundreds_of_tables():
    table = pipes("d20|Result", *(f"{n}|thing {n}" for n in range(1, 21)))
    assert len(tables(f"## Things\n{table}\n" * 350)) == 350


def sound_or_refused(source, text):
    """Whatever is imported can be written, and reads back the same. True if anything was."""
    try:
        drafts = read_tables(source, text).tables
    except SatError as error:
        assert str(error).encode().startswith(source.encode())
        return False
    written = literal({draft.name: as_toml(draft.table) for draft in drafts})
    reader = Reader()
    read = read_campaign(reader, Node(("t",), [(("t",), tomllib.loads(f"t = {written}")["t"])]))
    assert not reader.problems
    assert [read[fold(draft.name)] for draft in drafts] == [draft.table for draft in drafts]
    texts = "".join(name + row.text for name, table, _ in drafts for row in table.rows)
    assert not re.search("[\0-\x1f\ud800-\udfff]", texts)
    return True


LAYOUTS = f"""\
# Dice
{pipes("d2|d2|Result", "1|1|2d6 x 10", " |2|`dice: 1d[2,4]r`", "2|1|[[/r 1d6x]]", " |2|d")}
{pipes("d2|Fear", "1|a", "2|b", "d1|Hope", "1|c")}
<table><caption>Sea</caption><tr><td rowspan=2>1<td colspan="2">x</table>

1 A rope some
2 yards long.
2 A hat.
"""
SPLINTERS = [
    *"\0\x01\x03\ud800\r\n\t|,;\"'{}[]()<>#*-+^\\`: 0169²٣\u2028\x85",
    *["\\u0000", "\\ud800", "null", "[]", "{}", "1e999", "d0", "&#1;", "%01", "\n\n", "\n- "],
]


def mutated(chance, text):
    for _ in range(chance.randint(1, 4)):
        at, size = chance.randrange(len(text) + 1), chance.choice([0, 0, 1, 1, 3, 12])
        piece = chance.choice([*SPLINTERS, *[""] * 12, text[at - size * 2 : at]])
        text = text[:at] + piece + text[at + size :]
    return text


SAMPLES = [text for _, text in SHAPES] + [LAYOUTS, BOOK, json.dumps(PACK), json.dumps(RULESET)] * 4


def test_damaged_files_are_imported_soundly_or_refused():
    chance = random.Random(1)
    sources = ["a.md", "a.csv", "a.txt", "a.txt"]
    texts = [mutated(chance, chance.choice(SAMPLES)) for _ in range(2000)]
    assert {sound_or_refused(chance.choice(sources), text) for text in texts} == {True, False}


@pytest.mark.parametrize(
    "text",
    [
        "[" * 100_000 + '{"a": 1',
        '{"a":' * 100_000,
        '{"a": ' + "9" * 10_000 + "}",
        "1,a\n2," + "x" * 200_000,
        "1. " + "[" * 200_000,
        "1,a" + ",b" * 100_000,
        json.dumps(foundry("A", "1d1", "&#" + "9" * 5000 + "x" * 11_000)),
        "# A\n" + "> " * 10_000,
    ],
    ids=len,
)
def test_huge_or_deep_input_is_refused(text):
    assert not sound_or_refused("a.txt", text)


def test_a_terminals_colours_are_no_part_of_a_row(table):
    table.sat("table import - --name sky", stdin="1 \x1b[32mFog\x1b[0m\n2 Rain\n")
    assert [row["text"] for row in table.json("table show sky")["rows"]] == ["Fog", "Rain"]
