from fractions import Fraction
from functools import cached_property
from math import floor

from athletics._core.check import Ending, Headline, Limits, Refusal, Result
from athletics._core.fields import Amount, Lever, Switch
from athletics._core.rulings import ruling
from athletics._core.tests import Ask, Modifier
from athletics._core.units import KILOGRAM, METER, Display

from ..check import WOUNDS, TestedCheck
from ..dice import DiceTest
from ..house import HouseRules
from .lift import allowance, by_weight

OVERHEAD_KG_PER_STRENGTH = 12


class Throw(TestedCheck):
    key = "sr3/throw"
    title = "Throw"
    rule = (
        "A Strength test raises up to 12 kg a point of Strength overhead.",
        "From there it flies Strength − kilograms ÷ 50 meters, rounded down.",
        "To throw further, make a second Strength test at a TN of the kilograms ÷ 10, rounded up. "
        "Every two successes add a meter.",
    )
    headline = Headline("meters", "Distance thrown", METER)
    reads = ("strength", *WOUNDS, "overhead_target", "throw_rounding")

    weight = Amount("Weight", KILOGRAM, 0, 10_000, 10, step=5)
    push = Switch("Push for range", cost="extra test", lever=Lever("Push for range", to=True))
    capacity_percent = allowance()

    @cached_property
    def overhead_kg(self) -> Fraction:
        return Fraction(OVERHEAD_KG_PER_STRENGTH * self.strength * self.capacity_percent, 100)

    @cached_property
    def base_range(self) -> int:
        drag = self.weight / 50
        if self.throw_rounding == "quotient":
            return max(0, self.strength - floor(drag))
        return max(0, floor(self.strength - drag))

    @cached_property
    def overhead_test(self) -> DiceTest:
        fixed = self.overhead_target == "four"
        base = Modifier("Raising it overhead", 4) if fixed else by_weight(self.weight)
        return self.strength_test(base, name="Overhead test")

    @cached_property
    def range_test(self) -> DiceTest:
        return self.strength_test(by_weight(self.weight), name="Range test", decides=False)

    def obstacle(self, say: Display) -> Refusal | None:
        if self.weight <= self.overhead_kg:
            return None
        return Refusal(
            f"Too heavy to raise: the limit is {say.limit(self.overhead_kg, KILOGRAM)}.",
            "It takes a lighter object, more Strength, or a larger allowance from the GM.",
        )

    def play(self, ask: Ask) -> Ending:
        raised = ask(self.overhead_test)
        meters = self.base_range if raised.successes else 0
        if raised.successes and self.push:
            meters += ask(self.range_test).successes // 2
        return raised.outcome(raised.successes), {"overhead_kg": self.overhead_kg, "meters": meters}

    def tell(self, result: Result, say: Display) -> list[str]:
        if result.missed:
            return ["Cannot get it overhead"]
        meters = result.facts["meters"]
        answer = f"Throws it {say(meters)}" if meters else "Raises it, but can only drop it"
        extra = meters - self.base_range
        return [answer, f"Pushing added {say(extra)}."] if self.push else [answer]

    def limits(self, say: Display) -> Limits:
        return [
            ("Heaviest overhead", say.limit(self.overhead_kg, KILOGRAM)),
            (f"Range of {say(self.weight, KILOGRAM)}", say(self.base_range)),
        ]

    @ruling(HouseRules.overhead_target)
    def _overhead(self, result: Result) -> bool:
        return result.allowed

    @ruling(HouseRules.throw_rounding)
    def _rounding(self, result: Result) -> object:
        return result.allowed and not result.missed and self.weight % 50
