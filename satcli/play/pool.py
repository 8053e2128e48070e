"""What Satisfiction's rolls share: from a sheet to the dice, and from them to points and excess."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from ..errors import SatError, UsageError, option
from ..model import RollRequest, State, counted, fold
from ..model.changes import Change, adding
from ..model.entries import Choices, Entry, PoolRoll, RiskEntry, replace
from ..model.history import blocked
from ..model.slots import EXCESS, FAVOURS, GEAR, RATINGS, SKILLS, UNSPENT, AnyPlace, Values
from ..rules import risk as rule
from ..rules.limits import POOL_DICE
from ..rules.stream import Faces
from . import favours, gear, sheets, skills
from .contest import ContestGame, Shortfall
from .game import given_or

if TYPE_CHECKING:
    from ..rules.odds import Odds

P = TypeVar("P", bound=PoolRoll)
_NO_CHOICES = Choices()


class PoolGame(ContestGame[P]):
    steps: Sequence[rule.Step] = ()

    @property
    def terms(self) -> rule.RiskRoll:
        roll = self.roll
        bargains = len(roll.gear) + len(roll.favours) + sum(roll.carried.values())
        adv, dis = roll.adv + bargains + roll.reward_dice, roll.dis + roll.penalty
        return rule.RiskRoll(self.target, roll.rating, roll.level, adv, dis, roll.rules)

    @property
    def target(self) -> int:
        """The successes to reach. A roll with no Risk is measured by whether it has any."""
        return 1

    @abstractmethod
    def judged(self, odds: "Odds") -> "Odds":
        """What the odds of the roller's own dice come to."""

    def odds(self) -> "Odds":
        from ..rules.odds import risk_odds

        return self.judged(risk_odds(self.terms))

    def odds_from(self, question: rule.Question) -> "Odds":
        from ..rules.odds import odds_from

        return self.judged(odds_from(self.terms, question))

    def odds_with_one_more(self) -> dict[str, "Odds"]:
        from ..rules.odds import risk_odds

        terms = self.terms
        extra = terms._replace(advantages=terms.advantages + 1)
        higher = terms._replace(level=terms.level + 1)
        more = {"advantage": extra, "level": higher, "reward_die": extra}
        possible = (name for name in more if more[name].pool <= POOL_DICE)
        return {name: self.judged(risk_odds(more[name])) for name in possible}

    def prepare(self, state: State, request: RollRequest) -> None:
        super().prepare(state, request)
        roll, who = self.roll, self.roll.who
        adv, adv_for = request.adv or (roll.adv, roll.adv_for)
        dis, dis_for = request.dis or (roll.dis, roll.dis_for)
        roll = replace(roll, adv=adv, adv_for=adv_for, dis=dis, dis_for=dis_for)
        roll = replace(roll, carried=self._carried(state, request))
        rating, level = given_or(request.rating, roll.rating), given_or(request.level, roll.level)
        roll = replace(roll, rating=rating, level=level)
        if who and request.attribute is not None:
            key = sheets.attribute_key(state, request.attribute)
            roll = replace(roll, attribute=key, rating=state.get(RATINGS[key].of(who)))
        if who and request.skill is not None:
            key = request.skill and skills.known_skill(state, who, request.skill)
            roll = replace(roll, skill=key, level=skills.reached(state, who, key).level)
        if who and request.gear is not None:
            roll = replace(roll, gear=tuple(gear.held(state, who, word) for word in request.gear))
        if who and request.favours is not None:
            roll = replace(
                roll, favours=tuple(favours.owed(state, who, w) for w in request.favours)
            )
        if roll.npc and request.learn:
            remedy = f"Leave out {option('learn')}."
            raise UsageError(f"{state.name_of(who)} is an NPC, and earns no points. {remedy}")
        if who and request.learn is not None:
            learn = request.learn and skills.skill_to_learn(state, who, request.learn, request.new)
            roll = replace(roll, learn=learn)
        self.roll = roll

    def check_needs(self, state: State) -> None:
        super().check_needs(state)
        roll = self.roll
        roller = state.name_of(roll.who)
        # Gear that was lost after a roll does not stand in the way of correcting it.
        for thing, count in Counter(() if roll.amends else roll.gear).items():
            if (has := state.get(GEAR.of(roll.who, fold(thing)))) < count:
                held = f"only {has} of {thing}, not {count}" if has else f"no {thing}"
                raise Shortfall(f"{roller} has {held}.", "Use no more.")
        for debtor, count in Counter(roll.favours).items():
            if (has := state.get(FAVOURS.of(roll.who, fold(debtor)))) < count:
                owed = f"only {counted(has, 'favour')}, not {count}" if has else "no favour"
                raise Shortfall(f"{debtor} owes {roller} {owed}.", "Use no more.")
        for who, excess in self.roll.carried.items():
            lapsed = who == self.roll.who and self.roll.excess_lapsed
            if state.get(EXCESS.of(who)) != excess and not lapsed:
                reason = f"{state.name_of(who)} no longer has the {excess} excess to carry."
                raise Shortfall(reason, "Roll without it.")

    def play_pool(self, faces: Faces, ask: rule.Chooser | None) -> rule.RiskResult:
        """Throw the roller's dice, and fill in how they fell."""
        roll, choices = self.roll, _NO_CHOICES
        if roll.final:
            result = rule.count_final(self.terms, faces)
        elif ask or any(roll.choices):
            result, choices = self._play_by_hand(faces, ask or self._recorded_pick)
        else:
            result = rule.play_risk(self.terms, faces)
        self.steps = result.steps
        self.roll = replace(
            roll, choices=choices, dice=tuple(result.dice), successes=result.successes
        )
        return result

    def conclude(self, state: State) -> list[Change]:
        roll = self.roll
        learnt = roll.learn and roll.points
        reached = skills.reached(state, roll.who, roll.learn, roll.points) if learnt else None
        # Points are counted at the price of the moment that they are recorded.
        rules = roll.rules._replace(points_per_level=state.rules.points_per_level)
        self.roll = replace(roll, rules=rules, reached=reached)
        return self.effects(state.values)

    def effects(self, before: Values) -> list[Change]:
        roll, who = self.roll, self.roll.who
        changes = super().effects(before)
        for name in roll.favours:
            changes += adding(FAVOURS.of(who, name), -1)
        for ally, excess in roll.carried.items():
            changes += [] if ally == who else [Change(EXCESS.of(ally), old=excess)]
        if not who:
            return changes
        place = EXCESS.of(who)
        old, new = roll.carried.get(who) or before.get(place), roll.excess or None
        # Listed even when the number stays the same: it is this roll's excess now.
        decided = new or who in roll.carried or place in self.replaces()
        if (old or new) and decided and not roll.excess_lapsed:
            changes.append(Change(place, None, old, new))
        kept_in = SKILLS.of(who, roll.learn) if roll.learn else UNSPENT.of(who)
        return changes + adding(kept_in, roll.points)

    def d6_faces(self) -> Sequence[int]:
        """Those that were re-rolled too, as the final pool leans towards successes."""
        return self.roll.faces

    def throw_again(self, state: State, request: RollRequest, old: P) -> None:
        heir = self.heir_of(old.who)
        if heir and request.carry and old.who not in old.carried:
            raise blocked(f"amend {old.id}", "the excess that it could carry is gone", heir)
        self.roll = replace(self.roll, excess_lapsed=heir is not None)
        super().throw_again(state, request, old)
        self.check_excess_unused(old, old.who, self.roll.excess != old.excess)

    def check_excess_unused(self, old: P, who: str, changes: bool) -> None:
        heir = self.heir_of(who)
        if changes and heir and EXCESS.of(who) in heir.uses_up:
            used = "carried" if isinstance(heir, PoolRoll) else "spent"
            problem = f"its excess has been {used} since, and would change"
            raise blocked(f"amend {old.id}", problem, heir)

    def faces_kept(self, old: P) -> Sequence[int]:
        if old.final and self.terms.pool != old.real_dice:
            raise SatError(
                f"That changes the size of the pool, and {old.id} has only its final faces. "
                f"Give the new pool with {option('final')}."
            )
        return super().faces_kept(old)

    def as_asked(self) -> P:
        return replace(super().as_asked(), reached=None, excess_lapsed=False)

    def is_past(self, place: AnyPlace) -> bool:
        return place == EXCESS.of(self.roll.who) and self.heir_of(place.who) is not None

    def heir_of(self, who: str) -> Entry | None:
        """The later record that used a character's excess, replaced it, or let it lapse."""
        for entry in reversed(self.later) if who else ():
            is_touched = any(change.place == EXCESS.of(who) for change in entry.own_changes)
            if is_touched or (isinstance(entry, RiskEntry) and entry.who == who):
                return entry
        return None

    def _play_by_hand(self, faces: Faces, ask: rule.Chooser) -> tuple[rule.RiskResult, Choices]:
        picks: dict[str, list[tuple[int, ...]]] = {step: [] for step in Choices._fields}

        def choose(question: rule.Question) -> Sequence[int]:
            places = ask(question)
            picks[question.step].append(tuple(sorted(place + 1 for place in places)))
            return places

        result = rule.play_risk(self.terms, faces, choose)
        return result, Choices(*map(tuple, picks.values()))

    def _carried(self, state: State, request: RollRequest) -> dict[str, int]:
        own = self.roll.who
        # An amendment cannot reach excess that later play has replaced, so what it had stands.
        carry = None if request.carry and self.roll.excess_lapsed else request.carry
        carried = {
            who: excess
            for who, excess in self.roll.carried.items()
            if (carry if who == own else request.carry_from) is None
        }
        earners = [state.sheet(own)] if own and carry else []
        for earner in [*earners, *map(state.character, request.carry_from or ())]:
            if not earner.excess:
                raise SatError(
                    f"{earner.name} has no excess successes to carry: they come from beating a "
                    "Risk, and last until the next Risk roll. Roll without them."
                )
            carried[earner.key] = earner.excess
        return carried

    def _recorded_pick(self, question: rule.Question) -> Sequence[int]:
        """The player's pick. Corrected inputs can raise a question that it does not answer."""
        picks = self.roll.choices.skill if question.step == "skill" else self.roll.choices.attribute
        try:
            places = [place - 1 for place in picks[question.number - 1]]
            rule.check_pick(question, places)
        except (IndexError, UsageError):
            return question.automatic
        return places
