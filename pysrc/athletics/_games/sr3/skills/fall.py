from collections.abc import Mapping
from dataclasses import replace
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
from athletics._core.draws import Ask, Modifier, in_play, net
from athletics._core.fields import Amount, Lever, Whole
from athletics._core.rulings import ruling
from athletics._core.units import METER, Display
from athletics._core.words import counted, listed

from .. import boons as does
from ..check import ANY_TEST, ATHLETICS, SKIPPED, TestedCheck, barred, jacks_by_the_book
from ..dice import DiceTest
from ..house import HouseRules
from ..wounds import BOXES, LEVELS

LEVEL = Bands(METER, (under(1), 0), (under(3), 1), (under(7), 2), (under(21), 3), beyond=4)
METERS_PER_PASS, FALLERS_INITIATIVE = 40, 30
_HEIGHTS_SHOWN = 5
JACKS_TN, JACKS_FROM, JACKS_EVERY = 5, 5, 4  # The last two are meters.


class Fall(TestedCheck):
    key = "sr3/fall"
    title = "Fall"
    dice_inputs = (*TestedCheck.dice_inputs, "combat_pool")
    other_words = "falling"
    verdicts: ClassVar[Mapping[Outcome, str]] = {
        Outcome.SUCCESS: "No damage",
        Outcome.FAILURE: "Hurt",
    }
    headline = Headline("boxes", "Boxes of damage", ("box", "boxes"), False, leads=True)
    reads = (*ATHLETICS, "impact_armor", "quickness", "zero_power", "jacks")
    uses = (
        *ANY_TEST,
        does.ATHLETICS_DICE,
        does.ATHLETICS_TN,
        does.SHORTER_FALL,
        does.ARMOR,
        does.RESISTANCE_DICE,
        does.LANDING,
    )
    asks_for = ("impact_armor",)

    distance = Amount("Distance fallen", METER, 0, 10_000, 10, upright=True)
    combat_pool = Whole(
        "Combat Pool dice",
        words={"": "pool"},
        low=0,
        high=30,
        default=0,
        hint="Added to Body in a fall",
        personal=True,
        lever=Lever("Add 2 Combat Pool dice", by=2),
    )

    def rule(self, display: Display) -> list[str]:
        rule = [
            "The Power is half the meters fallen, less half the Impact armor, each rounded down.",
            "An Athletics test at a TN equal to the meters fallen takes 1 off the Power a success.",
            "By the core book, Body and any Combat Pool dice then resist at a TN equal to the "
            "Power. Every two successes lower the Damage Level a step.",
            f"A faller acts once a pass, at initiative {FALLERS_INITIATIVE}, and drops "
            f"{display(METERS_PER_PASS)} in each pass.",
        ]
        if self.jacks == "book":
            rule.append(
                f"With Hydraulic Jacks, a conscious faller first rolls Quickness at TN {JACKS_TN}, "
                f"plus 1 for each full {display(JACKS_EVERY)} past {display(JACKS_FROM)}, plus "
                "wounds. With a success, each level takes 1 off the Power."
            )
        return rule

    def tables(self, display: Display) -> list[RuleTable]:
        spans = [span for span, _ in LEVEL.spans(display)][1:]
        if display.unit(METER) is METER:  # A fall is counted in whole meters.
            spans[:-1] = [f"{start}–{end - 1} m" for start, end in pairwise(LEVEL.edges)]
        rows = list(zip(spans, LEVELS[1:], strict=True))
        return [RuleTable("Damage Level", ("Fallen", "Level"), rows)]

    @cached_property
    def meters(self) -> int:
        effects = net(Fall.effects.terms(self.in_effect, "fall_meters"))
        return max(0, floor(self.distance) - self.gain(does.SHORTER_FALL) - effects)

    @cached_property
    def level(self) -> int:
        return LEVEL(self.meters)

    @cached_property
    def armored_power(self) -> int:
        armor = self.impact_armor + self.gain(does.ARMOR)
        return max(0, self.meters // 2 - armor // 2)

    @cached_property
    def jacks_test(self) -> DiceTest | None:
        if self.unconscious or not self.gain(does.LANDING):
            return None
        far = in_play(Modifier("Height", max(0, self.meters - JACKS_FROM) // JACKS_EVERY))
        parts = (Modifier("Landing on jacks", JACKS_TN), *far, *self.wound_modifiers)
        pool = (Modifier("Quickness", self.quickness),)
        return DiceTest("Landing test", pool, parts, decides=False, enough=1)

    @cached_property
    def _athletics_test(self) -> DiceTest:
        test = self.athletics_test(Modifier("Meters fallen", self.meters), decides=False)
        return replace(test, enough=max(1, self.armored_power))

    @cached_property
    def softening_test(self) -> DiceTest | None:
        return None if self.unconscious else self.optional(self._athletics_test)

    @cached_property
    def resistance_tests(self) -> dict[tuple[int, int], DiceTest]:
        return {}

    def resistance_test(self, landed: int, power: int) -> DiceTest:
        """Builds the test to resist the fall.

        `landed` is the Power after any landing test, and `power` after the Athletics test.
        """
        # Remembered, since the odds ask for each of these dozens of times.
        if (landed, power) not in self.resistance_tests:
            pool = in_play(
                Modifier("Body", self.body),
                *self.terms(does.RESISTANCE_DICE),
                Modifier("Combat Pool", 0 if self.unconscious else self.combat_pool),
            )
            parts = in_play(
                Modifier("Impact armor", self.armored_power - self.meters // 2),
                Modifier("Landing", landed - self.armored_power),
                Modifier("Athletics successes", power - landed),
            )
            parts = (Modifier("Power of the fall", self.meters // 2), *parts)
            test = DiceTest("Damage resistance", pool, parts, decides=False, enough=2 * self.level)
            self.resistance_tests[landed, power] = test
        return self.resistance_tests[landed, power]

    @property
    def tested(self) -> bool:
        return bool(self.meters)

    def counts(self, name: str) -> bool:
        return bool(self.jacks_test) if name == "quickness" else super().counts(name)

    def skipped(self) -> Refusal | None:
        return barred(self._athletics_test) if self.meters and not self.unconscious else None

    @property
    def impact_pass(self) -> int:
        return max(1, ceil(floor(self.distance) / METERS_PER_PASS))

    def costs(self, display: Display) -> str:
        heights = [self.distance - n * METERS_PER_PASS for n in range(1, self.impact_pass)]
        if not heights:
            return ""
        shown = [display(height) for height in heights[:_HEIGHTS_SHOWN]]
        more = "…" if len(heights) > _HEIGHTS_SHOWN else ""
        told = f"{', '.join(shown)}{more}" if more else listed(shown)
        return f"Acts at {FALLERS_INITIATIVE} when {told} up, and lands in pass {self.impact_pass}"

    def code(self, power: int) -> str:
        return f"{power}{LEVELS[self.level][0]}"

    def refusal(self, display: Display) -> Refusal | None:
        return self.too_many_dice()  # Even the unconscious can fall.

    def play(self, ask: Ask) -> Ending:
        if not self.meters:
            return Outcome.AUTOMATIC, {"boxes": 0}
        sprung = self.jacks_test and ask(self.jacks_test).successes
        landed = max(0, self.armored_power - (self.gain(does.LANDING) if sprung else 0))
        softened = ask(self.softening_test).successes if self.softening_test else 0
        power = max(0, landed - softened)
        if power == 0 and self.zero_power == "unhurt":
            boxes = 0
        else:
            resisted = ask(self.resistance_test(landed, power)).successes
            level = max(0, self.level - resisted // 2)
            boxes = BOXES[level]
        return Outcome.FAILURE if boxes else Outcome.SUCCESS, {
            "damage": self.code(self.meters // 2),
            "after_armor": self.code(self.armored_power),
            "power": power,
            "boxes": boxes,
            "impact_pass": self.impact_pass,
        }

    def gives(self, display: Display) -> str:
        if not self.meters:
            return "No damage"
        whole, armored = self.code(self.meters // 2), self.code(self.armored_power)
        return whole if whole == armored else f"{whole}, {armored} after armor"

    def tell(self, result: Result, display: Display) -> list[str]:
        facts = result.facts
        if not self.meters:
            helps = listed(aid.name for aid in self.aids()) if self.distance >= 1 else ""
            counts = helps and f"With {helps}, none of it counts. "
            return ["Unhurt", f"{counts}A drop of under {display(1)} does no damage."]
        boxes = facts["boxes"]
        wound = f"{LEVELS[BOXES.index(boxes)]} wound: {counted(boxes, 'box', 'boxes')}"
        return [
            wound if boxes else "Lands unhurt",
            f"{facts['damage']} from the fall, {facts['after_armor']} after armor, "
            f"{self.code(facts['power'])} to resist.",
            f"Hits the ground in Initiative Pass {facts['impact_pass']}.",
        ]

    def cautions(self, display: Display) -> list[str]:
        if not self.meters:
            return []
        if not self.softening_test:
            return [
                "The unconscious have no Athletics test and no Combat Pool."
                if self.unconscious
                else SKIPPED
            ]
        return ["Each Athletics success takes 1 off the Power, which is the TN to resist."]

    def harm(self, result: Result, exposure: int = 0) -> Harm:
        return {"physical": boxes} if (boxes := result.facts.get("boxes")) else {}

    @ruling("A fall is counted in whole meters, rounded down.")
    def _whole_meters(self, result: Result) -> bool:
        return self.distance != floor(self.distance)

    @ruling(HouseRules.zero_power)
    def _no_power(self, result: Result) -> bool:
        return result.facts.get("power") == 0

    _jacks = jacks_by_the_book


HOW_FAR = Question("How far down is it?", Fall.distance, "Go to the fall")
