"""The chance of getting across an obstacle, roll by roll."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, gcd, lcm, nextafter
from operator import mul
from typing import NamedTuple

from .check import Check, Outcome
from .odds import endings, honest
from .words import Number

ROLLS = 20
_RARE = 0.01


class Forecast(NamedTuple):
    within: list[float]  # The chance of being across within 1, 2, ... rolls.
    mishap: float  # That it ends badly, however many rolls that takes.


class Arrival(NamedTuple):
    chance: float  # Of getting across, however many rolls that takes.
    rolls: float  # How many it takes on average, for those who do. 0 if next to no one does.


def strides(check: Check, fact: str, *, falls: bool) -> tuple[Mapping[Number, float], float]:
    """How far one roll moves, and the chance of a disaster if that stops the character."""
    found: dict[Number, float] = {}
    disaster = 0.0
    for (outcome, facts), chance in endings(check):
        if falls and outcome is Outcome.DISASTER:
            disaster += chance
        else:
            found[facts[fact]] = found.get(facts[fact], 0) + chance
    return found, disaster


def forecast(
    distance: Number, strides: Mapping[Number, float], disaster: float, rescue: float = 0
) -> Forecast:
    """`strides` is how far a roll moves, short of a disaster.

    A disaster ends the attempt, unless the next roll undoes it, which it does with chance `rescue`.
    """
    if distance <= 0:
        return Forecast([1.0] * ROLLS, 0.0)
    steps, moves = _in_steps(distance, strides)
    # Floats can round a near certainty up to 1, or leave a certainty just short of it.
    surely = 0 if disaster else min(moves)
    within = [
        1.0 if surely * roll >= steps else min(chance, nextafter(1, 0))
        for roll, chance in enumerate(_within(steps, moves, disaster * rescue), 1)
    ]
    fatal = disaster * (1 - rescue)
    return Forecast(within, _mishap(arrival(distance, strides, fatal).chance) if fatal else 0.0)


def arrival(distance: Number, strides: Mapping[Number, float], fatal: float) -> Arrival:
    steps, moves = _in_steps(distance, strides)
    onward = {move: chance for move, chance in moves.items() if move and chance}
    if not onward:
        return Arrival(0.0, 0.0)
    # Rolls that change nothing drop out: only the first that does something matters.
    decisive = fatal + sum(onward.values())
    likely = {move: p / decisive for move, p in onward.items() if p > decisive * 1e-15}
    shortest, longest = min(likely, default=1), max(likely, default=1)
    weights = [likely.get(move, 0.0) for move in range(longest, shortest - 1, -1)]
    # By the steps still to go: the chance of arriving, and that times the decisive rolls taken.
    chances, rolls = [1.0] * longest, [0.0] * longest
    for left in range(steps):
        chances.append(sum(map(mul, weights, chances[left : left + len(weights)])))
        rolls.append(chances[-1] + sum(map(mul, weights, rolls[left : left + len(weights)])))
    chance = honest({"across": chances[-1], "not": 0})["across"] if fatal else 1.0
    return Arrival(chance, rolls[-1] / chance / decisive if chance >= _RARE else 0.0)


def _mishap(across: float) -> float:
    return min(1 - across, nextafter(1, 0)) if across else 1.0


def _in_steps(distance: Number, strides: Mapping[Number, float]) -> tuple[int, dict[int, float]]:
    """In whole steps of the strides' common measure, the sums need no fractions."""
    scale = lcm(*(stride.denominator for stride in strides))
    step = Fraction(gcd(*(int(stride * scale) for stride in strides)) or 1, scale)
    return ceil(distance / step), {int(stride / step): p for stride, p in strides.items()}


def _within(steps: int, moves: dict[int, float], rescued: float) -> list[float]:
    longest, across, curve = max(moves, default=0), 0.0, []
    going: dict[int, float] = {steps: 1.0}  # By the steps still to go.
    recovering: dict[int, float] = {}
    for roll in range(1, ROLLS + 1):
        after, recovering = recovering, {left: p * rescued for left, p in going.items() if rescued}
        reach = longest * (ROLLS - roll)
        for left, chance in going.items():
            for move, weight in moves.items():
                if move >= left:
                    across += chance * weight
                elif left - move <= reach:
                    after[left - move] = after.get(left - move, 0) + chance * weight
        going = after
        curve.append(across)
    return curve
