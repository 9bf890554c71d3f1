"""A scene with a distance to cover, in which one side can chase the other."""

from collections.abc import Mapping
from fractions import Fraction
from typing import ClassVar

from .fields import Fields, Values
from .scene import BAD_END, GOING, GOOD_END, C, Gauge, MoveResult, Place, Progress, Scene
from .units import METER, Unit
from .words import Number

PURSUER, LEAD = "pursuer", "lead"  # The inputs with which a route prepares a chase.
ENDLESS = Fraction(10**9)  # The distance of a way with no end, which only combat has.


class Crossing(Scene[C]):
    unit: ClassVar[Unit] = METER
    shape: ClassVar[str] = "land"
    is_activity = True
    as_an_activity: ClassVar[Values] = {"span": None}
    arrival: ClassVar[str] = "Across"
    setback: ClassVar[str] = "did not"
    usual_lead: ClassVar[Number] = 10  # How far behind a pursuer starts.
    for_a_pursuer: ClassVar[Values] = {}  # Inputs in which they differ from the party.
    # A route's inputs for preparing one. `pursuer_STAT` gives them that stat.
    prepared_pursuer: ClassVar[Fields] = {}

    @property
    def distance(self) -> Fraction:
        return ENDLESS if self.goal["span"] is None else Fraction(self.goal["span"])

    @property
    def way(self) -> str:
        return self.shape

    @property
    def goes_roll_by_roll(self) -> bool:
        """Whether the rest of the way is one kind of move, made over and over."""
        return True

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
        """Ends a move. One that gets there counts only the part of its time that was needed."""
        if progress.covered < self.distance:
            return MoveResult(progress, text)
        before = self.progress
        stride = progress.covered - before.covered
        needed = max(Fraction(0), self.distance - before.covered) / stride if stride else 0
        finish = before.time + needed * (progress.time - before.time)
        arrived = progress._replace(stage=GOOD_END, covered=self.distance, finish=finish)
        return MoveResult(arrived, self.arrived())

    def got_past(self) -> Progress:
        end = self.progress.covered if self.distance == ENDLESS else self.distance
        return super().got_past()._replace(covered=end)

    def placed(self, covered: Fraction) -> Progress:
        """Their progress if they are put at a point of the way."""
        if covered >= self.distance:
            return self.got_past()
        return self.progress._replace(stage=GOING, covered=covered)

    def place(self) -> Place:
        whole, now = (
            self.unit.to(self.shown_in, n) for n in (self.distance, self.progress.covered)
        )
        end = None if self.distance == ENDLESS else Fraction(whole)
        return Place("From the start", self.shown_in, Fraction(max(now, 0)), end)

    def put_at(self, value: Fraction) -> MoveResult:
        progress = self.placed(Fraction(self.shown_in.to(self.unit, value)))
        return MoveResult(progress, f"Is put at {self.length(progress.covered)}")

    def leaving_combat(self) -> Progress:
        stops = self.distance == ENDLESS and self.progress.stage == GOING
        return self.progress._replace(stage=GOOD_END) if stops else super().leaving_combat()

    def refitted(self) -> Progress:
        progress = self.progress
        begun = progress.stage == GOOD_END or (progress.stage == GOING and progress.covered)
        moved = self.placed(progress.covered) if begun else progress
        return progress if moved.stage == progress.stage else moved

    def standing(self) -> tuple[Number, ...]:
        return (self.progress.finish,)

    def height(self, progress: Progress | None = None) -> Fraction:
        covered = self._on_the_way(progress or self.progress)
        above_ground = {"up": covered, "down": self.distance - covered}.get(self.way, 0)
        return above_ground + super().height()

    def landed(self, progress: Progress) -> Progress:
        ground = {"up": Fraction(0), "down": self.distance}.get(self.way, progress.covered)
        return super().landed(progress)._replace(covered=ground)

    def again(self) -> Progress | None:
        nowhere_to_go = self.way == "down" or (self.distance == ENDLESS and not self.in_combat)
        return None if nowhere_to_go else super().again()

    def gauge(self) -> Gauge:
        whole, covered = self.distance, self._on_the_way(self.progress)
        if (behind := -self.progress.covered) > 0:
            share = -float(behind / whole) if whole else 0
            return Gauge(self.way, share, f"{self.length(behind)} short of the start")
        if whole == ENDLESS:
            return Gauge("", 0, f"{self.length(covered)} so far")
        label = f"{self.length(covered)} of {self.length(whole)}"
        return Gauge(self.way, float(covered / whole) if whole else 1, label)

    def _on_the_way(self, progress: Progress) -> Fraction:
        return min(max(progress.covered, Fraction(0)), self.distance)
