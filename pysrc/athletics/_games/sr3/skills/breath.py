from collections.abc import Mapping
from functools import cached_property
from math import ceil
from typing import ClassVar

from athletics._core.check import (
    Ending,
    Exposed,
    Harm,
    Headline,
    Limit,
    Limits,
    Outcome,
    Question,
    Refusal,
    Result,
)
from athletics._core.draws import Ask, Modifier
from athletics._core.fields import Switch, Whole
from athletics._core.rulings import HOUSE_RULE, ruling
from athletics._core.units import Display
from athletics._core.words import counted, duration

from .. import boons as does
from ..check import ATHLETICS, ATHLETICS_TEST, SKIPPED, TURN_SECONDS, USUAL_TN, TestedCheck, barred
from ..dice import DiceTest
from ..house import HouseRules
from ..wounds import TRACK

BASE_SECONDS = 45


class Breath(TestedCheck, Exposed):
    key = "sr3/breath"
    title = "Breath"
    other_words = "breathing holding your drowning underwater"
    lasts = True
    verdicts: ClassVar[Mapping[Outcome, str]] = {
        Outcome.SUCCESS: "Extra time",
        Outcome.FAILURE: "No extra time",
        Outcome.DISASTER: "All ones",
    }
    headline = Headline("limit_seconds", "Seconds held", ("second", "seconds"), leads=True)
    reads = (*ATHLETICS, "passes", "breath_seconds")
    uses = (*ATHLETICS_TEST, does.BREATH)

    underwater = Switch("Under water", default=True)

    def rule(self, display: Display) -> list[str]:
        return [
            f"Anyone can hold their breath for {BASE_SECONDS} seconds. Each success on an "
            f"Athletics test at TN {USUAL_TN} adds {self.breath_seconds} seconds.",
            "After that, someone above water has to breathe. Under water they take an unresisted "
            "box in every phase in which they act: Stun until unconscious, then Physical until "
            "dead.",
        ]

    @cached_property
    def _test(self) -> DiceTest:
        return self.athletics_test(Modifier("Holding breath", USUAL_TN))

    @cached_property
    def test(self) -> DiceTest | None:
        return self.optional(self._test)

    @cached_property
    def base_seconds(self) -> int:
        return BASE_SECONDS + self.gain(does.BREATH)

    @property
    def near_death(self) -> bool:
        return self.underwater or super().near_death

    def skipped(self) -> Refusal | None:
        return barred(self._test)

    def seconds_to_take(self, boxes: int) -> int:
        return TURN_SECONDS * ceil(boxes / self.passes)

    @property
    def boxes_to_drown(self) -> int:
        return TRACK - self.stun + self.boxes_to_death

    def play(self, ask: Ask) -> Ending:
        roll = ask(self.test) if self.test else None
        limit = self.base_seconds + int(self.breath_seconds) * (roll.successes if roll else 0)
        facts = {"limit_seconds": limit}
        if self.underwater:
            facts["unconscious_seconds"] = limit + self.seconds_to_take(TRACK - self.stun)
            facts["death_seconds"] = limit + self.seconds_to_take(self.boxes_to_drown)
        return roll.outcome(roll.successes) if roll else Outcome.FAILURE, facts

    def gives(self, display: Display) -> str:
        more = f", +{self.breath_seconds} a success" if self.test else ""
        return f"{self.base_seconds} seconds{more}"

    def tell(self, result: Result, display: Display) -> list[str]:
        facts = result.facts
        limit = facts["limit_seconds"]
        held = [f"Holds for {limit} seconds", f"That is {limit // TURN_SECONDS} Combat Turns."]
        if not self.underwater:
            return [*held, "Then they have to breathe, whatever is in the air."]
        out, dead = (duration(facts[f"{end}_seconds"]) for end in ("unconscious", "death"))
        boxes = counted(self.passes, "box", "boxes")
        return [*held, f"Then {boxes} a turn: unconscious at {out}, dead at {dead}."]

    def feats(self, display: Display) -> Limits:
        return [Limit("Held with no test", f"{self.base_seconds} seconds")]

    def cautions(self, display: Display) -> list[str]:
        return [] if self.test else [SKIPPED]

    def exposure(self, result: Result) -> Question | None:
        if "death_seconds" not in result.facts:
            return None
        first_box = result.facts["limit_seconds"] + TURN_SECONDS
        seconds = Whole("Seconds under water", 0, 3600, first_box).named("exposure")
        return Question("How long were they under?", seconds, "Apply drowning damage")

    def harm(self, result: Result, exposure: int = 0) -> Harm:
        if "death_seconds" not in result.facts:
            return {}
        turns = max(0, exposure - result.facts["limit_seconds"]) // TURN_SECONDS
        return {"stun": min(turns * self.passes, self.boxes_to_drown)} if turns else {}

    @ruling(HouseRules.breath_seconds, HOUSE_RULE)
    def _book_seconds(self, result: Result) -> bool:
        return self.breath_seconds != "3" and result.outcome is Outcome.SUCCESS
