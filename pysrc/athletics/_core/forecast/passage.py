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
from .steady import SteadyCrossing, arrival
from .tally import Branch, Tally
from .work import Work, finish

Arrivals = Mapping[State, float]  # How someone may stand as they come to an obstacle.
TOO_LONG = "It is too long to work out."
_RARE = 0.01  # Too unlikely to have a usual time.


class Passage(NamedTuple):
    """The forecast of a whole obstacle, with no points spent and no help."""

    chance: float | None  # None if it cannot be forecast.
    reason: str = ""  # Why it cannot be forecast, or cannot be tried.
    time: float = 0  # What it usually takes those who get past. 0 if next to no one does.
    rolls: float = 0
    toll: float = 0  # The boxes that it costs on average, whether or not they get past.
    leaving: Arrivals = {}  # How those who get past come to the next.  # noqa: RUF012
    lacks: tuple[str, ...] = ()  # Any fields of the character's that it cannot do without.

    @property
    def is_too_long(self) -> bool:
        return self.chance is None and not self.lacks

    @property
    def is_forbidden(self) -> bool:
        return self.chance == 0 and bool(self.reason)


def passage(scene: Scene[Any]) -> Passage:
    """Forecasts an obstacle from where a character stands, with no pause."""
    return finish(forecast(Course(scene, at_once=True)))


def forecast(
    course: Course,
    arrivals: Arrivals | None = None,
    pursuer: Scene[Any] | None = None,
    first_roll: Adjust | None = None,
    *,
    leads_on: bool = True,
) -> Work[Passage]:
    """Forecasts an obstacle. `first_roll` changes that roll's tests, as bought dice do.

    Unless it `leads_on` to another, no work goes into how they leave it.
    """
    scene = course.scene
    arrivals = arrivals or {State(scene.progress): 1.0}
    if lacks := scene.lacks():
        return Passage(None, scene.blocked(scene.moves()[0]), lacks=tuple(lacks))
    try:
        tally = yield from _Sum(course, pursuer).over(arrivals, first_roll, leads_on=leads_on)
    except TooLongError:
        return Passage(None, TOO_LONG)
    toll = tally.toll - sum(state.toll * chance for state, chance in arrivals.items())
    if not (chance := tally.chance):
        freshest = course.at(min(arrivals, key=lambda state: state.toll))
        return Passage(0.0, freshest.blocked(freshest.moves()[0]), toll=toll)
    past = honest(tally.past)
    total = sum(past.values())
    leaving = {state: share / total for state, share in past.items()} if leads_on else {}
    if chance < _RARE:
        return Passage(chance, toll=toll, leaving=leaving)
    rolls = sum(rolls * share for rolls, share in tally.by_rolls.items()) / chance
    return Passage(chance, "", tally.time / chance, rolls, toll, leaving)


