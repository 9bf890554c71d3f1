"""What all Shadowrun checks share: how a test is put together, and what forbids one."""

from functools import cached_property
from typing import ClassVar

from athletics._core.check import Check, Limit, Limits, Refusal, Result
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
USUAL_TN = 4

WOUNDS = ("stun", "physical", "pain_resistance")
ATHLETICS = ("body", "athletics", "bonus_dice", *WOUNDS)


class Sr3Check(Runner, HouseRules, Check):
    game = "sr3"
    verb = "Roll"
    character_fields = Runner.fields
    house_fields = HouseRules.fields
    load_counts_from: ClassVar[int] = MOST_TO_RUN  # Kilograms a point of Strength.

    def refusal(self, say: Display) -> Refusal | None:
        if self.unconscious:
            state = "Dead." if self.dead else "Unconscious."
            if "body" not in self.reads and self.physical > wounds.TRACK:
                state = "Unconscious or dead."  # Body decides, and this skill's link has none.
            return Refusal(
                state,
                f"It takes fewer than {wounds.TRACK} boxes on each of the two tracks.",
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

    def limits(self, say: Display) -> Limits:
        return [] if self.unconscious else self.feats(say)

    def feats(self, say: Display) -> Limits:
        """The limits of someone who is conscious."""
        return []

    def feat(self, label: str, value: str, *, rolled: bool = False, running: bool = False) -> Limit:
        """A way of moving, which a load may rule out."""
        laden = self.overloaded or (running and not self.burden.can_run)
        return Limit(label, "Too laden" if laden else value, rolled)

    def notes(self, result: Result, say: Display) -> list[Note]:
        return [] if self.unconscious and not result.allowed else super().notes(result, say)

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


SKIPPED = (
    "No Athletics test: the untrained cannot default against a TN of "
    f"{DEFAULTING_BARRED_FROM} or more."
)
