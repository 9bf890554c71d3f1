"""The distribution of positions in a crossing, for a character and a pursuer."""

from collections.abc import Callable
from functools import cached_property

from .course import Course

Spread = dict[int, float]  # A chance for each distance, in a measure that makes them all whole.
_NEGLIGIBLE = 1e-14  # Of the chance that they are still going.
_MOST_KEPT = 200_000  # Chances, in all the fronts that lead to one.


class Front:
    """The chance of each position after some rolls.

    It caches the fronts that follow it, since many branches go on to the same rolls.
    """

    def __init__(
        self,
        course: Course,
        end: int,
        going: dict[int, Spread],
        ended: float | None = None,
        kept: int = 0,
    ) -> None:
        self.course, self.end = course, end
        self.going = going  # The chance of each distance covered, by where the pursuer is.
        self.ended = ended  # The chance of having just arrived or been caught, if there is any.
        self._size = sum(map(len, going.values()))
        self._kept = kept + self._size
        self._following: dict[int, Front] = {}  # By the identity of the strides that lead there.

    @cached_property
    def chance(self) -> float:
        return sum(sum(spread.values()) for spread in self.going.values())

    def moved(self, strides: Spread) -> "Front":
        return self._after(strides, self._move)

    def pursued(self, strides: Spread) -> "Front":
        return self._after(strides, self._pursue)

    def _after(self, strides: Spread, make: Callable[[Spread], "Front"]) -> "Front":
        if found := self._following.get(id(strides)):
            return found
        self.course.spend(len(strides) * self._size)
        found = make(strides)
        if self._kept < _MOST_KEPT:
            self._following[id(strides)] = found
        return found

    def _move(self, strides: Spread) -> "Front":
        going, arrivals = {}, []
        for pursuer, spread in self.going.items():
            after: Spread = {}
            for stride, weight in strides.items():
                for covered, chance in spread.items():
                    after[covered + stride] = after.get(covered + stride, 0) + chance * weight
            arrivals += [after.pop(covered) for covered in list(after) if covered >= self.end]
            if after:
                going[pursuer] = after
        return Front(self.course, self.end, going, sum(arrivals) if arrivals else None, self._kept)

    def _pursue(self, strides: Spread) -> "Front":
        # Leaving out the all but impossible keeps a long chase within reach. Where tiredness
        # carries on to the next obstacle it could matter there, but such a chase is short.
        least = 0 if self.course.scene.is_wearing else self.chance * _NEGLIGIBLE
        going: dict[int, Spread] = {}
        caught = None
        for pursuer, spread in self.going.items():
            for stride, weight in strides.items():
                there = pursuer + stride
                after = going.setdefault(there, {})
                for covered, chance in spread.items():
                    if covered <= there:
                        caught = (caught or 0) + chance * weight
                    elif chance >= least:
                        after[covered] = after.get(covered, 0) + chance * weight
        going = {there: spread for there, spread in going.items() if spread}
        return Front(self.course, self.end, going, caught, self._kept)
