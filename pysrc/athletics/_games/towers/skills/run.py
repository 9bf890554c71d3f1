from athletics._core.check import Result
from athletics._core.fields import Amount, Lever, Option, Switch, Whole
from athletics._core.rulings import assumed
from athletics._core.tests import Modifier
from athletics._core.units import METER, MILE

from ..check import DtnCheck, Endings, distance_table, fatigue

SPRINT = Option("Short sprint", 5, "To 100 m")
MEDIUM = Option("Medium distance", 9, "To 400 m")
LONG = Option("Long distance", 12, "To 1600 m")
EXTENDED = Option("Extended run", 15, "Under 26 miles")
MARATHON = Option("Marathon", 18, "26 miles or more")


class Run(DtnCheck):
    key = "towers/run"
    title = "Run"
    rule = ("One flip, to keep up a sprint or a long run. Each mile after the first costs a card.",)
    tables = (distance_table(SPRINT, MEDIUM, LONG, EXTENDED, MARATHON),)
    specialty = "running"
    endings = Endings(
        success=("Keeps up the pace",),
        failure=("Slows, or stops to recover",),
        disaster=("Exhausted", "The GM may add penalties to what they do next."),
    )

    distance = Amount("Distance", METER, 0, 1_000_000, 100, step=100)
    rough_terrain = Switch("Rough terrain", cost="flip −1")
    heavy_load = Whole(
        "Heavy load", 0, 5, 0, cost="flip −1 each", lever=Lever("Drop the load", to=0)
    )
    miles_run = Amount("Run so far", MILE, 0, 600, 0, cost="flip −1 a mile after the first")

    def row(self) -> Option:
        for row, most in ((SPRINT, 100), (MEDIUM, 400), (LONG, 1600)):
            if self.distance <= most:
                return row
        return EXTENDED if self.distance < 26 * MILE.size else MARATHON

    def flip_modifiers(self) -> tuple[Modifier, ...]:
        return (
            Modifier("Rough terrain", -self.rough_terrain),
            Modifier("Heavy load", -self.heavy_load),
            fatigue(self.miles_run),
        )

    @assumed(
        "The game's distance rows overlap and leave gaps. We put a shared edge in the easier row, "
        "count anything past 1600 m as an extended run, and start a marathon at 26 miles."
    )
    def _row_edges(self, result: Result) -> bool:
        meters = self.distance
        unlisted = meters < 50 or 1600 < meters < MILE.size or self.row() is MARATHON
        return not self.dtn and (unlisted or meters in (100, 400))

    @assumed("Fatigue counts the full miles already run, so 2.5 miles is flip −1.")
    def _full_miles(self, result: Result) -> bool:
        return self.miles_run >= 1
