"""A rappel: one roll for the whole descent, or in combat a Simple Action at a time."""

from fractions import Fraction
from typing import ClassVar

from athletics._core.check import Result
from athletics._core.effects import Effect
from athletics._core.fields import Fields
from athletics._core.scene import GOING, Gauge, Move, MoveResult, Place, Progress
from athletics._core.units import METER

from ..skills.rappel import METERS_PER_ACTION, ON_THE_ROPE, RappelPush
from .runner import drop_field
from .single_roll import OverADrop

_HINDRANCE = Effect("On the rope", "tn", ON_THE_ROPE)


class RappelScene(OverADrop):
    ruling = (
        "One roll is the whole descent, and a miss leads to that character's fall. In combat each "
        "Simple Action is a move, and the last test comes at the bottom."
    )
    goals: ClassVar[Fields] = drop_field("How far a miss falls, if not the usual slip", rare=True)
    is_activity = True

    @property
    def whole(self) -> Fraction:
        return Fraction(self.check.values["height"])

    def height(self) -> Fraction:
        going = self.progress.stage == GOING
        return max(Fraction(0), self.whole - self.progress.covered) if going else Fraction(0)

    def own_moves(self) -> list[Move]:
        check, height = self.check, self.height()
        if self.whole and not height:
            return [Move("land", "Roll to land", check.but(push=False), at_once=True)]
        if not (self.in_combat and height):
            rest = check.but(height=height) if self.progress.covered else check
            return [move._replace(check=rest) for move in super().own_moves()]
        if check.values["push"] and not self.progress.pace:
            return [Move("down", "Roll for speed", RappelPush(check.values))]
        return [Move("down", f"Down {self.display(self._rate(self.progress))}")]

    def own_roll(self, move: str, result: Result) -> MoveResult:
        if move == "down":
            return self._descend(self.progress._replace(pace=result.facts["meters_per_action"]))
        return super().own_roll(move, result)

    def own_wait(self, move: str) -> MoveResult:
        return self._descend(self.progress)

    def _rate(self, progress: Progress) -> int:
        return (self.check.values["push"] and progress.pace) or METERS_PER_ACTION

    def _descend(self, progress: Progress) -> MoveResult:
        meters = min(self.height(), Fraction(self._rate(progress)))
        text = f"Down {self.display(meters)}" if meters < self.height() else "At the bottom"
        return MoveResult(progress.after(0, meters), text)

    def drop(self, result: Result) -> Fraction:
        return super().drop(result) or Fraction(result.facts["fall_meters"])

    def place(self) -> Place:
        return Place("Height", METER, self.height(), self.whole)

    def put_at(self, value: Fraction) -> MoveResult:
        height = min(value, self.whole)
        progress = self.progress._replace(stage=GOING, covered=self.whole - height)
        return MoveResult(progress, f"Is put {self.display(height)} up")

    def knocked_out(self) -> MoveResult | None:
        return self.falls(self.height()) if self._on_the_rope else None

    def collapse(self, progress: Progress) -> MoveResult:
        fall = self.falls(self.height(), progress)
        return fall._replace(text=f"{super().collapse(progress).text}. {fall.text}")

    def hindrances(self) -> tuple[Effect, ...]:
        return (_HINDRANCE,) if self._on_the_rope else ()

    def doing(self) -> str:
        return f"On the rope, +{ON_THE_ROPE}" if self._on_the_rope else super().doing()

    def own_gauge(self) -> Gauge:
        if self.progress.stage != GOING:
            return super().own_gauge()
        height = self.height()
        return Gauge("", 0, f"{self.display(height)} up" if height else "At the bottom")

    def again(self) -> Progress | None:
        return None  # They are down, though not as they meant to be.

    @property
    def _on_the_rope(self) -> bool:
        """Outside combat, someone who has yet to roll is still at the top."""
        return bool(self.height() and (self.in_combat or self.progress.covered))
