"""Plays an obstacle over every result that its rolls can have."""

from collections.abc import Mapping
from itertools import accumulate
from math import nextafter
from typing import Any, NamedTuple

from ..crossing import Crossing
from ..odds import honest, odds
from ..scene import COUNTS, GOING, GOOD_END, Scene
from .course import Adjust, Course, State, Step, TooLongError
from .phases import Timeline, cross
from .steady import Strides, arrival
from .tally import Tally, Way

Arrivals = Mapping[State, float]  # How someone may stand as they come to an obstacle.
TOO_LONG = "It is too long to work out."
_RARE = 0.01  # Too unlikely to have a usual time.


class Passage(NamedTuple):
    """The whole of an obstacle, with no points spent and no help."""

    chance: float | None  # None if there is no saying.
    reason: str = ""  # Why there is no saying, or why it cannot be tried.
    time: float = 0  # What it usually takes those who get past. 0 if next to no one does.
    rolls: float = 0
    toll: float = 0  # The boxes that it costs on average, whether or not they get past.
    leaving: Arrivals = {}  # How those who get past come to the next.  # noqa: RUF012
    lacks: tuple[str, ...] = ()  # Any fields of the character's that it cannot do without.


def passage(
    scene: Scene[Any],
    arrivals: Arrivals | None = None,
    pursuer: Scene[Any] | None = None,
    first_roll: Adjust | None = None,
) -> Passage:
    """Forecasts an obstacle. `first_roll` changes that roll's tests, as bought dice do."""
    course, arrivals = Course(scene), arrivals or {State(scene.progress): 1.0}
    if lacks := scene.lacks():
        return Passage(None, scene.blocked(scene.moves()[0]), lacks=tuple(lacks))
    try:
        tally = _Sum(course, pursuer).over(arrivals, first_roll)
    except TooLongError:
        return Passage(None, TOO_LONG)
    toll = tally.toll - sum(state.toll * chance for state, chance in arrivals.items())
    if not (chance := tally.chance):
        freshest = course.at(min(arrivals, key=lambda state: state.toll))
        return Passage(0.0, freshest.blocked(freshest.moves()[0]), toll=toll)
    past = honest(tally.past)
    total = sum(past.values())
    leaving = {state: share / total for state, share in past.items()}
    if chance < _RARE:
        return Passage(chance, toll=toll, leaving=leaving)
    rolls = sum(rolls * share for rolls, share in tally.by_rolls.items()) / chance
    return Passage(chance, "", tally.time / chance, rolls, toll, leaving)


def within(scene: Crossing[Any], rolls: int) -> list[float]:
    """The chance of being across within 1, 2, ... rolls."""
    if scene.blocked(scene.moves()[0]):
        return [0.0] * rolls
    tally = Tally()
    cross(Timeline(Course(scene)), None, Way(State(scene.progress), 1.0), tally, rolls)
    sums = accumulate(tally.by_rolls.get(roll, 0.0) for roll in range(1, rolls + 1))
    return [min(chance, nextafter(1, 0)) if tally.can_miss else 1.0 for chance in sums]


def _ignores_time(scene: Scene[Any]) -> bool:
    return set(scene.only_shown) >= set(COUNTS)


