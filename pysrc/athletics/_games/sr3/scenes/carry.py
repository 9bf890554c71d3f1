"""A load, borne turn by turn."""

from collections.abc import Mapping

from athletics._core.scene import BAD_END, GOOD_END, Gauge, Move, Progress, Step

from ..check import TURN_SECONDS
from ..skills.carry import Carry
from ..wounds import TRACK
from .turns import RunnerScene


class CarryScene(RunnerScene[Carry]):
    ruling = "Each step is one Combat Turn, until the load is dropped or its carrier collapses."
    settled = ("turns",)

    @classmethod
    def opening(cls, check: Carry) -> Progress:
        turns = min(check.turns, check.collapse_turn - 1) if check.burden.stun else check.turns
        return Progress().after(seconds=TURN_SECONDS * turns, steps=turns)

    def endings(self) -> Mapping[str, str]:
        return {GOOD_END: "dropped it", BAD_END: "collapsed"}

    def moves(self) -> list[Move]:
        moves = [Move("turn", "Carry it one more turn"), Move("drop", "Drop the load", always=True)]
        if not self.check.burden.stun:
            return moves
        event = "the fatigue" if self._turns < self.check.body else "the collapse"
        return [*moves, Move("skip", f"Skip to {event}", skips=True)]

    def wait(self, move: str) -> Step:
        check, done = self.check, self._turns
        # Turns from before the scene may be owed, and so may a load that has grown heavier.
        owed = max(0, self._stun_by(done) - self._landed)
        if move == "drop":
            ended = self.progress._replace(stage=GOOD_END)
            return Step(ended, "Drops the load", {"stun": owed} if owed else None, {"load": 0})
        to_event = check.body - done if done < check.body else max(1, TRACK - check.stun - owed)
        turns = to_event if move == "skip" else 1
        stun = max(0, self._stun_by(done + turns) - self._landed)
        progress = self.progress.after(seconds=TURN_SECONDS * turns, steps=turns)
        if not check.burden.stun:  # The count starts again with the next load that tires.
            progress = progress._replace(tally=progress.tally + done + turns, fatigue=0)
        elif done + turns >= check.body:
            progress = progress._replace(fatigue=self._heaviest)
        harm = {"stun": stun} if stun else None
        if check.stun + stun >= TRACK:
            return Step(progress._replace(stage=BAD_END), "Collapses under the load", harm)
        return Step(progress, f"Takes {stun} Stun" if stun else "Keeps going", harm)

    def gauge(self) -> Gauge:
        stun = self.check.stun
        return Gauge("meter", stun / TRACK, f"{stun} of {TRACK} Stun boxes")

    @property
    def _turns(self) -> int:
        """Under a load that tires."""
        return max(0, self.progress.steps - int(self.progress.tally))

    @property
    def _heaviest(self) -> int:
        return max(self.progress.fatigue, self.check.burden.stun)

    @property
    def _landed(self) -> int:
        fatigue, dealt = self.progress.fatigue, None if self.progress.tally else self.dealt
        here = fatigue and fatigue + self._turns - self.check.body
        if dealt is None:
            return here or self._stun_by(self._turns)
        return max(here, dealt.get("stun", 0))

    def _stun_by(self, turn: int) -> int:
        stun = self.check.fatigue_by(turn)
        return stun and stun + self._heaviest - self.check.burden.stun
