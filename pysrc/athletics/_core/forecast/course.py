"""What one move can do. It comes from the scene's own step, so no rule is written twice."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, NamedTuple

from ..check import Check, Result
from ..draws import Test
from ..odds import endings
from ..scene import Move, Progress, Scene
from .work import Work

Adjust = Callable[[Test[Any]], Test[Any]]
Results = list[tuple[Result | None, float]]
# Work is counted, not timed, so that every phone and the command line give the same answer.
MOST_WORK = 70_000_000
MOST_WORK_AT_ONCE = 6_000_000  # For a forecast that a tap waits for.
_WORK_OF_A_MOVE = 2000  # One sum is 1.
_START = Progress()
_NONE, _ANY_BREATH = Fraction(0), Fraction(10**6)


class TooLongError(Exception):
    """A forecast would take too long to work out."""


class State(NamedTuple):
    """A character's progress at an obstacle, and the harm taken so far."""

    progress: Progress = Progress()
    toll: int = 0  # Boxes taken on the route so far, on top of those on the sheet.

    def without(self, counts: tuple[str, ...]) -> "State":
        """Returns the state with these counts at 0, so that states which play alike are equal."""
        progress = self.progress._replace(**{name: getattr(_START, name) for name in counts})
        if progress.breath and "spent" in counts:  # Only what is left of it matters.
            left = max(progress.breath - self.progress.spent, _NONE)
            progress = progress._replace(breath=_ANY_BREATH, spent=_ANY_BREATH - left)
        return State(progress, self.toll)


class Step(NamedTuple):
    state: State  # After it.
    clean: bool  # Whether they are still conscious, with no fall and no wound but fatigue.


class Course:
    """One character at one obstacle, in every state that they can be in."""

    def __init__(self, scene: Scene[Any], *, at_once: bool = False) -> None:
        self.scene = scene
        self._checks: dict[int, Check] = {0: scene.check}  # By toll.
        self._results: dict[Check, Results] = {}
        self._work_left = MOST_WORK_AT_ONCE if at_once else MOST_WORK

    def spend(self, work: int) -> None:
        self._work_left -= work
        if self._work_left < 0:
            raise TooLongError

    def at(self, state: State) -> Scene[Any]:
        if state.toll not in self._checks:
            self._checks[state.toll] = self.scene.check_after(state.toll)
        return self.scene.at(state.progress, self._checks[state.toll])

    def leaving(self, state: State) -> State:
        """Returns the state at the next obstacle of a character who gets past in this state."""
        return State(self.at(state).leaving(), state.toll)

    def results(self, move: Move, adjust: Adjust | None = None) -> Results:
        """Returns a move's results and their chances, the best last. With no roll it is None."""
        if not (check := move.check):
            return [(None, 1.0)]
        if adjust:
            return _results(check, adjust)
        if check not in self._results:
            self._results[check] = _results(check, lambda test: test)
        return self._results[check]

    def step(self, scene: Scene[Any], toll: int, move: Move, result: Result | None) -> Step:
        self.spend(_WORK_OF_A_MOVE)
        made = scene.roll(move.key, result) if result else scene.wait(move.key)
        toll += sum((made.harm or {}).values())
        return Step(State(made.progress._replace(score=_NONE), toll), scene.is_clean(made))

    def steps(self, state: State, adjust: Adjust | None = None) -> Work[dict[Step, float]]:
        """Returns the steps that the scene's first move can lead to, with their chances."""
        scene = self.at(state)
        if scene.blocked(move := scene.moves()[0]) or not scene.is_conscious:
            return {Step(state, clean=False): 1.0}
        found: dict[Step, float] = {}
        for result, chance in self.results(move, adjust):
            yield
            step = self.step(scene, state.toll, move, result)
            found[step] = found.get(step, 0) + chance
        return found


def _results(check: Check, adjust: Adjust) -> Results:
    found = endings(check, lambda test: adjust(test).spread())
    return [(Result(check, outcome, facts), chance) for (outcome, facts), chance in found]
