from fractions import Fraction
from functools import cached_property
from math import ceil, floor

from athletics._core.check import Ending, Facts, Headline, Limit, Limits, Outcome, Result
from athletics._core.draws import Ask, Modifier
from athletics._core.fields import Amount, Whole
from athletics._core.rulings import ruling
from athletics._core.units import KILOGRAM, Display
from athletics._core.words import Number, counted

from ..check import ANY_TEST, CONDITION, TestedCheck
from ..dice import DiceTest
from ..sources import COMPANION

FREE_KG_PER_STRENGTH = 25
KG_PER_TN = 10


def allowance() -> Whole:
    return Whole("Capacity (%)", 10, 500, 100, rare=True, hint="For grip, balance and ground")


def by_weight(kilograms: Fraction) -> Modifier:
    return Modifier(f"Kilograms ÷ {KG_PER_TN}", ceil(kilograms / KG_PER_TN))


class Lift(TestedCheck):
    key = "sr3/lift"
    title = "Lift"
    other_words = "lifting and throwing"
    headline = Headline("capacity_kg", "Weight managed", KILOGRAM)
    reads = ("strength", *CONDITION)
    uses = ANY_TEST

    weight = Amount("Weight", KILOGRAM, 0, 10_000, 50, step=5)
    capacity_percent = allowance()

    def rule(self, display: Display) -> list[str]:
        return [
            f"Up to {display(FREE_KG_PER_STRENGTH, KILOGRAM)} a point of Strength comes off the "
            "ground with no test. The GM may allow more or less for grip, balance and footing.",
            f"Anything heavier takes a Strength test at a TN of its kilograms ÷ {KG_PER_TN}. Each "
            "success adds a tenth to what can be lifted, rounded down, and that has to reach the "
            "weight.",
        ]

    @cached_property
    def free_kg(self) -> Fraction:
        return Fraction(FREE_KG_PER_STRENGTH * self.strength * self.capacity_percent, 100)

    @cached_property
    def test(self) -> DiceTest:
        return self.plain_test(by_weight(self.weight), name="Strength test")

    @property
    def tested(self) -> bool:
        return self.weight > self.free_kg

    @property
    def successes_needed(self) -> int:
        return ceil(ceil(self.weight - self.free_kg) * 10 / self.free_kg)

    def play(self, ask: Ask) -> Ending:
        if not self.tested:
            return Outcome.AUTOMATIC, {"free_kg": self.free_kg}
        roll = ask(self.test)
        capacity = self.free_kg + floor(self.free_kg * roll.successes / 10)
        facts = {"free_kg": self.free_kg, "capacity_kg": capacity}
        return roll.outcome(capacity >= self.weight), facts

    def merit(self, outcome: Outcome, facts: Facts) -> tuple[Number, ...]:
        return super().merit(outcome, {})  # The weight comes up or it does not.

    def gives(self, display: Display) -> str:
        if not self.tested:
            return ""
        free = display.limit(self.free_kg, KILOGRAM)
        return f"Over {free}, so it takes {counted(self.successes_needed, 'success', 'successes')}"

    def tell(self, result: Result, display: Display) -> list[str]:
        weight, free = display(self.weight, KILOGRAM), display.limit(self.free_kg, KILOGRAM)
        if result.outcome is Outcome.AUTOMATIC:
            return [f"Lifts {weight}", f"Anything up to {free} needs no test."]
        managed = display.limit(result.facts["capacity_kg"], KILOGRAM)
        return [
            f"Cannot lift {weight}" if result.missed else f"Lifts {weight}",
            f"Manages up to {managed}: {free}, and a tenth more for each success.",
        ]

    def feats(self, display: Display) -> Limits:
        return [Limit("Lifts with no test", display.limit(self.free_kg, KILOGRAM))]

    def cautions(self, display: Display) -> list[str]:
        needed = self.successes_needed
        if needed > self.test.count:
            return [f"It takes {needed} successes, which is more than there are dice."]
        return []

    @ruling("The TN is rounded up.", COMPANION)
    def _rounded_up(self, result: Result) -> object:
        return result.draws and self.weight % KG_PER_TN
