"""A crossing's phases in whole turns, since a chase is judged at the end of each."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from .course import Course
from .fronts import Spread, convolved
from .phases import Phase, StrideOdds

_WORK_OF_A_TURN = 500


class Gait(NamedTuple):
    """How someone moves, from one turn to the next."""

    pace: int
    unit: Fraction  # A length that makes all of their strides whole.


class Turn:
    """The phases from one on, until the turn ends or one of them stops the character."""

    def __init__(self, turns: "Turns", first: Phase, used: Fraction, gait: Gait) -> None:
        self._turns, self.gait = turns, gait
        self.phases: list[Phase] = []  # Those that they come through.
        self.stop: Phase | None = None
        phase, length = first, turns.course.scene.turn
        while used < length and not self.stop:
            if phase.stops_them or not phase.clean:
                self.stop = phase
            else:
                self.phases.append(phase)
                phase, used = phase.following, used + phase.takes
        self.next_phase, self._used_of_the_next = phase, used - length
        odds = tuple(phase.strides(gait.pace) for phase in self.phases)
        self.strides, self.together = turns.distances(odds, gait.unit)

    @cached_property
    def following(self) -> "Turn":
        return self._turns.turn(self.next_phase, self._used_of_the_next, self.gait)

    @property
    def toll(self) -> int:
        """That of someone who is stopped in it, or caught at its end."""
        return self.stop.after.toll if self.stop else self.next_phase.state.toll

    def arrivals(self, places: Spread, end: int) -> Iterator[tuple[Phase, float]]:
        """Yields each phase, and the chance of arriving in it from these places."""
        for phase, strides in zip(self.phases, self.strides, strict=True):
            self._turns.course.spend(len(places) * len(strides))
            places = convolved(places, strides)
            yield phase, sum(places.pop(place) for place in list(places) if place >= end)


class Turns:
    """The turns of one course, each computed once and shared by all branches."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._turns: dict[tuple[Phase, Fraction, Gait], Turn] = {}
        self._distances: dict[object, tuple[list[Spread], Spread]] = {}

    def turn(self, first: Phase, used: Fraction, gait: Gait) -> Turn:
        """The rest of a turn of which some time is `used`."""
        if not (found := self._turns.get(key := (first, used, gait))):
            self.course.spend(_WORK_OF_A_TURN)
            found = self._turns[key] = Turn(self, *key)
        return found

    def distances(
        self, moves: tuple[StrideOdds, ...], unit: Fraction
    ) -> tuple[list[Spread], Spread]:
        """Returns what each move covers, and what all do. Equal moves give the same objects."""
        if not (found := self._distances.get((moves, unit))):
            each, together = [move.in_units(unit) for move in moves], {0: 1.0}
            for strides in each:
                self.course.spend(len(together) * len(strides))
                together = convolved(together, strides)
            found = self._distances[moves, unit] = each, together
        return found
