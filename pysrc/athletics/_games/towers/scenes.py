"""The scenes of 99 Towers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil, floor
from typing import Any, ClassVar, TypeVar

from athletics._core.account import situation, story
from athletics._core.check import Check, Outcome, Result
from athletics._core.clock import Clock
from athletics._core.crossing import Crossing
from athletics._core.fields import Amount, Fields, OptionalAmount, Switch, Values
from athletics._core.helping import ROPE, WithRope, WithTestedHelp
from athletics._core.idle import Idle
from athletics._core.one_step import OneStep
from athletics._core.scene import (
    BAD_END,
    COUNTS,
    GOING,
    GOOD_END,
    C,
    Help,
    Move,
    MoveResult,
    Progress,
    Scene,
)
from athletics._core.units import FOOT, HOUR, METER, MILE, Unit
from athletics._core.words import Number, counted

from .check import DtnCheck, HalfSpeedCheck
from .skills.climb import SURFACES, Climb
from .skills.contest import Contest, Placing
from .skills.jump import Jump
from .skills.run import Run
from .skills.swim import Swim
from .standing import Standing

D = TypeVar("D", bound=DtnCheck)
H = TypeVar("H", bound=HalfSpeedCheck)
SINKING = "sinking"
_FURTHEST = 30_000
_LEAD_FEET = 30
_STRIDE = OptionalAmount(
    "Distance a success",
    FOOT,
    0,
    _FURTHEST,
    None,
    step=5,
    above_zero=True,
    hint="Empty: half of Speed",
).named("stride")
_LEG = OptionalAmount(
    "Length of a leg",
    METER,
    0,
    Run.distance.high,
    None,
    step=100,
    above_zero=True,
    hint="Empty: one flip for the whole way",
).named("stride")
_TIES = "A tie goes to the last flip's margin, then to the Aspect."
_STRIDES = "A success carries half of Speed, or a distance that the GM sets for a long way."


def _drop(hint: str, *, rare: bool) -> Fields:
    field = OptionalAmount("Drop beneath", FOOT, 0, _FURTHEST, None, step=5, hint=hint, rare=rare)
    return {"drop": field.named("drop")}


def _goals(label: str, usual: int) -> Fields:
    span = Amount(label, FOOT, 0, _FURTHEST, usual, step=5).named("span")
    return {span.name: span, _STRIDE.name: _STRIDE}


class Race(Crossing[D]):
    only_shown = COUNTS
    height_unit = FOOT

    def flipped(self, result: Result, stride: Number) -> Progress:
        progress = self.progress.after(1, 0 if result.missed else stride)
        return progress._replace(score=Fraction(result.facts["margin"]))

    def standing(self) -> tuple[Number, ...]:
        return *super().standing(), -self.progress.score, -self.check.aspect


class HalfSpeedScene(Race[H]):
    asks = ("speed",)
    route_needs = ("span",)
    unit = FOOT
    usual_lead = _LEAD_FEET

    @property
    def stride(self) -> Fraction:
        return Fraction(self.goal["stride"] or (self.check.speed or Fraction(0)) / 2)

    @property
    def here(self) -> H:
        """The check for one flip. With a stride, it must not tell of Speed."""
        return self.check.but(speed=None) if self.goal["stride"] else self.check

    def lacks(self) -> list[str]:
        return [] if self.goal["stride"] else super().lacks()

    def onward(self, result: Result) -> MoveResult:
        progress, answer = self.flipped(result, self.stride), story(result, self.display)[0]
        if result.outcome is Outcome.DISASTER:
            return MoveResult(self.mishap_from(progress), answer, notable=True)
        moved = f"{self.check.moves} {self.length(self.stride)} this round"
        return self.moved(progress, answer if result.missed else moved)

    def mishap_from(self, progress: Progress) -> Progress:
        """Where a miss by a large margin leaves them."""
        return self.landed(progress)


class ClimbScene(HalfSpeedScene[Climb], WithRope[Climb]):
    ruling = (
        f"Each flip is one round. {_STRIDES} A miss by a large margin falls from the height "
        f"reached. {_TIES}"
    )
    goals: ClassVar[Fields] = {
        **_goals("Height", 40),
        "down": Switch("Going down").named("down"),
        **_drop("Added to any fall", rare=True),
    }
    fixed_inputs = ("down", "current_height")
    helps = (
        Help(
            ROPE,
            "Fix a rope",
            "{helper} fixes a rope",
            "With a rope from someone at the top, the others on their side climb on the Rope row.",
        ),
    )
    setback = "fell"

    @property
    def way(self) -> str:
        return "down" if self.goal["down"] else "up"

    def about(self) -> str:
        return situation(self.check.bare(), self.display, leaving_out=self.fixed_inputs)

    def moves(self) -> list[Move]:
        height = min(self.height(), Fraction(_FURTHEST))
        return [Move("climb", "Flip to climb", self.here.but(current_height=height))]

    def roll(self, move: str, result: Result) -> MoveResult:
        return self.onward(result)

    def can_help(self, key: str, other: Scene[Any]) -> bool:
        assert isinstance(other, WithRope)
        top = 0 if self.goal["down"] else self.distance
        on_top = self.progress.stage != BAD_END and self.progress.covered == top
        return on_top and other.progress.stage != GOOD_END and bool(other.roped())

    def roped(self) -> Values:
        easier = (SURFACES["rope"].number or 0) < (self.check.test.target or 0)
        return {"surface": "rope", "dtn": None} if easier else {}


class SwimScene(HalfSpeedScene[Swim], WithTestedHelp[Swim]):
    ruling = (
        f"Each flip is one round, and the GM says when an hour has passed. {_STRIDES} A sinking "
        f"swimmer needs a success in the next round, and makes no progress in it. {_TIES}"
    )
    goals: ClassVar[Fields] = _goals("Distance", 60)
    stages = (SINKING,)
    helps = (
        Help(
            "rescue",
            "Rescue",
            "{helper} flips to save {other}",
            "Before a sinking swimmer flips, each friend may flip once at the same DTN, with their "
            "own gear and fatigue. A success ends the sinking, and costs the friend nothing.",
            from_outside=True,
        ),
    )
    shape = "water"
    setback = "drowning"

    @property
    def hours(self) -> Fraction:
        return min(self.check.hours_swum + self.progress.hours, Fraction(Swim.hours_swum.high))

    @property
    def treading(self) -> Swim:
        return self.check.but(hours_swum=self.hours, speed=None)

    def moves(self) -> list[Move]:
        hour = Move("hour", "An hour passes")
        if self.progress.stage == SINKING:
            surface = Move("surface", "Flip to stay afloat", self.treading)
            return [surface, Move("rescued", "Someone else saves them"), hour]
        swim = Move("swim", "Flip to swim", self.here.but(hours_swum=self.hours))
        return [swim, hour]

    def roll(self, move: str, result: Result) -> MoveResult:
        if move == "swim":
            return self.onward(result)
        if result.missed:
            return MoveResult(
                self.progress.after(1)._replace(stage=BAD_END), "Drowning: the GM decides"
            )
        return self._afloat("Back at the surface")

    def wait(self, move: str) -> MoveResult:
        if move == "hour":
            return MoveResult(
                self.progress._replace(hours=self.progress.hours + 1), "An hour passes"
            )
        return self._afloat("Helped back to the surface")

    def mishap_from(self, progress: Progress) -> Progress:
        return progress._replace(stage=SINKING)

    def leaving(self) -> Progress:
        return super().leaving()._replace(hours=self.hours)

    def count(self) -> str:
        return f"{self.display(self.hours, HOUR)} in the water" if self.hours else ""

    def alarm(self) -> str:
        return "Sinking" if self.progress.stage == SINKING else ""

    def can_help(self, key: str, other: Scene[Any]) -> bool:
        return other.progress.stage == SINKING and self.progress.stage in (GOING, GOOD_END)

    def helping(self, key: str, team: Sequence[Scene[Any]]) -> tuple[int, Check]:
        (helper,) = team
        assert isinstance(helper, SwimScene)
        return 0, helper.treading

    def helped(self, key: str, result: Result, helpers: str, name: str) -> MoveResult:
        if result.missed:
            return MoveResult(self.progress, f"{helpers} cannot reach {name}")
        return self._afloat(f"{helpers} pulls {name} back to the surface")

    def _afloat(self, text: str) -> MoveResult:
        return MoveResult(self.progress.after(1)._replace(stage=GOING), text, notable=True)


class Flips(Clock):
    """Counts a run's flips. The rules do not say how long a run takes."""

    unit = "flip"


