from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from math import ceil
from typing import ClassVar

from athletics._core.check import (
    Ending,
    Facts,
    FollowUp,
    Headline,
    Limits,
    Outcome,
    Refusal,
    Result,
)
from athletics._core.draws import Ask, Modifier
from athletics._core.fields import Amount, Switch
from athletics._core.rulings import ruling
from athletics._core.units import METER, Display
from athletics._core.words import Number, counted

from ..boons import Boon
from ..check import ATHLETICS, USUAL_TN, TestedCheck, barred
from ..dice import DiceTest
from ..encumbrance import MOST_TO_MOVE
from ..house import HouseRules
from ..sources import DENVER
from .climb import laden

METERS_PER_ACTION = 20
SLIP_METERS = 4
BASE = Modifier("Rappelling", USUAL_TN)
ON_THE_ROPE = 4
BUSY = f"Anything else done on the rope is at +{ON_THE_ROPE} TN."


class Rappel(TestedCheck):
    key = "sr3/rappel"
    title = "Rappel"
    other_words = "rappelling abseiling"
    headline = Headline("fall_meters", "Distance fallen", METER, more_is_better=False)
    specialization = "climbing"
    reads = (*ATHLETICS, "strength", "climbing", "load", "rappel_push")
    load_counts_from = MOST_TO_MOVE

    height = Amount("Height", METER, 0, 10_000, 5, hint="Needs climbing gear", upright=True)
    push = Switch("Push for speed", cost="extra test", personal=True)

    def rule(self, display: Display) -> list[str]:
        which = "each" if self.rappel_push == "book" else "any"
        return [
            f"With climbing gear, each Simple Action covers {display(METERS_PER_ACTION)}, and "
            f"only one action in a phase may be spent so. {BUSY}",
            f"To go faster, make an Athletics (Climbing) test at TN {BASE.value}: {which} success "
            f"adds {display(1)}.",
            f"A last Athletics (Climbing) test at TN {BASE.value} decides the landing. Failing it "
            f"is a {display(SLIP_METERS)} fall.",
        ]

    @cached_property
    def speed_test(self) -> DiceTest:
        return self.athletics_test(BASE, name="Speed test", decides=False)

    @cached_property
    def landing_test(self) -> DiceTest:
        return replace(self.athletics_test(BASE, name="Landing test"), enough=1)

    @cached_property
    def slip(self) -> Number:
        return SLIP_METERS if self.height >= SLIP_METERS else self.height

    @cached_property
    def whole_meters(self) -> int:
        return ceil(self.height)

    @property
    def tested(self) -> bool:
        return bool(self.height)

    def obstacle(self, display: Display) -> Refusal | None:
        return self.too_laden(display, "rappel")

    def bars(self, display: Display) -> list[Refusal | None]:
        return [barred(self.landing_test)] if self.tested else []

    def rate(self, successes: int) -> int:
        """The meters for each action, after so many successes in the test for speed."""
        return METERS_PER_ACTION + (successes if self.rappel_push == "book" else min(successes, 1))

    def play(self, ask: Ask) -> Ending:
        if not self.tested:
            facts = {"meters_per_action": METERS_PER_ACTION, "actions": 0, "fall_meters": 0}
            return Outcome.AUTOMATIC, facts
        rate = self.rate(ask(self.speed_test).successes if self.push else 0)
        landing = ask(self.landing_test)
        return landing.outcome(landing.successes), {
            "meters_per_action": rate,
            "actions": ceil(self.whole_meters / rate),
            "fall_meters": 0 if landing.successes else self.slip,
        }

    def merit(self, outcome: Outcome, facts: Facts) -> tuple[Number, ...]:
        return *super().merit(outcome, facts), -facts["actions"]

    def gives(self, display: Display) -> str:
        actions = counted(ceil(self.whole_meters / METERS_PER_ACTION), "Simple Action")
        fewer = " or fewer" if self.push else ""
        return f"{actions}{fewer}, +{ON_THE_ROPE} TN on the rope" if self.tested else ""

    def tell(self, result: Result, display: Display) -> list[str]:
        if not self.tested:
            return ["Already down"]
        facts = result.facts
        return [
            f"Falls the last {display(facts['fall_meters'])}" if result.missed else "Down safely",
            f"{counted(facts['actions'], 'Simple Action')} at "
            f"{display(facts['meters_per_action'])} each, one a phase. {BUSY}",
        ]

    def feats(self, display: Display) -> Limits:
        return [self.feat("Rappelling", f"{display(METERS_PER_ACTION)} a phase", rolled=True)]

    def follow_up(self, result: Result) -> FollowUp | None:
        if not result.missed:
            return None
        return FollowUp("Take the fall", "sr3/fall", {"distance": result.facts["fall_meters"]})

    @ruling(HouseRules.rappel_push, DENVER)
    def _meters_for_pushing(self, result: Result) -> bool:
        return self.push and bool(result.draws)

    @ruling("One test for speed holds for the whole descent.")
    def _one_push(self, result: Result) -> bool:
        return self.push and bool(result.draws)

    @ruling("A slip is never longer than the whole descent.")
    def _short_drop(self, result: Result) -> bool:
        return result.missed and self.height < SLIP_METERS

    @ruling(laden)
    def _laden(self, result: Result) -> bool:
        return self.burden.movement < 1


class RappelPush(Rappel):
    """The test for speed alone, which starts a pushed rappel in combat."""

    key = "sr3/rappel_speed"
    headline = Headline("meters_per_action", "Distance an action", METER, leads=True)
    verdicts: ClassVar[Mapping[Outcome, str]] = {
        Outcome.SUCCESS: "Faster",
        Outcome.FAILURE: "Usual speed",
    }

    @property
    def name(self) -> str:
        return "rappel"  # For the effects that hold in one.

    @classmethod
    def skill_boons(cls, name: str) -> list[Boon]:  # type: ignore[override]
        return Rappel.skill_boons(name)

    def play(self, ask: Ask) -> Ending:
        roll = ask(self.speed_test)
        return roll.outcome(roll.successes), {"meters_per_action": self.rate(roll.successes)}

    def merit(self, outcome: Outcome, facts: Facts) -> tuple[Number, ...]:
        return (facts["meters_per_action"],)

    def gives(self, display: Display) -> str:
        return f"{display(METERS_PER_ACTION)} or more"

    def tell(self, result: Result, display: Display) -> list[str]:
        return [f"{display(result.facts['meters_per_action'])} for each Simple Action"]

    def follow_up(self, result: Result) -> FollowUp | None:
        return None
