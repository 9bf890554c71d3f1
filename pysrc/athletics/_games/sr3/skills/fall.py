from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from math import ceil, floor
from typing import ClassVar

from athletics._core.bands import Bands, under
from athletics._core.check import (
    Ending,
    Harm,
    Headline,
    Outcome,
    Question,
    Refusal,
    Result,
    RuleTable,
)
from athletics._core.fields import Amount, Lever, Whole
from athletics._core.rulings import ruling
from athletics._core.tests import Ask, Modifier, in_play
from athletics._core.units import METER, Display
from athletics._core.words import counted

from ..check import ATHLETICS, SKIPPED, TestedCheck, optional
from ..dice import DiceTest
from ..house import HouseRules
from ..wounds import BOXES, LEVELS

LEVEL = Bands(METER, (under(1), 0), (under(3), 1), (under(7), 2), (under(21), 3), beyond=4)
METERS_PER_PASS = 40


class Fall(TestedCheck):
    key = "sr3/fall"
    title = "Fall"
    verdicts: ClassVar[Mapping[Outcome, str]] = {
        Outcome.SUCCESS: "No damage",
        Outcome.FAILURE: "Hurt",
    }
    headline = Headline("boxes", "Boxes of damage", ("box", "boxes"), False, leads=True)
    reads = (*ATHLETICS, "impact_armor", "zero_power")
    asks_for = ("impact_armor",)

    distance = Amount("Distance fallen", METER, 0, 10_000, 10)
    combat_pool = Whole(
        "Combat Pool dice",
        *(0, 30, 0),
        hint="Added to Body",
        lever=Lever("Add 2 Combat Pool dice", by=2),
    )

    def rule(self, say: Display) -> list[str]:
        return [
            "The Power is half the meters fallen, less half the Impact armor, each rounded down.",
            "An Athletics test at a TN equal to the meters fallen takes 1 off the Power a success.",
            "By the core book, Body and any Combat Pool dice then resist at a TN equal to the "
            "Power. Every two successes lower the Damage Level a step.",
            f"A faller acts once a pass, at initiative 30, and drops {say(METERS_PER_PASS)} in "
            "each pass.",
        ]

    def tables(self, say: Display) -> list[RuleTable]:
        spans = [span for span, _ in LEVEL.spans(say)][1:]
        if say.unit(METER) is METER:  # A fall is counted in whole meters.
            spans[:-1] = [f"{start}–{end - 1} m" for start, end in pairwise(LEVEL.edges)]
        rows = list(zip(spans, LEVELS[1:], strict=True))
        return [RuleTable("Damage Level", ("Fallen", "Level"), rows)]

    @cached_property
    def meters(self) -> int:
        return floor(self.distance)

    @cached_property
    def level(self) -> int:
        return LEVEL(self.meters)

    @cached_property
    def armored_power(self) -> int:
        return max(0, self.meters // 2 - self.impact_armor // 2)

    @cached_property
    def landing_test(self) -> DiceTest | None:
        test = self.athletics_test(Modifier("Meters fallen", self.meters), decides=False)
        return None if self.unconscious else optional(test)

    @cached_property
    def resistance_tests(self) -> dict[int, DiceTest]:
        return {}

    def resistance_test(self, power: int) -> DiceTest:
        # Remembered, since the odds ask for each of these dozens of times.
        if power not in self.resistance_tests:
            pool = in_play(Modifier("Body", self.body), Modifier("Combat Pool", self.combat_pool))
            parts = in_play(
                Modifier("Impact armor", self.armored_power - self.meters // 2),
                Modifier("Athletics successes", power - self.armored_power),
            )
            parts = (Modifier("Power of the fall", self.meters // 2), *parts)
            self.resistance_tests[power] = DiceTest("Damage resistance", pool, parts, decides=False)
        return self.resistance_tests[power]

    def code(self, power: int) -> str:
        return f"{power}{LEVELS[self.level][0]}"

    def refusal(self, say: Display) -> Refusal | None:
        return None  # Even the unconscious can fall.

    def play(self, ask: Ask) -> Ending:
        if not self.meters:
            return Outcome.AUTOMATIC, {"boxes": 0}
        softened = ask(self.landing_test).successes if self.landing_test else 0
        power = max(0, self.armored_power - softened)
        if power == 0 and self.zero_power == "unhurt":
            boxes = 0
        else:
            resisted = ask(self.resistance_test(power)).successes
            level = max(0, self.level - resisted // 2)
            boxes = BOXES[level]
        return Outcome.FAILURE if boxes else Outcome.SUCCESS, {
            "damage": self.code(self.meters // 2),
            "after_armor": self.code(self.armored_power),
            "power": power,
            "boxes": boxes,
            "impact_pass": ceil(self.meters / METERS_PER_PASS),
        }

    def tell(self, result: Result, say: Display) -> list[str]:
        facts = result.facts
        if not self.meters:
            return ["Unhurt", f"A drop of under {say(1)} does no damage."]
        boxes = facts["boxes"]
        wound = f"{LEVELS[BOXES.index(boxes)]} wound: {counted(boxes, 'box', 'boxes')}"
        return [
            wound if boxes else "Lands unhurt",
            f"{facts['damage']} from the fall, {facts['after_armor']} after armor, "
            f"{self.code(facts['power'])} to resist.",
            f"Hits the ground in Initiative Pass {facts['impact_pass']}.",
        ]

    def cautions(self, say: Display) -> list[str]:
        if not self.meters:
            return []
        if not self.landing_test:
            return ["No Athletics test while unconscious." if self.unconscious else SKIPPED]
        return ["Each Athletics success takes 1 off the Power, which is the TN to resist."]

    def harm(self, result: Result, exposure: int = 0) -> Harm:
        return {"physical": boxes} if (boxes := result.facts["boxes"]) else {}

    @ruling("A fall is counted in whole meters, rounded down.")
    def _whole_meters(self, result: Result) -> bool:
        return self.distance != self.meters

    @ruling(HouseRules.zero_power)
    def _no_power(self, result: Result) -> bool:
        return result.facts.get("power") == 0


HOW_FAR = Question("How far down is it?", Fall.distance, "Go to the fall")
