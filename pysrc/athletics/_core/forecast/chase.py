"""Sums over the rolls of a chase, to within a known error."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import ceil, frexp, lcm

from ..crossing import Crossing
from .course import State
from .fronts import Spread
from .long_shots import long_shots
from .packed import USUAL_BITS
from .phases import Phase, Timeline, common_unit
from .pursuit import Track
from .runners import Runners, joined
from .standings import Sums
from .tally import Branch, Tally
from .turns import Gait, Turn, Turns
from .work import Work

_WORK_OF_A_PHASE = 50
_ROUGH_BITS = 30  # Enough for a toll or a time, which are shown rounded.
_LIKELY, _LONG_SHOT = 0.1, 0.001
_TOO_FEW_TO_TIME = 1e-4


class Chase:
    """One character chased over one course, from each state that they may start in."""

    def __init__(self, timeline: Timeline, pursuer: Timeline, tally: Tally) -> None:
        self._timeline, self._pursuer, self._tally = timeline, pursuer, tally
        self._spend, self._turns = timeline.course.spend, Turns(timeline.course)
        self._track = cache(self._track_in)
        self._sums = Sums(self._spend)

    def over(self, branches: Sequence[Branch], *, leads_on: bool) -> Work[None]:
        """Adds every ending of the branches to the tally.

        If it `leads_on` to another obstacle, the share of each way of getting past must be right
        too, however unlikely they all are.
        """
        tally, settled = self._tally, dict(self._tally.past)
        everyone = yield from self._runners(branches)
        hopeful = [runners for runners in everyone if runners.can_arrive]
        chance = 1.0  # What the error must be small beside.
        if leads_on and hopeful and len(tally.past) > 1:
            chance = yield from self._at_least(hopeful)
        bits = USUAL_BITS - frexp(chance)[1] + 1 if chance > _LONG_SHOT else _ROUGH_BITS
        for runners in everyone:
            yield from self._sum(runners, bits if runners.can_arrive else _ROUGH_BITS)
        if chance <= _LONG_SHOT:
            found = yield from long_shots(hopeful, settled, self._spend)
            tally.past = dict.fromkeys(tally.past, 0.0) | found

    def _at_least(self, hopeful: list[Runners]) -> Work[float]:
        """Returns a rough chance of getting past, which is never too high."""
        chance = sum(self._tally.past.values())
        for runners in hopeful:
            if chance < _LIKELY:
                chance += yield from self._sums.arriving(runners, _ROUGH_BITS)
        return chance

    def _runners(self, branches: Sequence[Branch]) -> Work[list[Runners]]:
        """Groups the branches. The likeliest are first, so that the rest can reuse their sums."""
        alike: dict[tuple[Phase, int, float, float], list[Branch]] = {}
        for branch in branches:
            yield
            phase, pace = self._timeline.phase(branch.state), branch.state.progress.pace
            alike.setdefault((phase, pace, branch.time, branch.rolls), []).append(branch)
        apart = []
        for (phase, pace, time, rolls), group in alike.items():
            covered = [branch.state.progress.covered for branch in group]
            lengths = () if phase.stops_them else phase.strides(pace).lengths
            unit = common_unit([*covered, *lengths])
            places: Spread = {}
            for place, branch in zip(covered, group, strict=True):
                places[place // unit] = places.get(place // unit, 0) + branch.chance
            track = self._track(unit)
            first = self._turns.turn(phase, group[0].state.progress.time, Gait(pace, unit))
            turns, can_arrive = yield from self._possible_turns(first, places, track)
            if any(places.values()):
                apart.append(Runners(track, turns, {0: places}, time, rolls, can_arrive))
        everyone = []
        for runners in joined(apart):
            yield
            everyone.append(runners)
        return sorted(everyone, key=lambda runners: -runners.chance)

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

    def _possible_turns(
        self, first: Turn, places: Spread, track: Track
    ) -> Work[tuple[list[Turn], bool]]:
        """Returns the turns that anyone can get to, and whether anyone can arrive.

        A sum that rounds cannot tell the remote from the impossible. So this follows the best
        rolls and the worst, and tallies each ending that can happen, with no chance yet.
        """
        tally, turns, can_arrive = self._tally, [first], False
        slowest, fastest = min(track.pursuer_strides), max(track.pursuer_strides)
        worst, best = min(places), max(places)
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

    def _sum(self, runners: Runners, bits: int) -> Work[None]:
        """Tallies the endings of some runners."""
        standings = yield from self._sums.standings(runners, bits)
        chance, time, rolls = runners.chance, runners.time, runners.rolls
        arrivals = []
        for turn, standing in zip(runners.turns, standings, strict=False):
            yield
            missed = standing.ending
            for phase, share in turn.arrivals(standing.near_the_end, runners.track.end):
                time, rolls, missed = time + float(phase.takes), rolls + 1, missed - share
                if share:
                    arrivals.append((phase, chance * share, rolls, time))
            self._tally.toll += chance * missed * turn.toll
        late = yield from self._turns_late(runners, sum(share for _, share, *_ in arrivals))
        time_late = late * self._timeline.course.scene.turn
        rolls_late = late * len(runners.turns[0].phases)
        for phase, share, rolls, time in arrivals:
            self._tally.gets_past(phase.leaving, share, rolls - rolls_late, time - time_late)

    def _turns_late(self, runners: Runners, arriving: float) -> Work[float]:
        """Returns the mean turn in which those who arrive set out.

        That is the same sum again, with each start counted once for each turn that it is late.
        """
        if len(runners.starts) == 1 or arriving < _TOO_FEW_TO_TIME:
            return 0.0
        starts = {
            number: {place: chance * number for place, chance in places.items()}
            for number, places in runners.starts.items()
        }
        turns = yield from self._sums.arriving(runners._replace(starts=starts), _ROUGH_BITS)
        return turns / arriving
