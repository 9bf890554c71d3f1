"""A wall, with its rope and its hauling."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, ClassVar

from athletics._core.account import story
from athletics._core.check import Check, Outcome, Result
from athletics._core.crossing import Crossing
from athletics._core.fields import Choice, Fields, Option, Values
from athletics._core.forecast import Strides, strides
from athletics._core.helping import ROPE, WithRope, WithTestedHelp
from athletics._core.scene import (
    BAD_END,
    GOING,
    GOOD_END,
    Help,
    Move,
    MoveResult,
    Progress,
    Scene,
)
from athletics._core.words import Number, counted

from ..skills.climb import ASSISTED_MINUTES, MODES, Climb
from ..skills.lift import Lift
from .turns import CARRYING, FALLING, FATIGUE, FOR_A_FALL, LOAD, TIRING, CarryingScene, drop_field

HAUL_MINUTES = 3
_GEAR = Choice("Climbs", {"up": Option("Free"), "assisted": MODES["assisted"]}, "up").named("mode")
_ROPE = Help(
    ROPE,
    "Fix a rope",
    "{helper} fixes a rope",
    "With a rope from someone at the top, the others climb with gear. Each can choose otherwise "
    "on their row.",
)
_HAUL = Help(
    "haul",
    "Haul someone up",
    "Haul {other} up",
    "Those at the top make one Lift of the body weight and load. The strongest rolls, with the "
    f"others' Strength added, to {Lift.strength.high} at most. Each try takes them all "
    f"{HAUL_MINUTES} minutes, and a miss costs only that.",
    together=True,
    takes=HAUL_MINUTES * 60,
)


class ClimbScene(CarryingScene[Climb], WithRope[Climb], WithTestedHelp[Climb], Crossing[Climb]):
    ruling = (
        f"Each roll is a Combat Phase, or {ASSISTED_MINUTES} minutes with gear. The TN keeps the "
        f"whole obstacle's height. A disaster or a collapse falls from the height reached. {TIRING}"
    )
    asks = ("height",)
    goals: ClassVar[Fields] = {**drop_field("Added to any fall", rare=True), **FATIGUE}
    personal: ClassVar[Fields] = {**FOR_A_FALL, **LOAD}
    fixed_inputs = ("mode",)
    stages = (FALLING,)
    helps = (_ROPE, _HAUL, CARRYING)
    mishap = "a fall"
    setback = "fell"

    @property
    def distance(self) -> Fraction:
        return self.check.height

    @property
    def way(self) -> str:
        return "down" if self.check.mode == "down" else "up"

    @property
    def in_turns(self) -> bool:
        return self.check.mode != "assisted"

    def brings(self) -> Fields:
        return {**({_GEAR.name: _GEAR} if self.way == "up" else {}), **super().brings()}

    def moves(self) -> list[Move]:
        if self.progress.stage == FALLING:
            return [self.fall(self._drop(self.progress))]
        return [Move("climb", "Roll to climb", self.check)]

    def roll(self, move: str, result: Result) -> MoveResult:
        if move == "fall":
            return self.fallen(result)
        progress = self.progress.after(result.facts["meters"], self.check.seconds_a_roll)
        if result.outcome is Outcome.DISASTER:
            return self.tired(self._comes_off(progress))
        return self.tired(self.moved(progress, story(result, self.display)[0]))

    def collapse(self, progress: Progress) -> MoveResult | None:
        if progress.stage != GOING:
            return None
        step = self._comes_off(progress)
        return step._replace(text=f"Collapses under the load. {step.text}")

    def count(self) -> str:
        return (
            "" if self.in_turns or not self.progress.steps else counted(self.progress.steps, "roll")
        )

    def strides(self) -> Strides:
        if self.check.refused:
            return Strides(self.distance or 1, {0: 1.0}, 0)
        return strides(self.distance, self.check, "meters", falls=True)

    def can_help(self, key: str, other: Scene[Any]) -> bool:
        if key not in (ROPE, _HAUL.key):
            return super().can_help(key, other)
        on_top = self.way == "up" and self.progress.stage == GOOD_END
        return on_top and not self.check.unconscious and other.progress.stage in (GOING, BAD_END)

    def roped(self) -> Values:
        return {"mode": "assisted"}

    def helping(self, key: str, team: Sequence[Scene[Any]]) -> tuple[int, Check]:
        strengths = [helper.check.strength for helper in team]
        strongest = strengths.index(max(strengths))
        own = team[strongest].check.values
        values = {name: own[name] for name in (*Lift.character_fields, *Lift.house_fields)}
        values["strength"] = min(sum(strengths), Lift.strength.high)
        return strongest, Lift({**values, "weight": min(self.weight, Fraction(Lift.weight.high))})

    def helped(self, key: str, result: Result, helpers: str, name: str) -> MoveResult:
        if result.missed:
            return MoveResult(self.progress, f"{helpers} cannot haul {name} up")
        return MoveResult(
            self.at_the_end(self.progress, self.time()), f"{name} is hauled up by {helpers}"
        )

    @property
    def time_a_roll(self) -> Number:
        return self.check.seconds_a_roll

    def _drop(self, progress: Progress) -> Fraction:
        return self.height_reached(progress) + Fraction(self.goal.get("drop") or 0)

    def _comes_off(self, progress: Progress) -> MoveResult:
        if (height := self._drop(progress)) < 1:
            return MoveResult(progress._replace(stage=BAD_END), "Slips off, too low to be hurt")
        return MoveResult(progress._replace(stage=FALLING), f"Falls from {self.display(height)}")