class _Sum:
    def __init__(self, course: Course, pursuer: Scene[Any] | None) -> None:
        self.course, self.tally = course, Tally()
        self.timeline = Timeline(course)
        self.pursuer = Timeline(Course(pursuer)) if pursuer else None
        self.one_roll: dict[int, float] = {}  # Its chance, by toll.

    def over(self, arrivals: Arrivals, first_roll: Adjust | None) -> Tally:
        ways = [Way(state, chance) for state, chance in arrivals.items()]
        if not self.course.scene.check.lasts:
            for way in ways:
                self._in_one_roll(way, first_roll)
            return self.tally
        if first_roll:
            ways = [after for way in ways for after in self._boosted(way, first_roll)]
        while ways:
            ways += self._go_on(ways.pop())
        return self.tally

    def _in_one_roll(self, way: Way, adjust: Adjust | None) -> None:
        """Counts a check that takes no time. Its own odds say all that its step would."""
        if (toll := way.state.toll) not in self.one_roll:
            scene = self.course.at(way.state)
            check = scene.moves()[0].check or scene.check
            chance = odds(check, adjust or (lambda test: test)).chance
            self.one_roll[toll] = chance if scene.is_conscious else 0
        self._end(way, way.state, self.one_roll[toll])

    def _go_on(self, way: Way) -> list[Way]:
        """Takes a way further, and returns whatever is left of it."""
        scene = self.course.at(way.state)
        if not scene.has_an_end:
            allowed = not scene.blocked(scene.moves()[0])
            self._end(way, way.state._replace(progress=scene.got_past()), float(allowed))
        elif not (isinstance(scene, Crossing) and scene.goes_roll_by_roll and _ignores_time(scene)):
            return self._one_move(way, scene)
        elif scene.is_wearing or self.pursuer or scene.distance <= 0:
            cross(self.timeline, self.pursuer, way, self.tally)
        else:
            self._steadily(way, scene)
        return []

    def _boosted(self, way: Way, adjust: Adjust) -> list[Way]:
        return self._branches(way, self.course.steps(way.state, adjust))

    def _one_move(self, way: Way, scene: Scene[Any]) -> list[Way]:
        alike, progress = scene.skipping_like_moves()
        state = State(progress, way.state.toll)
        steps = self.course.steps(state)
        # A move that changes nothing is made again, so only the first that does something counts.
        same = state.without(scene.only_shown)
        idle = [
            step for step in steps if step.clean and step.state.without(scene.only_shown) == same
        ]
        idle_time = sum(steps[s] * float(s.state.progress.time - progress.time) for s in idle)
        steps = {step: chance for step, chance in steps.items() if step not in idle}
        if not (decisive := sum(steps.values())):
            self.tally.misses(way.chance, state.toll)
            return []
        steps = {step: chance / decisive for step, chance in steps.items()}
        each = sum(chance for step, chance in steps.items() if step.clean)
        if alike and not all(step.clean for step in steps):
            self.tally.misses(way.chance * (1 - each**alike), state.toll)
        way = Way(
            state=state,
            chance=way.chance * each**alike,
            rolls=way.rolls + (alike + 1) / decisive - 1,
            more_time=way.more_time + (alike + 1) * idle_time / decisive,
        )
        return self._branches(way, steps)

    def _branches(self, way: Way, steps: Mapping[Step, float]) -> list[Way]:
        ways = []
        for (state, clean), chance in steps.items():
            after = Way(state, way.chance * chance, way.rolls + 1, way.more_time)
            if not clean:
                self.tally.misses(after.chance, state.toll)
            elif state.progress.stage == GOOD_END:
                self._end(after, state, 1.0)
            else:
                ways.append(after)
        return ways

    def _steadily(self, way: Way, scene: Crossing[Any]) -> None:
        """Counts a crossing in which every roll is like the last."""
        phase = self.timeline.phase(way.state)
        moves: dict[Any, float] = {}
        disaster = rescued = 0.0
        for (state, clean), chance in self.course.steps(phase.state).items():
            if clean and state.progress.stage == GOING:
                stride = state.progress.covered - phase.state.progress.covered
                moves[stride] = moves.get(stride, 0) + chance
            else:
                disaster += chance
                rescued += chance * self._chance_of_a_clean_move(state) if clean else 0
        to_go = scene.distance - scene.progress.covered
        chance, rolls = arrival(Strides(to_go, moves, disaster, disaster and rescued / disaster))
        time = way.more_time + round(rolls) * float(phase.takes)
        self._end(way._replace(rolls=way.rolls + rolls, more_time=time), phase.after, chance)

    def _chance_of_a_clean_move(self, state: State) -> float:
        return sum(chance for step, chance in self.course.steps(state).items() if step.clean)

    def _end(self, way: Way, last: State, chance: float) -> None:
        """Ends a way, which gets past with this chance, and is then in the `last` state."""
        if chance:
            leaving = self.course.leaving(last)
            self.tally.gets_past(leaving, way.chance * chance, way.rolls, way.time)
        if chance < 1:
            self.tally.misses(way.chance * (1 - chance), last.toll)
