"""A held breath as an obstacle of its own."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import ClassVar

from athletics._core.check import Result
from athletics._core.fields import Fields, OptionalWhole, Values
from athletics._core.scene import BAD_END, GOING, GOOD_END, Gauge, Move, MoveResult, Progress
from athletics._core.words import Number, duration

from ..check import TURN_SECONDS
from ..skills.breath import Breath
from .base import stun_of
from .fatigue import FATIGUE, TIRING
from .runner import HOLD_OUT, RunnerScene

_SPAN = OptionalWhole("Seconds to last", 1, 3600, None, hint="If it has an end").named("span")


class BreathScene(RunnerScene[Breath]):
    ruling = (
        "One test, then Combat Turns until the breath runs out, then one box at a time. With a "
        "time to last, it goes on by itself to the end or to blacking out. Someone unconscious "
        f"makes no test. {TIRING}"
    )
    goals: ClassVar[Fields] = {_SPAN.name: _SPAN, **FATIGUE}
    in_a_route: ClassVar[Values] = {_SPAN.name: 60}
    is_activity = goes_beside = True
    passengers_ride = False
    the_unconscious_ride = True

    @property
    def takes_a_breath(self) -> bool:
        return True

    @cached_property
    def breath_check(self) -> Breath:
        return self.check

    @property
    def has_beside(self) -> bool:
        return super().has_beside and not self.progress.over

    @property
    def only_holds_on(self) -> bool:
        return not (self.progress.over or self.check.dead)

    def own_moves(self) -> list[Move]:
        return [Move("test", "Roll to hold it", self.check)]  # Only to say why they cannot.

    def tested(self, result: Result) -> MoveResult:
        made = super().tested(result)
        if not self._span or self.in_combat:
            return made
        made = self.and_then(made, HOLD_OUT)
        return made if made.progress.over or made.notable else self.and_then(made, HOLD_OUT)

    def surfaced(self) -> MoveResult:
        if self._span:
            return MoveResult(self.progress._replace(stage=BAD_END), super().surfaced().text)
        return MoveResult(self.progress._replace(stage=GOOD_END), "Breathing again")

    def gasped(self, progress: Progress) -> Progress:
        return progress._replace(stage=BAD_END)

    def elapse(self, time: Number) -> MoveResult:
        made = super().elapse(time)
        progress, span = made.progress, self._span
        lasted = progress.breath >= span or (self.under_water and not progress.over)
        if not (span and progress.spent >= span and lasted) or self.progress.over:
            return made
        if self.check_after(stun_of(made)).unconscious:
            return made
        text = (
            "Through, with breath to spare" if progress.breath >= span else "Through, half drowned"
        )
        through = progress._replace(stage=GOOD_END)
        return made._replace(progress=through, text=text, notable=progress.breath < span)

    def seconds_to_hold(self) -> Fraction:
        return min(super().seconds_to_hold(), self._to_the_end or self.air)

    def next_event_of_the_breath(self) -> str:
        ends = self._to_the_end and self.seconds_to_hold() >= self._to_the_end
        return "the end" if ends else super().next_event_of_the_breath()

    def quiet_time(self) -> Number | None:
        time = super().quiet_time()
        return min(time, self._to_the_end) if time and self._to_the_end else time

    def refitted(self) -> Progress:
        progress = self.progress
        if progress.stage == GOOD_END and progress.breath and progress.spent < self._span:
            return progress._replace(stage=GOING)
        return progress

    def again(self) -> Progress | None:
        return self.progress.carried_on()._replace(time=self.progress.time)

    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: "breathing again", BAD_END: "did not last"}

    def doing(self) -> str:
        return ""  # `beside` says it.

    def own_gauge(self) -> Gauge:
        limit, left = self.progress.breath, max(self.air, Fraction(0))
        label = f"{duration(left)} of breath left" if limit else "A full breath"
        return Gauge("meter", float(left / limit) if limit else 1, "" if self.in_combat else label)

    @property
    def has_an_end(self) -> bool:
        return bool(self._span)

    @property
    def _span(self) -> int:
        """The seconds to last, in whole turns. 0 if it has no end."""
        return TURN_SECONDS * ceil((self.goal["span"] or 0) / TURN_SECONDS)

    @property
    def _to_the_end(self) -> Fraction:
        return max(Fraction(0), self._span - self.progress.spent)
