"""Dice notation at the level of the rules and their views."""

import json
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest
from brute_force import Given, NeedsDie
from msgspec.structs import astuple
from support import DATA

from satcli.cli.terminal.dice import thrown_lines
from satcli.cli.terminal.dice_odds import dice_lines
from satcli.cli.terminal.lines import Grid, Line, plain
from satcli.dice import plain_odds
from satcli.dice.notation import (
    is_notation,
    looks_like_notation,
    one_die,
    parse,
    parse_stored,
    reach,
    read,
)
from satcli.dice.plain import play_notation
from satcli.dice.plain_odds import total_odds
from satcli.dice.stream import Faces
from satcli.errors import SatError, UsageError

CASES = json.loads((DATA / "notation.json").read_text("utf-8"))


def play(text, dice):
    faces = Faces("", [int(face) for face in dice.split()])
    result = play_notation(parse(text), faces)
    assert faces.real_used == len(dice.split())
    return result


def refusal(text):
    with pytest.raises(UsageError) as caught:
        read(text)
    return str(caught.value)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["roll"])
def test_known_answers(case):
    if "refused" in case:
        assert refusal(case["roll"]).endswith("^")
        return
    notation, _, comment, *_ = astuple(read(case["roll"]))
    total = play(case["roll"], case["dice"]).total
    won = notation.passes(total) if notation.test else None
    assert (total, comment, won) == (case["total"], case.get("note", ""), case.get("won"))


@pytest.mark.parametrize(
    ("text", "dice", "total"),
    [
        ("4d6dl1dh1", "1 3 4 6", 7),
        ("2d6r1r2", "2 1 1 3 6", 9),
        ("2d6ro1", "1 1 1 2", 3),
        ("1d6r1!", "1 6 1", 7),
        ("2d6!!kl1", "6 6 6 2 3", 9),
        ("1d6!!max8", "6 5", 8),
        ("2d6!min3", "6 1 2", 12),
        ("4dFr=-1", "1 2 3 3 3", 3),
        ("2d6 adv", "1 4 5", 9),
        ("d4+d20 dis", "3 15 7", 10),
        ("(1d4-4)/2", "1", -2),
        ("10-1d6/2", "3", 9),
        ("100/1d4*2", "3", 66),
        ("d66+d10", "6 1 0", 71),
    ],
)
def test_totals(text, dice, total):
    assert play(text, dice).total == total


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("5 - D6 + 1", "-1d6+6"),
        ("2 d 6 ! k ge 4", "2d6!kh1>=4"),
        ("2d6!=3", "2d6!=3"),
        ("d66kh1", "1d66kh1"),
        ("W6 — -2", "1d6+2"),
        ("(2d6+1)", "2d6+1"),
        ("d20+5 advantage", "2d20kh1+5"),
        ("d20 dis + d4", "2d20kl1+1d4"),
        ("3d6e6", "3d6!"),
        ("5d10cs>=8", "5d10>=8"),
        ("W66", "d66"),
        ("4d6d1", "4d6dl1"),
        ("4d6pl1", "4d6dl1"),
        ("4d6kh3rr1", "4d6r1kh3"),
        ("2d6role2", "2d6ro<=2"),
        ("3d6!5", "3d6e5"),
        ("3d6!!ege5", "3d6!!e>=5"),
        ("6d10ge8fle2", "6d10>=8f<=2"),
        ("3d6mi2ma5", "3d6min2max5"),
        ("2+1d6 x 3", "1d6*3+2"),
        ("d6*-d4//(1+1)", "1d6*(-1d4)/2"),
        ("d20-(d4+1)", "1d20-(1d4+1)"),
        ("d8 [ Fire – #1 ] + 3[STR]", "1d8[Fire – #1]+3[STR]"),
        ("(d6+1)[cold]*2", "(1d6+1)[cold]*2"),
        ("d20+5 ge 15", "1d20+5 vs 15"),
        ("(2d6)<7", "2d6 vs lt 7"),
        ("d% VS <= 45", "1d100 vs le 45"),
        ("d20 vs DC 15 adv", "2d20kh1 vs 15"),
        ("4dF vs -1", "4dF vs -1"),
    ],
)
def test_what_a_record_stores(typed, stored):
    notation = parse(typed)
    assert str(notation) == stored
    assert {parse_stored(stored)} == {notation}


def test_a_count_that_cannot_be_typed_still_replays():
    assert play_notation(parse_stored("2d6>=7"), Faces("", [6, 6])).total == 0


