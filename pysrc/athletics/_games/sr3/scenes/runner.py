"""What can happen in any Shadowrun scene: a fall, a held breath, and the toll of time."""

from fractions import Fraction
from math import ceil
from typing import ClassVar

from athletics._core.check import Result
from athletics._core.fields import Fields, OptionalAmount
from athletics._core.helping import CARRY
from athletics._core.scene import (
    BAD_END,
    FALLING,
    SURFACE,
    Gauge,
    Help,
    Move,
    MoveResult,
    Progress,
)
from athletics._core.units import KILOGRAM, METER
from athletics._core.words import Number

from ..character import Runner
from ..check import TURN_SECONDS
from ..skills.fall import Fall
from ..wounds import TRACK
from .air import DROWNING, WithAir
from .base import S, stun_of, with_stun
from .falling import FALL, FOR_A_FALL, Falling
from .fatigue import FATIGUE, THE_LOAD, WithFatigue

BREATH, HOLD, HOLD_OUT, WAIT_IT_OUT = "breath", "next", "skip_breath", "wait_it_out"
LOAD: Fields = {"load": Runner.load}
CARRYING = Help(
    CARRY,
    "Carry someone",
    "{helper} carries {other}",
    "Their body weight and load add to the carrier's load. The two start from whoever is further "
    "back, and move and fall together until they are put down. A runner who is then too laden "
    "to run walks.",
)


def drop_field(hint: str, *, rare: bool) -> Fields:
    field = OptionalAmount("Drop beneath", METER, 0, Fall.distance.high, None, hint=hint, rare=rare)
    return {"drop": field.named("drop")}


