"""A class for each kind of record. The comment on a field is its description in the manual."""

from collections.abc import Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, ClassVar, Literal, NamedTuple, get_args

from msgspec import Struct

from ..rules.house import PUBLISHED, HouseRules
from ..rules.limits import POOL_DICE
from ..rules.progression import Skill
from ..rules.risk import ATTRIBUTES
from . import shapes
from .changes import Change
from .shapes import COUNT, FLAG, KEY, NUMBER, RANK, SEARCHED, TEXT, Field, Group, ListOf, OneOf

if TYPE_CHECKING:  # mypy checks the fields given to this one, which does the same.
    from dataclasses import replace as replace
else:
    from msgspec.structs import replace as replace

DICE_COUNT = shapes.Whole(0, POOL_DICE)
D8 = shapes.Whole(1, 8)
_SKILL = {"level": Field(RANK, "Its level."), "points": Field(COUNT, "Points towards the next.")}
_RULES = {
    "points_per_level": Field(shapes.Whole(1, 100), "Points that make a level. Default 5."),
    "attribute_rounds": Field(shapes.RATING, "The most rounds an attribute gives. Default 2."),
    "disadvantage": Field(OneOf("highest", "success"), "The die it takes. Default: the highest."),
    "spent_dice": Field(OneOf("gone", "bowl"), "Where they go. Default: out of play."),
}
SKILL, RULES = Group(Skill, _SKILL), Group(HouseRules, _RULES)

Key = Annotated[str, KEY]
Text = Annotated[str, TEXT]
Flag = Annotated[bool, FLAG]
Count = Annotated[int, COUNT]
Number = Annotated[int, NUMBER]
Dice = Annotated[int, DICE_COUNT]
Faces = Annotated[tuple[int, ...], ListOf(NUMBER)]
Picks = Annotated[tuple[tuple[int, ...], ...], ListOf(ListOf(NUMBER))]
Keys = Annotated[tuple[str, ...], ListOf(KEY)]
# What people wrote, and so what a search looks through.
Words = Annotated[str, TEXT, SEARCHED]
Name = Annotated[str, KEY, SEARCHED]
Reasons = Annotated[tuple[str, ...], ListOf(TEXT), SEARCHED]
# Format 1 has no such field, and its readers would misread a record that does.
NewFlag = Annotated[bool, FLAG, shapes.FORMAT_2]
NewNames = Annotated[tuple[str, ...], ListOf(TEXT), SEARCHED, shapes.FORMAT_2]
Fate = Literal["", "undone", "amended"]


class Helper(NamedTuple):
    who: Key  # The helper, who spent one die.
    how: Text = ""  # What they did.


class Choices(NamedTuple):
    attribute: Picks = ()  # Each round's.
    skill: Picks = ()  # Each re-roll's.


class Hit(NamedTuple):
    total: Number  # What the table's dice came to.
    notation: Text  # Those dice.
    row: Text  # The totals of the row that was hit, such as `2-4`.
    result: Text  # That row's text.


_HELPERS = ListOf(Group(Helper, required=["who"]))
_HIT = Group(Hit, required=["notation", "row"])


class BaseEntry(Struct, frozen=True):
    """`extra` has the keys that this version does not know. `fate` comes from later records."""

    id: Key = ""  # Random and unique.
    at: Annotated[datetime, shapes.Moment()] = datetime.min  # When it was recorded.
    kind: Key = ""  # What kind of record this is.
    who: Key = ""  # The key of the character it is about.
    note: Words = ""  # The words given with `-m`, or a note's text.
    session: Key = ""  # The id of the session it belongs to.
    batch: Key = ""  # The id shared by the records of one script or transaction.
    secret: Flag = False  # Shown only with `--gm`.
    rules: Annotated[HouseRules, RULES] = PUBLISHED  # The house rules that bear on the record.
    changes: tuple[Change, ...] = ()
    extra: Mapping[str, object] | None = None
    fate: Fate = ""
    format: ClassVar[int] = 1  # The first format to have this kind.

    @property
    def counts(self) -> bool:
        """Whether it is part of the story: not undone, amended or void."""
        return not self.fate

    @property
    def own_changes(self) -> list[Change]:
        """The changes without those that take back or restore another record."""
        return [change for change in self.changes if not change.of]

    @property
    def switches(self) -> dict[str, bool]:
        """The records that this one puts into play (True) or takes out of it (False)."""
        return {}

    @property
    def names_records(self) -> Keys:
        """The records that this one hides or reveals."""
        return ()

    @property
    def others(self) -> Keys:
        """The keys of the characters besides `who` that had a part in it."""
        return ()

    @property
    def involved(self) -> list[str]:
        return [key for key in (self.who, *self.others) if key]


