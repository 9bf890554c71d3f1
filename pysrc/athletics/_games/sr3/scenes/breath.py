"""A held breath, and what follows it."""

from collections.abc import Mapping
from fractions import Fraction
from math import inf
from typing import ClassVar

from athletics._core.account import story
from athletics._core.check import Result
from athletics._core.fields import Fields, OptionalWhole, Values
from athletics._core.odds import honest, odds
from athletics._core.scene import (
    BAD_END,
    GOING,
    GOOD_END,
    Gauge,
    Move,
    MoveResult,
    Passage,
    Progress,
)
from athletics._core.words import duration

from ..check import TURN_SECONDS
from ..skills.breath import Breath
from ..wounds import TRACK
from .movement import IN_THE_WATER
from .turns import FATIGUE, TIRING, RunnerScene

HOLDING, DROWNING = "holding", "drowning"
_SPAN = OptionalWhole("Seconds to last", 1, 3600, None, hint="If it has an end").named("span")


class BreathScene(RunnerScene[Breath]):
    ruling = (
        f"One test, then Combat Turns until the breath runs out, then one box at a time. {TIRING}"
    )
    goals: ClassVar[Fields] = {_SPAN.name: _SPAN, **FATIGUE}
    in_a_route: ClassVar[Values] = {_SPAN.name: 60}
    stages = (HOLDING, DROWNING)

    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: "breathing again", BAD_END: "ran out of breath"}

    def alarm(self) -> str:
        return "Drowning" if self.progress.stage == DROWNING else ""

    def moves(self) -> list[Move]:
        check = self.check
        if self.progress.stage == GOING:
            return [Move("test", "Roll to hold it", check)]
        if self.progress.stage == HOLDING:
            step, event = "Hold it one more turn", self._next_event()
        else:
            step, event = "Take the next box", "death" if check.unconscious else "blacking out"
        surface = "Someone pulls them out" if check.unconscious else "Surface"
        moves = [
            Move("next", step, always=True),
            Move("surface", surface if check.underwater else "Breathe", always=True),
            Move("skip", f"Skip to {event}", always=True, skips=True),
        ]
        return (
            moves[:2]
            if (self.tiring or self.goal["span"])
            and self.progress.stage == DROWNING
            and not check.unconscious
            else moves
        )

    def roll(self, move: str, result: Result) -> MoveResult:
        limit = Fraction(result.facts["limit_seconds"])
        return MoveResult(
            self.progress._replace(stage=HOLDING, tally=limit), story(result, self.display)[0]
        )

    def wait(self, move: str) -> MoveResult:
        if move == "surface":
            return MoveResult(self.progress._replace(stage=GOOD_END), "Breathing again")
        step = self._hold if self.progress.stage == HOLDING else self._drown
        made = self.tired(step(move == "skip"))
        span, after = self.goal["span"], made.progress
        awake = (
            self.check.stun + (made.harm or {}).get("stun", 0) < TRACK
            and not self.check.unconscious
        )
        if (
            span
            and after.seconds >= span
            and awake
            and (self.progress.tally >= span or not after.over)
        ):
            text = (
                "Through, with breath to spare" if after.tally >= span else "Through, half drowned"
            )
            return made._replace(progress=after._replace(stage=GOOD_END), text=text)
        return made

    def passage(self) -> Passage:
        chances: dict[bool, float] = {}
        for seconds, chance in odds(self.check).spread.items():
            lasts = seconds >= self.goal["span"]
            chances[lasts] = chances.get(lasts, 0) + chance
        return Passage(honest(chances).get(True, 0.0), self.goal["span"])

    def collapse(self, progress: Progress) -> MoveResult | None:
        if progress.stage != HOLDING:
            return None
        text = IN_THE_WATER if self.check.underwater else "Collapses under the load"
        return MoveResult(progress._replace(stage=BAD_END), text)

    def gauge(self) -> Gauge:
        limit, left = self.progress.tally, max(self._left, Fraction(0))
        label = f"{duration(left)} of breath left" if limit else "A full breath"
        return Gauge("meter", float(left / limit) if limit else 1, label)

    @property
    def _left(self) -> Fraction:
        return self.progress.tally - self.progress.seconds

    def _seconds_to_skip(self) -> Fraction:
        ends = [self.seconds_to_collapse()] if self.tiring else []
        if self.goal["span"]:
            ends.append(max(Fraction(0), self.goal["span"] - self.progress.seconds))
        return min([self._left, *ends])

    def _next_event(self) -> str:
        skipped = self._seconds_to_skip()
        if self.progress.seconds + skipped >= (self.goal["span"] or inf):
            return "the end"
        return "the collapse" if skipped < self._left else "the last of the breath"

    def _hold(self, skip: bool) -> MoveResult:
        seconds = self._seconds_to_skip() if skip else TURN_SECONDS
        progress = self.progress.after(seconds=seconds, steps=0)
        if seconds < self._left:
            return MoveResult(progress, f"{duration(self._left - seconds)} of breath left")
        if self.check.underwater:
            return MoveResult(progress._replace(stage=DROWNING), "Out of breath")
        return MoveResult(progress._replace(stage=BAD_END), "Has to breathe")

    def _drown(self, skip: bool) -> MoveResult:
        check = self.check
        to_event = check.boxes_to_drown if check.unconscious else TRACK - check.stun
        boxes = max(1, to_event) if skip else 1
        taken = self.progress.steps + boxes
        seconds = self.progress.tally + check.seconds_to_take(taken)
        progress = self.progress._replace(steps=taken, seconds=seconds)
        if boxes >= check.boxes_to_drown:
            return MoveResult(progress._replace(stage=BAD_END), "Drowned", {"stun": boxes})
        blacks_out = not check.unconscious and boxes >= to_event
        track = "Physical" if check.stun == TRACK else "Stun"
        return MoveResult(
            progress, "Blacks out" if blacks_out else f"Takes 1 {track}", {"stun": boxes}
        )
