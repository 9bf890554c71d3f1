"""What all Shadowrun checks share: how a test is put together, and what forbids one."""

from functools import cache, cached_property
from typing import ClassVar

from athletics._core.check import Aid, Check, Limit, Limits, Refusal, Result, Tip, Waivable
from athletics._core.draws import Modifier, in_play, net
from athletics._core.fields import Switch, Whole
from athletics._core.rulings import HOUSE_RULE, Note, ruling
from athletics._core.units import KILOGRAM, Display

from . import boons as does
from . import wounds
from .abilities import ABILITIES
from .boons import Boon, Kind
from .character import Runner
from .dice import DiceTest
from .encumbrance import MOST_TO_MOVE, MOST_TO_RUN
from .house import HouseRules

DEFAULTING = 4
DEFAULTING_BARRED_FROM = 8
TURN_SECONDS = 3
USUAL_TN = 4
COMPLEX_ACTION = "Complex Action"
LARGEST_POOL = 150

# What any test reads of a character, and what an Athletics test does.
CONDITION = ("stun", "physical", "effects")
ATHLETICS = ("body", "athletics", "bonus_dice", *CONDITION)
# The kinds of boon that any test uses, and those that an Athletics test does.
ANY_TEST = (does.DICE, does.TN, does.PAIN, does.NO_STUN_PENALTY)
ATHLETICS_TEST = (*ANY_TEST, does.ATHLETICS_DICE, does.ATHLETICS_TN, does.OVERFLOW)


class Sr3Check(Runner, HouseRules, Check):
    game = "sr3"
    verb = "Roll"
    character_fields = Runner.fields
    house_fields = HouseRules.fields
    load_counts_from: ClassVar[int] = MOST_TO_RUN  # Kilograms a point of Strength.
    uses: ClassVar[tuple[Kind, ...]] = (does.OVERFLOW,)

    def __init_subclass__(cls) -> None:
        """Adds to a skill's `reads` each ability that has a boon for it."""
        super().__init_subclass__()
        if "reads" in vars(cls):
            cls.reads += tuple(filter(cls.skill_boons, ABILITIES))

    @classmethod
    @cache
    def skill_boons(cls, name: str) -> list[Boon]:
        skill = cls.key.partition("/")[2]
        return [b for b in ABILITIES[name].boons if b.kind in cls.uses and b.holds_in(skill)]

    @property
    def near_death(self) -> bool:
        return self.physical > wounds.TRACK

    def boons(self, name: str) -> list[Boon]:
        return [b for b in self.skill_boons(name) if self.jacks == "book" or not b.by_the_book]

    def counts(self, name: str) -> bool:
        if name not in ABILITIES:
            return super().counts(name)
        # Only the dying feel the want of overflow boxes.
        felt = (b for b in self.boons(name) if b.kind is not does.OVERFLOW or self.near_death)
        return bool(self.values[name]) and any(felt)

    def aids(self) -> list[Aid]:
        told: dict[str, list[str]] = {}
        for name, boon, amount in self.gains:
            outdone = boon.kind is does.PAIN and amount < self.boxes_ignored
            if amount and boon.kind.matters(self) and not outdone:
                told.setdefault(name, []).append(boon.tell(amount))
        aids = []
        for name, parts in told.items():
            ability, level = ABILITIES[name], self.values[name]
            label = self.fields[name].label
            if level is not True:
                label += f" {level}"
            aids.append(Aid(label, f"{', '.join(parts)} ({ability.source})", ability.ruling))
        return aids + super().aids()

    def tip(self) -> Tip | None:
        if self.jacks == "book" or not (self.hydraulic_jacks and "jacks" in self.reads):
            return None
        text = (
            "The Denver page gives Hydraulic Jacks only a longer jump. The book gives more: dice "
            "for jumping and running, and a softer landing."
        )
        return Tip(text, "Use the book's rule", "jacks", "book")

    def refusal(self, display: Display) -> Refusal | None:
        if self.unconscious:
            state = "Dead." if self.dead else "Unconscious."
            if "body" not in self.reads and self.physical > wounds.TRACK:
                state = "Unconscious or dead."  # Body decides, and this skill's link has none.
            return Refusal(
                state, "They cannot act until they are healed." if state != "Dead." else ""
            )
        return self.obstacle(display)

    def obstacle(self, display: Display) -> Refusal | None:
        """Why someone who is conscious still cannot make this check."""
        return None

    def too_laden(self, display: Display, action: str, *, running: bool = False) -> Refusal | None:
        most = self.strength * (MOST_TO_RUN if running else MOST_TO_MOVE)
        if self.load <= most:
            return None
        return Refusal(
            f"Too laden to {action}.",
            f"Cut the load from {display(self.load, KILOGRAM)} to {display.limit(most, KILOGRAM)} "
            "or less.",
        )

    def limits(self, display: Display) -> Limits:
        return [] if self.unconscious else self.feats(display)

    def feats(self, display: Display) -> Limits:
        """The limits of someone who is conscious."""
        return []

    def feat(self, label: str, value: str, *, rolled: bool = False, running: bool = False) -> Limit:
        """A way of moving, which a load may rule out."""
        laden = self.overloaded or (running and not self.burden.can_run)
        return Limit(label, "Too laden" if laden else value, rolled)

    def notes(self, result: Result, display: Display) -> list[Note]:
        return [] if self.unconscious and not result.allowed else super().notes(result, display)

    @ruling("Each row of the load table is an upper bound.")
    def _load_rows(self, result: Result) -> bool:
        return "load" in self.reads and self.load > self.strength * self.load_counts_from


