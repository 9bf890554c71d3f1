from fractions import Fraction

from athletics._core.check import Limits, Refusal, Result
from athletics._core.fields import Choice, Lever, Option, Switch
from athletics._core.rulings import ruling
from athletics._core.units import Display

from ..check import ATHLETICS
from ..movement import Movement

PACES = {"walking": Option("Walking pace"), "running": Option("Running pace")}


class Swim(Movement):
    key = "sr3/swim"
    title = "Swim"
    rule = (
        "A swimmer moves at a fifth of their walking or running rate, or at half of it with fins.",
        "An Athletics (Swimming) test at TN 4, as a Complex Action, adds 1 to Quickness a success "
        "for one Combat Phase.",
    )
    specialization = "swimming"
    reads = (*ATHLETICS, "metatype", "quickness", "strength", "swimming", "passes", "load")

    pace = Choice("Pace", PACES, "walking", lever=Lever("Swim flat out", to="running"))
    fins = Switch("Swim fins", cost="×2.5", lever=Lever("Put on fins", to=True))

    @property
    def meters_per_quickness(self) -> Fraction:
        on_land = self.run_multiplier if self.pace == "running" else 1
        return Fraction(on_land, 2 if self.fins else 5) * self.burden.movement

    def obstacle(self, say: Display) -> Refusal | None:
        running = self.pace == "running"
        return self.too_laden(say, "swim at a running pace" if running else "swim", running=running)

    def tell(self, result: Result, say: Display) -> list[str]:
        meters = say(result.facts["meters_per_phase"])
        return [f"Swims {meters} this phase", self.pace_told(result, say)]

    def limits(self, say: Display) -> Limits:
        def rate(swim: Swim) -> str:
            speed = f"{say(swim.speed(0)['meters_per_turn'])} a turn"
            return "Too laden" if swim.obstacle(say) else speed

        return [(option.label, rate(self.but(pace=pace))) for pace, option in PACES.items()]

    @ruling("A load slows a swimmer, or stops them, just as it would on land.")
    def _laden(self, result: Result) -> bool:
        return not self.burden.can_run and not self.unconscious
