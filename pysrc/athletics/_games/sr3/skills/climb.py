from functools import cached_property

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
from athletics._core.fields import Amount, Choice, Lever, Option, OptionalWhole, Switch
from athletics._core.rulings import BOOK, ruling
from athletics._core.tests import Ask, Modifier, in_play
from athletics._core.units import METER, Display

from ..check import ATHLETICS, TestedCheck, barred
from ..dice import DiceTest
from ..encumbrance import MOST_TO_MOVE
from ..house import HouseRules

SURFACES = {
    "easy": Option("Easy", 3, "Chain-link fence"),
    "broken": Option("Broken", 5, "Tree, debris, loose stones"),
    "flat": Option("Flat", 8, "Brick wall, old building"),
    "sheer": Option("Sheer", 14, "Metal, seamless stone"),
}
MODES = {"up": Option("Up"), "down": Option("Down"), "assisted": Option("Up with gear", -10)}
ASSISTED_SECONDS = 180
LADEN = "No one climbs or rappels with more than Strength × 20 kg. A lighter load does not slow it."


class Climb(TestedCheck):
    key = "sr3/climb"
    title = "Climb"
    rule = (
        "One Athletics (Climbing) test, as a Complex Action.",
        "In each Combat Phase the climber covers (Quickness + Strength) ÷ 8 meters going up, or "
        "÷ 2 going down, rounded down, and one more meter for each success.",
        "With climbing gear the TN going up is 10 lower, but each roll takes three minutes.",
    )
    tables = (
        RuleTable(
            "Height of the obstacle",
            ("Height", "TN"),
            [("Under 2 m", "+0"), ("2 to 4 m", "+2"), ("Over 4 m", "+4")],
        ),
    )
    headline = Headline("meters", "Distance climbed", METER)
    specialization = "climbing"
    reads = (*ATHLETICS, "quickness", "strength", "climbing", "load", "failed_climb")
    load_counts_from = MOST_TO_MOVE

    mode = Choice(
        "Going", MODES, "up", lever=Lever("Use climbing gear", to="assisted", only_from="up")
    )
    surface = Choice("Surface", SURFACES, "broken", short="Surface:", cost="TN")
    height = Amount("Height", METER, 0, 10_000, 5)
    slippery = Switch("Wet or slippery", cost="+2")
    gel = Switch("Gel-treated", cost="+4")
    target = OptionalWhole("GM's own TN", 2, 30, None, rare=True, hint="Replaces the surface's")

    @cached_property
    def test(self) -> DiceTest:
        surface = SURFACES[self.surface]
        base = Modifier(f"{surface.label} surface", surface.number or 0)
        return self.athletics_test(
            Modifier("GM's TN", self.target) if self.target else base,
            *in_play(
                Modifier("Height", 0 if self.height < 2 else 2 if self.height <= 4 else 4),
                Modifier("Wet or slippery", 2 * self.slippery),
                Modifier("Gel-treated", 4 * self.gel),
                Modifier("Climbing gear", MODES[self.mode].number or 0),
            ),
        )

    def base_rate(self, mode: str) -> int:
        return (self.quickness + self.strength) // (2 if mode == "down" else 8)

    def obstacle(self, say: Display) -> Refusal | None:
        return self.too_laden(say, "climb") or barred(self.test)

    def play(self, ask: Ask) -> Ending:
        roll = ask(self.test)
        moves = roll.successes or (self.failed_climb == "base_rate" and not roll.disaster)
        meters = self.base_rate(self.mode) + roll.successes if moves else 0
        return roll.outcome(roll.successes), {"meters": meters}

    def tell(self, result: Result, say: Display) -> list[str]:
        meters = result.facts["meters"]
        if result.outcome is Outcome.DISASTER:
            return ["Loses their grip and falls"]
        time = "This roll takes three minutes" if self.mode == "assisted" else "One Combat Phase"
        enough = f", and enough for all {say(self.height)}" if meters >= self.height else ""
        way = "Down" if self.mode == "down" else "Up"
        return [f"{way} {say(meters)}" if meters else "No progress", f"{time}{enough}."]

    def limits(self, say: Display) -> Limits:
        return [
            ("Base rate up", f"{say(self.base_rate('up'))} a phase"),
            ("Base rate down", f"{say(self.base_rate('down'))} a phase"),
        ]

    def follow_up(self, result: Result) -> FollowUp | None:
        if result.outcome is not Outcome.DISASTER:
            return None
        return FollowUp("Take the fall", "sr3/fall", {"distance": self.height}, asks="distance")

    @ruling("A height of exactly 2 m or exactly 4 m is in the +2 row.")
    def _row_edges(self, result: Result) -> bool:
        return self.height in (2, 4) and not self.overloaded

    @ruling("A roll with gear covers the same distance as one without.")
    def _assisted(self, result: Result) -> bool:
        return self.mode == "assisted" and bool(result.facts.get("meters"))

    @ruling(HouseRules.failed_climb)
    def _failure(self, result: Result) -> bool:
        return result.outcome is Outcome.FAILURE

    @ruling("A climber who rolls all ones falls.", BOOK)
    def _falls(self, result: Result) -> bool:
        return result.outcome is Outcome.DISASTER

    @ruling(LADEN)
    def _laden(self, result: Result) -> bool:
        return self.burden.movement < 1
