"""A load, borne turn by turn."""

from collections.abc import Mapping
from fractions import Fraction

from athletics._core.scene import BAD_END, GOOD_END, Gauge, Move, MoveResult, Passage, Progress

from ..check import TURN_SECONDS
from ..skills.carry import Carry
from ..wounds import TRACK
from .turns import RunnerScene


class CarryScene(RunnerScene[Carry]):
    ruling = "Each step is one Combat Turn, until the load is dropped or its carrier collapses."
    fixed_inputs = ("turns",)

    @classmethod
    def opening(cls, check: Carry, before: Progress) -> Progress:
        """Starts them with the turns already carried, whose fatigue the scene has yet to count."""
        turns = min(check.turns, check.collapse_turn - 1) if check.burden.stun else check.turns
        start = super().opening(check, before).after(seconds=TURN_SECONDS * turns, steps=turns)
        return start._replace(tally=Fraction(max(0, turns - start.laden // TURN_SECONDS)))

    def passage(self) -> Passage:
        return Passage(1.0, self.check.turns * TURN_SECONDS)

    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: "dropped it", BAD_END: "collapsed"}

    def moves(self) -> list[Move]:
        moves = [Move("turn", "Carry it one more turn"), Move("drop", "Drop the load", always=True)]
        if not self.check.burden.stun:
            return moves
        event = "the fatigue" if self._turns < self.check.body else "the collapse"
        return [*moves, Move("skip", f"Skip to {event}", skips=True)]

    def wait(self, move: str) -> MoveResult:
        check, done = self.check, self._turns
        rested = self.progress._replace(tally=Fraction(0), laden=Fraction(0), fatigue=0)
        if move == "drop":
            ended, owed = rested._replace(stage=GOOD_END), self._owed(done)
            return MoveResult(
                ended, "Drops the load", {"stun": owed} if owed else None, {"load": 0}
            )
        to_collapse = max(1, TRACK - check.stun - self._owed(done))
        turns = 1 if move != "skip" else check.body - done if done < check.body else to_collapse
        progress = rested.after(seconds=TURN_SECONDS * turns, steps=turns)
        if check.burden.stun:
            heaviest = (
                max(self.progress.fatigue, check.burden.stun) if done + turns >= check.body else 0
            )
            progress = progress._replace(
                laden=Fraction(done + turns) * TURN_SECONDS, fatigue=heaviest
            )
        harm = {"stun": stun} if (stun := self._owed(done + turns)) else None
        if check.stun + stun >= TRACK:
            return MoveResult(progress._replace(stage=BAD_END), "Collapses under the load", harm)
        return MoveResult(progress, f"Takes {stun} Stun" if stun else "Keeps going", harm)

    def gauge(self) -> Gauge:
        stun = self.check.stun
        return Gauge("meter", stun / TRACK, f"{stun} of {TRACK} Stun boxes")

    @property
    def _turns(self) -> int:
        """Under a load that tires."""
        return self.progress.laden // TURN_SECONDS + int(self.progress.tally)

    def _owed(self, turn: int) -> int:
        """The Stun that is due by a turn, less what was applied before the scene began."""
        progress, applied = self.progress, 0
        if self.dealt is None:
            applied = self.fatigue_due(self._turns) if progress.tally else 0
        elif self._turns == progress.steps:  # Still the carry that the running total is of.
            counted = progress.fatigue + progress.laden // TURN_SECONDS - self.check.body
            applied = max(0, self.dealt.get("stun", 0) - (counted if progress.fatigue else 0))
        return max(0, self.fatigue_due(turn) - applied)
