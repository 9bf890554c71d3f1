"""Adds up the branches in which an obstacle ends."""

from typing import NamedTuple

from ..odds import honest
from .course import State


class Branch(NamedTuple):
    """A state, and the chance of reaching it."""

    state: State
    chance: float
    rolls: float = 0
    more_time: float = 0  # On average, for moves that the state does not count.

    @property
    def time(self) -> float:
        return float(self.state.progress.time) + self.more_time


class Tally:
    def __init__(self) -> None:
        self.past: dict[State, float] = {}  # By how they start the next obstacle.
        self.by_rolls: dict[float, float] = {}  # The same, by the rolls that it takes.
        self.time = 0.0  # This and the toll are sums, each term times its chance.
        self.toll = 0.0
        self.can_miss = False

    def gets_past(self, leaving: State, chance: float, rolls: float, time: float) -> None:
        self.past[leaving] = self.past.get(leaving, 0) + chance
        self.by_rolls[rolls] = self.by_rolls.get(rolls, 0) + chance
        self.time += chance * time
        self.toll += chance * leaving.toll

    def misses(self, chance: float, toll: int) -> None:
        self.can_miss = True
        self.toll += chance * toll

    @property
    def chance(self) -> float:
        """The chance of getting past. Exactly 0 or 1 only if nothing else can happen."""
        if not (self.past and self.can_miss):
            return float(bool(self.past))
        return honest({True: sum(self.past.values()), False: 0})[True]
