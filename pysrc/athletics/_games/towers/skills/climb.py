from athletics._core.check import Facts, Outcome, Result
from athletics._core.draws import Modifier
from athletics._core.fields import Amount, Choice, Lever, Option, Switch, Whole
from athletics._core.units import FOOT, Display
from athletics._core.words import signed

from ..check import Endings, HalfSpeedCheck

SURFACES = {
    "ladder": Option("Ladder", 5, "Or steep stairs"),
    "rope": Option("Rope", 9),
    "hill": Option("Steep hill", 12, "Or a rocky slope"),
    "wall": Option("Wall", 15, "Or a building's side"),
    "cliff": Option("Cliff", 18, "A mountainside"),
}
WIND = -1
WINDS = {
    "none": Option("None"),
    "shift": Option(f"Shift {signed(WIND)}"),
    "flip": Option(f"Flip {signed(WIND)}"),
    "both": Option("Both"),
}


class Climb(HalfSpeedCheck):
    key = "towers/climb"
    title = "Climb"
    other_words = "climbing falling"
    lasts = True
    specialty = "climbing"
    moves = "Climbs"
    endings = Endings(
        success=("Climbs at half speed",),
        failure=("No progress this round",),
        disaster=("Falls", "The GM sets the damage."),
    )

    surface = Choice("Surface", SURFACES, "hill", cost="DTN", replaced_by="dtn")
    wet = Switch("Wet or icy", worth=-1, cost="flip {}")
    tools = Whole(
        "Climbing tools",
        0,
        5,
        0,
        worth=1,
        cost="shift {} each",
        lever=Lever("Add a climbing tool", by=1),
        personal=True,
    )
    current_height = Amount("Height so far", FOOT, 0, 30_000, 10, step=5)
    wind = Choice("Strong wind", WINDS, "none", short="Wind:", needs_name=True)

    def rule(self, display: Display) -> list[str]:
        return [
            "One flip a round, going up or down. Strong wind costs a shift, a flip or both, as the "
            "GM sees fit. Without tools, a wall or a cliff may be ruled impossible.",
            "The GM sets falling damage; its rules are in a chapter that we do not have.",
        ]

    def row(self) -> Option:
        return SURFACES[self.surface]

    def flip_modifiers(self) -> tuple[Modifier, ...]:
        windy = self.wind in ("flip", "both")
        return Climb.wet.term(self), Modifier("Strong wind", WIND if windy else 0)

    def shift_modifiers(self) -> tuple[Modifier, ...]:
        windy = self.wind in ("shift", "both")
        return Climb.tools.term(self), Modifier("Strong wind", WIND if windy else 0)

    def more_facts(self, outcome: Outcome) -> Facts:
        fallen = self.current_height if outcome is Outcome.DISASTER else 0
        return {**super().more_facts(outcome), "fall_feet": fallen}

    def tell(self, result: Result, display: Display) -> list[str]:
        answer, *details = super().tell(result, display)
        if result.outcome is Outcome.DISASTER:
            fallen = self.current_height
            answer = f"Falls {display(fallen, FOOT)}" if fallen else "Slips off at ground level"
        return [answer, *details]

    def injury(self, result: Result) -> str:
        return "Hurt in a fall" if result.facts["fall_feet"] else ""

    def cautions(self, display: Display) -> list[str]:
        bare = self.surface in ("wall", "cliff") and not self.tools
        ruled_out = ["Without tools, the GM may rule this climb impossible."] if bare else []
        return super().cautions(display) + ruled_out
