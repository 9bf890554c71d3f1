from athletics._core.check import Outcome, Result
from athletics._core.draws import Modifier
from athletics._core.fields import Choice, Lever, Option, Text, Whole
from athletics._core.rulings import assumed
from athletics._core.units import Display

from ..check import DtnCheck, Endings

LEVELS = {
    "drills": Option("Drills", 9, "Routine practice"),
    "standard": Option("Standard", 12, "An ordinary event"),
    "high": Option("High level", 15, "A major event"),
    "world": Option("World class", 18, "A record attempt"),
}
ANY_SPORT = "The Sport specialty counts in any sport."


class Sport(DtnCheck):
    key = "towers/sport"
    title = "Sport"
    other_words = "sports"
    specialty = "sport"
    endings = Endings(
        success=("Performs as intended",),
        failure=("Falls below the standard",),
        disaster=("It goes badly wrong", "They may lose the match or get hurt."),
    )

    sport = Text("Name of the sport", "", hint="Wrestling, fencing, gymnastics")
    level = Choice("Level", LEVELS, "standard", cost="DTN", replaced_by="dtn")
    training = Whole(
        "Special training or kit",
        0,
        5,
        0,
        worth=1,
        cost="flip {} each",
        lever=Lever("Get better kit", by=1),
        personal=True,
    )
    poor_conditions = Whole("Poor weather or kit", 0, 5, 0, worth=-1, cost="flip {} each")

    def rule(self, display: Display) -> list[str]:
        return ["One flip, for any sport that the other skills do not cover."]

    def row(self) -> Option:
        return LEVELS[self.level]

    def injury(self, result: Result) -> str:
        return "Sports injury" if result.outcome is Outcome.DISASTER else ""

    def flip_modifiers(self) -> tuple[Modifier, ...]:
        return (
            Sport.training.term(self, "Training or kit"),
            Sport.poor_conditions.term(self, "Poor conditions"),
        )

    @assumed(ANY_SPORT)
    def _any_sport(self, result: Result) -> bool:
        return self.specialty in self.specialties