class RunnerScene(WithFatigue[S], WithAir[S]):
    """A subclass gives only its own activity, in the methods whose names start with `own`."""

    personal: ClassVar[Fields] = LOAD
    for_everyone = (*FATIGUE,)
    not_in_a_route: ClassVar[tuple[str, ...]] = (*FATIGUE,)

    def own_moves(self) -> list[Move]:
        raise NotImplementedError

    def own_roll(self, move: str, result: Result) -> MoveResult:
        raise NotImplementedError

    def own_wait(self, move: str) -> MoveResult:
        raise NotImplementedError

    def brings(self) -> Fields:
        in_combat = {"passes": Runner.passes, **LOAD, **FOR_A_FALL} if self.in_combat else {}
        return {**in_combat, **super().brings()}

    # Moves.

    @property
    def falling(self) -> Falling | None:
        return Falling(self) if self.progress.stage == FALLING else None

    @property
    def only_holds_on(self) -> bool:
        """Whether holding their breath is all that they can do."""
        pending = self.progress.pending
        outlasts_the_air = pending is not None and pending.time > self.air
        return self.has_beside and (outlasts_the_air or not self.is_conscious)

    @property
    def counts_down(self) -> bool:
        """Whether the result of a long move waits for its time to pass."""
        return self.in_combat or (self.has_beside and not self.takes_a_breath)

    def moves(self) -> list[Move]:
        if self.falling:
            return self.falling.moves()
        if self.owes_the_test:
            label = "Roll to hold their breath"
            return [Move(BREATH, label, self.breath_check, at_once=True, beside=True)]
        if self.only_holds_on:
            return self._holding_moves()
        wait = Move(WAIT_IT_OUT, "Wait it out", waits=True)
        own = [wait] if self.progress.pending else self.own_moves()
        return [*own, self._surface] if self.has_beside else own

    def roll(self, move: str, result: Result) -> MoveResult:
        if self.falling and move == FALL:
            return self.falling.land(result)
        return self.tested(result) if move == BREATH else self.own_roll(move, result)

    def wait(self, move: str) -> MoveResult:
        if move == SURFACE:
            return self.surfaced()
        if move == WAIT_IT_OUT and self.progress.pending:
            return self.elapse(self.progress.pending.time)
        if move in (HOLD, HOLD_OUT):
            return self._hold(to_the_next_event=move == HOLD_OUT)
        return self.own_wait(move)

    @property
    def _surface(self) -> Move:
        label = "Surface" if self.is_conscious else "Someone pulls them out"
        label = label if self.breath_check.underwater else "Breathe"
        return Move(SURFACE, label, always=True, at_once=True, beside=True)

    def _holding_moves(self) -> list[Move]:
        if self.air > 0 or self.needs_a_breath:
            step, event = "Hold it one more turn", self.next_event_of_the_breath()
        else:
            step, event = "Take the next box", "blacking out" if self.is_conscious else "death"
        return [
            Move(HOLD, step, always=True, waits=True),
            self._surface,
            Move(HOLD_OUT, f"Skip to {event}", always=True, skips=True),
        ]

    def next_event_of_the_breath(self) -> str:
        return "the collapse" if self.seconds_to_hold() < self.air else "the last of the breath"

    def seconds_to_hold(self) -> Fraction:
        """The time that they can hold their breath before anything happens."""
        ends = [self.air]
        if self.tiring:
            ends.append(TURN_SECONDS * Fraction(ceil(self.seconds_to_collapse() / TURN_SECONDS)))
        return min(ends)

    def _hold(self, *, to_the_next_event: bool) -> MoveResult:
        if self.needs_a_breath:
            return self.at(self.with_beside(), self.check)._hold(
                to_the_next_event=to_the_next_event
            )
        if self.air > 0:
            made = self.elapse(self.seconds_to_hold() if to_the_next_event else TURN_SECONDS)
            return made._replace(text=made.text or self.at(made.progress, self.check).air_told())
        made = self.elapse(Fraction(TURN_SECONDS, self.passes))
        # As in the single check, the boxes of a turn are all counted at its end.
        starts_a_turn = not self.progress.spent % TURN_SECONDS
        turns = ceil(self.progress.time / TURN_SECONDS) + starts_a_turn
        made = made._replace(progress=made.progress._replace(time=Fraction(turns * TURN_SECONDS)))
        if to_the_next_event and not (made.notable or made.progress.over):
            return self.and_then(made, HOLD_OUT)
        return made._replace(text=made.text or "Still under")

    # Falls.

    def falls(self, height: Fraction, progress: Progress | None = None) -> MoveResult:
        progress = (progress or self.progress)._replace(pending=None)
        if height < 1:
            return MoveResult(self.landed(progress), "Slips, too low to be hurt")
        falling = progress._replace(stage=FALLING, fall=height, passes_fallen=0)
        return MoveResult(falling, f"Falls from {self.display(height)}")

    # Time.

    def elapse(self, time: Number) -> MoveResult:
        if self.needs_a_breath:
            return self.at(self.with_beside(), self.check).elapse(time)
        return self.worn(super().elapse(time))

    def timed(self, move: MoveResult) -> MoveResult:
        """Adds to a move what its time does to them. In combat the clock does that instead."""
        if self.in_combat:
            return move
        time = move.progress.time - self.progress.time
        is_long = self.counts_down and time > TURN_SECONDS
        return self.delayed(move, time) if is_long else self.worn(move)

    def next_pass(self, elapsed: Number, number: int) -> MoveResult:
        made = self.elapse(elapsed) if elapsed else MoveResult(self.progress, "")
        if self.falling:
            made = self.falling.one_pass_on(made)
        now = self.at(made.progress, self.check_after(stun_of(made)))
        if not (now.under_water and now.air <= 0 and number <= self.passes):
            return made
        box = now._with_any_collapse(now.drowned(MoveResult(made.progress, ""), 1))
        box = box._replace(text=box.text or made.text, notable=box.notable or made.notable)
        return with_stun(box, stun_of(made), made.cause)

    def quiet_time(self) -> Number | None:
        if self.falling:
            return 0
        times = [super().quiet_time()]
        if self.has_beside:
            times.append(max(self.air, Fraction(0)))
        if self.tiring:
            times.append(self.seconds_to_fatigue())
        if self.needs_a_breath or (self.progress.laden and not self.check.burden.stun):
            times.append(TURN_SECONDS)  # The count has to start, or to end.
        return min((time for time in times if time is not None), default=None)

    def worn(self, move: MoveResult) -> MoveResult:
        """Adds to a move the fatigue and the drowning of the time that it takes."""
        return self._with_any_collapse(self.short_of_air(self.tired(move)))

    def _with_any_collapse(self, move: MoveResult) -> MoveResult:
        """Returns a move as it turns out if its Stun knocks them out, or kills them."""
        if self.check.stun + stun_of(move) < TRACK or not stun_of(move):
            return move
        progress = move.progress
        if self.check_after(stun_of(move)).dead:
            stopped = progress.over or progress.stage == FALLING
            end = MoveResult(progress if stopped else progress._replace(stage=BAD_END), "Drowned")
        elif not self.is_conscious:
            return move
        elif progress.over or progress.stage == FALLING:
            end = MoveResult(progress, f"{move.text}, and collapses" if move.text else "Collapses")
        else:
            end = self.collapse(progress._replace(pending=None))
        return end._replace(harm=move.harm, cause=move.cause, notable=True)

    def collapse(self, progress: Progress) -> MoveResult:
        """Returns what comes of passing out on the way. Under water, their time runs on."""
        if self.under_water:
            return MoveResult(progress, "Blacks out")
        return MoveResult(progress._replace(stage=BAD_END), "Collapses under the load")

    # In words.

    def gauge(self) -> Gauge:
        return self.falling.gauge() if self.falling and self.in_combat else self.own_gauge()

    def own_gauge(self) -> Gauge:
        return super().gauge()

    def alarm(self) -> str:
        if self.falling:
            return self.falling.alarm()
        return DROWNING.capitalize() if self.under_water and self.air <= 0 else ""

    def doing(self) -> str:
        return self.falling.doing() if self.falling else super().doing()

    def beside(self) -> str:
        load = f"Load {self.display(self.check.load, KILOGRAM)}" if self.tiring else ""
        air = self.air_told() if self.air > 0 else ""  # After that it is an alarm.
        return " · ".join(filter(None, (air, load)))

    # For a forecast.

    @property
    def is_wearing(self) -> bool:
        return self.tiring or bool(self.progress.breath)

    def is_clean(self, move: MoveResult) -> bool:
        only_tired = move.cause == THE_LOAD and self.check.stun + stun_of(move) < TRACK
        return super().is_clean(move._replace(harm=None) if only_tired else move)
