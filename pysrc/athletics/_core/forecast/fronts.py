"""The distribution of a character's positions in a crossing."""

from functools import cached_property

from .course import Course

Spread = dict[int, float]  # A chance for each distance, in a unit that makes them all whole.
_MOST_KEPT = 200_000  # Chances, in all the fronts that lead to one.


class Front:
    """The chance of each position after some rolls.

    It caches the fronts that follow it, since many branches go on to the same rolls.
    """

    def __init__(
        self, course: Course, end: int, going: Spread, arrived: float | None = None, kept: int = 0
    ) -> None:
        self.course, self.end, self.going = course, end, going
        self.arrived = arrived  # The chance of having just done so, if there is any.
        self._kept = kept + len(going)
        self._following: dict[int, Front] = {}  # By the identity of the strides that lead there.

    @cached_property
    def chance(self) -> float:
        return sum(self.going.values())

    def moved(self, strides: Spread) -> "Front":
        if found := self._following.get(id(strides)):
            return found
        self.course.spend(len(strides) * len(self.going))
        going = convolved(self.going, strides)
        arrivals = [going.pop(covered) for covered in list(going) if covered >= self.end]
        found = Front(self.course, self.end, going, sum(arrivals) if arrivals else None, self._kept)
        if self._kept < _MOST_KEPT:
            self._following[id(strides)] = found
        return found


def convolved(spread: Spread, strides: Spread) -> Spread:
    """Returns the chance of each distance after one more stride."""
    after: Spread = {}
    for stride, weight in strides.items():
        for covered, chance in spread.items():
            after[covered + stride] = after.get(covered + stride, 0) + chance * weight
    return after
