"""Someone in combat with no activity. Their breath and their load still count."""

from athletics._core.idle import Idle
from athletics._core.scene import GOOD_END, Move, MoveResult, Progress

from ..standing import Standing
from .runner import CARRYING, RunnerScene


class IdleScene(RunnerScene[Standing], Idle[Standing]):
    helps = (CARRYING,)

    @property
    def only_holds_on(self) -> bool:
        return self.has_beside

    def own_moves(self) -> list[Move]:
        return []

    def collapse(self, progress: Progress) -> MoveResult:
        return super().collapse(progress)._replace(progress=progress)

    def surfaced(self) -> MoveResult:
        made = super().surfaced()
        return made._replace(progress=self._done(made.progress))

    def gasped(self, progress: Progress) -> Progress:
        return self._done(super().gasped(progress))

    def _done(self, progress: Progress) -> Progress:
        """After combat, the breath was all that kept them in the scene."""
        return progress if self.in_combat else progress._replace(stage=GOOD_END)