@pytest.mark.parametrize(
    ("text", "column", "words"),
    [
        ("2d6>=7", 0, "no d6 can count here. To test the total, write: 2d6 vs 7"),
        ("d20+d4ge15", 4, "1d20+1d4 vs 15"),
        ("1d20 over the wall", 5, "with note, or put #"),
        ("1d20 roll to hit", 5, "not dice"),
        ("1d20+5 damage", 7, "not dice"),
        ("1d20 discover", 5, "not dice"),
        ("1d20 xp", 5, "not dice"),
        ("3d8 d2", 4, "Expected +"),
        ("1d6r<7", 3, "never ends"),
        ("1d2r1r2", 5, "never ends"),
        ("1d6e>0", 3, "never ends"),
        ("1d6r1ro2", 5, "not both"),
        ("1d6/0", 3, "division by zero"),
        ("1d6/(1d4-2)", 3, "division by zero"),
        ("6/4dF", 1, "division by zero"),
        ("d1000000*d1000000*2", 17, "past the limit"),
        ("(" * 33 + "d6" + ")" * 33, 32, "limit of 32"),
        ("1000d6 adv", 7, "limit is 1,000"),
        ("998d6+d666", 6, "limit is 1,000"),
        ("4d6dl4", 5, "Drop from 1 to 3"),
        ("4d6kh2kl3", 8, "Keep from 1 to 2"),
        ("6d10f1", 4, "successes first"),
        ("3d6min5max2", 7, "above the maximum"),
        ("d20 adv dis", 8, "cannot take dis"),
        ("3d6x", 3, "2d6!"),
        ("1d6*1.5", 5, "*3/2"),
        ("(2d6", 4, "Expected )"),
        ("2d6 vs", 6, "as in 2d6 vs 7"),
        ("1d8[fire", 3, "Close this label"),
        (f"1d8[{'a' * 41}]", 3, "1 to 40"),
        ("1d8[\x1b]", 3, "not text"),
        ("101x2d6", 0, "1 to 100"),
        ("2*3", 0, "no dice"),
    ],
)
def test_a_refusal_gives_the_remedy_and_the_place(text, column, words):
    message, _, pointer = refusal(text).split("\n")
    assert words in message
    assert pointer.index("^") - 2 == column


def test_a_divisor_that_skips_zero_is_allowed():
    assert play("6/(1d2*2-3)", "1").total == -6


@pytest.mark.parametrize("text", ["1000d2r1", "1000d2ro1", "1000d2!!", "d1000000r>1"])
def test_extra_throws_count_towards_the_limit(text):
    faces = Faces("seed")
    with pytest.raises(UsageError, match="limit of 1,000 dice"):
        play_notation(parse(text), faces)
    assert len(faces.drawn) == 1000


def test_repeats_and_comments():
    typed = read("6x4d6kh3 # Ada's [six] #1")
    assert astuple(typed) == (parse("4d6kh3"), 6, "Ada's [six] #1", [], {})
    assert read("2d6x10").repeats == read("2×1d6").repeats == 1
    assert parse("d6 # " + "long " * 500) == one_die(6)
    with pytest.raises(UsageError, match="Leave out 6x"):
        parse("6x4d6")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2d6!>4", "counts the dice that show >4. To explode on those, write 2d6e>4."),
        ("2d6!!>4", "write 2d6!!e>4"),
        ("2d6!kh1", "write 2d6!!kh1"),
        ("2d6r1", "write 2d6ro1"),
        ("2d6ro<3", "leaves out 3"),
        ("5d10>7", "write ge7"),
        ("d66", "write 1d66"),
        ("1d66", "write d66"),
        ("1d20>=15", "write 1d20 vs 15"),
        ("3d6<=10", "write 3d6 vs le 10"),
        ("4d6kh3ro1", "this is 4d6ro1kh3"),
        ("2d6 dis", "drops the highest"),
        ("2d6x6", "multiplies"),
        ("2d20cs>=19+5", "To add them up, write 2d20+5"),
    ],
)
def test_a_doubtful_spelling_is_explained(text, words):
    [remark] = read(text).remarks
    assert words in remark


@pytest.mark.parametrize(
    "text", ["4d6dl1", "5d6>=5", "3d6!", "2d6e>4", "2d6rr1", "2d6rolt3", "d20 adv", "1d10x10"]
)
def test_a_clear_spelling_needs_no_remark(text):
    assert read(text).remarks == []


def test_zero_is_the_highest_face_of_a_d10_or_d100_only():
    faces = Faces("", [0, 0])
    assert play_notation(parse("d10+d%"), faces).total == 110
    assert faces.drawn == [10, 100]
    with pytest.raises(UsageError, match="from 1 to 20"):
        play("d20", "0")


