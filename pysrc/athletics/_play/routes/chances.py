"""Computes a character's chance at each obstacle of a route, and what would improve it."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

from ..._core.attempt import Attempt
from ..._core.crossing import LEAD, Crossing
from ..._core.fields import Values
from ..._core.forecast.course import Adjust, Course, State
from ..._core.forecast.passage import Arrivals, Passage, forecast
from ..._core.forecast.work import Work, finish
from ..._core.odds import all_of, odds
from ..._core.scene import CHASED, Progress, Scene
from ..._core.units import Display
from ..._games import GAMES, SKILLS
from ..advice import MOST_SHOWN, NOTICEABLE, levers
from ..scenes.summary import obstacle_told
from .route import RESTED, Obstacle

FRESH: Arrivals = {State(): 1.0}
_UNKNOWN = "It depends on an earlier obstacle, which is too long to work out."


class Approach(NamedTuple):
    """One character coming to one obstacle."""

    step: Obstacle
    character: Values  # With the house rules.
    arrivals: Arrivals | None  # Given a clean run so far. None if that is not known.
    display: Display

    def scene(self) -> Scene[Any]:
        return facing(self.step, self.character, self.display)

    def passage(self) -> Passage:
        """Forecasts the obstacle, with no pause."""
        return finish(self.forecast())

    def forecast(self, first_roll: Adjust | None = None, *, leads_on: bool = True) -> Work[Passage]:
        if (arrivals := self.at_its_start()) is None:
            return Passage(None, _UNKNOWN)
        course, pursuer = Course(self.scene()), self.pursuer()
        return (yield from forecast(course, arrivals, pursuer, first_roll, leads_on=leads_on))

    def at_its_start(self) -> Arrivals | None:
        """Returns the character's possible states at the obstacle's start, after any rest."""
        if not (self.arrivals and self.step.whole_goal[RESTED.name]):
            return self.arrivals
        rested: dict[State, float] = {}
        for state, chance in self.arrivals.items():
            rested[State(toll=state.toll)] = rested.get(State(toll=state.toll), 0) + chance
        return rested

    def after(self, found: Passage) -> Arrivals | None:
        """Returns the possible states on reaching the next obstacle: fresh if this is hopeless."""
        if found.chance is not None:
            return found.leaving or FRESH
        scene = self.scene()
        arrivals, unworn = self.at_its_start(), self.arrivals == FRESH and not scene.is_wearing
        if arrivals and (unworn or found.lacks):  # It would leave them as they came, if at all.
            return {Course(scene).leaving(state): chance for state, chance in arrivals.items()}
        return None

    def pursuer(self) -> Scene[Any] | None:
        if not (stats := self.step.pursuer()):
            return None
        kind, skill, (values, goal) = (
            self.step.kind,
            SKILLS[self.step.skill],
            self.step.for_a_scene(),
        )
        assert issubclass(kind, Crossing)
        house = {k: value for k, value in self.character.items() if k in skill.house_fields}
        check = skill({**house, **values, **stats, **kind.for_a_pursuer})
        start = Progress(covered=-goal[LEAD])
        return kind(check, {**goal, **kind.for_a_pursuer}, start, self.display)


class Better(NamedTuple):
    label: str
    chance: float | None  # None if it is too long to work out.


class _Option(NamedTuple):
    """Another way to come at an obstacle."""

    label: str
    approach: Approach
    first_roll: Adjust | None = None


def facing(step: Obstacle, character: Values, display: Display) -> Scene[Any]:
    """Returns the scene of a character at an obstacle's start. `character` has house rules too."""
    values, goal = step.for_a_scene()
    check = step.kind.facing(SKILLS[step.skill]({**character, **values}), goal)
    return step.kind(check, {**goal, CHASED: bool(step.pursuer())}, Progress(), display)


def step_told(step: Obstacle, scene: Scene[Any]) -> str:
    """Describes a route's obstacle in a line."""
    parts = (
        "After a rest" if step.whole_goal[RESTED.name] else "",
        obstacle_told(scene),
        f"chased by {name}" if (name := step.pursuer().get("name")) else "",
        "for one of them" if step.is_for_one else "",
    )
    return ", ".join(filter(None, parts))


def clean_run(chances: list[float | None]) -> float | None:
    """Returns the product of the chances, or None if it depends on an unknown one."""
    known = [chance for chance in chances if chance is not None]
    return all_of(known) if len(known) == len(chances) or 0 in known else None


def merit(scene: Scene[Any], found: Passage) -> tuple[float, ...]:
    """Returns a sort key for the candidates to take an obstacle. Higher is better."""
    sign = 1 if scene.check.headline.more_is_better else -1
    result = 0 if scene.check.lasts else sign * odds(scene.check).mean
    return found.chance or 0, -round(found.toll, 6), result, -found.time


def prospects(step: Obstacle, scene: Scene[Any]) -> tuple[float, ...]:
    """Returns the `merit` of someone who is at an obstacle in play, with no pause.

    Its pursuer counts, as on the grid, even before they have joined the scene.
    """
    pursuer = Approach(step, scene.check.values, FRESH, scene.display).pursuer()
    goal = {**scene.goal, CHASED: bool(pursuer)}
    course = Course(step.kind(scene.check, goal, scene.progress, scene.display), at_once=True)
    return merit(course.scene, finish(forecast(course, pursuer=pursuer, leads_on=False)))


def would_help(approach: Approach, now: Passage, points: int) -> Work[list[Better]]:
    """Finds the few changes in the character's own power that would help most.

    After them come any that are too long to work out, since those might help too.
    """
    before, scene = now.chance or 0, approach.scene()
    if before + NOTICEABLE > 1:
        return []
    changes = list(levers(scene.check, scene.brings()))
    found = yield from _tried(_Option(label, _changed(approach, new)) for label, new in changes)
    if now.is_forbidden and all(after.is_forbidden for _, after in found):
        # Two things may each forbid it.
        found = yield from _tried(
            _Option(f"{a} and {b.lower()}", _changed(approach, x | y))
            for (a, x), (b, y) in combinations(changes, 2)
        )
    found += yield from _tried(_a_rest_or_a_die(approach, points))
    gains = [
        Better(label, after.chance)
        for label, after in found
        if after.chance and after.chance - before >= NOTICEABLE
    ]
    gains.sort(key=lambda better: better.chance or 0, reverse=True)
    return gains[:MOST_SHOWN] + [Better(label, None) for label, after in found if after.is_too_long]


def _tried(options: Iterable[_Option]) -> Work[list[tuple[str, Passage]]]:
    found = []
    for label, approach, first_roll in options:
        yield
        found.append((label, (yield from approach.forecast(first_roll, leads_on=False))))
    return found


def _changed(approach: Approach, values: Values) -> Approach:
    step, own = approach.step, SKILLS[approach.step.skill].character_fields
    stats = {name: value for name, value in values.items() if name in own}
    inputs = {name: value for name, value in values.items() if name not in own}
    step = step._replace(values={**step.values, **inputs})
    return approach._replace(step=step, character={**approach.character, **stats})


def _a_rest_or_a_die(approach: Approach, points: int) -> Iterator[_Option]:
    step, scene = approach.step, approach.scene()
    if approach.at_its_start() != FRESH:
        rested = step._replace(goal={**step.goal, RESTED.name: True})
        yield _Option("Rest first", approach._replace(step=rested))
    if check := scene.moves()[0].check:
        for label, boosts in GAMES[check.game].boost_offers(odds(check).tests, {}, points):
            first_roll = Attempt(check, None, boosts, {}).adjust
            yield _Option(label + (", once" if check.lasts else ""), approach, first_roll)
