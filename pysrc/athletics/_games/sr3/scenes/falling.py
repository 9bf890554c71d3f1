"""A fall, which takes over from whatever someone was doing until they have landed."""

from fractions import Fraction
from math import floor
from typing import Any

from athletics._core.account import story
from athletics._core.check import Result
from athletics._core.fields import Fields
from athletics._core.scene import Gauge, Move, MoveResult

from ..skills.fall import FALLERS_INITIATIVE, METERS_PER_PASS, Fall
from .base import Sr3Scene

FALL = "fall"
FOR_A_FALL: Fields = {"combat_pool": Fall.combat_pool}


class Falling:
    def __init__(self, scene: Sr3Scene[Any]) -> None:
        """`scene` is the activity that they fell from, and are back in once they have landed."""
        self.scene, self.progress, self.display = scene, scene.progress, scene.display

    @property
    def height(self) -> Fraction:
        """How far up they still are. Outside combat a fall takes no time, so that is 0."""
        fallen = METERS_PER_PASS * (self.progress.passes_fallen + 1)
        landed = not self.scene.in_combat or floor(self.progress.fall) <= fallen
        return Fraction(0) if landed else self.progress.fall - fallen

    def moves(self) -> list[Move]:
        scene = self.scene
        values = (
            scene.check.values if isinstance(scene.check, Fall) else scene.their_own(*FOR_A_FALL)
        )
        fall = Fall({**values, "distance": min(self.progress.fall, Fraction(Fall.distance.high))})
        return [] if self.height else [Move(FALL, "Roll the fall", fall, at_once=True)]

    def land(self, result: Result) -> MoveResult:
        text = f"Fell {self.display(self.progress.fall)}. {story(result, self.display)[0]}"
        landed = self.scene.landed(self.progress)
        return MoveResult(landed, text, result.check.harm(result), notable=True)

    def one_pass_on(self, move: MoveResult) -> MoveResult:
        """Adds a pass of falling to what else the clock has done."""
        progress = move.progress._replace(passes_fallen=move.progress.passes_fallen + 1)
        if Falling(self.scene.at(progress, self.scene.check)).height:
            return move._replace(progress=progress)
        return move._replace(progress=progress, text=move.text or "Hits the ground")

    def gauge(self) -> Gauge:
        return Gauge("", 0, f"{self.display(self.height)} up" if self.height else "Landed")

    def alarm(self) -> str:
        whole = self.display(self.progress.fall)
        return f"Fell {whole}" if self.scene.in_combat and not self.height else f"Falling {whole}"

    def doing(self) -> str:
        return f"Acts at {FALLERS_INITIATIVE}" if self.height else ""
