"""What every record has, and the types of their fields."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Annotated, ClassVar, Literal, Self, TypeVar, cast

from msgspec import Struct

from ..house_rules import UNSTATED, HouseRules
from ..text.names import Key
from .changes import Change
from .frozen import replace
from .sections import NAME, NOBODY, AnyPlace, KeyPath, Values, Who
from .shapes import (
    COUNT,
    FLAG,
    KEY,
    NUMBER,
    SEARCHED,
    TEXT,
    Field,
    Group,
    ListOf,
    Moment,
    OneOf,
    Shape,
    Whole,
)
from .state import State
from .telling import Telling

_RULES = {
    "points_per_level": Field(Whole(1, 100), "Points that make a level. Default 5."),
    "attribute_rounds": Field(Whole(0, 9), "The most rounds an attribute gives. Default 2."),
    "disadvantage": Field(OneOf("highest", "success"), "The die it takes. Default: the highest."),
    "spent_dice": Field(OneOf("gone", "bowl"), "Where they go. Default: out of play."),
    "penalty": Field(
        OneOf("both", "dice", "difficulty"),
        "What it bears on at an obstacle. Default: both, but in a record, dice.",
    ),
}
RULES = Group(HouseRules, _RULES)


WHO = cast("Shape[Who]", KEY)


Id = Annotated[str, KEY]


Character = Annotated[Who, KEY]


Characters = Annotated[tuple[Who, ...], ListOf(WHO)]
Text = Annotated[str, TEXT]
Flag = Annotated[bool, FLAG]
Count = Annotated[int, COUNT]
Integer = Annotated[int, NUMBER]
FaceList = Annotated[tuple[int, ...], ListOf(NUMBER)]
Ids = Annotated[tuple[str, ...], ListOf(KEY)]
# What people wrote, and so what a search looks through.
Words = Annotated[str, TEXT, SEARCHED]
SearchedKey = Annotated[Key, KEY, SEARCHED]
Reasons = Annotated[tuple[str, ...], ListOf(TEXT), SEARCHED]

Fate = Literal["", "undone", "amended"]
InStory = Literal["mechanics", "event", "turn"]
Deal = Literal["", "waiting", "void", "unproven"]


_DEALS = {
    "": "",
    "waiting": "waiting for the dealer",
    "void": "void: its session ended",
    "unproven": "unproven",
}


class Entry(Struct, frozen=True, gc=False):
    """A record. The comment on each of its keys is that key's description in the manual.

    `extra` has the keys that this version does not know. `fate`, `deal`, `struck` and `voided`
    follow from later records.
    """

    id: Id = ""  # Random and unique.
    at: Annotated[datetime, Moment()] = datetime.min  # When it was recorded.
    kind: Id = ""  # What kind of record this is.
    who: Character = NOBODY  # The key of the character it is about.
    note: Words = ""  # The words given with `-m`, or a note's text.
    session: Id = ""  # The id of the session it belongs to.
    batch: Id = ""  # The id shared by the records of one script or transaction.
    script: Id = ""  # Digests of the script and the line that made it, for `run --replace`.
    author: Text = ""  # Git's `user.name`, in a clone.
    seat: Character = NOBODY  # The character from whose seat it was made.
    secret: Flag = False  # It is in the notebook.
    follows: Id = ""  # If it was made in secret: the open record that was the last then.
    part_of: Id = ""  # The record that it was made with, and is undone with.
    rules: Annotated[HouseRules, RULES] = UNSTATED  # The house rules that bear on the record.
    changes: tuple[Change, ...] = ()
    extra: Mapping[str, object] | None = None
    fate: Fate = ""
    deal: Deal = ""
    struck: bool = False  # It was hidden, but had to stay in the campaign.
    voided: str = ""  # Why a merge took it out of play.
    is_prep: ClassVar[bool] = False  # No part of the story, so not told.
    is_automatic: ClassVar[bool] = False  # satcli made it unasked, so a bare undo passes over it.
    is_call: ClassVar[bool] = False  # It asks for another record, which then stands for it.
    outcome_keys: ClassVar[tuple[str, ...]] = ()  # The keys that the file has after the others.
    is_only_changes: ClassVar[bool] = False  # Without its changes, there is nothing to tell.

    @abstractmethod
    def effects(self, before: Values) -> list[Change] | None:
        """The changes that follow from its inputs, or None if its changes are its inputs.

        Verifying holds the stored changes against these.
        """

    @abstractmethod
    def tell(self, state: State) -> Telling:
        """What happened, in the game's words."""

    def with_effects(self, before: Values) -> Self:
        return replace(self, changes=tuple(self.effects(before) or ()))

    def for_players(self) -> Self | None:
        """The record as the players' views show it, or None if they leave it out."""
        return self

    def dealing(self, state: State, settled: set[str]) -> Deal:
        """What became of it in a dealt session.

        Records are asked newest first, and add the ids of what they settle to `settled`.
        """
        return ""

    def subjects(self) -> Iterator[AnyPlace]:
        """The things that it names. It is secret if the notebook alone has any of them."""
        yield from map(NAME.of, self.involved)
        for place in (change.place for change in self.changes):
            if not place.section.next_roll_replaces:
                yield from filter(None, [place.owner, place if place.section.is_named else None])

    def prep_named(self) -> list[KeyPath]:
        """The prepared things that it edits or rolls on."""
        return []

    @property
    def marks(self) -> list[str]:
        """What a reader should know before trusting it."""
        secrecy = "secret" if self.secret or self.struck else ""
        void = self.voided and f"void: {self.voided.rstrip('.')}"
        return list(filter(None, [self.fate, secrecy, void, *self.own_marks, _DEALS[self.deal]]))

    @property
    def own_marks(self) -> list[str]:
        return []

    @property
    def in_story(self) -> InStory:
        """Whether the recap and the exports tell it, unless they have words of their own for it.

        An event is told by its title. A turn is a blow to `who`, and is told even in a fight.
        """
        return "mechanics"

    @property
    def starts_session(self) -> bool:
        return False

    @property
    def replaces(self) -> tuple[AnyPlace, ...]:
        """The values that it decides, even when they stay as they were."""
        return ()

    @property
    def maker_name(self) -> str:
        """Who did something that no character did."""
        return self.maker or ("Somebody" if self.answers else "The GM")

    @property
    def counts(self) -> bool:
        """Whether it is part of the story: not undone, amended or void."""
        return not self.fate

    @property
    def standing(self) -> dict[str, int]:
        """The keys that JSON has and the file does not, such as what later records make of it."""
        return {"undone": self.fate == "undone", "amended": self.fate == "amended"}

    @property
    def idle_keys(self) -> Ids:
        """The keys of its kind that mean nothing in this one, so that JSON leaves them out."""
        return ()

    @property
    def uses_up(self) -> tuple[AnyPlace, ...]:
        """The values that it took as they stood, and that no other record can take too."""
        return ()

    @property
    def depends_on(self) -> str:
        """The record that this one comes of, and is undone with."""
        return ""

    @property
    def answers(self) -> str:
        """The call that the dealer made this record for. An amendment answers none."""
        return ""

    @property
    def maker(self) -> str:
        """Whose doing it is. The author of a dealt roll only threw its dice."""
        return self.author

    @property
    def is_answered(self) -> bool:
        """Whether it asked for a record that has come, and now stands for it."""
        return self.is_call and not self.deal

    @property
    def why_final(self) -> str:
        """Why it can never be undone, and what to do instead. Mostly there is no such reason."""
        return ""

    @property
    def own_changes(self) -> list[Change]:
        """The changes without those that take back or restore another record."""
        return [change for change in self.changes if not change.of] if self.changes else []

    @property
    def earlier_version(self) -> str:
        """The roll that this one amends, or the note that it corrects."""
        return ""

    @property
    def switches(self) -> dict[str, bool]:
        """The records that this one puts into play (True) or takes out of it (False)."""
        return {self.earlier_version: False} if self.earlier_version else {}

    @property
    def names_records(self) -> Ids:
        """The records that this one hides or reveals."""
        return ()

    @property
    def others(self) -> tuple[Who, ...]:
        """The keys of the characters besides `who` that had a part in it."""
        return ()

    @property
    def involved(self) -> list[Who]:
        return [key for key in (self.who, *self.others) if key]


E = TypeVar("E", bound=Entry)


def noted(entry: E, note: str = "", secret: bool = False) -> E:
    """The entry with the note and the secrecy that were asked for."""
    return replace(entry, note=TEXT.checked("The note", note), secret=bool(secret))
