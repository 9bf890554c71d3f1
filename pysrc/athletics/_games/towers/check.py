"""What all 99 Towers checks share: how a flip is put together and read."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from athletics._core.bands import Bands
from athletics._core.check import (
    Check,
    Ending,
    Facts,
    Headline,
    Limit,
    Limits,
    Outcome,
    Result,
    RuleTable,
)
from athletics._core.draws import Ask, Modifier, in_play, net
from athletics._core.fields import Option, OptionalWhole, Whole
from athletics._core.rulings import assumed
from athletics._core.units import FOOT, Display
from athletics._core.words import Number, counted

from .cards import CardTest, Flip
from .character import Adventurer
from .house import HouseRules

DIFFICULTIES = {5: "Extremely Easy", 9: "Easy", 12: "Average", 15: "Hard", 18: "Very Hard"}
FRESH_DECK = "Each flip is from a freshly shuffled deck of 52, with no jokers."
FLIP = ("rank", "aspect", "specialties", "effects", "faces", "ace", "no_cards", "specialty_gain")


def _flips(result: Result) -> list[Flip]:
    return [draw for draw in result.draws if isinstance(draw, Flip)]


def _turned(result: Result, *ranks: str) -> bool:
    return any(card.rank in ranks for flip in _flips(result) for card in flip.cards)


class TowersCheck(Adventurer, HouseRules, Check):
    game = "towers"
    verb = "Flip"
    nudge = ("shifts", -1)
    verdicts: ClassVar[Mapping[Outcome, str]] = {Outcome.DISASTER: "Failure by a large margin"}
    character_fields = Adventurer.fields
    house_fields = HouseRules.fields
    headline = Headline("margin", "Margin")
    specialty: Any  # The one that counts: a name, or a field that gives one.

    flips = Whole(
        "Flip modifier", -20, 20, 0, rare=True, hint="More or fewer cards", takes_signed=True
    )
    shifts = Whole(
        "Shift modifier", -20, 20, 0, rare=True, hint="Added to the total", takes_signed=True
    )

    def flip_modifiers(self) -> tuple[Modifier, ...]:
        return ()

    def shift_modifiers(self) -> tuple[Modifier, ...]:
        return ()

    def own_bonuses(self, gain: str) -> tuple[Modifier, ...]:
        """What the character brings to a "flip" or to a "shift"."""
        earned = self.specialty in self.specialties and self.specialty_gain == gain
        specialty = Modifier(f"{self.specialty.title()} specialty", int(earned))
        return specialty, *Adventurer.effects.terms(self.in_effect, f"{gain}s")

    def own_test(self, difficulty: Modifier | None) -> CardTest:
        flips = in_play(
            *self.own_bonuses("flip"), *self.flip_modifiers(), Modifier("GM's flips", self.flips)
        )
        shifts = in_play(
            *self.own_bonuses("shift"),
            *self.shift_modifiers(),
            Modifier("GM's shifts", self.shifts),
        )
        return CardTest(
            "Athletics flip",
            (Modifier("Athletics rank", self.rank), *flips),
            (Modifier("Aspect", self.aspect), *shifts),
            difficulty,
            self,
        )

    @assumed(FRESH_DECK)
    def _fresh_deck(self, result: Result) -> bool:
        return True

    @assumed("Modifiers of one kind add up.")
    def _stacking(self, result: Result) -> bool:
        return any(len(f.test.flips) > 2 or len(f.test.shifts) > 2 for f in _flips(result))

    @assumed(HouseRules.faces)
    def _faces(self, result: Result) -> bool:
        return _turned(result, "J", "Q", "K", "A")

    @assumed(HouseRules.ace)
    def _ace(self, result: Result) -> bool:
        return _turned(result, "A")

    @assumed(HouseRules.no_cards)
    def _no_cards(self, result: Result) -> bool:
        # Keeping the lower of two, at exactly no cards, is the game's own rule.
        guessed_below = 0 if self.no_cards == "keep_lowest" else 1
        return any(net(flip.test.flips) < guessed_below for flip in _flips(result))

    @assumed(HouseRules.specialty_gain)
    def _specialty(self, result: Result) -> bool:
        return self.specialty in self.specialties

    @assumed(HouseRules.large_margin)
    def _large_margin(self, result: Result) -> bool:
        return result.missed and "large_margin" in self.reads


def out_of_reach(shortfall: int) -> list[str]:
    if shortfall <= 0:
        return []
    return [f"No card can succeed here. It would take {counted(shortfall, 'more shift')}."]


def fatigue(behind: Number) -> Modifier:
    """One card fewer for each full hour or mile after the first."""
    return Modifier("Fatigue", -max(0, int(behind) - 1))


def distance_table(bands: Bands[Option], display: Display) -> RuleTable:
    rows = [(row.label, span, str(row.number)) for span, row in bands.spans(display)]
    return RuleTable("Distance", ("Kind", "Distance", "DTN"), rows)


class Endings(NamedTuple):
    """What each outcome means in a skill: the answer, then any detail."""

    success: tuple[str, ...]
    failure: tuple[str, ...]
    disaster: tuple[str, ...]


class DtnCheck(TowersCheck):
    """A flip against a difficulty."""

    reads: ClassVar[tuple[str, ...]] = (*FLIP, "large_margin")
    endings: ClassVar[Endings]

    dtn = OptionalWhole("Base DTN", 1, 50, None, rare=True, hint="Replaces the table's")

    def row(self) -> Option:
        """The row of this skill's difficulty table that applies."""
        raise NotImplementedError

    def more_facts(self, outcome: Outcome) -> Facts:
        return {}

    def tables(self, display: Display) -> list[RuleTable]:
        names = map(self.outcome_name, (Outcome.SUCCESS, Outcome.FAILURE, Outcome.DISASTER))
        rows = [(n, ". ".join(e).rstrip(".")) for n, e in zip(names, self.endings, strict=True)]
        return [RuleTable("Results", ("Result", "What happens"), rows)]

    def tone(self, value: Number) -> Outcome:
        miss = Outcome.DISASTER if -value >= self.large_margin else Outcome.FAILURE
        return Outcome.SUCCESS if value >= 0 else miss

    @cached_property
    def test(self) -> CardTest:
        label, number, _ = self.row()
        by_table = Modifier(f"{label} ({DIFFICULTIES[number or 0]})", number or 0)
        return self.own_test(Modifier("Base DTN", self.dtn) if self.dtn else by_table)

    def play(self, ask: Ask) -> Ending:
        margin = ask(self.test).total - (self.test.target or 0)
        outcome = self.tone(margin)
        return outcome, {"margin": margin, **self.more_facts(outcome)}

    def tell(self, result: Result, display: Display) -> list[str]:
        margin = result.facts["margin"]
        by = f"Beat the DTN by {margin}." if margin > 0 else f"Missed the DTN by {-margin}."
        by = by if margin else "Met the DTN exactly."
        return [*getattr(self.endings, result.outcome), by, *self.cautions(display)]

    def cautions(self, display: Display) -> list[str]:
        best, _ = self.test.spread()[-1]
        return out_of_reach((self.test.target or 0) - best.total)


class HalfSpeedCheck(DtnCheck):
    """Climbing and swimming: a success moves at half speed."""

    reads = (*DtnCheck.reads, "speed")
    asks_for = ("speed",)
    moves: ClassVar[str]

    def more_facts(self, outcome: Outcome) -> Facts:
        if self.speed is None:
            return {}
        return {"progress": self.speed / 2 if outcome is Outcome.SUCCESS else 0}

    def tell(self, result: Result, display: Display) -> list[str]:
        answer, *details = super().tell(result, display)
        if progress := result.facts.get("progress"):
            answer = f"{self.moves} {display(progress, FOOT)} this round"
        return [answer, *details]

    def gives(self, display: Display) -> str:
        return f"{display(self.speed / 2, FOOT)} a success" if self.speed else ""

    def limits(self, display: Display) -> Limits:
        if not self.speed:
            return []
        return [Limit("On a success", f"{display(self.speed / 2, FOOT)} a round", rolled=True)]

    @assumed("Speed is measured in feet a round.")
    def _speed(self, result: Result) -> object:
        return result.facts.get("progress")
