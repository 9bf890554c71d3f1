"""Sums over the rolls of a crossing in which each may be harder than the last, or that is a chase.

Two shortcuts make that quick. How far a result carries someone does not depend on where they
are. And what a move takes out of them does not depend on its result.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import ceil, floor, lcm

from ..check import Result
from ..crossing import Crossing
from ..scene import COUNTS, GOING, Move
from .course import Course, State
from .fronts import Front, Spread
from .tally import Branch, Tally

_FAR_BACK = Fraction(-(10**9))  # From here no move reaches the end.


class StrideOdds:
    """The chance of each length that one move can cover, and of a disaster."""

    def __init__(self, lengths: dict[Fraction, float], disaster: float | None) -> None:
        self.lengths, self.disaster = lengths, disaster
        self.measure = lcm(*(length.denominator for length in lengths))
        self.longest = max(lengths)
        self._whole: dict[int, Spread] = {}

    def in_whole(self, measure: int) -> Spread:
        if measure not in self._whole:
            self._whole[measure] = {int(n * measure): p for n, p in self.lengths.items()}
        return self._whole[measure]


class Phase:
    """One move of a crossing from one state, whatever distance has been covered."""

    def __init__(self, timeline: "Timeline", state: State) -> None:
        self._timeline, self.state = timeline, state
        course = timeline.course
        self._scene = scene = course.at(state)
        self._move = move = scene.moves()[0]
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

    @cached_property
    def strides(self) -> StrideOdds:
        return self._timeline.strides(self.state, self._move)


class Timeline:
    """The phases of one course, each computed once and shared by all branches."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._phases: dict[State, Phase] = {}
        self._strides: dict[tuple[int, int], StrideOdds] = {}
        self._lengths: dict[object, Fraction | None] = {}
        self._starts: dict[tuple[int, int, int], Front] = {}

    def start(self, measure: int, end: int, pursuer: int) -> Front:
        if (key := (measure, end, pursuer)) not in self._starts:
            self._starts[key] = Front(self.course, end, {pursuer: {0: 1.0}})
        return self._starts[key]

    def phase(self, state: State) -> Phase:
        state = State(state.progress._replace(covered=_FAR_BACK), state.toll).without(COUNTS)
        if state not in self._phases:
            self._phases[state] = Phase(self, state)
        return self._phases[state]

    def strides(self, state: State, move: Move) -> StrideOdds:
        if (key := (state.toll, state.progress.pace)) not in self._strides:
            lengths: dict[Fraction, float] = {}
            disaster = None
            for result, chance in self.course.results(move):
                if (length := self._length(state, move, result)) is None:
                    disaster = (disaster or 0) + chance
                else:
                    lengths[length] = lengths.get(length, 0) + chance
            self._strides[key] = StrideOdds(lengths, disaster)
        return self._strides[key]

    def _length(self, state: State, move: Move, result: Result | None) -> Fraction | None:
        """Returns the distance that a result covers, or None for a disaster."""
        key = (result.outcome, *result.facts.values()) if result else state.progress.pace
        if key not in self._lengths:
            after = self.course.step(self.course.at(state), state.toll, move, result).state.progress
            self._lengths[key] = after.covered - _FAR_BACK if after.stage == GOING else None
        return self._lengths[key]


def cross(
    timeline: Timeline,
    pursuer: Timeline | None,
    branch: Branch,
    tally: Tally,
    most: int | None = None,
) -> None:
    """Adds every ending of a branch to the tally, in up to `most` rolls."""
    course, progress = timeline.course, branch.state.progress
    assert isinstance(course.scene, Crossing)
    first = timeline.phase(branch.state)
    pursuit = pursuer and pursuer.phase(State()).strides
    own_measure = 1 if first.stops_them else first.strides.measure
    measure = lcm(own_measure, pursuit.measure if pursuit else 1)
    to_go = course.scene.distance - progress.covered
    if progress.breath and (last := _out_of_reach(first, to_go)):
        tally.misses(branch.chance, last.after.toll)
        return
    behind = pursuer.course.scene.progress.covered - progress.covered if pursuer else 0
    front = timeline.start(measure, ceil(to_go * measure), floor(behind * measure))
    time, turn_ends, clean = progress.time, course.scene.turn, True
    for rolls, phase in enumerate(islice(_from(first), most), 1):
        while pursuit and time >= turn_ends:
            front = front.pursued(pursuit.in_whole(measure))
            turn_ends += course.scene.turn
            if front.ended is not None:
                tally.misses(branch.chance * front.ended, phase.state.toll)
        if not front.going:
            return
        if (mishap := 1 if phase.stops_them else phase.strides.disaster) is not None:
            tally.misses(branch.chance * front.chance * mishap, phase.after.toll)
        if phase.stops_them:
            return
        front = front.moved(phase.strides.in_whole(measure))
        time, clean = time + phase.takes, clean and phase.clean
        if front.ended is not None and clean:
            tally.gets_past(
                phase.leaving, branch.chance * front.ended, branch.rolls + rolls, float(time)
            )
        elif front.ended is not None:
            tally.misses(branch.chance * front.ended, phase.after.toll)
    if front.going:
        tally.misses(branch.chance * front.chance, branch.state.toll)


def _from(phase: Phase) -> Iterator[Phase]:
    while True:
        yield phase
        phase = phase.following


def _out_of_reach(phase: Phase, distance: Fraction) -> Phase | None:
    """Returns the phase that stops the character, if even the best rolls fall short. Else None."""
    while distance > 0 and not phase.stops_them:
        distance -= phase.strides.longest
        phase = phase.following
    return phase if distance > 0 else None
