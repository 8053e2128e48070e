"""The kinds of record, and the keys of each."""

from satcli.ledger.shapes import (
    COUNT,
    DIFFICULTY,
    FLAG,
    KEY,
    NUMBER,
    RANK,
    RATING,
    RISK,
    TEXT,
    Field,
    Group,
    ListOf,
    MapOf,
    Moment,
    OneOf,
    Whole,
)
from satcli.ledger.values import PREPARED_SCENE, RULES, SETBACK, SKILL
from satcli.rules.limits import POOL_DICE
from satcli.rules.risk import ATTRIBUTES

DICE_COUNT = Whole(0, POOL_DICE)
D8 = Whole(1, 8, missing=None)
_FACES = ListOf(NUMBER)
_PICKS = ListOf(ListOf(NUMBER))
_REACHED = Field(Group(SKILL), "The skill's `level` and `points` afterwards.")
_HELPER = Group({"who": Field(KEY, "The helper."), "how": Field(TEXT, "What they did.")}, ["who"])

COMMON = {
    "id": Field(KEY, "Random and unique."),
    "at": Field(Moment(), "When it was recorded. Order is position in the file, not this."),
    "kind": Field(KEY, "What kind of record this is."),
    "who": Field(KEY, "The key of the character it is about."),
    "note": Field(TEXT, "The words given with `-m`, or a note's text."),
    "session": Field(KEY, "The id of the session it belongs to."),
    "batch": Field(KEY, "The id shared by the records of one script or transaction."),
    "secret": Field(FLAG, "Shown only with `--gm`."),
    "rules": Field(Group(RULES), "The house rules in force, where they bear on the record."),
}
ANY_ROLL = {
    "seed": Field(TEXT, "The seed of the dice stream."),
    "seed_chosen": Field(FLAG, "The seed was given, not drawn at random."),
    "real_dice": Field(COUNT, "How many of `faces`, from the left, were real dice."),
    "faces": Field(_FACES, "Every draw, in order."),
    "dice": Field(_FACES, "The pool as it ended; of plain dice, those kept."),
    "amends": Field(KEY, "The roll that this one replaces."),
}
GAME_ROLL = {
    "spent": Field(DICE_COUNT, "The character's own reward dice spent."),
    "helpers": Field(ListOf(_HELPER), "Each helper's `who` and `how`. Each spent one die."),
    "penalty": Field(COUNT, "The penalties of the character's setbacks, added up."),
    "final": Field(FLAG, "Only the final pool of the real dice is known."),
    "void": Field(TEXT, "Why the roll counts for nothing."),
    "successes": Field(COUNT, "Dice that succeeded."),
    "won": Field(FLAG, "The outcome."),
}
_PLAIN = {
    "notation": Field(TEXT, "The dice, such as `2d6+1`."),
    "total": Field(NUMBER, "What they came to."),
}
_TABLE_ROW = {
    **_PLAIN,
    "row": Field(TEXT, "The totals of the row that was hit, such as `2-4`."),
    "result": Field(TEXT, "That row's text."),
}
OWN_KEYS = {
    "risk": {
        "attribute": Field(OneOf(*ATTRIBUTES), "The attribute rolled."),
        "rating": Field(RATING, "Its value."),
        "risk": Field(RISK, "The Risk."),
        "skill": Field(KEY, "The skill used."),
        "level": Field(RANK, "Its level."),
        "adv": Field(DICE_COUNT, "Advantages granted. Carried excess and reward dice add more."),
        "adv_for": Field(ListOf(TEXT), "The reasons given for them."),
        "dis": Field(DICE_COUNT, "Disadvantages given. The penalty adds more."),
        "dis_for": Field(ListOf(TEXT), "The reasons given for them."),
        "carried": Field(MapOf(COUNT), "Excess carried in, by the key of whoever earned it."),
        "choices": Field(
            Group(
                {"attribute": Field(_PICKS, "Per round."), "skill": Field(_PICKS, "Per re-roll.")}
            ),
            "The player's picks under `attribute` and `skill`: a list of places, from 1, for each "
            "time there was a die to pick. Missing if the choices were automatic.",
        ),
        "excess": Field(COUNT, "Successes beyond the Risk."),
        "excess_lapsed": Field(FLAG, "An amendment made after the excess was carried or lapsed."),
        "points": Field(COUNT, "Progression points earned."),
        "learn": Field(TEXT, "The skill that the points go straight into."),
        "reached": _REACHED,
    },
    "obstacle": {
        "difficulty": Field(DIFFICULTY, "The difficulty."),
        "uses": Field(MapOf(RANK), "The rank of each trait, skill and connection used."),
        "rank": Field(COUNT, "Those ranks added up."),
        "reward": Field(FLAG, "A Reward Situation."),
        "reward_table": Field(
            Group(_TABLE_ROW, ["notation", "row"]),
            "The roll on the `reward` table: `notation`, `total`, `row` and `result`.",
        ),
        "situation": Field(D8, "The d8 on the Changing Situation Table."),
        "situation_given": Field(FLAG, "The d8 came from `--situation`."),
        "result": Field(TEXT, "The campaign's own wording of that result."),
        "in_scene": Field(FLAG, "A scene was open for the result to act on."),
        "everyone": Field(ListOf(KEY), "Who owes a roll after a Complete Escalation."),
    },
    "dice": _PLAIN,
    "table": {"table": Field(KEY, "The table's name."), **_TABLE_ROW},
    "char": {"action": Field(OneOf("add", "set", "rename", "retire", "return"), "What was done.")},
    "advance": {
        "skill": Field(TEXT, "The skill."),
        "points": Field(COUNT, "Unspent points put into it."),
        "granted": Field(COUNT, "Points that the GM gave."),
        "reached": _REACHED,
    },
    "bowl": {
        "action": Field(OneOf("add", "remove", "give"), "What was done."),
        "count": Field(COUNT, "How many dice."),
        "giver": Field(KEY, "Who gave the die to `who`."),
    },
    "setback": {
        "action": Field(OneOf("add", "clear", "waive"), "What was done."),
        "setback": Field(TEXT, "Its name."),
        "penalty": SETBACK["penalty"],
        "owed": Field(FLAG, "This settled a setback that was owed."),
    },
    "scene": {
        "action": Field(OneOf("set", "start", "clear"), "What was done."),
        "scene": Field(KEY, "The prepared scene that was started."),
        **PREPARED_SCENE,
    },
    "session": {
        "action": Field(OneOf("start", "end"), "What was done."),
        "title": Field(TEXT, "The session's title."),
    },
    "note": {},
    "undo": {
        "undoes": Field(KEY, "The record or batch that was named."),
        "reverses": Field(ListOf(KEY), "The records taken out of play."),
        "restores": Field(ListOf(KEY), "The records put back into play."),
    },
    "adjust": {},
    "merge": {},
}
ABOUT = {
    "risk": "A Risk roll.",
    "obstacle": "An obstacle roll.",
    "dice": "A roll of plain dice.",
    "table": "A roll on a table.",
    "char": "A sheet was made or changed. Its `changes` say how.",
    "advance": "Points went into a skill.",
    "bowl": "Dice went into or out of the bowl.",
    "setback": "A setback was named, lifted or waived.",
    "scene": "The scene changed. The record has it as it then stood.",
    "session": "A session started or ended.",
    "note": "Just a `note`.",
    "undo": "Records were taken out of play, or put back.",
    "adjust": "Edits by hand, accepted with `sat verify --accept`. It has only `changes`.",
    "merge": "What a merge settled beyond the two sides' records. It has only `changes`.",
}
GAMES = ("risk", "obstacle")
ROLLS = (*GAMES, "dice", "table")
FIELDS: dict[str, dict[str, Field]] = {
    kind: {
        **COMMON,
        **own,
        **(GAME_ROLL if kind in GAMES else {}),
        **(ANY_ROLL if kind in ROLLS else {}),
    }
    for kind, own in OWN_KEYS.items()
}
OUTCOMES = ("successes", "won", "excess", "points", "reward", "situation", "total", "row", "result")
"""Written last, in this order."""