def within(scene: Crossing[Any], rolls: int) -> list[float]:
    """The chance of being across within 1, 2, ... rolls."""
    if scene.blocked(scene.moves()[0]):
        return [0.0] * rolls
    tally = Tally()
    finish(cross(Timeline(Course(scene)), Branch(State(scene.progress), 1.0), tally, rolls))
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
        self.chased: list[Branch] = []  # They are summed last, since they share much of the work.

    def over(self, arrivals: Arrivals, first_roll: Adjust | None, *, leads_on: bool) -> Work[Tally]:
        branches = [Branch(state, chance) for state, chance in arrivals.items()]
        if not self.course.scene.check.lasts:
            for branch in branches:
                yield
                self._in_one_roll(branch, first_roll)
            return self.tally
        if first_roll:
            branches = yield from self._boosted(branches, first_roll)
        while branches:
            yield
            branches += yield from self._go_on(branches.pop())
        if self.pursuer:
            from .chase import Chase  # Only a route has a pursuer, so start-up need not load it.

            chase = Chase(self.timeline, self.pursuer, self.tally)
            yield from chase.over(self.chased, leads_on=leads_on)
        return self.tally

    def _in_one_roll(self, branch: Branch, adjust: Adjust | None) -> None:
        """Tallies a check that takes no time, from its own odds."""
        if (toll := branch.state.toll) not in self.one_roll:
            scene = self.course.at(branch.state)
            check = scene.moves()[0].check or scene.check
            chance = odds(check, adjust or (lambda test: test)).chance
            self.one_roll[toll] = chance if scene.is_conscious else 0
        self._end(branch, branch.state, self.one_roll[toll])

    def _go_on(self, branch: Branch) -> Work[list[Branch]]:
        """Advances a branch, and returns the branches from it that have not ended."""
        scene = self.course.at(branch.state)
        if not scene.has_an_end:
            allowed = not scene.blocked(scene.moves()[0])
            self._end(branch, branch.state._replace(progress=scene.got_past()), float(allowed))
        elif not (isinstance(scene, Crossing) and scene.goes_roll_by_roll and _ignores_time(scene)):
            return (yield from self._one_move(branch, scene))
        elif self.pursuer:
            self.chased.append(branch)
        elif scene.is_wearing or scene.distance <= 0:
            yield from cross(self.timeline, branch, self.tally)
        else:
            yield from self._steadily(branch, scene)
        return []

    def _boosted(self, branches: list[Branch], adjust: Adjust) -> Work[list[Branch]]:
        after = []
        for branch in branches:
            after += self._branches(branch, (yield from self.course.steps(branch.state, adjust)))
        return after

    def _one_move(self, branch: Branch, scene: Scene[Any]) -> Work[list[Branch]]:
        alike, progress = scene.skipping_like_moves()
        state = State(progress, branch.state.toll)
        steps = yield from self.course.steps(state)
        # A move that changes nothing is made again, so only the first that does something counts.
        same = state.without(scene.only_shown)
        idle = [
            step for step in steps if step.clean and step.state.without(scene.only_shown) == same
        ]
        idle_time = sum(steps[s] * float(s.state.progress.time - progress.time) for s in idle)
        steps = {step: chance for step, chance in steps.items() if step not in idle}
        if not (decisive := sum(steps.values())):
            self.tally.misses(branch.chance, state.toll)
            return []
        steps = {step: chance / decisive for step, chance in steps.items()}
        each = sum(chance for step, chance in steps.items() if step.clean)
        if alike and not all(step.clean for step in steps):
            self.tally.misses(branch.chance * (1 - each**alike), state.toll)
        branch = Branch(
            state=state,
            chance=branch.chance * each**alike,
            rolls=branch.rolls + (alike + 1) / decisive - 1,
            more_time=branch.more_time + (alike + 1) * idle_time / decisive,
        )
        return self._branches(branch, steps)

    def _branches(self, branch: Branch, steps: Mapping[Step, float]) -> list[Branch]:
        branches = []
        for (state, clean), chance in steps.items():
            after = Branch(state, branch.chance * chance, branch.rolls + 1, branch.more_time)
            if not clean:
                self.tally.misses(after.chance, state.toll)
            elif state.progress.stage == GOOD_END:
                self._end(after, state, 1.0)
            else:
                branches.append(after)
        return branches

    def _steadily(self, branch: Branch, scene: Crossing[Any]) -> Work[None]:
        """Counts a crossing in which every roll is like the last."""
        phase = self.timeline.phase(branch.state)
        start = phase.at(scene.progress.pace)
        moves: dict[Any, float] = {}
        disaster = rescued = 0.0
        for (state, clean), chance in (yield from self.course.steps(start)).items():
            if clean and state.progress.stage == GOING:
                stride = state.progress.covered - start.progress.covered
                moves[stride] = moves.get(stride, 0) + chance
            else:
                disaster += chance
                rescued += chance * (yield from self._chance_of_a_clean_move(state)) if clean else 0
        to_go = scene.distance - scene.progress.covered
        chance, rolls = yield from arrival(
            SteadyCrossing(to_go, moves, disaster, disaster and rescued / disaster)
        )
        time = branch.more_time + round(rolls) * float(phase.takes)
        self._end(branch._replace(rolls=branch.rolls + rolls, more_time=time), phase.after, chance)

    def _chance_of_a_clean_move(self, state: State) -> Work[float]:
        steps = yield from self.course.steps(state)
        return sum(chance for step, chance in steps.items() if step.clean)

    def _end(self, branch: Branch, last: State, chance: float) -> None:
        """Tallies a branch that gets past with this chance, and ends in the `last` state."""
        if chance:
            leaving = self.course.leaving(last)
            self.tally.gets_past(leaving, branch.chance * chance, branch.rolls, branch.time)
        if chance < 1:
            self.tally.misses(branch.chance * (1 - chance), last.toll)
