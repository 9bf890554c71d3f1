from fractions import Fraction

from athletics._core.check import Limits, Refusal, Result
from athletics._core.units import Display

from ..check import ATHLETICS, USUAL_TN, jacks_by_the_book
from ..movement import Movement


class Run(Movement):
    key = "sr3/run"
    title = "Run"
    other_words = "running sprinting"
    lasts = True
    specialization = "running"
    reads = (*ATHLETICS, "metatype", "quickness", "strength", "running", "passes", "load", "jacks")

    def rule(self, display: Display) -> list[str]:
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

    def obstacle(self, display: Display) -> Refusal | None:
        return self.too_laden(display, "run", running=True)

    def tell(self, result: Result, display: Display) -> list[str]:
        meters = display(result.facts["meters_per_phase"])
        return [f"Runs {meters} next phase", self.pace_told(result, display)]

    def feats(self, display: Display) -> Limits:
        walk, run = self.quickness * self.burden.movement, self.speed(0)["meters_per_turn"]
        return [
            self.feat("Walking", f"{display(walk)} a turn"),
            self.feat("Running", f"{display(run)} a turn", running=True),
        ]

    _jacks = jacks_by_the_book