class RunScene(Race[Run]):
    ruling = (
        "A run is one flip, unless the GM cuts it into legs. Each leg is then the check for its "
        "own distance, with the miles behind it adding to the fatigue. A miss costs a rest and "
        f"makes no progress; a large one ends the run. {_TIES}"
    )
    asks = ("distance",)
    goals: ClassVar[Fields] = {_LEG.name: _LEG}
    usual_lead = FOOT.to(METER, _LEAD_FEET)
    arrival = "All the way there"
    setback = "exhausted"
    keeps_time = False
    as_an_activity: ClassVar[Values] = {}

    @property
    def clock(self) -> Clock:
        return Flips()

    @property
    def distance(self) -> Fraction:
        return self.check.distance

    @property
    def shown_in(self) -> Unit:
        miles = METER.to(MILE, self.distance)
        return MILE if miles >= 10 or (miles >= 1 and miles * 100 % 1 == 0) else METER

    def about(self) -> str:
        others = situation(self.check, self.display, leaving_out=("distance",))
        distance = f"{Run.distance.short} {self.length(self.distance)}"
        return ", ".join(filter(None, (distance, others)))

    @property
    def leg(self) -> Fraction:
        left = max(Fraction(0), self.distance - self.progress.covered)
        return min(left, self.goal[_LEG.name] or left)

    @property
    def miles(self) -> Fraction:
        return min(self.check.miles_run + self.progress.miles, Fraction(Run.miles_run.high))

    def moves(self) -> list[Move]:
        label = "Flip for the next leg" if self.goal[_LEG.name] else "Flip to run"
        leg = min(self.leg, Fraction(Run.distance.high))
        return [Move("leg", label, self.check.but(distance=leg, miles_run=self.miles))]

    def roll(self, move: str, result: Result) -> MoveResult:
        progress = self.flipped(result, self.leg)
        if not result.missed:
            progress = progress._replace(miles=progress.miles + METER.to(MILE, self.leg))
            return self.moved(progress, f"Runs {self.length(self.leg)}")
        if result.outcome is Outcome.DISASTER:
            return MoveResult(progress._replace(stage=BAD_END), "Exhausted")
        return MoveResult(progress._replace(rests=progress.rests + 1), "Stops to rest")

    def leaving(self) -> Progress:
        return super().leaving()._replace(miles=self.miles)

    @property
    def goes_roll_by_roll(self) -> bool:
        return False  # Each leg is the check for its own distance.

    def skipping_like_moves(self) -> tuple[int, Progress]:
        if not (leg := self.leg):
            return 0, self.progress
        miles = METER.to(MILE, leg)
        legs = (self.distance - self.progress.covered) // leg
        if self.miles < Run.miles_run.high:  # The next full mile costs a card.
            legs = min(legs, ceil((floor(self.miles) + 1 - self.miles) / miles))
        skipped = self.progress.after(legs - 1, (legs - 1) * leg, legs - 1)
        return legs - 1, skipped._replace(miles=skipped.miles + (legs - 1) * miles)

    def count(self) -> str:
        return counted(self.progress.rests, "rest") if self.progress.rests else ""


