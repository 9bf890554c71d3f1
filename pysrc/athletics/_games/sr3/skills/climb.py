from fractions import Fraction
from functools import cached_property
from typing import Any

from athletics._core.bands import Bands, under, up_to
from athletics._core.check import (
    Ending,
    FollowUp,
    Headline,
    Limits,
    Outcome,
    Refusal,
    Result,
    RuleTable,
)
from athletics._core.draws import Ask, Modifier, in_play
from athletics._core.fields import Amount, Choice, Lever, Option, OptionalWhole, Switch
from athletics._core.rulings import ruling
from athletics._core.units import KILOGRAM, METER, Display
from athletics._core.words import Number, signed

from ..check import ATHLETICS, COMPLEX_ACTION, TURN_SECONDS, TestedCheck, barred
from ..dice import DiceTest
from ..encumbrance import MOST_TO_MOVE
from ..house import HouseRules
from ..sources import COMPANION
from .fall import HOW_FAR

SURFACES = {
    "easy": Option("Easy", 3, "Chain-link fence"),
    "broken": Option("Broken", 5, "Tree, debris, loose stones"),
    "flat": Option("Flat", 8, "Brick wall, old building"),
    "sheer": Option("Sheer", 14, "Metal, seamless stone"),
}
GEAR = -10
MODES = {"up": Option("Up"), "down": Option("Down"), "assisted": Option("Up with gear", GEAR)}
HEIGHT = Bands(METER, (under(2), 0), (up_to(4), 2), beyond=4)
DIVISOR_UP, DIVISOR_DOWN = 8, 2
ASSISTED_MINUTES = 3


def laden(display: Display) -> str:
    most = f"Strength × {display(MOST_TO_MOVE, KILOGRAM)}"
    return f"No one climbs or rappels with more than {most}. A lighter load does not slow it."


def _edges(display: Display) -> str:
    low, high = HEIGHT.edges
    row = signed(HEIGHT(low))
    return f"A height of exactly {display(low)} or exactly {display(high)} is in the {row} row."