class TestedCheck(Sr3Check, Waivable):
    """A check with a test in it, which the GM may adjust."""

    modifier = Whole(
        "TN modifier",
        -20,
        20,
        0,
        rare=True,
        hint="Terrain, light, anything else",
        takes_signed=True,
        words={"": "mod"},
    )
    extra_dice = Whole("Extra dice", 0, 20, 0, rare=True)

    allow = Switch("Allow anyway", rare=True, sparse=True, personal=True)

    waiver = "allow"
    nudge = ("modifier", 1)
    dice_inputs: ClassVar[tuple[str, ...]] = ("extra_dice",)
    uses: ClassVar[tuple[Kind, ...]] = ATHLETICS_TEST
    specialization: ClassVar[str] = ""
    defaults_to: ClassVar[str] = "body"

    @property
    def trained(self) -> str:
        """The rating that an Athletics test rolls, or nothing if they must default."""
        return next((r for r in (self.specialization, "athletics") if r and self.values[r]), "")

    @cached_property
    def wound_modifiers(self) -> tuple[Modifier, ...]:
        return in_play(
            Modifier("Stun wounds", self.stun_penalty),
            Modifier("Physical wounds", self.physical_penalty),
        )

    @cached_property
    def _circumstances(self) -> tuple[Modifier, ...]:
        effects = Runner.effects.terms(self.in_effect, "tn")
        gm = in_play(Modifier("GM's modifier", self.modifier))
        return self.terms(does.TN) + effects + self.wound_modifiers + gm

    @property
    def plain_pool(self) -> Modifier | None:
        """The dice of a test that is not one of Athletics."""
        return None if does.ATHLETICS_DICE in self.uses else Modifier("Strength", self.strength)

    @cached_property
    def pool(self) -> tuple[Modifier, ...]:
        rating, bonuses = self.trained or self.defaults_to, self.terms(does.DICE)
        if self.trained and not self.plain_pool:
            bonuses = (
                Modifier("Bonus dice", self.bonus_dice),
                *self.terms(does.ATHLETICS_DICE),
                *bonuses,
            )
        parts = in_play(
            self.plain_pool or Modifier(self.fields[rating].label, self.values[rating]),
            *bonuses,
            *Runner.effects.terms(self.in_effect, "dice"),
            Modifier("GM's extra dice", self.extra_dice),
        )
        return parts + in_play(Modifier("At least one die", max(0, 1 - net(parts))))

    def athletics_test(
        self, *parts: Modifier, name: str = "Athletics test", decides: bool = True
    ) -> DiceTest:
        own = (
            self.terms(does.ATHLETICS_TN) if self.trained else (Modifier("Defaulting", DEFAULTING),)
        )
        modifiers = parts + self._circumstances + own
        return DiceTest(name, self.pool, modifiers, None, decides, defaulted=not self.trained)

    def plain_test(self, base: Modifier, *, name: str, decides: bool = True) -> DiceTest:
        return DiceTest(name, self.pool, (base, *self._circumstances), None, decides)

    def mistake(self) -> str:
        if (dice := net(self.pool)) <= LARGEST_POOL:
            return ""
        return f"That makes {dice} dice, and a test has {LARGEST_POOL} at most."

    def refusal(self, display: Display) -> Refusal | None:
        return self.too_many_dice() or super().refusal(display) or self._bar(display)

    def too_many_dice(self) -> Refusal | None:
        mistake = self.mistake()
        return Refusal(mistake, "Switch off or lower an effect.") if mistake else None

    def bars(self, display: Display) -> list[Refusal | None]:
        """What forbids this check, unless the GM allows it anyway."""
        return []

    def skipped(self) -> Refusal | None:
        """Why its optional test would not be made, unless the GM allows it anyway."""
        return None

    def optional(self, test: DiceTest) -> DiceTest | None:
        """An optional test that is barred is skipped, and counts as no successes."""
        return None if barred(test) and not self.allow else test

    def waived(self, display: Display) -> list[str]:
        bars = (*self.bars(display), self.skipped()) if self.allow else ()
        return [bar.reason for bar in bars if bar]

    def _bar(self, display: Display) -> Refusal | None:
        return None if self.allow else next(filter(None, self.bars(display)), None)

    @ruling("Abilities that add Athletics dice or change its TN are lost when defaulting.")
    def _lost_by_defaulting(self, result: Result) -> object:
        lost = self.terms(does.ATHLETICS_DICE) or self.terms(does.ATHLETICS_TN)
        return lost and result.draws and not self.trained

    @ruling("Pain Resistance comes off each track's boxes before its wound modifier is read.")
    def _pain_resistance(self, result: Result) -> object:
        hurt = (self.stun or self.physical) and not self.unconscious
        return result.draws and self.pain_resistance and hurt


def barred(test: DiceTest) -> Refusal | None:
    """Refuses a test that the untrained cannot default on, which is at a TN of 8 or more."""
    target = net(test.modifiers) - DEFAULTING
    if not test.defaulted or test.target is None or target < DEFAULTING_BARRED_FROM:
        return None
    return Refusal(
        f"Too hard for the untrained, at TN {target}.",
        f"It takes a point of Athletics, or a TN of {DEFAULTING_BARRED_FROM - 1} or less.",
    )


@ruling(HouseRules.jacks, HOUSE_RULE)
def jacks_by_the_book(check: TestedCheck, result: Result) -> object:
    return result.draws and check.hydraulic_jacks and check.jacks == "book"


SKIPPED = (
    "No Athletics test: the untrained cannot default against a TN of "
    f"{DEFAULTING_BARRED_FROM} or more."
)
