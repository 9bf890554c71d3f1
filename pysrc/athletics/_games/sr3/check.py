"""What all Shadowrun checks share: how a test is put together, and what forbids one."""

from functools import cached_property
from typing import ClassVar

from athletics._core.check import Check, Refusal, Result, RuleTable
from athletics._core.fields import Whole
from athletics._core.rulings import Note, ruling
from athletics._core.tests import Modifier, in_play, net
from athletics._core.units import KILOGRAM, Display

from . import wounds
from .character import Runner
from .dice import DiceTest
from .encumbrance import MOST_TO_MOVE, MOST_TO_RUN
from .house import HouseRules

DEFAULTING = 4
DEFAULTING_BARRED_FROM = 8
TURN_SECONDS = 3

WOUNDS = ("stun", "physical", "pain_resistance")
ATHLETICS = ("body", "athletics", "bonus_dice", *WOUNDS)


class Sr3Check(Runner, HouseRules, Check):
    game = "sr3"
    verb = "Roll"
    character_fields = Runner.fields
    house_fields = HouseRules.fields
    load_counts_from: ClassVar[int] = MOST_TO_RUN  # Kilograms a point of Strength.
    title = "Tests and wounds"
    rule: ClassVar[tuple[str, ...]] = (
        "These basics are the core book's, as fan digests and open-source tools report them.",
        "Roll a die for each point. A 6 is rolled again and added. Every die that reaches the "
        "target number (TN) is a success, and a TN is never below 2. If every die shows 1, the "
        "check is a disaster. An open test has no TN and keeps its highest die.",
        "An Athletics test rolls the specialization, or else Athletics, plus bonus dice. Someone "
        "with neither defaults to Body (Quickness for a jump) at +4 TN, and cannot default when "
        "the TN is already 8 or more. A Strength test rolls Strength.",
        "Stun and Physical wounds each raise the TN of every test but damage resistance. Ten boxes "
        "on either track is unconscious. Stun past ten becomes Physical, and Physical past "
        "10 + Body is death.",
    )
    tables: ClassVar[tuple[RuleTable, ...]] = (
        RuleTable(
            "Wounds",
            ("Level", "Boxes", "Effect"),
            [
                (level, str(n), f"+{wounds.penalty(n)} TN" if n < wounds.TRACK else "Unconscious")
                for level, n in zip(wounds.LEVELS[1:], wounds.BOXES[1:], strict=True)
            ],
        ),
        RuleTable(
            "Karma Pool",
            ("Use", "Cost"),
            [
                ("Reroll a test's failed dice", "1, then 2, then 3"),
                ("Reroll one die of an open test", "1, then 2, then 3"),
                ("Make all ones a plain failure, with no reroll", "1"),
                ("Buy a success, once one was rolled", "1, for good"),
                ("Add dice before the roll, up to the rating", "1, then 2, then 3"),
            ],
        ),
    )

    def refusal(self, say: Display) -> Refusal | None:
        if self.unconscious:
            state = "Dead." if self.dead else "Unconscious."
            if "body" not in self.reads and self.physical > wounds.TRACK:
                state = "Unconscious or dead."  # Body decides, and this skill's link has none.
            return Refusal(
                state, "It takes fewer than 10 boxes on both the Stun and the Physical track."
            )
        return self.obstacle(say)

    def obstacle(self, say: Display) -> Refusal | None:
        """Why someone who is conscious still cannot make this check."""
        return None

    def too_laden(self, say: Display, action: str, *, running: bool = False) -> Refusal | None:
        most = self.strength * (MOST_TO_RUN if running else MOST_TO_MOVE)
        if self.load <= most:
            return None
        return Refusal(
            f"Too laden to {action}.",
            f"Cut the load from {say(self.load, KILOGRAM)} to {say.limit(most, KILOGRAM)} or less.",
        )

    def notes(self, result: Result) -> list[Note]:
        return [] if self.unconscious and not result.allowed else super().notes(result)

    @ruling("Each row of the load table is an upper bound.")
    def _load_rows(self, result: Result) -> bool:
        return "load" in self.reads and self.load > self.strength * self.load_counts_from


class TestedCheck(Sr3Check):
    """A check with a test in it, which the GM may adjust."""

    modifier = Whole("TN modifier", -20, 20, 0, rare=True, hint="Terrain, light, anything else")
    extra_dice = Whole("Extra dice", 0, 20, 0, rare=True)

    specialization: ClassVar[str] = ""
    defaults_to: ClassVar[str] = "body"

    @cached_property
    def _circumstances(self) -> tuple[Modifier, ...]:
        return in_play(
            Modifier("Stun wounds", self.stun_penalty),
            Modifier("Physical wounds", self.physical_penalty),
            Modifier("GM's modifier", self.modifier),
        )

    def _pool(self, rating: str, bonus: int = 0) -> tuple[Modifier, ...]:
        return in_play(
            Modifier(self.fields[rating].label, getattr(self, rating)),
            Modifier("Bonus dice", bonus),
            Modifier("GM's extra dice", self.extra_dice),
        )

    def athletics_test(
        self,
        *parts: Modifier,
        name: str = "Athletics test",
        decides: bool = True,
        ceiling: int | None = None,
    ) -> DiceTest:
        modifiers = parts + self._circumstances
        for rating in (self.specialization, "athletics"):
            if rating and getattr(self, rating):
                pool = self._pool(rating, self.bonus_dice)
                return DiceTest(name, pool, modifiers, ceiling, decides)
        modifiers += (Modifier("Defaulting", DEFAULTING),)
        pool = self._pool(self.defaults_to)
        return DiceTest(name, pool, modifiers, ceiling, decides, defaulted=True)

    def strength_test(self, base: Modifier, *, name: str, decides: bool = True) -> DiceTest:
        return DiceTest(name, self._pool("strength"), (base, *self._circumstances), None, decides)

    @ruling("Pain Resistance comes off each track's boxes before its wound modifier is read.")
    def _pain_resistance(self, result: Result) -> object:
        hurt = (self.stun or self.physical) and not self.unconscious
        return result.draws and self.pain_resistance and hurt


def barred(test: DiceTest) -> Refusal | None:
    """An untrained character cannot default to an attribute against a TN of 8 or more."""
    target = net(test.modifiers) - DEFAULTING
    if not test.defaulted or test.target is None or target < DEFAULTING_BARRED_FROM:
        return None
    return Refusal(
        f"Too hard for the untrained, at TN {target}.",
        f"It takes a point of Athletics, or a TN of {DEFAULTING_BARRED_FROM - 1} or less.",
    )


def optional(test: DiceTest) -> DiceTest | None:
    """An optional test that is barred is skipped, and counts as no successes."""
    return None if barred(test) else test


SKIPPED = "No Athletics test: the untrained cannot default against a TN of 8 or more."
