"""Sums over the rolls of a chase, to within a known error."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cache
from math import ceil, frexp, lcm
from typing import NamedTuple

from ..crossing import Crossing
from .course import State, TooLongError
from .fronts import Spread
from .leads import safe_leads
from .loading import Runners
from .long_shots import TOLERANCE, long_shots
from .packed import USUAL_BITS, Packing
from .phases import Phase, Timeline, common_unit
from .pursuit import Pursuit, Track
from .tally import Branch, Tally
from .turns import Gait, Turn, Turns
from .work import Work

_WORK_OF_A_PHASE = 50
_BITS_FOR_A_TOLL = 36  # Which is all that there is to find for those who cannot arrive.


class Start(NamedTuple):
    """The branches that set out together, and differ only in their place."""

    turn: Turn
    places: Spread
    time: float
    rolls: float


class Standing(NamedTuple):
    """Those who are still going at the start of a turn."""

    chance: float
    near_the_end: Spread  # The places from which they could arrive in it.


class Chase:
    """One character chased over one course, from each state that they may start in."""

    def __init__(self, timeline: Timeline, pursuer: Timeline, tally: Tally) -> None:
        self._timeline, self._pursuer, self._tally = timeline, pursuer, tally
        self._spend, self._turns = timeline.course.spend, Turns(timeline.course)
        self._track = cache(self._track_in)
        self._known: dict[Hashable, tuple[list[Standing], float]] = {}

    def over(self, branches: Sequence[Branch], *, leads_on: bool) -> Work[None]:
        """Adds every ending of the branches to the tally.

        If it `leads_on` to another obstacle, the share of each way of getting past must be right
        too, however unlikely they all are.
        """
        tally, settled = self._tally, dict(self._tally.past)
        hopeful, error = [], 0.0
        for start in (yield from self._starts(branches)):
            track = self._track(start.turn.gait.unit)
            turns, can_arrive = yield from self._possible_turns(start, track)
            bits = USUAL_BITS if can_arrive else _BITS_FOR_A_TOLL
            own_error = yield from self._sum(start, track, turns, bits)
            if can_arrive and any(start.places.values()):
                hopeful.append(Runners(track, turns, {0: start.places}))
                error += own_error
        if leads_on and len(tally.past) > 1 and error > TOLERANCE * sum(tally.past.values()):
            try:
                found = yield from long_shots(hopeful, settled, self._spend)
                tally.past = dict.fromkeys(tally.past, 0.0) | found
            except TooLongError:
                tally.shares_are_known = False

    def _starts(self, branches: Sequence[Branch]) -> Work[list[Start]]:
        """Groups the branches. The likeliest are first, so that the rest can reuse their sums."""
        groups: dict[tuple[Phase, int, float, float], list[Branch]] = {}
        for branch in branches:
            yield
            phase, pace = self._timeline.phase(branch.state), branch.state.progress.pace
            groups.setdefault((phase, pace, branch.time, branch.rolls), []).append(branch)
        starts = []
        for (phase, pace, time, rolls), group in groups.items():
            yield
            covered = [branch.state.progress.covered for branch in group]
            lengths = () if phase.stops_them else phase.strides(pace).lengths
            unit = common_unit([*covered, *lengths])
            places: Spread = {}
            for place, branch in zip(covered, group, strict=True):
                places[place // unit] = places.get(place // unit, 0) + branch.chance
            turn = self._turns.turn(phase, group[0].state.progress.time, Gait(pace, unit))
            starts.append(Start(turn, places, time, rolls))
        return sorted(starts, key=lambda start: -sum(start.places.values()))

    def _track_in(self, unit: Fraction) -> Track:
        scene, strides = self._timeline.course.scene, self._pursuer.phase(State()).strides(0)
        assert isinstance(scene, Crossing)
        own_unit = common_unit(strides.lengths)
        pace, start = own_unit / unit, self._pursuer.course.scene.progress.covered / unit
        measure = lcm(pace.denominator, start.denominator)
        return Track(
            end=ceil(scene.distance / unit),
            pursuer_strides=strides.in_units(own_unit),
            pace=int(pace * measure),
            start=int(start * measure),
            measure=measure,
        )

    def _possible_turns(self, start: Start, track: Track) -> Work[tuple[list[Turn], bool]]:
        """Returns the turns that anyone can get to, and whether anyone can arrive.

        A sum that rounds cannot tell the remote from the impossible. So this follows the best
        rolls and the worst, and tallies each ending that can happen, with no chance yet.
        """
        tally, turns, can_arrive = self._tally, [start.turn], False
        slowest, fastest = min(track.pursuer_strides), max(track.pursuer_strides)
        worst, best = min(start.places), max(start.places)
        while True:
            yield
            turn = turns[-1]
            self._spend(_WORK_OF_A_PHASE * len(turn.phases))
            for phase, strides in zip(turn.phases, turn.strides, strict=True):
                tally.can_miss |= phase.strides(turn.gait.pace).disaster is not None
                worst, best = worst + min(strides), best + max(strides)
                if best >= track.end:
                    tally.past.setdefault(phase.leaving, 0)
                    best, can_arrive = track.end - 1, True
                if worst >= track.end:
                    return turns, can_arrive
            tally.can_miss |= bool(turn.stop) or worst < track.out_of_reach(len(turns) * fastest)
            worst = max(worst, track.out_of_reach(len(turns) * slowest))
            if turn.stop or worst > best:
                return turns, can_arrive
            turns.append(turn.following)

    def _sum(self, start: Start, track: Track, turns: list[Turn], bits: int) -> Work[float]:
        """Tallies the endings of one start, and returns the most that they are off by."""
        if not (chance := sum(start.places.values())):
            return 0.0
        shares = {place: own / chance for place, own in start.places.items()}
        strides = [turn.together for turn in turns]
        if (key := (bits, *shares.items(), *map(id, strides))) not in self._known:
            # The less likely a start is, the fewer of its digits count.
            packing = Packing(bits + frexp(chance)[1], self._spend)
            standings = yield from _standings(packing, track, shares, strides)
            self._known[key] = standings, packing.error
        standings, error = self._known[key]
        time, rolls = start.time, start.rolls
        for turn, now, then in zip(turns, standings, standings[1:], strict=False):
            yield
            missed = now.chance - then.chance
            for phase, arrived in turn.arrivals(now.near_the_end, track.end):
                time, rolls, missed = time + float(phase.takes), rolls + 1, missed - arrived
                if arrived:
                    self._tally.gets_past(phase.leaving, chance * arrived, rolls, time)
            self._tally.toll += chance * missed * turn.toll
        return chance * error


def _standings(
    packing: Packing, track: Track, places: Spread, turns: Sequence[Spread]
) -> Work[list[Standing]]:
    """Returns those still going at the start of each turn, up to one at which no one is."""
    pursuit, standings = Pursuit(packing, track), []
    pursuit.set_out(places)
    leads = yield from safe_leads(packing, track, places, turns)
    for strides, lead in zip(turns, leads, strict=False):
        yield
        if not (going := pursuit.places()).slots:
            break
        near_the_end = packing.unpack(packing.at_least(going, track.end - max(strides)))
        standings.append(Standing(packing.chance(going), near_the_end))
        yield from pursuit.play_turn(strides, lead)
    return [*standings, Standing(0.0, {})]
