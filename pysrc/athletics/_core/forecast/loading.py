"""Loaded dice for a chase, under which getting away is usual however unlikely it really is.

This is known as exponential tilting. A number of "bits" here is a logarithm to base 2.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from math import log2
from operator import add
from typing import NamedTuple

from .fronts import Spread
from .packed import Packing
from .pursuit import Pursuit
from .runners import Runners
from .turns import Turn
from .work import Work

_STEEPEST = 16  # Dice that are loaded by so many bits a unit always do their best.
_MOST_IN_A_TURN = 900  # Bits between its shortest stride and its longest. A float holds 1,023.
_GOLDEN, _SEARCH_STEPS = 0.618034, 14
_WORK_OF_A_TRY = 1500


class Loading(NamedTuple):
    """How the dice are loaded. Each number is the bits of chance for a unit of distance."""

    for_speed: float  # It favours the quarry's long strides.
    for_lead: float  # It does too, and the pursuer's short ones.


class LoadedChase:
    """A chase with loaded dice, and what turns its chances back into true ones.

    Those are for someone who is among the `runners`, and so take no account of their `chance`.
    """

    def __init__(self, runners: Runners, loading: Loading) -> None:
        self._runners, self.loading = runners, loading
        track, turns, starts = runners.track, runners.turns, runners.shares
        self._own = own = loading.for_speed + loading.for_lead
        self._pursuers = -loading.for_lead * track.pace / track.measure
        theirs = _total(track.pursuer_strides, self._pursuers)
        so_far = list(accumulate((total + theirs for total in _totals(turns, own)), initial=0.0))
        setting_out = {n: _total(places, own) - so_far[n] for n, places in starts.items()}
        whole = _sum_of_bits(list(setting_out.values()))
        self._shares = {number: 2 ** (bits - whole) for number, bits in setting_out.items()}
        whole -= loading.for_lead * track.pursuer_at(0)
        self._scales = [whole + bits for bits in so_far]  # What is divided out by each turn.
        # Chernoff's bound, in bits: the most of getting past that a loaded chance of 1 stands for.
        last_turns = map(add, self._scales, _totals(turns, loading.for_speed))
        self.bound: float = max(last_turns) - loading.for_speed * track.end

    def near_the_end(self, packing: Packing) -> Work[list[Spread]]:
        """Returns the places from which they could arrive in each turn.

        Each has its true chance, over the `bound`.
        """
        track, turns, starts = self._runners.track, self._runners.turns, self._runners.starts
        pursuers = _loaded(track.pursuer_strides, self._pursuers)
        pursuit, found = Pursuit(packing, track._replace(pursuer_strides=pursuers)), []
        for number, turn in enumerate(turns):
            if number in starts:
                places = _loaded(starts[number], self._own)
                pursuit.set_out({place: p * self._shares[number] for place, p in places.items()})
            near: Spread = {}
            for paces, row in pursuit.rows():
                yield
                bits = self._scales[number] + self.loading.for_lead * track.pursuer_at(paces)
                in_reach = packing.at_least(row, track.end - max(turn.together))
                for place, loaded in packing.unpack(in_reach).items():
                    chance = loaded * 2 ** (bits - self._own * place - self.bound)
                    near[place] = near.get(place, 0) + chance
            found.append(near)
            yield from pursuit.play_turn(_loaded(turn.together, self._own), track.any_lead)
        return found


def best_loaded(runners: Runners, spend: Callable[[int], None]) -> Work[LoadedChase]:
    """Finds the loading with the lowest bound, which is the one that needs the fewest digits."""
    widest = max(len(turn.together) for turn in runners.turns)
    steepest = min(_STEEPEST, _MOST_IN_A_TURN / widest)

    def with_both(loading: Loading) -> Work[LoadedChase]:
        yield
        spend(_WORK_OF_A_TRY + 20 * len(runners.turns))
        return LoadedChase(runners, loading)

    def with_lead(for_lead: float) -> Work[LoadedChase]:
        return _lowest(lambda for_speed: with_both(Loading(for_speed, for_lead)), steepest)

    return _lowest(with_lead, steepest)


def _lowest(chase_for: Callable[[float], Work[LoadedChase]], steepest: float) -> Work[LoadedChase]:
    """Searches one number of the loading by golden sections, in finer steps toward 0."""
    near, far, best_at = 0.0, 1.0, 1 - _GOLDEN
    best = yield from chase_for(steepest * best_at**3)
    for _ in range(_SEARCH_STEPS):
        at = near + _GOLDEN * (far - near)
        chase = yield from chase_for(steepest * at**3)
        if chase.bound < best.bound:
            near, best_at, best = best_at, at, chase
        else:
            near, far = at, near
    return best


def _loaded(strides: Spread, bits: float) -> Spread:
    total = _total(strides, bits)
    return {n: 2 ** (log2(p) + bits * n - total) for n, p in strides.items() if p}


def _total(strides: Spread, bits: float) -> float:
    """What the chances of some strides add up to, in bits, once each is loaded."""
    return _sum_of_bits([log2(p) + bits * n for n, p in strides.items() if p])


def _totals(turns: Sequence[Turn], bits: float) -> Iterator[float]:
    """Yields the same for each whole turn. Most are like the last, and so are most moves."""
    moves: list[Spread] = []
    move: Spread = {}
    of_the_turn = of_the_move = 0.0
    for turn in turns:
        if turn.strides is not moves:
            moves, of_the_turn = turn.strides, 0.0
            for strides in moves:
                if strides is not move:
                    move, of_the_move = strides, _total(strides, bits)
                of_the_turn += of_the_move
        yield of_the_turn


def _sum_of_bits(logs: Sequence[float]) -> float:
    most = max(logs)
    return most + log2(sum([2 ** (each - most) for each in logs]))
