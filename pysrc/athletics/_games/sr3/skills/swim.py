from fractions import Fraction

from athletics._core.check import Limits, Refusal, Result
from athletics._core.fields import Choice, Lever, Option, Switch
from athletics._core.rulings import ruling
from athletics._core.units import Display
from athletics._core.words import figure

from .. import boons as does
from ..check import ATHLETICS, USUAL_TN
from ..movement import Movement

PACES = {"walking": Option("Walking pace"), "running": Option("Running pace")}
BARE, FINNED = Fraction(1, 5), Fraction(1, 2)  # Of the speed on land.


class Swim(Movement):
    key = "sr3/swim"
    title = "Swim"
    other_words = "swimming"
    lasts = True
    specialization = "swimming"
    reads = (*ATHLETICS, "metatype", "quickness", "strength", "swimming", "passes", "load")
    uses = (*Movement.uses, does.FINS)

    pace = Choice(
        "Pace", PACES, "walking", lever=Lever("Swim flat out", to="running"), personal=True
    )
    fins = Switch(
        "Swim fins",
        cost=f"×{figure(FINNED / BARE)}",
        lever=Lever("Put on fins", to=True),
        personal=True,
    )

    def rule(self, display: Display) -> list[str]:
        return [
            "A swimmer moves at a fifth of their walking or running rate, or at half of it with "
            "fins.",
            f"An Athletics (Swimming) test at TN {USUAL_TN}, as a Complex Action, adds 1 to "
            "Quickness a success for one Combat Phase.",
        ]

    @property
    def at_a_run(self) -> bool:
        return self.pace == "running"

    @property
    def meters_per_quickness(self) -> Fraction:
        on_land = self.running_multiplier if self.at_a_run else 1
        return (
            on_land * (FINNED if self.fins or self.gain(does.FINS) else BARE) * self.burden.movement
        )

    def obstacle(self, display: Display) -> Refusal | None:
        running = self.at_a_run
        return self.too_laden(
            display, "swim at a running pace" if running else "swim", running=running
        )

    def tell(self, result: Result, display: Display) -> list[str]:
        meters = display(result.facts["meters_per_phase"])
        return [f"Swims {meters} this phase", self.pace_told(result, display)]

    def feats(self, display: Display) -> Limits:
        rates = {pace: self.but(pace=pace).speed(0)["meters_per_turn"] for pace in PACES}
        return [
            self.feat(PACES[pace].label, f"{display(rate)} a turn", running=pace == "running")
            for pace, rate in rates.items()
        ]

    @ruling("A load slows a swimmer, or stops them, just as it would on land.")
    def _laden(self, result: Result) -> bool:
        return not self.burden.can_run and not self.unconscious
