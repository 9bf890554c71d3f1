"""A load, borne turn by turn."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import ClassVar

from athletics._core.account import situation
from athletics._core.fields import Amount, Fields, Values, Whole
from athletics._core.scene import (
    BAD_END,
    CARRIED,
    GOING,
    GOOD_END,
    Gauge,
    Move,
    MoveResult,
    Progress,
)
from athletics._core.units import KILOGRAM
from athletics._core.words import Number

from ..check import TURN_SECONDS
from ..skills.carry import Carry
from ..wounds import TRACK
from .runner import RunnerScene

_TURNS = Whole("Turns to carry it", 0, Carry.turns.high, 0, hint="0: until it is dropped")
_THING = Amount(
    "Thing carried", KILOGRAM, 0, Carry.load.high, 0, step=5, hint="On top of the load", rare=True
)


class CarryScene(RunnerScene[Carry]):
    ruling = (
        "Each move is one Combat Turn, until the load is dropped, its carrier collapses, or it has "
        "been borne for the turns asked. In a route it is on top of the carrier's own load, and "
        "is then put down."
    )
    goals: ClassVar[Fields] = {"turns": _TURNS.named("turns"), "thing": _THING.named("thing")}
    not_in_a_route = ("turns", "thing")  # There they are the check's `turns` and `load`.
    takes_one = True

    @classmethod
    def from_route(cls, values: Values, goal: Values) -> tuple[Values, Values]:
        own = {"turns": values.get("turns", 0), "thing": values.get("load", Fraction(0))}
        return {k: v for k, v in values.items() if k not in ("turns", "load")}, {**goal, **own}

    @classmethod
    def facing(cls, check: Carry, goal: Values) -> Carry:
        return check.but(load=check.load + goal["thing"], turns=0)

    def own_moves(self) -> list[Move]:
        turn = Move("turn", "Carry it one more turn", waits=True)
        drop = Move("drop", "Drop the load", always=True)
        if not (turns := self._turns_to_skip()):
            return [turn, drop]
        if self.progress.steps + turns == self.goal["turns"]:
            return [Move("skip", "Carry it all the way", skips=True), drop, turn]
        event = "the collapse" if self.goal["turns"] or self.progress.fatigue else "the fatigue"
        return [turn, drop, Move("skip", f"Skip to {event}", skips=True)]

    def own_wait(self, move: str) -> MoveResult:
        if move == "drop":
            stage = BAD_END if self.goal["turns"] else GOOD_END
            dropped = MoveResult(self.progress.unladen()._replace(stage=stage), "Drops the load")
            return dropped if self.goal["thing"] else dropped._replace(sets={"load": 0})
        made = self.elapse(TURN_SECONDS * (self._turns_to_skip() if move == "skip" else 1))
        return made._replace(text=made.text or "Keeps going")

    def elapse(self, time: Number) -> MoveResult:
        if not self._bears_it:
            return super().elapse(time)
        progress = self.progress.after(time, steps=time // TURN_SECONDS)
        if not 0 < self.goal["turns"] <= progress.steps:
            return self.worn(MoveResult(progress, ""))
        there = self.worn(MoveResult(progress._replace(stage=GOOD_END), "Gets it there"))
        return there._replace(progress=there.progress.unladen())

    def quiet_time(self) -> Number | None:
        time, turns = super().quiet_time(), self.goal["turns"]
        if not (turns and self._bears_it):
            return time
        left = TURN_SECONDS * max(1, turns - self.progress.steps)
        return left if time is None else min(time, left)

    @property
    def _bears_it(self) -> bool:
        return self.progress.stage == GOING and self.is_conscious and not self.goal.get(CARRIED)

    def refitted(self) -> Progress:
        further = self.progress.stage == GOOD_END and 0 < self.progress.steps < self.goal["turns"]
        return self.progress._replace(stage=GOING) if further else self.progress

    def got_past(self) -> Progress:
        return super().got_past().unladen()

    @property
    def has_an_end(self) -> bool:
        return bool(self.goal["turns"])

    def about(self) -> str:
        return "" if self.goal["thing"] else situation(self.check, self.display)

    def endings(self) -> Mapping[str, str]:
        if self.goal["turns"]:
            return {GOOD_END: "got it there", BAD_END: "did not"}
        return {GOOD_END: "dropped it", BAD_END: "collapsed"}

    def own_gauge(self) -> Gauge:
        if turns := self.goal["turns"]:
            done = turns if self.progress.stage == GOOD_END else min(self.progress.steps, turns)
            return Gauge("meter", done / turns, f"{done} of {turns} turns")
        stun = self.check.stun
        return Gauge("meter", stun / TRACK, f"{stun} of {TRACK} Stun boxes")

    def _turns_to_skip(self) -> int:
        """The turns until the next thing happens. 0 if nothing ever will."""
        left = max(1, self.goal["turns"] - self.progress.steps) if self.goal["turns"] else 0
        if not self.tiring:
            return left
        to_collapse = ceil(self.seconds_to_collapse() / TURN_SECONDS)
        if left:
            return min(left, to_collapse)
        to_fatigue = self.check.body - self.progress.laden // TURN_SECONDS
        return to_fatigue if to_fatigue > 0 else to_collapse
