"""How a chase is got past when that is all but impossible.

The next obstacle's chance is for those who got past, so their shares must be right even when
their whole chance is far below what a sum rounds away. So the chase is summed again with loaded
dice. A number of "bits" here is a logarithm to base 2.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from math import ceil, log2
from typing import NamedTuple

from .course import State
from .loading import LoadedChase, best_loaded
from .packed import USUAL_BITS, Packing
from .runners import Runners
from .work import Work

_TOLERANCE = 3e-7  # Of each share of those who get past.
_USUAL_SLACK = 10  # Bits by which a chance usually falls short of its bound.
_NEGLIGIBLE = 32  # Bits below the whole chance.
_LEAST = -700  # Bits. A smaller chance is scaled up to this, so that floats can hold its shares.


class _Group(NamedTuple):
    """Runners who move alike, and so share a sum, though they may tire differently."""

    chase: LoadedChase
    members: list[Runners]

    @property
    def bound(self) -> float:
        """The most that they can add to the chance of getting past, in bits."""
        return self.chase.bound + log2(sum(runners.chance for runners in self.members))


def long_shots(
    everyone: Sequence[Runners], settled: Mapping[State, float], spend: Callable[[int], None]
) -> Work[dict[State, float]]:
    """Returns the chance of each way of getting past, added to those that are `settled`."""
    groups = yield from _groups(everyone, spend)
    most = max(group.bound for group in groups)
    scale, expected = max(0, _LEAST - most), most - _USUAL_SLACK
    while True:
        past, error = dict(settled), 0.0
        for group in groups:
            unsure = 1.0
            if group.bound > expected - _NEGLIGIBLE:
                packing = Packing(USUAL_BITS + ceil(group.bound - expected), spend)
                yield from _add_arrivals(past, group, packing, scale)
                unsure = packing.error
            error += unsure * 2 ** (group.bound + scale)
        if error <= _TOLERANCE * (chance := sum(past.values())):
            return past
        found = log2(chance) - scale if chance else expected - USUAL_BITS
        expected = min(found, expected - _USUAL_SLACK)


def _add_arrivals(
    past: dict[State, float], group: _Group, packing: Packing, scale: float
) -> Work[None]:
    near_the_end = yield from group.chase.near_the_end(packing)
    for runners in group.members:
        weight = 2 ** (group.chase.bound + log2(runners.chance) + scale)
        for turn, places in zip(runners.turns, near_the_end, strict=True):
            yield
            for phase, arrived in turn.arrivals(places, runners.track.end):
                if arrived:
                    past[phase.leaving] = past.get(phase.leaving, 0) + weight * arrived


def _groups(everyone: Sequence[Runners], spend: Callable[[int], None]) -> Work[list[_Group]]:
    """Groups the runners, and loads the dice for each group."""
    alike: dict[Hashable, list[Runners]] = {}
    for runners in everyone:
        yield
        alike.setdefault(runners.motion, []).append(runners)
    groups: list[_Group] = []
    for members in alike.values():
        yield
        if groups:  # The leader's loading will do for all who count for little under it.
            leader = max(groups, key=lambda group: group.bound)
            group = _Group(LoadedChase(members[0], leader.chase.loading), members)
            if group.bound < leader.bound - _USUAL_SLACK:
                groups.append(group)
                continue
        groups.append(_Group((yield from best_loaded(members[0], spend)), members))
    return groups
