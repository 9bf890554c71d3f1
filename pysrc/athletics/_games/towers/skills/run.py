from athletics._core.bands import Bands, under, up_to
from athletics._core.check import Outcome, Result, RuleTable
from athletics._core.draws import Modifier
from athletics._core.fields import Amount, Lever, Option, Switch, Whole
from athletics._core.rulings import assumed
from athletics._core.units import METER, MILE, Display

from ..check import DtnCheck, Endings, distance_table, fatigue

MARATHON = Option("Marathon", 18)
MARATHON_MILES = 26
DISTANCE = Bands(
    METER,
    (up_to(100), Option("Short sprint", 5)),
    (up_to(400), Option("Medium distance", 9)),
    (up_to(1600), Option("Long distance", 12)),
    (under(MARATHON_MILES, MILE), Option("Extended run", 15)),
    beyond=MARATHON,
)
SHORTEST_LISTED = 50


def _edges(display: Display) -> str:
    return (
        "The game's distance rows overlap and leave gaps. We put a shared edge in the easier row, "
        f"count anything past {display(DISTANCE.edges[2])} as an extended run, and start a "
        f"marathon at {display(MARATHON_MILES, MILE)}."
    )


class Run(DtnCheck):
    key = "towers/run"
    title = "Run"
    other_words = "running sprinting"
    lasts = True
    specialty = "running"
    endings = Endings(
        success=("Keeps up the pace",),
        failure=("Slows, or stops to recover",),
        disaster=("Exhausted", "The GM may add penalties to what they do next."),
    )

    distance = Amount("Distance", METER, 0, 1_000_000, 100, step=100, edges=DISTANCE.edges)
    rough_terrain = Switch("Rough terrain", words={"": "rough"}, worth=-1, cost="flip {}")
    heavy_load = Whole(
        "Heavy load",
        0,
        5,
        0,
        worth=-1,
        cost="flip {} each",
        lever=Lever("Drop the load", to=0),
        personal=True,
    )
    miles_run = Amount(
        "Run so far", MILE, 0, 600, 0, cost="flip −1 a mile after the first", personal=True
    )

    def rule(self, display: Display) -> list[str]:
        return [
            "One flip, to keep up a sprint or a long run. Each mile after the first costs a card."
        ]

    def tables(self, display: Display) -> list[RuleTable]:
        return [distance_table(DISTANCE, display), *super().tables(display)]

    def row(self) -> Option:
        return DISTANCE(self.distance)

    def injury(self, result: Result) -> str:
        return "Exhausted" if result.outcome is Outcome.DISASTER else ""

    def flip_modifiers(self) -> tuple[Modifier, ...]:
        return Run.rough_terrain.term(self), Run.heavy_load.term(self), fatigue(self.miles_run)

    @assumed(_edges)
    def _row_edges(self, result: Result) -> bool:
        meters, (sprint, medium, long, _) = self.distance, DISTANCE.edges
        unlisted = meters < SHORTEST_LISTED or long < meters < MILE.size or self.row() is MARATHON
        return not self.dtn and (unlisted or meters in (sprint, medium))

    @assumed("Fatigue counts the full miles already run, so 2.5 miles is flip −1.")
    def _full_miles(self, result: Result) -> bool:
        return self.miles_run >= 1