@pytest.mark.parametrize(
    ("text", "looks", "is_dice"),
    [
        *((name, False, False) for name in ("Wanda", "Doc", "w f", "Dfoo", "")),
        *((t, True, True) for t in ("2W6", "W6", "(2d6+1)*2", "–d4", "6xd6", "d6r", "d6#")),
        *((t, True, True) for t in ("d66", "dFk", "− 2 D6 ! kl le 3 + 1")),
        *((t, True, False) for t in ("2d", "2d6>=7", "d1!", "2d6k3", "1001d6", "7", "D2 Unit")),
        ("2d20kle5", True, True),
    ],
)
def test_dice_are_told_from_names(text, looks, is_dice):
    assert looks_like_notation(text) == looks
    assert is_notation(text) == is_dice


def test_a_name_loads_no_parser():
    code = (
        "import sys; from satcli.dice import notation, plain;"
        "print(notation.is_notation('Doc'), 'satcli.dice.parser' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False", b"False"]


def test_mutated_notation_is_refused_or_stored_faithfully():
    rng = random.Random(0)
    starts = ["(2d6+1)*2", "4d6r1dl1", "2d6!!e>4kh1", "6d10>=8f1", "d20 adv vs 7", "9-d6[a]/-d4"]
    pieces = [*"d0169+-*/x!()[]<=f re#\n", "ro", "min", "dh", " dis", "9" * 9, "d66", "٣"]
    accepted = 0
    for _ in range(4000):
        letters = list(rng.choice(starts))
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(letters) + 1)
            letters[at : at + rng.randint(0, 1)] = [rng.choice(pieces)]
        try:
            notation = parse("".join(letters))
            total = play_notation(notation, Faces("seed")).total
        except UsageError:
            continue
        accepted += 1
        assert parse_stored(str(notation)) == notation
        assert total in (reach(notation) or [total])
    assert 400 < accepted < 3600


def brute_force(notation, most_faces):
    """The chance of each total within so many throws, and the chance of needing more."""
    found, waiting = Counter(), [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            found[play_notation(notation, Given(faces)).total] += chance
        except NeedsDie as need:
            [sides] = need.args
            if len(faces) < most_faces:
                waiting += [((*faces, face + 1), chance / sides) for face in range(sides)]
    return dict(found), 1 - sum(found.values())


@pytest.mark.parametrize(
    "text",
    [
        *("4d4dl1", "4d4dh1dl1", "3d4kh2kl1", "2d4ro<3", "3d3ro1kh2", "3d6min2max5", "3d4min3dh1"),
        *("3d6>=5f1", "3d4dl1>=3f<2", "2dFro=-1", "d66", "d666-d4", "d66/10", "1d6*10", "d20 dis"),
        *("(2d4+1)*2", "d6*d4-d3", "(d6-4)/2", "12/d4", "d6/-d3", "10-d6/2", "2d6 vs 7"),
    ],
)
def test_odds_and_reach_match_the_real_roll(text):
    notation = parse(text)
    odds = total_odds(notation)
    assert (odds, 0) == brute_force(notation, 6)
    assert list(reach(notation)) == list(odds)


@pytest.mark.parametrize(
    "text",
    [
        *("2d4r1", "2d5r2kh1", "2d4!!", "2d4!!kl1", "2d4!!>=5", "2d4!!max6", "1d5!!e>3", "2d4e1"),
        *("2d5e>3", "2d4!min2", "2d4!dl1", "2d4!dh1", "2d5e>3kh2", "2d4ro1!", "2d4ro1!dl1"),
        *("2d4r4!kh1", "2d4!max3kh2>=3", "2dF!!", "1d4!*2", "2d4e9kh1"),
        *("2d4e1>=3", "2d4ro2e1>=3", "2d4r4!", "2d4ro1!!kh1", "2d4!kl1", "2d4!>=3f1", "2d4e9"),
    ],
)
def test_endless_odds_match_the_real_roll_as_far_as_it_is_followed(text):
    notation = parse(text)
    found, unfollowed = brute_force(notation, notation.terms[0].number + 5)
    odds = total_odds(notation)
    assert unfollowed < Fraction(1, 30)
    assert sum(odds.values()) == 1
    assert all(odds[total] >= chance for total, chance in found.items())


@pytest.mark.parametrize("text", ["d1000*d1000", "500d6ro1", "100d6!dl1", "d9999e>9", "99d99!!k50"])
def test_hopeless_odds_are_refused(text):
    with pytest.raises(SatError, match="fewer or smaller dice"):
        total_odds(parse(text))


def test_reach_is_a_range_wherever_there_is_no_gap():
    assert reach(parse("1000d1000000-5")) == range(995, 10**9 - 4)
    assert reach(parse("1000d6r3")) == range(1000, 6001)
    assert reach(one_die(66)) == range(1, 67)
    assert reach(parse("d6!")) is reach(parse("d1000*d1000")) is None


# Ours, and the same in the d20 library. It floors only with //, and re-rolls in no fixed order, so
# a re-roll comes only before endings to which the order of the dice is nothing.
REROLLS = [("", ""), ("r1", "rr1"), ("r<3", "rr<3"), ("ro<3", "ro<3"), ("ro2", "ro2")]
EXPLOSIONS = [("", ""), ("!", "e{sides}"), ("e>3", "e>3"), ("e1", "e1")]
BOUNDS = [("", ""), ("min2", "mi2"), ("max3", "ma3"), ("mi2ma3", "mi2ma3")]
PICKS = [("", ""), ("kh2", "kh2"), ("kl1", "kl1"), ("dl1", "pl1"), ("dh1kh2", "ph1kh2")]


def twin_expressions(rng, depth):
    if depth and rng.random() < 0.7:
        left, right = twin_expressions(rng, depth - 1), twin_expressions(rng, depth - 1)
        divisor = rng.choice(["2", "3", "1d4"])
        forms = ["{}+{}", "{}-{}", "({})*({})", "{}-({})", f"({{}})/{divisor}+{{}}", "7-{}+{}*2"]
        form = rng.choice(forms)
        return form.format(left[0], right[0]), form.replace("/", "//").format(left[1], right[1])
    sides = rng.choice([4, 6, 8])
    dice = f"{rng.randint(3, 5)}d{sides}"
    endings = [rng.choice(kind) for kind in (REROLLS, EXPLOSIONS, BOUNDS, PICKS)]
    ours, theirs = ("".join(side) for side in zip(*endings, strict=True))
    return dice + ours, dice + theirs.format(sides=sides)


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="the parser that d20 pins does not load")
@pytest.mark.filterwarnings("ignore:module .sre_:DeprecationWarning")
def test_totals_match_the_d20_library_on_the_same_faces(monkeypatch):
    import d20

    rng = random.Random(0)
    for seed in range(400):
        ours, theirs = twin_expressions(rng, rng.randint(0, 1))
        mine, its = Faces(str(seed)), Faces(str(seed))
        total = play_notation(parse(ours), mine).total
        monkeypatch.setattr(random, "randrange", lambda sides, its=its: its.throw(sides, "") - 1)
        assert (total, mine.drawn) == (d20.roll(theirs).total, its.drawn), ours


