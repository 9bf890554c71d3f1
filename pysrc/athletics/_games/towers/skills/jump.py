from athletics._core.check import Result
from athletics._core.fields import Amount, Lever, Option, Switch
from athletics._core.rulings import assumed
from athletics._core.tests import Modifier
from athletics._core.units import FOOT

from ..check import DtnCheck, Endings, distance_table

SHORT = Option("Short jump", 5, "Under 5 ft")
MEDIUM = Option("Medium jump", 12, "5 to 10 ft")
LONG = Option("Long jump", 15, "Over 10 ft, to 15")
EXTREME = Option("Extremely long jump", 18, "Over 15 ft")


class Jump(DtnCheck):
    key = "towers/jump"
    title = "Jump"
    rule = ("One flip. The finer rules for jumping are in a chapter that we do not have.",)
    tables = (distance_table(SHORT, MEDIUM, LONG, EXTREME),)
    specialty = "jumping"
    endings = Endings(
        success=("Clears it and lands safely",),
        failure=("Falls short or stumbles", "The GM may add a slight injury."),
        disaster=("May fall into the gap", "The GM sets any damage."),
    )

    distance = Amount("Distance", FOOT, 0, 1000, 8)
    running_start = Switch("Running start", cost="flip +1", lever=Lever("Take a run-up", to=True))
    slippery = Switch("Slippery or uneven", cost="flip −1")

    def row(self) -> Option:
        if self.distance < 5:
            return SHORT
        return MEDIUM if self.distance <= 10 else LONG if self.distance <= 15 else EXTREME

    def flip_modifiers(self) -> tuple[Modifier, ...]:
        return (
            Modifier("Running start", int(self.running_start)),
            Modifier("Slippery or uneven", -self.slippery),
        )

    @assumed("Exactly 10 feet, which the game lists in two rows, is a medium jump.")
    def _overlap(self, result: Result) -> bool:
        return self.distance == 10 and not self.dtn
