"""Time in Shadowrun's scenes, which is counted in seconds."""

from math import ceil

from athletics._core.clock import Clock
from athletics._core.words import Number, counted, duration, figure

from ..check import TURN_SECONDS

_LAST_TURN_NAMED = 50


class Seconds(Clock):
    combat_step = "pass"

    def in_combat(self, turn: int, number: int) -> str:
        return f"Turn {turn}, pass {number}"

    def countdown(self, time: Number) -> str:
        return f"{duration(time)} ({counted(ceil(time / TURN_SECONDS), 'turn')})"

    def took(self, time: Number | float) -> str:
        return duration(time)

    def usually(self, time: Number, rolls: int) -> str:
        return f"{rolls} rolls, {self.took(time)}" if rolls > 1 else self.took(time)

    def briefly(self, time: Number | float) -> str:
        size, unit = (3600, "h") if time >= 3600 else (60, "min") if time >= 60 else (1, "s")
        return f"{figure(time / size, int(time < 10 * size))} {unit}"

    def when(self, time: Number) -> str:
        return duration(time)


class CombatTurns(Seconds):
    """Names the Combat Turn too, for as long as anyone would count them."""

    def when(self, time: Number) -> str:
        turn = max(1, ceil(time / TURN_SECONDS))
        return f"Turn {turn}" if turn <= _LAST_TURN_NAMED else duration(time)

    def reading(self, time: Number) -> str:
        if 0 < time <= _LAST_TURN_NAMED * TURN_SECONDS:
            return f"Combat {self.when(time)} · {duration(time)}"
        return super().reading(time)