@pytest.mark.parametrize(
    ("text", "dice", "shown"),
    [
        ("2d6r1", "1 4 1 5", ["2d6r1 1r 1r 5 4"]),
        ("2d6!!kh1", "6 3 4", ["2d6!!kh1 6!+4=10 (3)"]),
        ("2d6e>4", "5 3 2", ["2d6e>4 5! 3 2"]),
        ("2d6min2", "1 5", ["2d6min2 1->2 5"]),
        ("3d10>=8f1", "8 1 3", ["3d10>=8f1 [8] 1x 3"]),
        ("3d6dh1", "5 5 2", ["3d6dh1 5 (5) 2"]),
        ("d66", "3 5", ["d66 3 5"]),
        ("1d8[fire]-2dF*2", "5 1 2", ["1d8 5 fire", "-2dF -1 0"]),
    ],
)
def test_every_face_is_shown(text, dice, shown):
    lines = thrown_lines(play(text, dice).thrown)
    assert [" ".join(plain([one.lead, *one.spans]).split()) for one in lines] == shown


def odds_view(text):
    return dice_lines(plain_odds.dice_odds(parse(text)))


def test_the_odds_of_a_test_give_the_chance_to_win():
    said = [plain(one.spans) for one in odds_view("2d6[boom!] vs le 4") if isinstance(one, Line)]
    assert said[1:] == ["Chance to win: 16.7% (1/6)"]


def test_the_chart_of_a_roll_under_adds_up_from_below(table):
    header, *rows = table.sat(["odds", "d4 vs <=3"]).splitlines()[1:-1]
    assert "At most" in header
    assert [row.split()[2] for row in rows] == ["25.0%", "50.0%", "75.0%", "100%"]


def test_few_totals_far_apart_get_a_row_each():
    [grid] = [one for one in odds_view("d66") if isinstance(one, Grid)]
    assert [row[0] for row in grid.rows[1:]] == [str(total) for total in reach(parse("d66"))]
