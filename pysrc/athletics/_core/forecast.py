"""The chance of getting across an obstacle, roll by roll."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil, gcd, lcm, nextafter
from typing import NamedTuple

from .odds import honest
from .words import Number

ROLLS = 20


class Forecast(NamedTuple):
    within: list[float]  # The chance of being across within 1, 2, ... rolls.
    mishap: float  # That it ends badly, however many rolls that takes.


def forecast(
    distance: Number, strides: Mapping[Number, float], disaster: float, rescue: float = 0
) -> Forecast:
    """`strides` is how far a roll moves, short of a disaster.

    A disaster ends the attempt, unless the next roll undoes it, which it does with chance `rescue`.
    """
    if distance <= 0:
        return Forecast([1.0] * ROLLS, 0.0)
    # In whole steps of the strides' common measure, the sums need no fractions.
    scale = lcm(*(stride.denominator for stride in strides))
    step = Fraction(gcd(*(int(stride * scale) for stride in strides)) or 1, scale)
    moves = {int(stride / step): chance for stride, chance in strides.items()}
    steps = ceil(distance / step)
    # Floats can round a near certainty up to 1, or leave a certainty just short of it.
    surely = 0 if disaster else min(moves)
    within = [
        1.0 if surely * roll >= steps else min(chance, nextafter(1, 0))
        for roll, chance in enumerate(_within(steps, moves, disaster * rescue), 1)
    ]
    return Forecast(within, _mishap(steps, moves, disaster, rescue))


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


def _mishap(steps: int, moves: dict[int, float], disaster: float, rescue: float) -> float:
    fatal = disaster * (1 - rescue)
    onward = [(move, chance) for move, chance in moves.items() if move and chance]
    if not fatal or not onward:
        return float(bool(fatal))
    # Rolls that change nothing drop out: only the first that does something matters.
    decisive = fatal + sum(chance for _, chance in onward)
    likely = [(move, chance) for move, chance in onward if chance > decisive * 1e-15]
    risk = [0.0]  # By the steps still to go.
    for left in range(1, steps + 1):
        later = sum(chance * risk[left - move] for move, chance in likely if move < left)
        risk.append((fatal + later) / decisive)
    return honest({"mishap": risk[-1], "across": 1 - risk[-1]})["mishap"]
