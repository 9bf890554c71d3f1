from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import floor

from athletics._core.check import Ending, Headline, Limit, Limits, Refusal, Result
from athletics._core.draws import Ask, Modifier
from athletics._core.fields import Amount, Lever, Switch
from athletics._core.rulings import ruling
from athletics._core.units import KILOGRAM, METER, Display

from ..check import ANY_TEST, CONDITION, USUAL_TN, TestedCheck
from ..dice import DiceTest
from ..house import HouseRules
from ..sources import BOOK
from .lift import KG_PER_TN, allowance, by_weight

OVERHEAD_KG_PER_STRENGTH = 12
KG_PER_METER = 50


class Throw(TestedCheck):
    key = "sr3/throw"
    title = "Throw"
    other_words = "lifting and throwing"
    headline = Headline("meters", "Distance thrown", METER)
    reads = ("strength", *CONDITION, "overhead_target", "throw_rounding")
    uses = ANY_TEST

    weight = Amount("Weight", KILOGRAM, 0, 10_000, 10, step=5)
    push = Switch(
        "Push for range", cost="extra test", lever=Lever("Push for range", to=True), personal=True
    )
    capacity_percent = allowance()

    def rule(self, display: Display) -> list[str]:
        part = "full" if self.throw_rounding == "quotient" else "full or begun"
        return [
            f"A Strength test raises up to {display(OVERHEAD_KG_PER_STRENGTH, KILOGRAM)} a point "
            "of Strength overhead.",
            f"From there it flies Strength meters, less 1 for each {part} {KG_PER_METER} "
            "kilograms.",
            "To throw further, make a second Strength test at a TN of the kilograms ÷ "
            f"{KG_PER_TN}, rounded up. Every two successes add {display(1)}.",
        ]

    @cached_property
    def overhead_kg(self) -> Fraction:
        return Fraction(OVERHEAD_KG_PER_STRENGTH * self.strength * self.capacity_percent, 100)

    @cached_property
    def base_range(self) -> int:
        drag = self.weight / KG_PER_METER
        if self.throw_rounding == "quotient":
            return max(0, self.strength - floor(drag))
        return max(0, floor(self.strength - drag))

    @cached_property
    def overhead_test(self) -> DiceTest:
        fixed = self.overhead_target == "four"
        base = Modifier("Raising it overhead", USUAL_TN) if fixed else by_weight(self.weight)
        return replace(self.plain_test(base, name="Overhead test"), enough=1)

    @cached_property
    def range_test(self) -> DiceTest:
        return self.plain_test(by_weight(self.weight), name="Range test", decides=False)

    def bars(self, display: Display) -> list[Refusal | None]:
        if self.weight <= self.overhead_kg:
            return []
        reason = f"Too heavy to raise: the limit is {display.limit(self.overhead_kg, KILOGRAM)}."
        remedy = "It takes a lighter object, more Strength, or a larger allowance from the GM."
        return [Refusal(reason, remedy)]

    def play(self, ask: Ask) -> Ending:
        raised = ask(self.overhead_test)
        meters = self.base_range if raised.successes else 0
        if raised.successes and self.push:
            meters += ask(self.range_test).successes // 2
        return raised.outcome(raised.successes), {"overhead_kg": self.overhead_kg, "meters": meters}

    def gives(self, display: Display) -> str:
        more = f" + {display(1)} for 2 successes" if self.push else ""
        return f"Flies {display(self.base_range)}{more}"

    def tell(self, result: Result, display: Display) -> list[str]:
        if result.missed:
            return ["Cannot get it overhead"]
        meters = result.facts["meters"]
        answer = f"Throws it {display(meters)}" if meters else "Raises it, but can only drop it"
        extra = meters - self.base_range
        return [answer, f"Pushing added {display(extra)}."] if self.push else [answer]

    def feats(self, display: Display) -> Limits:
        reach = display(self.base_range) if not self.refusal(display) else "Too heavy"
        return [
            Limit("Heaviest overhead", display.limit(self.overhead_kg, KILOGRAM), rolled=True),
            Limit(f"Range of {display(self.weight, KILOGRAM)}", reach, rolled=True),
        ]

    @ruling(HouseRules.overhead_target)
    def _overhead(self, result: Result) -> bool:
        return result.allowed

    @ruling(HouseRules.throw_rounding, BOOK)
    def _rounding(self, result: Result) -> object:
        return result.allowed and not result.missed and self.weight % KG_PER_METER