class Climb(TestedCheck):
    key = "sr3/climb"
    title = "Climb"
    other_words = "climbing assisted unassisted"
    lasts = True
    keep_going = "Keep climbing"
    headline = Headline("meters", "Distance climbed", METER)
    specialization = "climbing"
    reads = (*ATHLETICS, "quickness", "strength", "climbing", "load", "failed_climb")
    load_counts_from = MOST_TO_MOVE

    mode = Choice(
        "Going",
        MODES,
        "up",
        lever=Lever("Use climbing gear", to="assisted", only_from="up"),
        words={"assisted": "climbing gear"},
    )
    surface = Choice(
        "Surface", SURFACES, "broken", short="Surface:", cost="TN", replaced_by="target"
    )
    height = Amount("Height", METER, 0, 10_000, 5, upright=True)
    slippery = Switch("Wet or slippery", worth=2, words={"": "icy, slick"})
    gel = Switch("Gel-treated", worth=4)
    target = OptionalWhole(
        "Base TN", 2, 30, None, rare=True, hint="Replaces the surface's", words={"": "tn"}
    )

    def rule(self, display: Display) -> list[str]:
        return [
            "One Athletics (Climbing) test, as a Complex Action.",
            f"In each Combat Phase the climber covers (Quickness + Strength) ÷ {DIVISOR_UP} meters "
            f"going up, or ÷ {DIVISOR_DOWN} going down, rounded down, and one more meter for each "
            "success.",
            f"With climbing gear the TN going up is {-GEAR} lower, but each roll takes "
            f"{ASSISTED_MINUTES} minutes.",
        ]

    def tables(self, display: Display) -> list[RuleTable]:
        rows = [(span, signed(tn)) for span, tn in HEIGHT.spans(display)]
        return [RuleTable("Height of the obstacle", ("Height", "TN"), rows)]

    @cached_property
    def test(self) -> DiceTest:
        surface = SURFACES[self.surface]
        base = Modifier(f"{surface.label} surface", surface.number or 0)
        return self.athletics_test(
            Modifier("Base TN", self.target) if self.target else base,
            *in_play(
                Modifier("Height", HEIGHT(self.height)),
                Climb.slippery.term(self),
                Climb.gel.term(self),
                Modifier("Climbing gear", MODES[self.mode].number or 0),
            ),
        )

    def brought(self) -> dict[str, Any]:
        return super().brought() | ({"mode": self.mode} if self.mode == "assisted" else {})

    def base_rate(self, mode: str) -> int:
        return (self.quickness + self.strength) // (DIVISOR_DOWN if mode == "down" else DIVISOR_UP)

    @property
    def seconds_a_roll(self) -> Number:
        if self.mode == "assisted":
            return ASSISTED_MINUTES * 60
        return Fraction(TURN_SECONDS, self.passes)

    def obstacle(self, display: Display) -> Refusal | None:
        return self.too_laden(display, "climb")

    def bars(self, display: Display) -> list[Refusal | None]:
        return [barred(self.test)]

    def play(self, ask: Ask) -> Ending:
        roll = ask(self.test)
        moves = roll.successes or (self.failed_climb == "base_rate" and not roll.disaster)
        meters = self.base_rate(self.mode) + roll.successes if moves else 0
        return roll.outcome(roll.successes), {"meters": meters}

    def gives(self, display: Display) -> str:
        rate, each = self.base_rate(self.mode), f"{display(1)} a success"
        per = f"in {ASSISTED_MINUTES} minutes" if self.mode == "assisted" else "each phase"
        if not rate:
            return f"{each}, {per}"
        if self.failed_climb == "base_rate":
            return f"{display(rate)} {per}, +{each}"
        told = f"{display(rate + 1)} for a success, +{display(1)} for each more"
        return f"{told}, {per}" if self.mode == "assisted" else told

    def costs(self, display: Display) -> str:
        return "" if self.mode == "assisted" else COMPLEX_ACTION

    def tell(self, result: Result, display: Display) -> list[str]:
        meters = result.facts["meters"]
        if result.outcome is Outcome.DISASTER:
            return ["Loses their grip and falls"]
        assisted = self.mode == "assisted"
        time = f"This roll takes {ASSISTED_MINUTES} minutes" if assisted else "One Combat Phase"
        enough = f", and enough for all {display(self.height)}" if meters >= self.height else ""
        way = "Down" if self.mode == "down" else "Up"
        return [f"{way} {display(meters)}" if meters else "No progress", f"{time}{enough}."]

    def feats(self, display: Display) -> Limits:
        return [
            self.feat(f"Base rate {way}", f"{display(self.base_rate(way))} a phase", rolled=True)
            for way in ("up", "down")
        ]

    @property
    def whole_way(self) -> str:
        end = "to the bottom" if self.mode == "down" else "to the top"
        return end if self.height else ""

    def follow_up(self, result: Result) -> FollowUp | None:
        if result.outcome is not Outcome.DISASTER:
            return None
        return FollowUp("Take the fall", "sr3/fall", {"distance": self.height}, HOW_FAR)

    @ruling(_edges)
    def _row_edges(self, result: Result) -> bool:
        return self.height in HEIGHT.edges and not self.overloaded

    @ruling("A roll with gear covers the same distance as one without.")
    def _assisted(self, result: Result) -> bool:
        return self.mode == "assisted" and bool(result.facts.get("meters"))

    @ruling(HouseRules.failed_climb)
    def _failure(self, result: Result) -> bool:
        return result.outcome is Outcome.FAILURE

    @ruling("A climber who rolls all ones falls.", COMPANION)
    def _falls(self, result: Result) -> bool:
        return result.outcome is Outcome.DISASTER

    @ruling(laden)
    def _laden(self, result: Result) -> bool:
        return self.burden.movement < 1
