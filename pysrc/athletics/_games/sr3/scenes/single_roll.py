"""Checks of one roll, some of which have a fall in them or beneath them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

from athletics._core.check import Result
from athletics._core.fields import Fields
from athletics._core.one_step import OneStep
from athletics._core.scene import BAD_END, GOING, GOOD_END, Move, MoveResult, Progress

from ..check import Sr3Check
from .runner import CARRYING, FOR_A_FALL, LOAD, RunnerScene, drop_field


class SingleRoll(RunnerScene[Sr3Check], OneStep[Sr3Check]):
    personal: ClassVar[Fields] = {}
    passengers_ride = False

    def own_moves(self) -> list[Move]:
        return OneStep.moves(self)

    def own_roll(self, move: str, result: Result) -> MoveResult:
        return OneStep.roll(self, move, result)


class FeatOfStrength(SingleRoll):
    takes_one = True


class FallScene(SingleRoll):
    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: "unhurt", BAD_END: "hurt"}

    def again(self) -> Progress | None:
        return None


class OverADrop(SingleRoll):
    ruling = "A miss with a drop beneath it leads to that character's fall."
    personal: ClassVar[Fields] = {**FOR_A_FALL, **LOAD}
    helps = (CARRYING,)
    passengers_ride = True

    def drop(self, result: Result) -> Fraction:
        return Fraction(self.goal["drop"] or 0)

    def own_roll(self, move: str, result: Result) -> MoveResult:
        made = super().own_roll(move, result)
        if not result.missed or (drop := self.drop(result)) < 1:
            return made
        return made._replace(progress=self.falls(drop).progress)


class JumpScene(OverADrop):
    goals: ClassVar[Fields] = drop_field("How far a miss falls", rare=False)

    @classmethod
    def goals_for(cls, check: Sr3Check) -> Fields:
        return {} if check.values["distance"] is None else cls.goals  # No gap, so no drop.


class RappelScene(OverADrop):
    goals: ClassVar[Fields] = drop_field("How far a miss falls, if not the usual slip", rare=True)

    def drop(self, result: Result) -> Fraction:
        return super().drop(result) or Fraction(result.facts["fall_meters"])

    def height(self) -> Fraction:
        return Fraction(self.check.values["height"] if self.progress.stage == GOING else 0)

    def again(self) -> Progress | None:
        return None  # They are down, though not as they meant to be.
