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
from ..scene import Move
from .course import Course, State
from .tally import Tally, Way

_FAR_BACK = Fraction(-(10**9))  # From here no move reaches the end.
_NEGLIGIBLE = 1e-14  # Of the chance that they are still going.

Spread = dict[int, float]  # A chance for each distance, in a measure that makes them all whole.


class Strides:
    """How far one move carries someone, with the chance of each. The rest is a disaster."""

    def __init__(self, lengths: dict[Fraction, float], disaster: float | None) -> None:
        self.lengths, self.disaster = lengths, disaster
        self.measure = lcm(*(length.denominator for length in lengths))
        self._whole: dict[int, Spread] = {}

    def in_whole(self, measure: int) -> Spread:
        if measure not in self._whole:
            self._whole[measure] = {int(n * measure): p for n, p in self.lengths.items()}
        return self._whole[measure]


class Phase:
    """One move of a crossing, by someone in one state, wherever they are."""

    def __init__(self, timeline: "Timeline", state: State) -> None:
        self._timeline, self.state = timeline, state
        course = timeline.course
        self._scene = scene = course.at(state)
        self._move = move = scene.moves()[0]
        if scene.blocked(move):
            self.after, self.clean = state, False
        else:
            best, _ = course.results(move)[-1]
            self.after, self.clean = course.step(scene, state.toll, move, best)
        self.takes = self.after.progress.time

    @cached_property
    def following(self) -> "Phase":
        return self._timeline.phase(self.after)

    @cached_property
    def leaving(self) -> State:
        return self._timeline.course.leaving(self.after)

    @cached_property
    def strides(self) -> Strides:
        return self._timeline.strides(self.state, self._move)


class Timeline:
    """All the phases of one course. Each is worked out once, however many ways lead through it."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._phases: dict[State, Phase] = {}
        self._strides: dict[tuple[int, int], Strides] = {}
        self._lengths: dict[object, Fraction | None] = {}

    def phase(self, state: State) -> Phase:
        state = State(state.progress._replace(covered=_FAR_BACK), state.toll).timeless()
        if state not in self._phases:
            self._phases[state] = Phase(self, state)
        return self._phases[state]

    def strides(self, state: State, move: Move) -> Strides:
        if (key := (state.toll, state.progress.pace)) not in self._strides:
            lengths: dict[Fraction, float] = {}
            disaster = None
            for result, chance in self.course.results(move):
                if (length := self._length(state, move, result)) is None:
                    disaster = (disaster or 0) + chance
                else:
                    lengths[length] = lengths.get(length, 0) + chance
            self._strides[key] = Strides(lengths, disaster)
        return self._strides[key]

    def _length(self, state: State, move: Move, result: Result | None) -> Fraction | None:
        """How far a result carries someone. None for a disaster."""
        key = (result.outcome, *result.facts.values()) if result else state.progress.pace
        if key not in self._lengths:
            after, clean = self.course.step(self.course.at(state), state.toll, move, result)
            self._lengths[key] = after.progress.covered - _FAR_BACK if clean else None
        return self._lengths[key]


def cross(
    timeline: Timeline, pursuer: Timeline | None, way: Way, tally: Tally, most: int | None = None
) -> None:
    """Adds all that can come of a way to the tally, in up to `most` rolls."""
    course, progress = timeline.course, way.state.progress
    assert isinstance(course.scene, Crossing)
    first = timeline.phase(way.state)
    pursuit = pursuer and pursuer.phase(State()).strides
    measure = lcm(first.strides.measure if first.clean else 1, pursuit.measure if pursuit else 1)
    end = ceil((course.scene.distance - progress.covered) * measure)
    behind = pursuer.course.scene.progress.covered - progress.covered if pursuer else 0
    # The chance of each distance covered, by where the pursuer is.
    going: dict[int, Spread] = {floor(behind * measure): {0: way.chance}}
    time, turn_ends = progress.time, course.scene.turn
    for rolls, phase in enumerate(islice(_from(first), most), 1):
        while pursuit and time >= turn_ends:
            going = _pursued(course, going, pursuit.in_whole(measure), tally, phase.state.toll)
            turn_ends += course.scene.turn
        if not going:
            return
        if not phase.clean or phase.strides.disaster is not None:
            share = phase.strides.disaster if phase.clean else 1
            tally.misses(_total(going) * (share or 0), phase.after.toll)
            if not phase.clean:
                return
        going, arrived = _moved(course, going, phase.strides.in_whole(measure), end)
        time += phase.takes
        if arrived is not None:
            tally.gets_past(phase.leaving, arrived, way.rolls + rolls, float(time))
    if going:
        tally.misses(_total(going), way.state.toll)


def _from(phase: Phase) -> Iterator[Phase]:
    while True:
        yield phase
        phase = phase.following


def _total(going: dict[int, Spread]) -> float:
    return sum(sum(spread.values()) for spread in going.values())


def _moved(
    course: Course, going: dict[int, Spread], strides: Spread, end: int
) -> tuple[dict[int, Spread], float | None]:
    """Makes one move. Returns who is still going, and the chance of arriving if there is any."""
    course.spend(len(strides) * sum(map(len, going.values())))
    still_going, arrivals = {}, []
    for pursuer, spread in going.items():
        after: Spread = {}
        for stride, weight in strides.items():
            for covered, chance in spread.items():
                after[covered + stride] = after.get(covered + stride, 0) + chance * weight
        arrivals += [after.pop(covered) for covered in list(after) if covered >= end]
        if after:
            still_going[pursuer] = after
    return still_going, sum(arrivals) if arrivals else None


def _pursued(
    course: Course, going: dict[int, Spread], strides: Spread, tally: Tally, toll: int
) -> dict[int, Spread]:
    """Moves the pursuer for a turn. Returns who is still going."""
    course.spend(len(strides) * sum(map(len, going.values())))
    before, caught = _total(going), False
    # Leaving out the all but impossible keeps a long chase within reach. Where tiredness carries
    # on to the next obstacle it could matter there, but such a chase is short.
    least = 0 if course.scene.is_wearing else before * _NEGLIGIBLE
    still_going: dict[int, Spread] = {}
    for pursuer, spread in going.items():
        for stride, weight in strides.items():
            there = pursuer + stride
            after = still_going.setdefault(there, {})
            for covered, chance in spread.items():
                if covered <= there:
                    caught = True
                elif chance >= least:
                    after[covered] = after.get(covered, 0) + chance * weight
    still_going = {there: spread for there, spread in still_going.items() if spread}
    if caught:
        tally.misses(before - _total(still_going), toll)
    return still_going
