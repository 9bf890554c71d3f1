"""Sums over the rolls of a crossing in which each may be harder than the last.

Two shortcuts make that quick. How far a result carries someone does not depend on where they
are. And what a move takes out of them does not depend on its result, or on their pace.
"""

from collections.abc import Collection, Iterator
from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import ceil, gcd, lcm

from ..check import Result
from ..crossing import Crossing
from ..scene import COUNTS, GOING, Move
from .course import Course, State
from .fronts import Front, Spread
from .tally import Branch, Tally
from .work import Work

_FAR_BACK = Fraction(-(10**9))  # From here no move reaches the end.


class StrideOdds:
    """The chance of each length that one move can cover, and of a disaster."""

    def __init__(self, lengths: dict[Fraction, float], disaster: float | None) -> None:
        self.lengths, self.disaster = lengths, disaster
        self.measure = lcm(*(length.denominator for length in lengths))
        self.longest = max(lengths)
        self._in_units: dict[Fraction, Spread] = {}

    def in_units(self, unit: Fraction) -> Spread:
        if not (found := self._in_units.get(unit)):
            found = self._in_units[unit] = {n // unit: p for n, p in self.lengths.items()}
        return found


class Phase:
    """One move of a crossing from one state, whatever their place and their pace."""

    def __init__(self, timeline: "Timeline", state: State) -> None:
        self._timeline, self.state = timeline, state
        course = timeline.course
        scene = course.at(state)
        self.move = move = scene.moves()[0]
        if scene.blocked(move) or not scene.is_conscious:
            self.after, self.clean, self.stops_them = state, False, True
        else:
            best, _ = course.results(move)[-1]
            self.after, self.clean = course.step(scene, state.toll, move, best)
            self.stops_them = self.after.progress.stage != GOING
        self.takes = self.after.progress.time

    @cached_property
    def following(self) -> "Phase":
        return self._timeline.phase(self.after)

    @cached_property
    def leaving(self) -> State:
        return self._timeline.course.leaving(self.after)

    def at(self, pace: int) -> State:
        return State(self.state.progress._replace(pace=pace), self.state.toll)

    def strides(self, pace: int) -> StrideOdds:
        return self._timeline.strides(self, pace)


class Timeline:
    """The phases of one course, each computed once and shared by all branches."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._phases: dict[State, Phase] = {}
        self._strides: dict[tuple[int, int], StrideOdds] = {}
        self._lengths: dict[object, Fraction | None] = {}
        self._distinct: dict[object, StrideOdds] = {}  # Equal odds are one object, to share sums.
        self._starts: dict[int, Front] = {}

    def start(self, end: int) -> Front:
        if end not in self._starts:
            self._starts[end] = Front(self.course, end, {0: 1.0})
        return self._starts[end]

    def phase(self, state: State) -> Phase:
        state = State(state.progress._replace(covered=_FAR_BACK), state.toll).without(COUNTS)
        key = State(state.progress._replace(pace=0), state.toll)
        if not (found := self._phases.get(key)):
            found = self._phases[key] = Phase(self, state)
        return found

    def strides(self, phase: Phase, pace: int) -> StrideOdds:
        if (key := (phase.state.toll, pace)) not in self._strides:
            state, move = phase.at(pace), phase.move
            lengths: dict[Fraction, float] = {}
            disaster = None
            for result, chance in self.course.results(move):
                if (length := self._length(state, move, result)) is None:
                    disaster = (disaster or 0) + chance
                else:
                    lengths[length] = lengths.get(length, 0) + chance
            odds = StrideOdds(lengths, disaster)
            self._strides[key] = self._distinct.setdefault((*lengths.items(), disaster), odds)
        return self._strides[key]

    def _length(self, state: State, move: Move, result: Result | None) -> Fraction | None:
        """Returns the distance that a result covers, or None for a disaster."""
        key = (result.outcome, *result.facts.values()) if result else state.progress.pace
        if key not in self._lengths:
            after = self.course.step(self.course.at(state), state.toll, move, result).state.progress
            self._lengths[key] = after.covered - _FAR_BACK if after.stage == GOING else None
        return self._lengths[key]


def cross(timeline: Timeline, branch: Branch, tally: Tally, most: int | None = None) -> Work[None]:
    """Adds every ending of a branch to the tally, in up to `most` rolls."""
    course, progress = timeline.course, branch.state.progress
    assert isinstance(course.scene, Crossing)
    first, pace = timeline.phase(branch.state), progress.pace
    unit = Fraction(1, 1 if first.stops_them else first.strides(pace).measure)
    to_go = course.scene.distance - progress.covered
    if progress.breath and (last := (yield from _out_of_reach(first, pace, to_go))):
        tally.misses(branch.chance, last.after.toll)
        return
    front = timeline.start(ceil(to_go / unit))
    time, clean = progress.time, True
    for rolls, phase in enumerate(islice(_from(first), most), 1):
        yield
        if not front.going:
            return
        if (mishap := 1 if phase.stops_them else phase.strides(pace).disaster) is not None:
            tally.misses(branch.chance * front.chance * mishap, phase.after.toll)
        if phase.stops_them:
            return
        front = front.moved(phase.strides(pace).in_units(unit))
        time, clean = time + phase.takes, clean and phase.clean
        if front.arrived is not None and clean:
            tally.gets_past(
                phase.leaving, branch.chance * front.arrived, branch.rolls + rolls, float(time)
            )
        elif front.arrived is not None:
            tally.misses(branch.chance * front.arrived, phase.after.toll)
    if front.going:
        tally.misses(branch.chance * front.chance, branch.state.toll)


def common_unit(lengths: Collection[Fraction]) -> Fraction:
    """The largest length of which all these are whole multiples."""
    measure = lcm(*(length.denominator for length in lengths))
    return Fraction(gcd(*(int(length * measure) for length in lengths)) or 1, measure)


def _from(phase: Phase) -> Iterator[Phase]:
    while True:
        yield phase
        phase = phase.following


def _out_of_reach(phase: Phase, pace: int, distance: Fraction) -> Work[Phase | None]:
    """Returns the phase that stops the character, if even the best rolls fall short. Else None."""
    while distance > 0 and not phase.stops_them:
        yield
        distance -= phase.strides(pace).longest
        phase = phase.following
    return phase if distance > 0 else None