class BaseRoll(BaseEntry, frozen=True):
    seed: Text = ""  # The seed of the dice stream.
    seed_chosen: Flag = False  # The seed was given, not drawn at random.
    real_dice: Count = 0  # How many of `faces`, from the left, were real dice.
    faces: Faces = ()  # Every draw, in order.
    dice: Faces = ()  # The final pool; of plain dice, those kept.
    amends: Key = ""  # The roll that this one replaces.

    @property
    def switches(self) -> dict[str, bool]:
        return {self.amends: False} if self.amends else {}


class BaseContest(BaseRoll, frozen=True):
    spent: Dice = 0  # The character's own reward dice spent.
    helpers: Annotated[tuple[Helper, ...], _HELPERS, SEARCHED] = ()  # Who helped.
    penalty: Count = 0  # The penalties of the character's setbacks, added up.
    final: Flag = False  # Only the final pool of the real dice is known.
    void: Text = ""  # Why the roll counts for nothing.
    successes: Count = 0  # Dice that succeeded.
    won: Flag = False  # The outcome.

    @property
    def counts(self) -> bool:
        return not (self.fate or self.void)

    @property
    def others(self) -> Keys:
        return tuple(helper.who for helper in self.helpers)

    @property
    def reward_dice(self) -> int:
        return self.spent + len(self.helpers)


class RiskEntry(BaseContest, frozen=True):
    """A Risk roll."""

    kind: str = "risk"
    attribute: Annotated[str, OneOf(*ATTRIBUTES)] = ""  # The attribute rolled.
    rating: Annotated[int, shapes.RATING] = 0  # Its value.
    risk: Annotated[int, shapes.RISK] = 0  # The Risk.
    skill: Name = ""  # The skill used.
    level: Annotated[int, RANK] = 0  # Its level.
    adv: Dice = 0  # Advantages granted. Excess and reward dice add more.
    adv_for: Reasons = ()  # The reasons given for them.
    dis: Dice = 0  # Disadvantages given. The penalty adds more.
    dis_for: Reasons = ()  # The reasons given for them.
    carried: Annotated[Mapping[str, int], shapes.MapOf(COUNT)] = {}  # Excess carried in, by earner.
    choices: Annotated[Choices, Group(Choices)] = Choices()  # Places picked, if not automatic.
    gear: NewNames = ()  # The gear used, each an Advantage.
    favours: NewNames = ()  # Whose favours were spent, each an Advantage.
    npc: NewFlag = False  # An NPC's roll, which earns no points.
    excess: Count = 0  # Successes beyond the Risk.
    excess_lapsed: Flag = False  # Amended after the excess was carried or lapsed.
    points: Count = 0  # Progression points earned.
    learn: Words = ""  # The skill that the points go straight into.
    reached: Annotated[Skill | None, SKILL] = None  # That skill's `level` and `points` afterwards.

    @property
    def others(self) -> Keys:
        return (*super().others, *self.carried)


class ObstacleEntry(BaseContest, frozen=True):
    """An obstacle roll."""

    kind: str = "obstacle"
    difficulty: Annotated[int, shapes.DIFFICULTY] = 0  # The difficulty.
    uses: Annotated[Mapping[str, int], shapes.MapOf(RANK), SEARCHED] = {}  # Each one's rank.
    rank: Count = 0  # Those ranks added up.
    reward: Flag = False  # A Reward Situation.
    reward_table: Annotated[Hit | None, _HIT, SEARCHED] = None  # The roll on `reward`.
    situation: Annotated[int | None, D8] = None  # The d8 on the Changing Situation Table.
    situation_given: Flag = False  # The d8 came from `--situation`.
    result: Words = ""  # The campaign's own wording of that result.
    in_scene: Flag = False  # A scene was open for the result to act on.
    everyone: Keys = ()  # Who owes a roll after a Complete Escalation.


class DiceEntry(BaseRoll, frozen=True):
    """A roll of plain dice."""

    kind: str = "dice"
    notation: Words = ""  # The dice, such as `2d6+1`.
    total: Number = 0  # What they came to.


class TableEntry(BaseRoll, frozen=True):
    """A roll on a table."""

    kind: str = "table"
    table: Name = ""  # The table's name.
    notation: Words = ""  # Its dice.
    total: Number = 0  # What they came to.
    row: Text = ""  # The totals of the row that was hit, such as `2-4`.
    result: Words = ""  # That row's text.


class CharEntry(BaseEntry, frozen=True):
    """A sheet was made or changed. Its `changes` say how."""

    kind: str = "char"
    action: Literal["", "add", "set", "rename", "retire", "return", "away", "back"] = ""


class AdvanceEntry(BaseEntry, frozen=True):
    """Points went into a skill."""

    kind: str = "advance"
    skill: Words = ""  # The skill.
    points: Count = 0  # Unspent points put into it.
    granted: Count = 0  # Points that the GM gave.
    reached: Annotated[Skill | None, SKILL] = None  # The skill's `level` and `points` afterwards.


