"""A wall, with its rope and its hauling."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import Any, ClassVar

from athletics._core.account import story
from athletics._core.check import Check, Outcome, Result
from athletics._core.crossing import Crossing
from athletics._core.fields import Choice, Fields, Option, Values
from athletics._core.helping import ROPE, WithRope, WithTestedHelp
from athletics._core.scene import (
    BAD_END,
    COUNTS,
    GOING,
    GOOD_END,
    Help,
    Move,
    MoveResult,
    Progress,
    Scene,
)
from athletics._core.words import Number, counted

from ..check import TURN_SECONDS
from ..skills.climb import ASSISTED_MINUTES, MODES, Climb
from ..skills.lift import Lift
from .falling import FOR_A_FALL
from .fatigue import FATIGUE, TIRING
from .runner import CARRYING, LOAD, RunnerScene, drop_field

_GEAR = Choice("Climbs", {"up": Option("Free"), "assisted": MODES["assisted"]}, "up").named("mode")
_ROPE = Help(
    ROPE,
    "Fix a rope",
    "{helper} fixes a rope",
    "With a rope from someone at the top, the others on their side climb with gear. Each can "
    "choose otherwise on their row.",
)
_HAUL = Help(
    "haul",
    "Haul someone up",
    "Haul {other} up",
    "Those at the top make one Lift of the body weight and load. The strongest rolls, with the "
    f"others' Strength added, to {Lift.strength.high} at most. Each try takes them all a Combat "
    "Turn for each meter that is left, and a miss costs only that.",
    together=True,
)


class ClimbScene(RunnerScene[Climb], WithRope[Climb], WithTestedHelp[Climb], Crossing[Climb]):
    ruling = (
        f"Each roll is a Combat Phase, or {ASSISTED_MINUTES} minutes with gear. The TN keeps the "
        f"whole obstacle's height. A disaster or a collapse falls from the height reached. {TIRING}"
    )
    asks = ("height",)
    goals: ClassVar[Fields] = {**drop_field("Added to any fall", rare=True), **FATIGUE}
    personal: ClassVar[Fields] = {**FOR_A_FALL, **LOAD}
    fixed_inputs = ("mode",)
    helps = (_ROPE, _HAUL, CARRYING)
    setback = "fell"
    only_shown = COUNTS

    @property
    def distance(self) -> Fraction:
        return self.check.height

    @property
    def way(self) -> str:
        return "down" if self.check.mode == "down" else "up"

    @property
    def in_turns(self) -> bool:
        return self.check.mode != "assisted"

    @property
    def time_a_roll(self) -> Number:
        return self.check.seconds_a_roll

    def brings(self) -> Fields:
        return {**({_GEAR.name: _GEAR} if self.way == "up" else {}), **super().brings()}

    def own_moves(self) -> list[Move]:
        return [Move("climb", "Roll to climb", self.check)]

    def own_roll(self, move: str, result: Result) -> MoveResult:
        progress = self.progress.after(self.time_a_roll, result.facts["meters"])
        if result.outcome is Outcome.DISASTER and self.distance:
            return self.timed(self.falls(self.height(progress), progress))
        return self.timed(self.moved(progress, story(result, self.display)[0]))

    def collapse(self, progress: Progress) -> MoveResult:
        fall = self.falls(self.height(progress), progress)
        return fall._replace(text=f"{super().collapse(progress).text}. {fall.text}")

    def knocked_out(self) -> MoveResult | None:
        on_the_wall = self.progress.stage == GOING and self.progress.covered > 0
        return self.falls(self.height()) if on_the_wall else None

    def count(self) -> str:
        rolls = self.progress.steps
        return f"{counted(rolls, 'roll')} made" if rolls and not self.in_turns else ""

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
        hauler = team[strongest]
        assert isinstance(hauler, RunnerScene)
        lift = {
            "strength": min(sum(strengths), Lift.strength.high),
            "weight": min(self.weight, Fraction(Lift.weight.high)),
        }
        return strongest, Lift({**hauler.their_own(), **lift})

    def help_takes(self, key: str) -> Number:
        return TURN_SECONDS * ceil(self.distance - max(self.progress.covered, Fraction(0)))

    def helped(self, key: str, result: Result, helpers: str, name: str) -> MoveResult:
        if result.missed:
            return MoveResult(self.progress, f"{helpers} cannot haul {name} up")
        return MoveResult(self.got_past(), f"{name} is hauled up by {helpers}")
