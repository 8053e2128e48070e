"""The keys of a table's rows, and the dice that they fit."""

import tomllib

import pytest

from satcli.dice.notation import one_die, parse
from satcli.dice.row_keys import ABOVE, BELOW, parse_key
from satcli.dice.tables import from_rows
from satcli.errors import SatError
from satcli.store.toml.literals import literal
from satcli.store.toml.nodes import Node
from satcli.store.toml.reader import Reader
from satcli.store.toml.tables import as_toml, read_tables


def read(value):
    """A table as the campaign reads it, and its problems."""
    reader = Reader()
    found = read_tables(reader, Node(("tables",), [(("tables",), {"t": value})]))
    return found.get("t"), " ".join(message for _, message in reader.problems)


def shape(value):
    table, problems = read(value)
    assert not problems
    return str(table.notation), [row.span for row in table.rows]


def keys(*spelled, **more):
    return {key: f"row {key}" for key in spelled} | more


@pytest.mark.parametrize(
    ("spellings", "spans"),
    [
        ("7|07| 7 |+7|7%", [(7, 7)]),
        ("1-3|01–03|1—3|1‑3|1−3|1 - 3|1--3|1..3|1 to 3|1,2,3|1, 2 or 3|1/2/3|1-2 & 3", [(1, 3)]),
        ("91-00|91‒00|91 to 00", [(91, 100)]),
        ("00", [(100, 100)]),
        ("9-0", [(9, 10)]),
        ("991-000|991-1,000", [(991, 1000)]),
        ("+1 - +4|+1 to +4", [(1, 4)]),
        ("-3--1|−3 – −1|-3 to -1", [(-3, -1)]),
        ("1, 3-4|3,4,1", [(1, 1), (3, 4)]),
        ("3 or less|3 Or Lower|≤3|<= 3|<4|3-|up to 3|less than 4", [(BELOW, 3)]),
        ("10+|10 +|10 or more|10 and up|≥10|>9|over 9", [(10, ABOVE)]),
        ("|rain|4-2|1d6|3 goblins|1,|1 2|1.5|2-Jan", []),
    ],
)
def test_spellings_of_a_key(spellings, spans):
    wrong = [key for key in spellings.split("|") if parse_key(key) != spans]
    assert not wrong


@pytest.mark.parametrize(
    ("value", "dice", "spans"),
    [
        (keys("≤5", "6 to 9", "10+", dice="2d6"), "2d6", ["2-5", "6-9", "10-12"]),
        (keys("under 6", "6+", dice="2d6"), "2d6", ["2-5", "6-12"]),
        (keys("-4 - 0", "+1 - +4", dice="4dF"), "4dF", ["-4-0", "1-4"]),
        (keys("1,3", "2,4"), "1d4", ["1", "2", "3", "4"]),
        (keys("1-9", "0", dice="d10"), "1d10", ["1-9", "10"]),
        (keys("11-14", "15-22", "23-66", dice="d66"), "d66", ["11-14", "15-22", "23-66"]),
        (keys("11-36", "41-66"), "d66", ["11-36", "41-66"]),
        (keys("111-366", "411-666"), "d666", ["111-366", "411-666"]),
        (keys("36 or less", "37+", dice="d66"), "d66", ["11-36", "37-66"]),
        ({"dice": "2d2", "rows": ["a", "b", "c"]}, "2d2", ["2", "3", "4"]),
    ],
)
def test_keys_fit_their_dice(value, dice, spans):
    assert shape(value) == (dice, spans)


def test_what_format_1_opened_keeps_its_dice():
    assert shape(keys("1-30", "31-66", dice="d66"))[0] == "1d66"
    assert shape(keys("2-667", dice="D666 + 1"))[0] == "1d666+1"
    assert shape(keys("0", dice="2d6>=7")) == ("2d6>=7", ["0"])
    assert shape(keys("0-9", dice="d10-1")) == ("1d10-1", ["0-9"])
    assert shape(keys("1-6", "over 6", "note")) == ("1d6", ["1-6"])
    assert read({"dice": "d66", "rows": ["x"] * 66})[0].notation == one_die(66)
    assert read({"dice": "d66", "rows": ["x"] * 36})[0].notation == parse("d66")


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (keys("11-15", "22-66", dice="d66"), "gap at 16-21"),
        (keys("11-21", "16-66"), "overlap at 16-21"),
        (keys("11-16", "17-20", "21-66", dice="d66"), "never roll row 17-20"),
        (keys("2-9", "10+"), "cannot be told from a row such as 10+"),
        (keys("2-12", "14+", dice="2d6"), "gap at 13"),
        (keys("1+", dice="d6!"), "explode"),
        (keys("1-3", "4ish"), 'has a row "4ish"'),
        ({"1": ["a"]}, "must be text"),
    ],
)
def test_faults_are_named(value, words):
    assert words in read(value)[1]


@pytest.mark.parametrize(
    ("rows", "dice", "written"),
    [
        (["rain", "10:30 bell", "odds: even"], "", {"rows": ["rain", "10:30 bell", "odds: even"]}),
        (["2=fog", "1: a=b"], "d2", {"rows": ["a=b", "fog"]}),
        (["<=6=low", ">=7: high"], "2d6", {"dice": "2d6", "2-6": "low", "7-12": "high"}),
        (["1-66=all"], "d66", {"dice": "1d66", "1-66": "all"}),
        (["11-66=all"], "", {"dice": "d66", "11-66": "all"}),
        (["-4--1=bad", "0+=good"], "4dF", {"dice": "4dF", "-4--1": "bad", "0-4": "good"}),
    ],
)
def test_typed_rows_are_written_tidily_and_read_back(rows, dice, written):
    table = from_rows(rows, dice)
    assert as_toml(table) == written
    assert read(tomllib.loads(f"t = {literal(written)}")["t"]) == (table, "")


@pytest.mark.parametrize(
    ("rows", "dice", "words"),
    [
        ([], "", "needs rows"),
        (["a", " "], "", "needs rows"),
        (["1=a", "b"], "", '"b" has no key'),
        (["1=a", "3=b"], "", "gap at 2"),
        (["a", "b"], "d6", "gap at 3-6"),
    ],
)
def test_typed_rows_are_checked(rows, dice, words):
    with pytest.raises(SatError, match=words):
        from_rows(rows, dice)
