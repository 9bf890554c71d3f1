"""What a load does to its carrier as time passes."""

from fractions import Fraction

from athletics._core.fields import Fields, Switch
from athletics._core.scene import CARRIED, MoveResult, Progress

from ..check import TURN_SECONDS
from ..wounds import TRACK
from .base import S, Sr3Scene, with_stun

THE_LOAD = "the load"
FATIGUE: Fields = {"fatigue": Switch("Loads tire", True, rare=True).named("fatigue")}
TIRING = (
    "A load tires as in Carry, in every move that is counted in Combat Turns, unless the GM "
    "switches that off. If it grows heavier after its fatigue has landed, the difference lands "
    "with the next turn's box."
)


class WithFatigue(Sr3Scene[S]):
    @property
    def tiring(self) -> bool:
        laden = self.check.burden.stun and self.is_conscious and not self.goal.get(CARRIED)
        return bool(laden and self.goal.get("fatigue", True) and (self.in_turns or self.in_combat))

    def leaving(self) -> Progress:
        return super().leaving() if self.check.burden.stun else super().leaving().unladen()

    def tired(self, move: MoveResult) -> MoveResult:
        """Adds to a move the time under the load, and the Stun that it brings."""
        burden, after = self.check.burden, move.progress
        if not burden.stun:
            return move._replace(progress=after.unladen())
        if not self.tiring:
            return move
        after = after._replace(laden=after.laden + after.spent - self.progress.spent)
        if stun := self.fatigue_due(after.laden // TURN_SECONDS):
            after = after._replace(fatigue=max(after.fatigue, burden.stun))
        return with_stun(move._replace(progress=after), stun, THE_LOAD)

    def fatigue_due(self, turns: int) -> int:
        """The Stun that has yet to land by the end of so many whole turns under the load."""
        body, counted = self.check.body, self.progress.laden // TURN_SECONDS
        if turns < body or turns <= counted or not self.check.burden.stun:
            return 0
        heavier = max(0, self.check.burden.stun - self.progress.fatigue)
        return heavier + turns - max(body, counted)

    def seconds_to_fatigue(self) -> Fraction:
        """The time until the load next deals any Stun."""
        laden = self.progress.laden
        return max(self.check.body, laden // TURN_SECONDS + 1) * TURN_SECONDS - laden

    def seconds_to_collapse(self) -> Fraction:
        first = self.seconds_to_fatigue()
        stun = self.check.stun + self.fatigue_due((self.progress.laden + first) // TURN_SECONDS)
        return first + max(0, TRACK - stun) * TURN_SECONDS
