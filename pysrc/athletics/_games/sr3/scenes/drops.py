"""Checks of one roll that have a fall in them, or beneath them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

from athletics._core.check import Result
from athletics._core.fields import Fields
from athletics._core.one_step import OneStep
from athletics._core.scene import BAD_END, GOOD_END, Move, MoveResult

from ..check import Sr3Check
from ..skills.fall import Fall
from .turns import FALLING, FOR_A_FALL, LOAD, CarryingScene, drop_field


class FallScene(OneStep[Fall]):
    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: "unhurt", BAD_END: "hurt"}


class OverADrop(CarryingScene[Sr3Check], OneStep[Sr3Check]):
    ruling = "A miss with a drop beneath it leads to that character's fall."
    personal: ClassVar[Fields] = {**FOR_A_FALL, **LOAD}
    stages = (FALLING,)

    def drop(self, result: Result) -> Fraction:
        raise NotImplementedError

    def moves(self) -> list[Move]:
        falling = self.progress.stage == FALLING
        return [self.fall(self.progress.tally)] if falling else super().moves()

    def roll(self, move: str, result: Result) -> MoveResult:
        if move == "fall":
            return self.fallen(result)
        step = super().roll(move, result)
        if not result.missed or (drop := self.drop(result)) < 1:
            return step
        return step._replace(progress=self.progress._replace(stage=FALLING, tally=drop))


class JumpScene(OverADrop):
    goals: ClassVar[Fields] = drop_field("How far a miss falls", rare=False)

    @classmethod
    def goals_for(cls, check: Sr3Check) -> Fields:
        return {} if check.values["distance"] is None else cls.goals  # No gap, so no drop.

    def drop(self, result: Result) -> Fraction:
        return Fraction(self.goal["drop"] or 0)


class RappelScene(OverADrop):
    goals: ClassVar[Fields] = drop_field("How far a miss falls, if not the usual slip", rare=True)

    def drop(self, result: Result) -> Fraction:
        return Fraction(self.goal["drop"] or result.facts["fall_meters"])
