"""Checks of one roll that have a fall in them, or beneath them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

from athletics._core.check import Result
from athletics._core.fields import Fields, OptionalAmount
from athletics._core.one_step import OneStep
from athletics._core.scene import BAD_END, GOOD_END, Gauge, Move, Step
from athletics._core.units import METER

from ..check import Sr3Check
from ..skills.fall import Fall
from .turns import CARRYING, FALLING, FOR_A_FALL, LOAD, RunnerScene

_DROP = OptionalAmount(
    "Drop beneath", METER, 0, Fall.distance.high, None, hint="How far a miss falls"
).named("drop")


class FallScene(OneStep[Fall]):
    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: "unhurt", BAD_END: "hurt"}


class OverADrop(RunnerScene[Sr3Check], OneStep[Sr3Check]):
    ruling = "A miss with a drop beneath it leads to that character's fall."
    personal: ClassVar[Fields] = {**FOR_A_FALL, **LOAD}
    stages = (FALLING,)
    helps = (CARRYING,)

    def drop(self, result: Result) -> Fraction:
        raise NotImplementedError

    def moves(self) -> list[Move]:
        falling = self.progress.stage == FALLING
        return [self.fall(self.progress.tally)] if falling else super().moves()

    def roll(self, move: str, result: Result) -> Step:
        if move == "fall":
            return self.fallen(result)
        step = super().roll(move, result)
        if not result.missed or (drop := self.drop(result)) < 1:
            return step
        return step._replace(progress=self.progress._replace(stage=FALLING, tally=drop))

    def gauge(self) -> Gauge:
        if self.progress.stage == FALLING:
            return Gauge("", 0, f"Falling {self.say(self.progress.tally)}")
        return super().gauge()


class JumpScene(OverADrop):
    goals: ClassVar[Fields] = {_DROP.name: _DROP}

    def drop(self, result: Result) -> Fraction:
        return Fraction(self.goal["drop"] or 0)


class RappelScene(OverADrop):
    def drop(self, result: Result) -> Fraction:
        return Fraction(result.facts["fall_meters"])
