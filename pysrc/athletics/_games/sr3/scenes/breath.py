"""A held breath, and what follows it."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import ClassVar

from athletics._core.account import story
from athletics._core.check import Result
from athletics._core.fields import Fields, OptionalWhole, Values
from athletics._core.scene import (
    BAD_END,
    GOING,
    GOOD_END,
    Gauge,
    Move,
    MoveResult,
    Progress,
)
from athletics._core.words import duration

from ..check import TURN_SECONDS
from ..skills.breath import Breath
from ..wounds import TRACK
from .movement import IN_THE_WATER
from .runner import DROWNING, FATIGUE, TIRING, RunnerScene, stun_of, with_stun

HOLDING = "holding"
_SPAN = OptionalWhole("Seconds to last", 1, 3600, None, hint="If it has an end").named("span")


class BreathScene(RunnerScene[Breath]):
    ruling = (
        "One test, then Combat Turns until the breath runs out, then one box at a time. With a "
        f"time to last, it goes on by itself to the end or to blacking out. {TIRING}"
    )
    goals: ClassVar[Fields] = {_SPAN.name: _SPAN, **FATIGUE}
    in_a_route: ClassVar[Values] = {_SPAN.name: 60}
    stages = (HOLDING, DROWNING)
    passengers_ride = False

    def own_moves(self) -> list[Move]:
        check = self.check
        if self.progress.stage == GOING:
            return [Move("test", "Roll to hold it", check)]
        if self.progress.stage == HOLDING:
            step, event = "Hold it one more turn", self._next_event()
        else:
            step, event = "Take the next box", "death" if check.unconscious else "blacking out"
        surface = "Someone pulls them out" if check.unconscious else "Surface"
        return [
            Move("next", step, always=True),
            Move("surface", surface if check.underwater else "Breathe", always=True),
            Move("skip", f"Skip to {event}", always=True, skips=True),
        ]

    def own_roll(self, move: str, result: Result) -> MoveResult:
        holding = self.progress._replace(
            stage=HOLDING, breath=Fraction(result.facts["limit_seconds"])
        )
        made = MoveResult(holding, story(result, self.display)[0])
        if self._span:
            made = self.and_then(made, "skip")
            if made.progress.stage == DROWNING:
                made = self.and_then(made, "skip")
        return made

    def wait(self, move: str) -> MoveResult:
        if move == "surface":
            stage = BAD_END if self._span else GOOD_END
            text = "Up for air, short of the end" if self._span else "Breathing again"
            return MoveResult(self.progress._replace(stage=stage), text)
        if self.progress.stage == HOLDING:
            return self.tired(
                self._hold(self._seconds_to_skip() if move == "skip" else TURN_SECONDS)
            )
        made = self.tired(self._drown())
        if move == "skip" and made.progress.stage == DROWNING and not made.notable:
            return self.and_then(made, move)
        return made

    def collapse(self, progress: Progress) -> MoveResult:
        if self.progress.stage == DROWNING:
            return MoveResult(progress, "Blacks out")
        collapse = super().collapse(progress)
        return collapse._replace(text=IN_THE_WATER) if self.check.underwater else collapse

    def knocked_out(self) -> MoveResult | None:
        if self.progress.stage != HOLDING:
            return None
        text = IN_THE_WATER if self.check.underwater else "Has to breathe"
        return MoveResult(self.progress._replace(stage=BAD_END), text)

    def refitted(self) -> Progress:
        progress = self.progress
        if progress.stage == GOOD_END and progress.breath and progress.spent < self._span:
            return progress._replace(stage=HOLDING if self._left > 0 else DROWNING)
        return progress

    def again(self) -> Progress | None:
        return self.progress.carried_on()._replace(time=self.progress.time)

    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: "breathing again", BAD_END: "did not last"}

    def alarm(self) -> str:
        return "Drowning" if self.progress.stage == DROWNING else super().alarm()

    def gauge(self) -> Gauge:
        limit, left = self.progress.breath, max(self._left, Fraction(0))
        label = f"{duration(left)} of breath left" if limit else "A full breath"
        return Gauge("meter", float(left / limit) if limit else 1, label)

    @property
    def has_an_end(self) -> bool:
        return bool(self._span)

    @property
    def _span(self) -> int:
        """The seconds to last, in whole turns. 0 if it has no end."""
        return TURN_SECONDS * ceil((self.goal["span"] or 0) / TURN_SECONDS)

    @property
    def _left(self) -> Fraction:
        return self.progress.breath - self.progress.spent

    def _seconds_to_skip(self) -> Fraction:
        ends = [self._left]
        if self.tiring:
            ends.append(TURN_SECONDS * Fraction(ceil(self.seconds_to_collapse() / TURN_SECONDS)))
        if self._span:
            ends.append(max(Fraction(0), self._span - self.progress.spent))
        return min(ends)

    def _next_event(self) -> str:
        skipped = self._seconds_to_skip()
        if self._span and self.progress.spent + skipped >= self._span:
            return "the end"
        return "the collapse" if skipped < self._left else "the last of the breath"

    def _hold(self, seconds: Fraction | int) -> MoveResult:
        progress = self.progress.after(seconds, steps=0)
        if self._span and progress.spent >= self._span:
            return MoveResult(progress._replace(stage=GOOD_END), "Through, with breath to spare")
        if seconds < self._left:
            return MoveResult(progress, f"{duration(self._left - seconds)} of breath left")
        if self.check.underwater:
            return MoveResult(progress._replace(stage=DROWNING), "Out of breath")
        return MoveResult(progress._replace(stage=BAD_END), "Has to breathe")

    def _drown(self) -> MoveResult:
        """Deals one box. A turn has one for each of their passes."""
        check, taken = self.check, self.progress.steps
        seconds = check.seconds_to_take(taken + 1) - check.seconds_to_take(taken)
        progress = self.progress.after(seconds)
        made = with_stun(MoveResult(progress, "Still under"), 1, DROWNING)
        if check.boxes_to_drown <= 1:
            return made._replace(progress=progress._replace(stage=BAD_END), text="Drowned")
        if check.unconscious:
            return made
        if check.stun + stun_of(made) >= TRACK:
            return made._replace(text="Blacks out", notable=True)
        if self._span and progress.spent >= self._span and progress.steps % check.passes == 0:
            through = progress._replace(stage=GOOD_END)
            return made._replace(progress=through, text="Through, half drowned", notable=True)
        return made
