from fractions import Fraction

from athletics._core.check import Limits, Refusal, Result
from athletics._core.units import Display

from ..check import ATHLETICS
from ..movement import Movement


class Run(Movement):
    key = "sr3/run"
    title = "Run"
    rule = (
        "By the core book a character walks Quickness meters in a Combat Turn, and runs three "
        "times that. A dwarf runs twice that.",
        "An Athletics (Running) test at TN 4, as a Complex Action, adds 1 to Quickness a success "
        "for the next Combat Phase. The GM sets any modifier for the terrain.",
    )
    specialization = "running"
    reads = (*ATHLETICS, "metatype", "quickness", "strength", "running", "passes", "load")

    @property
    def meters_per_quickness(self) -> Fraction:
        return Fraction(self.run_multiplier)

    def obstacle(self, say: Display) -> Refusal | None:
        return self.too_laden(say, "run", running=True)

    def tell(self, result: Result, say: Display) -> list[str]:
        meters = say(result.facts["meters_per_phase"])
        return [f"Runs {meters} next phase", self.pace_told(result, say)]

    def limits(self, say: Display) -> Limits:
        walk = 0 if self.overloaded else self.quickness * self.burden.movement
        run = f"{say(self.speed(0)['meters_per_turn'])} a turn"
        return [
            ("Walking", f"{say(walk)} a turn"),
            ("Running", run if self.burden.can_run else "Too laden"),
        ]
