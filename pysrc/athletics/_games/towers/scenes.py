"""The scenes of 99 Towers."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import ceil
from typing import Any, ClassVar, TypeVar

from athletics._core.account import situation, story
from athletics._core.check import Check, Outcome, Result
from athletics._core.crossing import Crossing
from athletics._core.fields import Amount, Fields, OptionalAmount, Switch, Values
from athletics._core.forecast import RARE, Strides, arrival
from athletics._core.helping import ROPE, WithRope, WithTestedHelp
from athletics._core.odds import all_of, odds
from athletics._core.one_step import OneStep
from athletics._core.scene import (
    BAD_END,
    GOING,
    GOOD_END,
    Help,
    Move,
    MoveResult,
    Passage,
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

D = TypeVar("D", bound=DtnCheck)
H = TypeVar("H", bound=HalfSpeedCheck)
SINKING = "sinking"
_FURTHEST = 30_000
_STRIDE = OptionalAmount(
    "Stride",
    FOOT,
    0,
    _FURTHEST,
    None,
    step=5,
    above_zero=True,
    hint="For each success. Empty: half of Speed",
).named("stride")
_TIES = "A tie goes to the last flip's margin, then to the Aspect."
_STRIDES = "A success carries half of Speed, or the stride that the GM sets for a long way."


def _drop(hint: str, *, rare: bool) -> Fields:
    field = OptionalAmount("Drop beneath", FOOT, 0, _FURTHEST, None, step=5, hint=hint, rare=rare)
    return {"drop": field.named("drop")}


def _goals(label: str, usual: int) -> Fields:
    span = Amount(label, FOOT, 0, _FURTHEST, usual, step=5).named("span")
    return {span.name: span, _STRIDE.name: _STRIDE}


def _strides(check: DtnCheck, distance: Number, stride: Number) -> Strides:
    found = odds(check)
    ways = {stride: found.chance, 0: found.of(Outcome.FAILURE)}
    return Strides(distance, {k: p for k, p in ways.items() if p}, found.of(Outcome.DISASTER))


class Race(Crossing[D]):
    def flipped(self, result: Result, stride: Number) -> Progress:
        progress = self.progress.after(0 if result.missed else stride)
        return progress._replace(score=Fraction(result.facts["margin"]))

    def standing(self) -> tuple[Number, ...]:
        return *super().standing(), -self.progress.score, -self.check.aspect


class HalfSpeedScene(Race[H]):
    asks = ("speed",)
    route_needs = ("span",)
    unit = FOOT

    @property
    def stride(self) -> Fraction:
        return Fraction(self.goal["stride"] or (self.check.speed or Fraction(0)) / 2)

    @property
    def here(self) -> H:
        """The check for one flip. With a stride, it must not tell of Speed."""
        return self.check.but(speed=None) if self.goal["stride"] else self.check

    def lacks(self) -> list[str]:
        return [] if self.goal["stride"] else super().lacks()

    def onward(self, result: Result, mishap: str) -> MoveResult:
        progress, answer = self.flipped(result, self.stride), story(result, self.display)[0]
        if result.outcome is Outcome.DISASTER:
            return MoveResult(progress._replace(stage=mishap), answer)
        moved = f"{self.check.moves} {self.length(self.stride)} this round"
        return self.moved(progress, answer if result.missed else moved)

    def strides(self) -> Strides:
        return _strides(self.check, self.distance, self.stride)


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
            "With a rope from someone at the top, the others climb on the Rope row.",
        ),
    )
    mishap = "a fall"
    setback = "fell"

    @property
    def way(self) -> str:
        return "down" if self.goal["down"] else "up"

    def about(self) -> str:
        return situation(self.check.bare(), self.display, leaving_out=self.fixed_inputs)

    def moves(self) -> list[Move]:
        height = min(self.height_reached() + (self.goal["drop"] or 0), Fraction(_FURTHEST))
        return [Move("climb", "Flip to climb", self.here.but(current_height=height))]

    def roll(self, move: str, result: Result) -> MoveResult:
        return self.onward(result, BAD_END)

    def can_help(self, key: str, other: Scene[Any]) -> bool:
        assert isinstance(other, WithRope)
        on_top = self.progress.stage != BAD_END and self.height_reached() == self.distance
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
    mishap = "sinking, if unaided"
    setback = "drowning"

    @property
    def hours(self) -> Fraction:
        return min(self.check.hours_swum + self.progress.tally, Fraction(Swim.hours_swum.high))

    @property
    def treading(self) -> Swim:
        return self.check.but(hours_swum=self.hours, speed=None)

    def moves(self) -> list[Move]:
        if self.progress.stage == SINKING:
            surface = Move("surface", "Flip to stay afloat", self.treading)
            return [surface, Move("rescued", "Someone else saves them")]
        swim = Move("swim", "Flip to swim", self.here.but(hours_swum=self.hours))
        return [swim, Move("hour", "An hour passes")]

    def roll(self, move: str, result: Result) -> MoveResult:
        if move == "swim":
            return self.onward(result, SINKING)
        if result.missed:
            return MoveResult(
                self.progress.after()._replace(stage=BAD_END), "Drowning: the GM decides"
            )
        return self._afloat("Back at the surface")

    def wait(self, move: str) -> MoveResult:
        if move == "hour":
            return MoveResult(
                self.progress._replace(tally=self.progress.tally + 1), "An hour passes"
            )
        return self._afloat("Helped back to the surface")

    def count(self) -> str:
        return f"{self.display(self.hours, HOUR)} in the water" if self.hours else ""

    def alarm(self) -> str:
        return "Sinking" if self.progress.stage == SINKING else ""

    def strides(self) -> Strides:
        return super().strides()._replace(rescue=odds(self.check).chance)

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
        return MoveResult(self.progress.after()._replace(stage=GOING), text)


class RunScene(Race[Run]):
    ruling = (
        "One flip a mile, at the DTN of the whole distance, with the miles behind adding to the "
        f"fatigue. A miss costs a rest and makes no progress; a large one ends the run. {_TIES}"
    )
    asks = ("distance",)
    unit = MILE
    arrival = "All the way there"
    setback = "exhausted"

    @property
    def distance(self) -> Fraction:
        return Fraction(METER.to(MILE, self.check.distance))

    @property
    def shown_in(self) -> Unit:
        in_miles = self.distance >= 10 or (self.distance >= 1 and self.distance * 100 % 1 == 0)
        return MILE if in_miles else METER

    def moves(self) -> list[Move]:
        check = self._after(self.progress.covered)
        return [
            Move("mile", "Flip for the next mile" if self.distance > 1 else "Flip to run", check)
        ]

    def roll(self, move: str, result: Result) -> MoveResult:
        progress = self.flipped(result, 1)
        if not result.missed:
            return self.moved(progress, "Another mile done")
        if result.outcome is Outcome.DISASTER:
            return MoveResult(progress._replace(stage=BAD_END), "Exhausted")
        return MoveResult(progress._replace(tally=progress.tally + 1), "Stops to rest")

    def passage(self) -> Passage:
        miles, parts = ceil(self.distance), []
        hardest = str(self._after(miles - 1).test)
        for mile in range(miles):
            check = self._after(mile)
            alike = miles - mile if str(check.test) == hardest else 1
            parts.append(arrival(_strides(check, alike, 1)))
            if not parts[-1].chance or alike > 1:
                break
        chance = all_of(part.chance for part in parts)
        return Passage(chance, (round(sum(part.rolls for part in parts)) if chance >= RARE else 0))

    def _after(self, miles: Number) -> Run:
        run = max(Fraction(0), self.check.miles_run + miles)
        return self.check.but(miles_run=min(run, Fraction(Run.miles_run.high)))

    def count(self) -> str:
        return counted(self.progress.tally, "rest") if self.progress.tally else ""


class JumpScene(OneStep[Jump]):
    ruling = "A miss with a drop beneath it is a fall, and the GM sets the damage."
    goals: ClassVar[Fields] = _drop("How far a miss falls", rare=False)

    def roll(self, move: str, result: Result) -> MoveResult:
        step, drop = super().roll(move, result), self.goal["drop"]
        if result.missed and drop:
            return step._replace(text=f"Falls {self.display(drop, FOOT)}: the GM sets the damage")
        return step


class ContestScene(OneStep[Contest]):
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


SCENES: dict[str, type[Scene[Any]]] = {
    "towers/climb": ClimbScene,
    "towers/swim": SwimScene,
    "towers/jump": JumpScene,
    "towers/run": RunScene,
    "towers/contest": ContestScene,
}
