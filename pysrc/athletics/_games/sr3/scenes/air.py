"""A held breath, which goes on beside whatever else someone is doing."""

from fractions import Fraction
from functools import cached_property
from math import ceil, floor

from athletics._core.account import story
from athletics._core.check import Result
from athletics._core.scene import BAD_END, BESIDE, GOING, GOOD_END, MoveResult, Progress
from athletics._core.words import counted, duration

from ..check import TURN_SECONDS
from ..skills.breath import Breath
from .base import S, Sr3Scene, with_stun

DROWNING = "drowning"


class WithAir(Sr3Scene[S]):
    @property
    def takes_a_breath(self) -> bool:
        """Whether the obstacle itself is passed on one breath."""
        return False

    @cached_property
    def breath_check(self) -> Breath:
        own = self.their_own()
        inputs = {} if self.takes_a_breath else self.goal.get(BESIDE, {})
        return Breath({**own, **inputs, "effects": (*own["effects"], *self.hindrances())})

    @property
    def has_beside(self) -> bool:
        """Whether they are holding their breath."""
        progress = self.progress
        if self.check.dead or (self.takes_a_breath and progress.stage == GOOD_END):
            return False
        return bool(progress.breath)

    @property
    def under_water(self) -> bool:
        return self.has_beside and self.breath_check.underwater

    @property
    def air(self) -> Fraction:
        """The seconds of breath that are left. Below 0, how long they have been without."""
        return self.progress.breath - self.progress.spent

    @property
    def needs_a_breath(self) -> bool:
        """Whether the obstacle is about to begin a held breath."""
        return self.takes_a_breath and self.progress.stage == GOING and not self.progress.breath

    @property
    def owes_the_test(self) -> bool:
        overdue = self.has_beside and self.progress.untested and self.air > 0
        return self.is_conscious and (self.needs_a_breath or overdue)

    def with_beside(self) -> Progress:
        """Starts a held breath, which lasts as for no successes until its test is made."""
        breath = self.progress.spent + self.breath_check.base_seconds
        return self.progress._replace(breath=breath, untested=True)

    def tested(self, result: Result) -> MoveResult:
        """Returns what comes of the test for their breath."""
        held = self.progress if self.progress.breath else self.with_beside()
        more = result.facts["limit_seconds"] - self.breath_check.base_seconds
        progress = held._replace(breath=held.breath + more, untested=False)
        return MoveResult(progress, story(result, self.display)[0])

    def surfaced(self) -> MoveResult:
        progress = self.progress.breathing()
        if self.takes_a_breath:
            text = "Up for air, short of the end" if self.is_conscious else "Is pulled out"
            return MoveResult(progress._replace(stage=BAD_END), text)
        text = "Breathing again" if self.is_conscious else "Is pulled out"
        return MoveResult(progress, text, notable=True)

    def gasped(self, progress: Progress) -> Progress:
        """Their progress once they have had to breathe, above water."""
        return progress.breathing()

    def short_of_air(self, move: MoveResult) -> MoveResult:
        """Adds to a move what comes of the breath's running out during it."""
        spent = move.progress.spent
        if not self.has_beside or spent < self.progress.breath:
            return move
        if not self.under_water:
            return move._replace(
                progress=self.gasped(move.progress), text="Has to breathe", notable=True
            )
        if self.in_combat:  # The boxes come as passes start.
            return move
        return self.drowned(move, self._boxes_by(spent) - self._boxes_by(self.progress.spent))

    def drowned(self, move: MoveResult, boxes: int) -> MoveResult:
        return with_stun(move, min(boxes, self.breath_check.boxes_to_drown), DROWNING)

    def air_told(self) -> str:
        if not self.has_beside:
            return ""
        if self.air <= 0:
            return "Out of breath"
        if not self.in_combat:
            return f"{duration(self.air)} of breath left"
        turns = counted(ceil(self.air / TURN_SECONDS), "turn")
        where = "Under water, " if self.under_water else ""
        return f"{where}{turns} of air ({duration(self.air)})"

    def _boxes_by(self, spent: Fraction) -> int:
        """Counts the phases that have ended by then, since the breath ran out."""
        phase = Fraction(TURN_SECONDS, self.passes)
        return max(0, floor(spent / phase) - floor(self.progress.breath / phase))
