from fractions import Fraction
from functools import cached_property

from athletics._core.check import Ending, Headline, Refusal, Result, RuleTable
from athletics._core.fields import Choice, Option, OptionalWhole
from athletics._core.rulings import ruling
from athletics._core.tests import Ask, Modifier, in_play
from athletics._core.units import Display
from athletics._core.words import counted, duration

from .. import wounds
from ..check import ATHLETICS, TestedCheck, barred
from ..dice import DiceTest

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
    rule = (
        "One Athletics (Escape Artist) test. The base time is five minutes for each point of the "
        "restraint's own TN, and by the core book the successes divide it.",
        "After a failure the whole base time must pass before another try.",
    )
    tables = (
        RuleTable(
            "Implants and powers",
            ("Has", "TN"),
            [
                ("Elastic Joints", "−2"),
                ("Flex Hands", "−2"),
                ("Muscle Toner 2 or 3", "−1"),
                ("Muscle Toner 4", "−2"),
                ("Flexibility", "−1 a level"),
                ("Spare Pain Resistance 1, 3 or 6", "−1, −2 or −3"),
            ],
        ),
    )
    headline = Headline("minutes", "Minutes spent", ("minute", "minutes"), more_is_better=False)
    specialization = "escape_artist"
    reads = (
        *ATHLETICS,
        *("escape_artist", "elastic_joints", "flex_hands", "muscle_toner", "flexibility"),
    )

    restraint = Choice("Restraint", RESTRAINTS, "ropes", cost="TN")
    target = OptionalWhole("GM's own TN", 2, 30, None, rare=True, hint="Replaces the restraint's")

    @cached_property
    def test(self) -> DiceTest:
        restraint = RESTRAINTS[self.restraint]
        base = Modifier(restraint.label, restraint.number or 0)
        spare = self.pain_resistance - max(self.stun, self.physical)
        return self.athletics_test(
            Modifier("GM's TN", self.target) if self.target else base,
            *in_play(
                Modifier("Elastic Joints", -2 * self.elastic_joints),
                Modifier("Flex Hands", -2 * self.flex_hands),
                Modifier("Muscle Toner", -(self.muscle_toner // 2)),
                Modifier("Flexibility", -self.flexibility),
                Modifier("Spare Pain Resistance", -wounds.penalty(spare)),
            ),
        )

    def obstacle(self, say: Display) -> Refusal | None:
        return barred(self.test)

    def play(self, ask: Ask) -> Ending:
        roll = ask(self.test)
        base = MINUTES_PER_TN * self.test.modifiers[0].value
        minutes = Fraction(base, max(1, roll.successes))
        return roll.outcome(roll.successes), {"base_minutes": base, "minutes": minutes}

    def tell(self, result: Result, say: Display) -> list[str]:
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

    @ruling("The divided time is not rounded.")
    def _unrounded(self, result: Result) -> bool:
        return bool(result.facts.get("minutes", 0) % 1)