class BowlEntry(BaseEntry, frozen=True):
    """Dice went into or out of the bowl."""

    kind: str = "bowl"
    action: Literal["", "add", "remove", "give"] = ""
    count: Count = 0  # How many dice.
    giver: Key = ""  # Who gave the die to `who`.

    @property
    def others(self) -> Keys:
        return (self.giver,)


class SetbackEntry(BaseEntry, frozen=True):
    """A setback was named, lifted or waived."""

    kind: str = "setback"
    action: Literal["", "add", "clear", "waive"] = ""
    setback: Words = ""  # Its name.
    penalty: Annotated[int, shapes.PENALTY] = 0  # Its penalty.
    hidden: NewFlag = False  # The setback itself is secret.
    owed: Flag = False  # This settled a setback that was owed.


class SceneEntry(BaseEntry, frozen=True):
    """The scene changed. The record has it as it then stood."""

    kind: str = "scene"
    action: Literal["", "set", "start", "clear"] = ""
    scene: Key = ""  # The prepared scene that was started.
    situation: Words = ""  # What is going on.
    obstacle: Words = ""  # What stands in the way.
    difficulty: Annotated[int, shapes.DIFFICULTY] = 0  # For obstacle rolls that name none.
    risk: Annotated[int, shapes.RISK] = 0  # For Risk rolls that name none.


class SessionEntry(BaseEntry, frozen=True):
    """A session started or ended."""

    kind: str = "session"
    action: Literal["", "start", "end"] = ""
    title: Words = ""  # The session's title.


class NoteEntry(BaseEntry, frozen=True):
    """Just a `note`."""

    kind: str = "note"


class GearEntry(BaseEntry, frozen=True):
    """Gear was gained, lost or handed over."""

    kind: str = "gear"
    format = 2
    action: Literal["", "add", "drop", "give"] = ""
    thing: Words = ""  # Its name.
    count: Count = 0  # How many.
    giver: Key = ""  # Who gave it to `who`.

    @property
    def others(self) -> Keys:
        return (self.giver,)


class FavourEntry(BaseEntry, frozen=True):
    """A favour came to be owed to `who`, or was settled."""

    kind: str = "favour"
    format = 2
    action: Literal["", "add", "settle"] = ""
    owed_by: Words = ""  # The name of whoever owes it.


class LoreEntry(BaseEntry, frozen=True):
    """A piece of lore was added, rewritten or removed. Its `changes` have the text."""

    kind: str = "lore"
    format = 2
    action: Literal["", "add", "set", "remove"] = ""
    name: Words = ""  # Its name.


class BaseTurn(BaseEntry, frozen=True):
    format = 2
    lore: Words = ""  # The piece of lore.
    setback: Words = ""  # The setback that `who` has.
    record: Key = ""  # The record. With none of these three, it is the NPC `who`.

    @property
    def names_records(self) -> Keys:
        return (self.record,) if self.record else ()


class HideEntry(BaseTurn, frozen=True):
    """Something was made secret. This record is secret too."""

    kind: str = "hide"


class RevealEntry(BaseTurn, frozen=True):
    """Something secret was revealed, or brought over from another campaign."""

    kind: str = "reveal"


class UndoEntry(BaseEntry, frozen=True):
    """Records were taken out of play, or put back."""

    kind: str = "undo"
    undoes: Key = ""  # The record or batch that was named.
    reverses: Keys = ()  # The records taken out of play.
    restores: Keys = ()  # The records put back into play.

    @property
    def switches(self) -> dict[str, bool]:
        return dict.fromkeys(self.reverses, False) | dict.fromkeys(self.restores, True)


class AdjustEntry(BaseEntry, frozen=True):
    """Edits by hand, accepted with `sat verify --accept`. It has only `changes`."""

    kind: str = "adjust"


class MergeEntry(BaseEntry, frozen=True):
    """What a merge settled beyond the two sides' records. It has only `changes`."""

    kind: str = "merge"


class UnknownEntry(BaseEntry, frozen=True):
    """A record of a kind that this version does not know. It is kept, and its changes count."""


Contest = RiskEntry | ObstacleEntry
"""A roll that is won or lost."""
Roll = Contest | DiceEntry | TableEntry
Entry = (
    Roll
    | (CharEntry | AdvanceEntry | BowlEntry | SetbackEntry | SceneEntry | SessionEntry | NoteEntry)
    | (GearEntry | FavourEntry | LoreEntry | HideEntry | RevealEntry)
    | (UndoEntry | AdjustEntry | MergeEntry | UnknownEntry)
)
KINDS: dict[str, type[Entry]] = {cls().kind: cls for cls in get_args(Entry) if cls().kind}
