from athletics._core.check import Result
from athletics._core.draws import Modifier
from athletics._core.fields import Amount, Choice, Lever, Option, Switch, Whole
from athletics._core.rulings import assumed
from athletics._core.units import HOUR, Display

from ..check import Endings, HalfSpeedCheck, fatigue

WATERS = {
    "calm": Option("Calm", 9, "A lake or a pool"),
    "river": Option("Slow river", 12, "Or a stream"),
    "choppy": Option("Choppy", 15, "Waves"),
    "stormy": Option("Stormy", 18, "Or a strong current"),
}


class Swim(HalfSpeedCheck):
    key = "towers/swim"
    title = "Swim"
    other_words = "swimming drowning"
    lasts = True
    specialty = "swimming"
    moves = "Swims"
    endings = Endings(
        success=("Swims at half speed",),
        failure=("No progress this round",),
        disaster=("Starts to sink", "They may drown without help, or a success next round."),
    )

    water = Choice("Water", WATERS, "calm", cost="DTN", replaced_by="dtn")
    rough_weather = Switch("Rough weather", worth=-1, cost="flip {}")
    encumbered = Whole(
        "Heavy gear",
        0,
        5,
        0,
        worth=-1,
        cost="flip {} each",
        lever=Lever("Drop the gear", to=0),
        personal=True,
    )
    hours_swum = Amount(
        "Time swum so far", HOUR, 0, 100, 0, cost="flip −1 an hour after the first", personal=True
    )

    def rule(self, display: Display) -> list[str]:
        return ["One flip a round. Each hour in the water after the first costs a card."]

    def row(self) -> Option:
        return WATERS[self.water]

    def flip_modifiers(self) -> tuple[Modifier, ...]:
        return (
            Swim.encumbered.term(self),
            Swim.rough_weather.term(self),
            fatigue(self.hours_swum),
        )

    @assumed("Fatigue counts the full hours already swum, so 2.5 hours is flip −1.")
    def _full_hours(self, result: Result) -> bool:
        return self.hours_swum >= 1
