"""The Risk roll at the table: from a sheet to the dice, and from the dice to points and excess."""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Self

from ..errors import SatError, UsageError, option
from ..model import RollRequest, State, fold
from ..model.changes import Change, adding
from ..model.entries import Choices, RiskEntry, replace
from ..model.history import blocked
from ..model.options import ContestOptions, NewRollOptions, RiskOptions, declared
from ..model.slots import EXCESS, FAVOURS, GEAR, RATINGS, SKILLS, UNSPENT, AnyPlace, Values
from ..model.wording import capitalised, what_is
from ..rules import risk as rule
from ..rules.limits import POOL_DICE
from ..rules.odds import Odds, risk_odds
from ..rules.stream import Faces
from . import favours, gear, sheets, skills
from .contest import ContestGame, Shortfall
from .game import given_or


class RiskGame(ContestGame[RiskEntry]):
    called, target_name, targets = "a Risk roll", "risk", rule.RISKS
    options = (*declared(RiskOptions, ContestOptions, NewRollOptions), "attribute")
    steps: Sequence[rule.Step] = ()

    @property
    def terms(self) -> rule.RiskRoll:
        roll = self.roll
        bargains = len(roll.gear) + len(roll.favours) + sum(roll.carried.values())
        adv, dis = roll.adv + bargains + roll.reward_dice, roll.dis + roll.penalty
        return rule.RiskRoll(roll.risk, roll.rating, roll.level, adv, dis, roll.rules)

    @property
    def target(self) -> int:
        return self.roll.risk

    def aimed_at(self, target: int) -> Self:
        return type(self)(replace(self.roll, risk=target))

    def missing_target(self) -> UsageError:
        risk, hard = option("risk", short=True), option("difficulty", "hard", short=True)
        others = "" if self.roll.who else f" Or roll an obstacle ({hard}), or plain dice (2d6)."
        return UsageError(f"What is the Risk? Add {risk} with a number from 1 to 5.{others}")

    def odds(self) -> Odds:
        odds = risk_odds(self.terms)
        return odds._replace(points=0 * odds.points) if self.roll.npc else odds

    def odds_with_one_more(self) -> dict[str, Odds]:
        terms = self.terms
        extra = terms._replace(advantages=terms.advantages + 1)
        higher = terms._replace(level=terms.level + 1)
        more = {"advantage": extra, "level": higher, "reward_die": extra}
        return {name: risk_odds(roll) for name, roll in more.items() if roll.pool <= POOL_DICE}

    def prepare(self, state: State, request: RollRequest) -> None:
        super().prepare(state, request)
        roll, who = self.roll, self.roll.who
        adv, adv_for = request.adv or (roll.adv, roll.adv_for)
        dis, dis_for = request.dis or (roll.dis, roll.dis_for)
        roll = replace(roll, adv=adv, adv_for=adv_for, dis=dis, dis_for=dis_for)
        roll = replace(roll, risk=request.risk or roll.risk, carried=self._carried(state, request))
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
        # Gear that was lost after a roll does not stand in the way of correcting it.
        for slot, used in ((GEAR, () if roll.amends else roll.gear), (FAVOURS, roll.favours)):
            for name, count in Counter(used).items():
                if (has := state.get(slot.of(roll.who, fold(name)))) < count:
                    what = what_is(state, slot.of(roll.who, fold(name)))
                    raise Shortfall(
                        f"{capitalised(what)} comes to {has}, not {count}.", "Use no more."
                    )
        for who, excess in self.roll.carried.items():
            lapsed = who == self.roll.who and self.roll.excess_lapsed
            if state.get(EXCESS.of(who)) != excess and not lapsed:
                reason = f"{state.name_of(who)} no longer has the {excess} excess to carry."
                raise Shortfall(reason, "Roll without it.")

    def play(self, faces: Faces, ask: rule.Chooser | None) -> None:
        picks: dict[str, list[tuple[int, ...]]] = {step: [] for step in Choices._fields}

        def choose(question: rule.Question) -> Sequence[int]:
            places = ask(question) if ask else self._recorded_pick(question)
            picks[question.step].append(tuple(sorted(place + 1 for place in places)))
            return places

        if self.roll.final:
            result = rule.count_final(self.terms, faces)
        else:
            by_hand = ask or any(self.roll.choices)
            result = rule.play_risk(self.terms, faces, choose if by_hand else rule.automatic)
        self.steps, dice, successes, won, excess, points = result
        points = 0 if self.roll.npc else points
        roll = replace(self.roll, choices=Choices(*map(tuple, picks.values())), dice=tuple(dice))
        self.roll = replace(roll, successes=successes, won=won, excess=excess, points=points)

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
        changes += [c for name in roll.favours for c in adding(FAVOURS.of(who, name), -1)]
        allies = (ally for ally in roll.carried if ally != who)
        changes += [Change(EXCESS.of(ally), old=roll.carried[ally]) for ally in allies]
        if not who:
            return changes
        old, new = roll.carried.get(who) or before.get(EXCESS.of(who)), roll.excess or None
        # Listed even when the number stays the same: it is this roll's excess now.
        if (old or new) and not roll.excess_lapsed:
            changes.append(Change(EXCESS.of(who), old=old, new=new))
        kept_in = SKILLS.of(who, roll.learn) if roll.learn else UNSPENT.of(who)
        return changes + adding(kept_in, roll.points)

    def d6_faces(self) -> Sequence[int]:
        """Those that were re-rolled too, as the final pool leans towards successes."""
        return self.roll.faces

    def throw_again(self, state: State, request: RollRequest, old: RiskEntry) -> None:
        heir = self._heir
        self.roll = replace(self.roll, excess_lapsed=heir is not None)
        super().throw_again(state, request, old)
        if heir and old.who in heir.carried and self.roll.excess != old.excess:
            problem = "its excess has been carried since, and would change"
            raise blocked(f"amend {old.id}", problem, heir)

    def faces_kept(self, old: RiskEntry) -> Sequence[int]:
        if old.final and self.terms.pool != old.real_dice:
            raise SatError(
                f"That changes the size of the pool, and {old.id} has only its final faces. "
                f"Give the new pool with {option('final')}."
            )
        return super().faces_kept(old)

    def as_asked(self) -> RiskEntry:
        return replace(super().as_asked(), reached=None, excess_lapsed=False)

    def is_past(self, place: AnyPlace) -> bool:
        return place == EXCESS.of(self.roll.who) and self._heir is not None

    def replaces(self) -> Collection[AnyPlace]:
        return [EXCESS.of(self.roll.who)]

    def carries(self) -> Collection[AnyPlace]:
        return [EXCESS.of(who) for who in self.roll.carried]

    @cached_property
    def _heir(self) -> RiskEntry | None:
        """The later roll that carried this one's excess, or let it lapse."""
        who = self.roll.who
        rolls = (entry for entry in reversed(self.later) if who and isinstance(entry, RiskEntry))
        return next((roll for roll in rolls if who == roll.who or who in roll.carried), None)

    def _carried(self, state: State, request: RollRequest) -> dict[str, int]:
        own = self.roll.who
        carried = {
            who: excess
            for who, excess in self.roll.carried.items()
            if (request.carry if who == own else request.carry_from) is None
        }
        earners = [state.sheet(own)] if own and request.carry else []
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
