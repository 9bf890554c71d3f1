"""A run and a swim."""

from fractions import Fraction
from math import ceil
from typing import ClassVar

from athletics._core.check import Result
from athletics._core.crossing import Crossing
from athletics._core.fields import Amount, Fields
from athletics._core.forecast import Strides, strides
from athletics._core.scene import Move, MoveResult, Progress
from athletics._core.units import METER
from athletics._core.words import Number

from ..check import TURN_SECONDS
from ..movement import Movement
from .turns import FATIGUE, PASSENGER, TIRING, CarryingScene

IN_THE_WATER = "Collapses in the water: the GM decides"


def _goals(usual: int) -> Fields:
    return {"span": Amount("Distance", METER, 0, 10_000, usual, step=5).named("span"), **FATIGUE}


class RunScene(CarryingScene[Movement], Crossing[Movement]):
    ruling = (
        f"Each step is one Combat Phase. Its test, if one is made, sets that phase's pace. {TIRING}"
    )
    goals: ClassVar[Fields] = _goals(50)
    arrival = "All the way there"
    setback = "collapsed"

    def moves(self) -> list[Move]:
        collapses = self._phases_to_skip() * self._usual_pace < self._left
        skip = Move("skip", f"Skip to the {'collapse' if collapses else 'end'}", skips=True)
        if self._walks:
            return [Move("steady", "Walk one phase", always=True), skip._replace(always=True)]
        return [
            Move("push", "Roll to go faster", self.check),
            Move("steady", "One phase, no test"),
            skip,
        ]

    def roll(self, move: str, result: Result) -> MoveResult:
        return self._go(result.facts["meters_per_phase"], 1)

    def wait(self, move: str) -> MoveResult:
        return self._go(self._usual_pace, self._phases_to_skip() if move == "skip" else 1)

    def strides(self) -> Strides | None:
        if self.check.refused:
            return None
        return strides(self.distance, self.check, "meters_per_phase", falls=False)

    @property
    def time_a_roll(self) -> Number:
        return Fraction(TURN_SECONDS, self.check.passes)

    @property
    def _walks(self) -> bool:
        check = self.check
        able = self.shape == "land" and not (check.overloaded or check.unconscious)
        return able and PASSENGER in check.values and not check.burden.can_run

    @property
    def _usual_pace(self) -> Fraction:
        if self._walks:
            return self.check.quickness * self.check.burden.movement / self.check.passes
        return Fraction(self.check.speed(0)["meters_per_phase"])

    @property
    def _left(self) -> Fraction:
        return max(Fraction(0), self.distance - self.progress.covered)

    def _phases_to_skip(self) -> int:
        phases = ceil(self._left / self._usual_pace)
        if not self.tiring:
            return phases
        return min(phases, ceil(self.seconds_to_collapse() * self.check.passes / TURN_SECONDS))

    def _go(self, pace: Fraction, phases: int) -> MoveResult:
        seconds = phases * self.time_a_roll
        progress = self.progress.after(pace * phases, seconds, phases)
        verb = "Walk" if self._walks else self.check.title
        return self.tired(self.moved(progress, f"{verb}s {self.display(pace)}"))


class SwimScene(RunScene):
    goals: ClassVar[Fields] = _goals(10)
    shape = "water"
    arrival = "Across"

    def collapse(self, progress: Progress) -> MoveResult | None:
        step = super().collapse(progress)
        return step and step._replace(text=IN_THE_WATER)
