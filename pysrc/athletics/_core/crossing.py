"""A scene with a distance to cover."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

from .scene import BAD_END, GOING, GOOD_END, C, Gauge, MoveResult, Progress, Scene
from .units import METER, Unit
from .words import Number


class Crossing(Scene[C]):
    unit: ClassVar[Unit] = METER
    shape: ClassVar[str] = "land"
    arrival: ClassVar[str] = "Across"
    setback: ClassVar[str] = "did not"

    @property
    def distance(self) -> Fraction:
        return Fraction(self.goal["span"])

    @property
    def way(self) -> str:
        return self.shape

    @property
    def shown_in(self) -> Unit:
        return self.unit

    def length(self, distance: Number) -> str:
        return self.display(self.unit.to(self.shown_in, distance), self.shown_in)

    def arrived(self) -> str:
        return {"up": "At the top", "down": "At the bottom"}.get(self.way, self.arrival)

    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: self.arrived().lower(), BAD_END: self.setback}

    def moved(self, progress: Progress, text: str) -> MoveResult:
        if progress.covered < self.distance:
            return MoveResult(progress, text)
        start, stride = self.time(), progress.covered - self.progress.covered
        needed = max(Fraction(0), self.distance - self.progress.covered) / stride if stride else 0
        return MoveResult(
            self.at_the_end(progress, start + needed * (self.time(progress) - start)),
            self.arrived(),
        )

    def at_the_end(self, progress: Progress, time: Fraction) -> Progress:
        return progress._replace(stage=GOOD_END, covered=self.distance, finish=time)

    def standing(self) -> tuple[Number, ...]:
        return (self.progress.finish,)

    def height_reached(self, progress: Progress | None = None) -> Fraction:
        covered = min((progress or self.progress).covered, self.distance)
        return self.distance - covered if self.way == "down" else covered

    def again(self) -> Progress | None:
        if self.way == "down":
            return None
        return self.progress._replace(
            stage=GOING, covered=Fraction(0) if self.way == "up" else self.progress.covered
        )

    def gauge(self) -> Gauge:
        whole, stage = self.distance, self.progress.stage
        covered = whole if stage == GOOD_END else min(self.progress.covered, whole)
        if stage == BAD_END and self.way in ("up", "down"):
            covered = whole if self.way == "down" else Fraction(0)  # Fallen to the ground.
        share = float(covered / whole) if whole else 1
        return Gauge(self.way, share, f"{self.length(covered)} of {self.length(whole)}")
