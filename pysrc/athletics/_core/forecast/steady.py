"""Sums over any number of rolls that are all alike, in time that hardly grows with the distance."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, gcd, lcm
from operator import mul
from typing import NamedTuple

from ..odds import honest
from ..words import Number
from .work import Work

_LONG_WAY = 2000
_NEVER = 1e-280


class SteadyCrossing(NamedTuple):
    """A distance to cross, and the odds that every roll of it shares."""

    distance: Number
    moves: Mapping[Number, float]  # How far it goes, short of a disaster.
    disaster: float  # Which ends the attempt, unless the next roll undoes it.
    rescue: float = 0  # The chance that it does.

    @property
    def fatal(self) -> float:
        return self.disaster * (1 - self.rescue)


class Arrival(NamedTuple):
    chance: float  # Of getting across, however many rolls that takes.
    rolls: float  # How many it takes on average, for those who do.


def arrival(crossing: SteadyCrossing) -> Work[Arrival]:
    steps, moves = _in_steps(crossing)
    onward = {move: chance for move, chance in moves.items() if move and chance}
    if not onward:
        return Arrival(0.0, 0.0)
    if not crossing.disaster and steps > _LONG_WAY:  # The last roll's overshoot no longer shows.
        return Arrival(1.0, steps / sum(map(mul, onward, onward.values())))
    # Rolls that change nothing drop out: only the first that does something matters.
    decisive = crossing.fatal + sum(onward.values())
    likely = {move: p / decisive for move, p in onward.items() if p > decisive * 1e-15}
    found, decisive_rolls = yield from _arriving(steps, likely)
    chance = honest({"across": found, "not": 0})["across"] if crossing.fatal else 1.0
    with_rescues = 1 + crossing.disaster * crossing.rescue
    return Arrival(chance, decisive_rolls / decisive * with_rescues)


def _arriving(steps: int, moves: dict[int, float]) -> Work[tuple[float, float]]:
    """Returns the chance of covering so many steps, and the mean rolls of those who do."""
    if len(moves) < 2:
        move, chance = next(iter(moves.items()), (1, 0.0))
        return chance ** ceil(steps / move), ceil(steps / move)
    shortest, longest = min(moves), max(moves)
    weights = [moves.get(move, 0.0) for move in range(longest, shortest - 1, -1)]
    # By the steps still to go: the chance of arriving, and that times the rolls taken.
    chances, rolls = [1.0] * longest, [0.0] * longest
    for left in range(steps):
        yield
        chances.append(sum(map(mul, weights, chances[left : left + len(weights)])))
        rolls.append(chances[-1] + sum(map(mul, weights, rolls[left : left + len(weights)])))
        if chances[-1] < _NEVER:
            return 0.0, 0.0
        if left % 64 == 63 and _steady(chances, rolls, longest):
            # From here on each step costs the same share of the chance, and the same time.
            now, before, rest = rolls[-1] / chances[-1], rolls[-2] / chances[-2], steps - left - 1
            return chances[-1] * (chances[-1] / chances[-2]) ** rest, now + (now - before) * rest
    return chances[-1], rolls[-1] / chances[-1]


def _steady(chances: list[float], rolls: list[float], reach: int) -> bool:
    last = range(-reach, 0)
    shares = [chances[n] / chances[n - 1] for n in last]
    times = [rolls[n] / chances[n] - rolls[n - 1] / chances[n - 1] for n in last]
    return max(shares) - min(shares) < 1e-13 and max(times) - min(times) < 1e-6


def _in_steps(crossing: SteadyCrossing) -> tuple[int, dict[int, float]]:
    """Returns the distance and the moves as whole multiples of the moves' common measure."""
    distance, strides = crossing.distance, crossing.moves
    scale = lcm(*(stride.denominator for stride in strides))
    step = Fraction(gcd(*(int(stride * scale) for stride in strides)) or 1, scale)
    return ceil(distance / step), {int(stride / step): p for stride, p in strides.items()}
