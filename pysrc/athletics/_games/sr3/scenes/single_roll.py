"""Checks of one roll, some of which have a fall in them or beneath them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

from athletics._core.check import Result
from athletics._core.fields import Fields
from athletics._core.one_step import OneStep
from athletics._core.scene import BAD_END, GOING, GOOD_END, Move, MoveResult, Progress

from ..check import Sr3Check
from .falling import FOR_A_FALL
from .runner import CARRYING, LOAD, RunnerScene, drop_field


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
    is_activity = True

    def entering_combat(self) -> Progress:
        about_to = self.progress.stage == GOING and (height := self.check.values["distance"]) >= 1
        return self.falls(height).progress if about_to else self.progress

    def roll(self, move: str, result: Result) -> MoveResult:
        made = super().roll(move, result)
        unhurt = self.falling and not result.missed
        return made._replace(progress=made.progress._replace(stage=GOOD_END)) if unhurt else made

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
