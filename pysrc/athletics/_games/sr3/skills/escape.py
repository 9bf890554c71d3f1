from fractions import Fraction
from functools import cached_property

from athletics._core.check import Ending, Headline, Refusal, Result
from athletics._core.draws import Ask, Modifier
from athletics._core.fields import Choice, Option, OptionalWhole
from athletics._core.rulings import ruling
from athletics._core.units import Display
from athletics._core.words import counted, duration

from ..check import ATHLETICS, TestedCheck, barred
from ..dice import DiceTest
from ..sources import COMPANION

RESTRAINTS = {
    "ropes": Option("Ropes", 4),
    "handcuffs": Option("Handcuffs", 6),
    "straitjacket": Option("Straitjacket", 8),
    "manacles": Option("Manacles", 10, "Containment type"),
}
MINUTES_PER_TN = 5


class Escape(TestedCheck):
    key = "sr3/escape"
    title = "Escape"
    other_words = "bonds"
    lasts = True
    headline = Headline("minutes", "Minutes spent", ("minute", "minutes"), more_is_better=False)
    specialization = "escape_artist"
    reads = (*ATHLETICS, "escape_artist")

    restraint = Choice(
        "Restraint",
        RESTRAINTS,
        "ropes",
        cost="TN",
        replaced_by="target",
        words={"handcuffs": "cuffs", "straitjacket": "straightjacket"},
    )
    target = OptionalWhole(
        "Base TN", 2, 30, None, rare=True, hint="Replaces the restraint's", words={"": "tn"}
    )

    def rule(self, display: Display) -> list[str]:
        return [
            f"One Athletics (Escape Artist) test. The base time is {MINUTES_PER_TN} minutes for "
            "each point of the restraint's own TN, and by the Companion the successes divide it.",
            "After a failure the whole base time must pass before another try.",
        ]

    @cached_property
    def test(self) -> DiceTest:
        restraint = RESTRAINTS[self.restraint]
        base = Modifier(restraint.label, restraint.number or 0)
        return self.athletics_test(Modifier("Base TN", self.target) if self.target else base)

    @property
    def base_minutes(self) -> int:
        return MINUTES_PER_TN * self.test.modifiers[0].value

    def bars(self, display: Display) -> list[Refusal | None]:
        return [barred(self.test)]

    def play(self, ask: Ask) -> Ending:
        roll = ask(self.test)
        base = self.base_minutes
        minutes = Fraction(base, max(1, roll.successes))
        return roll.outcome(roll.successes), {"base_minutes": base, "minutes": minutes}

    def gives(self, display: Display) -> str:
        return f"{counted(self.base_minutes, 'minute')} ÷ successes"

    def tell(self, result: Result, display: Display) -> list[str]:
        base = counted(result.facts["base_minutes"], "minute")
        if result.missed:
            return ["Still bound", f"The next try must wait {base}."]
        time = duration(result.facts["minutes"] * 60)
        return [f"Free in {time}", f"The base time of {base}, divided by the successes."]

    @ruling(
        "Pain Resistance 1, 3 and 6 count as Light, Moderate and Serious. Its spare levels are "
        "those beyond the boxes on the fuller track."
    )
    def _spare_levels(self, result: Result) -> bool:
        return self.pain_resistance > 0

    @ruling("The successes divide the base time.", COMPANION)
    def _divided(self, result: Result) -> bool:
        return result.allowed and result.facts["minutes"] < self.base_minutes

    @ruling("The divided time is not rounded.")
    def _unrounded(self, result: Result) -> bool:
        return bool(result.facts.get("minutes", 0) % 1)
