from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from math import ceil

from athletics._core.check import Ending, FollowUp, Headline, Limits, Outcome, Refusal, Result
from athletics._core.draws import Ask, Modifier, net
from athletics._core.fields import Choice, Lever, Option, OptionalAmount
from athletics._core.rulings import ruling
from athletics._core.units import AS_WRITTEN, KILOGRAM, METER, Display

from .. import boons as does
from ..check import ATHLETICS, ATHLETICS_TEST, TestedCheck, barred, jacks_by_the_book
from ..dice import DiceTest
from ..encumbrance import MOST_TO_MOVE
from ..house import HouseRules
from ..sources import BOOK, COMPANION, DENVER
from .fall import HOW_FAR

KINDS = {key: Option(key.title()) for key in ("running", "standing", "vertical")}
PIPS_ACROSS, PIPS_UP = 2, 3  # For each meter, in an open test.


def _laden(display: Display) -> str:
    most = f"Strength × {display(MOST_TO_MOVE, KILOGRAM)}"
    return f"A load that forbids running forbids a run-up. Over {most}, no one jumps."


class Jump(TestedCheck):
    key = "sr3/jump"
    title = "Jump"
    other_words = "jumping leaping"
    headline = Headline("meters", "Distance jumped", METER, leads=True)
    specialization = "jumping"
    defaults_to = "quickness"
    reads = (*ATHLETICS, "quickness", "strength", "jumping", "load", "jacks", "open_jump")
    uses = (*ATHLETICS_TEST, does.JUMP_QUICKNESS, does.JUMP_PERCENT)

    kind = Choice(
        "Kind of jump",
        KINDS,
        "running",
        lever=Lever("Take a run-up", to="running", only_from="standing"),
    )
    distance = OptionalAmount("Distance", METER, 0, 1000, None, hint="Empty: as far as possible")

    def rule(self, display: Display) -> list[str]:
        which = " of a set distance" if self.open_jump == "full" else ""
        return [
            "No jump goes further than Quickness in meters, unless an ability stretches that. "
            f"A standing or vertical jump{which} reaches a third of that.",
            "To jump as far as possible, make an open Athletics (Jumping) test. The high die ÷ "
            f"{PIPS_ACROSS} is the meters covered, or ÷ {PIPS_UP} going up.",
            "To jump a set distance, the TN is the meters, doubled for a standing or vertical "
            "jump. One success clears it.",
        ]

    def limit_of(self, kind: str) -> Fraction:
        quickness = self.quickness + self.gain(does.JUMP_QUICKNESS)
        stretched = quickness * (1 + Fraction(self.gain(does.JUMP_PERCENT), 100))
        effects = net(Jump.effects.terms(self.in_effect, "jump_limit"))
        running = max(Fraction(0), stretched + effects)
        return running if kind == "running" else running / 3

    @cached_property
    def limit(self) -> Fraction:
        whole = self.distance is None and self.open_jump == "full"
        return self.limit_of("running" if whole else self.kind)

    @property
    def pips_per_meter(self) -> int:
        return PIPS_UP if self.kind == "vertical" else PIPS_ACROSS

    @cached_property
    def test(self) -> DiceTest:
        if self.distance is None:
            test = self.athletics_test()
            ceiling = ceil(self.limit * self.pips_per_meter) + net(test.modifiers)
            return replace(test, ceiling=ceiling)
        if self.kind == "running":
            return self.athletics_test(Modifier("Meters to jump", ceil(self.distance)))
        return self.athletics_test(Modifier("Meters to jump, doubled", ceil(2 * self.distance)))

    def obstacle(self, display: Display) -> Refusal | None:
        running = self.kind == "running"
        return self.too_laden(display, "take a run-up" if running else "jump", running=running)

    def bars(self, display: Display) -> list[Refusal | None]:
        if self.distance is None or self.distance <= self.limit:
            return [barred(self.test)]
        run_up = self.kind == "standing" and self.distance <= self.limit_of("running")
        remedy = (
            "A run-up would bring it in reach."
            if run_up
            else "It takes a shorter jump, more Quickness, or an ability that adds to the limit."
        )
        too_far = Refusal(f"Too far: the limit is {display.limit(self.limit)}.", remedy)
        return [too_far, barred(self.test)]

    def play(self, ask: Ask) -> Ending:
        roll = ask(self.test)
        if self.distance is not None:
            return roll.outcome(roll.successes), {"limit": self.limit}
        pips = 0 if roll.all_ones else max(0, roll.highest - net(self.test.modifiers))
        meters = min(Fraction(pips, self.pips_per_meter), self.limit)
        return roll.outcome(meters), {"limit": self.limit, "meters": meters}

    def gives(self, display: Display) -> str:
        limit = display.limit(self.limit)
        return (
            f"Limit {limit}"
            if self.distance is not None
            else f"{display(1)} for every {self.pips_per_meter} on the high die, up to {limit}"
        )

    def tell(self, result: Result, display: Display) -> list[str]:
        if self.distance is not None:
            if result.outcome is Outcome.DISASTER:
                return [f"Botches the {display(self.distance)} jump"]
            return [f"{'Falls short of' if result.missed else 'Clears'} {display(self.distance)}"]
        meters = result.facts["meters"]
        if not meters:
            return ["Stumbles and gets nowhere"]
        answer = f"Jumps {display(meters)}{' up' if self.kind == 'vertical' else ''}"
        if meters == self.limit:
            return [answer, "That is their limit, whatever the dice say."]
        return [answer, f"The high die, after modifiers, divided by {self.pips_per_meter}."]

    def feats(self, display: Display) -> Limits:
        running, standing = (display.limit(self.limit_of(kind)) for kind in ("running", "standing"))
        set_distance = ", to a mark" if self.open_jump == "full" else ""
        return [
            self.feat("Longest running jump", running, rolled=True, running=True),
            self.feat(f"Standing or vertical{set_distance}", standing, rolled=True),
        ]

    def follow_up(self, result: Result) -> FollowUp | None:
        return FollowUp("Take the fall", "sr3/fall", {}, HOW_FAR) if result.missed else None

    @ruling("In an open test, the modifier for defaulting comes off the high die.", BOOK)
    def _open_defaulting(self, result: Result) -> object:
        return result.draws and self.distance is None and self.test.defaulted

    @ruling(
        "In an open test the other TN modifiers come off the high die, and never bar defaulting."
    )
    def _open_modifiers(self, result: Result) -> object:
        others = len(self.test.modifiers) - self.test.defaulted
        return result.draws and self.distance is None and others

    @ruling(HouseRules.open_jump, DENVER)
    def _third(self, result: Result) -> bool:
        return self.kind != "running" and result.facts.get("meters", -1) >= self.limit_of(self.kind)

    @ruling("An untrained jumper defaults to Quickness.", COMPANION)
    def _defaulting(self, result: Result) -> object:
        return result.draws and not self.trained

    @ruling("All ones on an open jump covers no distance.")
    def _botched(self, result: Result) -> bool:
        return self.distance is None and result.outcome is Outcome.DISASTER

    @ruling("A TN that comes out as a fraction is rounded up.")
    def _rounded_up(self, result: Result) -> object:
        laden = self.too_laden(AS_WRITTEN, "jump", running=self.kind == "running")
        if laden or not self.distance or (self.distance > self.limit and not self.allow):
            return False
        return self.distance * (1 if self.kind == "running" else 2) % 1

    @ruling(_laden)
    def _load(self, result: Result) -> bool:
        return not self.burden.can_run

    _jacks = jacks_by_the_book
