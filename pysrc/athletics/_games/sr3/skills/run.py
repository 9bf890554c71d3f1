from fractions import Fraction

from athletics._core.check import Limits, Refusal, Result
from athletics._core.units import Display

from ..check import ATHLETICS, USUAL_TN, jacks_by_the_book
from ..movement import Movement


class Run(Movement):
    key = "sr3/run"
    title = "Run"
    lasts = True
    specialization = "running"
    reads = (*ATHLETICS, "metatype", "quickness", "strength", "running", "passes", "load")

    def rule(self, say: Display) -> list[str]:
        return [
            "By the core book a character walks Quickness meters in a Combat Turn, and runs three "
            "times that. A dwarf runs twice that.",
            f"An Athletics (Running) test at TN {USUAL_TN}, as a Complex Action, adds 1 to "
            "Quickness a success for the next Combat Phase. The GM sets any modifier for the "
            "terrain.",
        ]

    @property
    def meters_per_quickness(self) -> Fraction:
        return Fraction(self.running_multiplier)

    def obstacle(self, say: Display) -> Refusal | None:
        return self.too_laden(say, "run", running=True)

    def tell(self, result: Result, say: Display) -> list[str]:
        meters = say(result.facts["meters_per_phase"])
        return [f"Runs {meters} next phase", self.pace_told(result, say)]

    def feats(self, say: Display) -> Limits:
        walk, run = self.quickness * self.burden.movement, self.speed(0)["meters_per_turn"]
        return [
            self.feat("Walking", f"{say(walk)} a turn"),
            self.feat("Running", f"{say(run)} a turn", running=True),
        ]

    _jacks = jacks_by_the_book
