"""Bonds, try after try."""

from collections.abc import Mapping
from typing import ClassVar

from athletics._core.check import Result
from athletics._core.fields import Fields
from athletics._core.scene import BAD_END, COUNTS, GOOD_END, Gauge, Move, MoveResult
from athletics._core.words import counted, duration

from ..skills.escape import Escape
from .runner import RunnerScene


class EscapeScene(RunnerScene[Escape]):
    ruling = "Each roll is one try, and adds its minutes: all of the base time, if it fails."
    personal: ClassVar[Fields] = {}
    is_activity = True
    passengers_ride = False
    only_shown = COUNTS

    @property
    def in_turns(self) -> bool:
        return False

    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: "free", BAD_END: "gave up"}

    def own_moves(self) -> list[Move]:
        label = "Roll to try again" if self.progress.steps else "Roll to get free"
        return [Move("try", label, self.check), Move("quit", "Give up", always=True)]

    def own_roll(self, move: str, result: Result) -> MoveResult:
        seconds = result.facts["minutes"] * 60
        progress = self.progress.after(seconds)
        if result.missed:
            lost = (
                "Can try again"
                if self.counts_down
                else f"Still bound, and {duration(seconds)} lost"
            )
            return self.timed(MoveResult(progress, lost))
        free = "Free" if self.counts_down else f"Free after {duration(progress.spent)}"
        return self.timed(MoveResult(progress._replace(stage=GOOD_END), free))

    def own_wait(self, move: str) -> MoveResult:
        return MoveResult(self.progress._replace(stage=BAD_END), "Gives up")

    def count(self) -> str:
        tries = self.progress.steps
        return f"{counted(tries, 'try', 'tries')} made" if tries else ""

    def own_gauge(self) -> Gauge:
        free = self.progress.stage == GOOD_END
        return Gauge("bonds", float(free), "Free" if free else "Bound")