class SingleFlip(OneStep[C]):
    height_unit = FOOT


class JumpScene(SingleFlip[Jump]):
    ruling = "A miss with a drop beneath it is a fall, and the GM sets the damage."
    goals: ClassVar[Fields] = _drop("How far a miss falls", rare=False)

    def roll(self, move: str, result: Result) -> MoveResult:
        if result.missed and self.height():
            return self.falls(self.height())
        return super().roll(move, result)


class ContestScene(SingleFlip[Contest]):
    ruling = "In a contest of several, each flips once. Places go by total, then by Aspect."
    goals: ClassVar[Fields] = {"rival": Switch("Each against the rival instead").named("rival")}
    in_a_route: ClassVar[Values] = {"rival": True}
    not_in_a_route = ("rival",)
    fixed_inputs = ("rival",)

    def about(self) -> str:
        unused = () if self.goal["rival"] else Contest.fields.keys() - Placing.fields.keys()
        return situation(self.check, self.display, leaving_out=unused)

    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: "won", BAD_END: "lost"} if self.goal["rival"] else {GOOD_END: "flipped"}

    def moves(self) -> list[Move]:
        return [
            Move("check", "Flip", self.check if self.goal["rival"] else Placing(self.check.values))
        ]

    def roll(self, move: str, result: Result) -> MoveResult:
        step, total = super().roll(move, result), Fraction(result.facts.get("total", 0))
        return step._replace(progress=step.progress._replace(score=total))

    def standing(self) -> tuple[Number, ...] | None:
        return None if self.goal["rival"] else (-self.progress.score, -self.check.aspect)


class IdleScene(Idle[Standing]):
    height_unit = FOOT


SCENES: dict[str, type[Scene[Any]]] = {
    "towers/climb": ClimbScene,
    "towers/swim": SwimScene,
    "towers/jump": JumpScene,
    "towers/run": RunScene,
    "towers/sport": SingleFlip,
    "towers/contest": ContestScene,
    "towers/combat": IdleScene,
}
