"""A held breath, and what follows it."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

from athletics._core.account import story
from athletics._core.check import Result
from athletics._core.fields import Fields
from athletics._core.scene import BAD_END, GOING, GOOD_END, Gauge, Move, Progress, Step
from athletics._core.words import duration

from ..check import TURN_SECONDS
from ..skills.breath import Breath
from ..wounds import TRACK
from .movement import IN_THE_WATER
from .turns import FATIGUE, TIRING, RunnerScene

HOLDING, DROWNING = "holding", "drowning"


class BreathScene(RunnerScene[Breath]):
    ruling = (
        f"One test, then Combat Turns until the breath runs out, then one box at a time. {TIRING}"
    )
    goals: ClassVar[Fields] = FATIGUE
    stages = (HOLDING, DROWNING)

    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: "breathing again", BAD_END: "ran out of breath"}

    def moves(self) -> list[Move]:
        check = self.check
        if self.progress.stage == GOING:
            return [Move("test", "Roll to hold it", check)]
        if self.progress.stage == HOLDING:
            tires = self._seconds_to_skip() < self._left
            step, event = (
                "Hold it one more turn",
                "the collapse" if tires else "the last of the breath",
            )
        else:
            step, event = "Take the next box", "death" if check.unconscious else "blacking out"
        surface = "Someone pulls them out" if check.unconscious else "Surface"
        moves = [
            Move("next", step, always=True),
            Move("surface", surface if check.underwater else "Breathe", always=True),
            Move("skip", f"Skip to {event}", always=True, skips=True),
        ]
        return moves[:2] if self.tiring and self.progress.stage == DROWNING else moves

    def roll(self, move: str, result: Result) -> Step:
        limit = Fraction(result.facts["limit_seconds"])
        return Step(self.progress._replace(stage=HOLDING, tally=limit), story(result, self.say)[0])

    def wait(self, move: str) -> Step:
        if move == "surface":
            return Step(self.progress._replace(stage=GOOD_END), "Breathing again")
        step = self._hold if self.progress.stage == HOLDING else self._drown
        return self.tired(step(move == "skip"))

    def collapse(self, progress: Progress) -> Step | None:
        if progress.stage != HOLDING:
            return None
        text = IN_THE_WATER if self.check.underwater else "Collapses under the load"
        return Step(progress._replace(stage=BAD_END), text)

    def gauge(self) -> Gauge:
        limit, left = self.progress.tally, max(self._left, Fraction(0))
        label = f"{duration(left)} of breath left" if limit else "A full breath"
        return Gauge("meter", float(left / limit) if limit else 1, label)

    @property
    def _left(self) -> Fraction:
        return self.progress.tally - self.progress.seconds

    def _seconds_to_skip(self) -> Fraction:
        return min(self._left, self.seconds_to_collapse()) if self.tiring else self._left

    def _hold(self, skip: bool) -> Step:
        seconds = self._seconds_to_skip() if skip else TURN_SECONDS
        progress = self.progress.after(seconds=seconds, steps=0)
        if seconds < self._left:
            return Step(progress, f"{duration(self._left - seconds)} of breath left")
        if self.check.underwater:
            return Step(progress._replace(stage=DROWNING), "Out of breath")
        return Step(progress._replace(stage=BAD_END), "Has to breathe")

    def _drown(self, skip: bool) -> Step:
        check = self.check
        to_event = check.boxes_to_drown if check.unconscious else TRACK - check.stun
        boxes = max(1, to_event) if skip else 1
        taken = self.progress.steps + boxes
        seconds = self.progress.tally + check.seconds_to_take(taken)
        progress = self.progress._replace(steps=taken, seconds=seconds)
        if boxes >= check.boxes_to_drown:
            return Step(progress._replace(stage=BAD_END), "Drowned", {"stun": boxes})
        blacks_out = not check.unconscious and boxes >= to_event
        track = "Physical" if check.stun == TRACK else "Stun"
        return Step(progress, "Blacks out" if blacks_out else f"Takes 1 {track}", {"stun": boxes})
