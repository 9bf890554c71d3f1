from athletics._core.bands import Bands, under, up_to
from athletics._core.check import Result, RuleTable
from athletics._core.draws import Modifier
from athletics._core.fields import Amount, Lever, Option, Switch
from athletics._core.rulings import assumed
from athletics._core.units import FOOT, Display

from ..check import DtnCheck, Endings, distance_table

IN_TWO_ROWS = 10
FAR_PAST_THE_TABLE = 25  # Feet. Few athletes jump further.
DISTANCE = Bands(
    FOOT,
    (under(5), Option("Short jump", 5)),
    (up_to(IN_TWO_ROWS), Option("Medium jump", 12)),
    (up_to(15), Option("Long jump", 15)),
    beyond=Option("Extremely long jump", 18),
)


def _edge(display: Display) -> str:
    return (
        f"Exactly {display(IN_TWO_ROWS, FOOT)}, which the game lists in two rows, is a medium jump."
    )


class Jump(DtnCheck):
    key = "towers/jump"
    title = "Jump"
    other_words = "jumping leaping"
    specialty = "jumping"
    endings = Endings(
        success=("Clears it and lands safely",),
        failure=("Falls short or stumbles", "The GM may add a slight injury."),
        disaster=("May fall into the gap", "The GM sets any damage."),
    )

    distance = Amount("Distance", FOOT, 0, 1000, 8)
    running_start = Switch(
        "Running start",
        worth=1,
        cost="flip {}",
        lever=Lever("Take a run-up", to=True),
        words={"": "running"},
    )
    slippery = Switch("Slippery or uneven", worth=-1, cost="flip {}")

    def rule(self, display: Display) -> list[str]:
        return ["One flip. The finer rules for jumping are in a chapter that we do not have."]

    def tables(self, display: Display) -> list[RuleTable]:
        return [distance_table(DISTANCE, display), *super().tables(display)]

    def row(self) -> Option:
        return DISTANCE(self.distance)

    def cautions(self, display: Display) -> list[str]:
        if self.dtn or self.distance <= FAR_PAST_THE_TABLE:
            return super().cautions(display)
        last = display(DISTANCE.edges[-1], FOOT)
        far = (
            f"The game's table has one row for all jumps over {last}. The GM may rule this one out."
        )
        return [*super().cautions(display), far]

    def injury(self, result: Result) -> str:
        return "Hurt in a jump" if result.missed else ""

    def flip_modifiers(self) -> tuple[Modifier, ...]:
        return Jump.running_start.term(self), Jump.slippery.term(self)

    @assumed(_edge)
    def _overlap(self, result: Result) -> bool:
        return self.distance == IN_TWO_ROWS and not self.dtn
