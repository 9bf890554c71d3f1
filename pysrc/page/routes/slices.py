"""Does a forecast's work a slice at a time, so that the page answers taps in between."""

from functools import cached_property
from time import monotonic
from typing import Generic, TypeVar

from athletics._core.forecast.work import Work

T = TypeVar("T")
_SLICE = 0.025  # Seconds. A tap may wait behind two, and for what they draw.


class Slice:
    """The time until the page must have a turn.

    It starts when it is first asked about, so that even a slow phone gets on with the work.
    """

    @cached_property
    def _ends(self) -> float:
        return monotonic() + _SLICE

    @property
    def is_over(self) -> bool:
        return monotonic() >= self._ends


class Sliced(Generic[T]):
    """Work that is under way, and in the end its result."""

    def __init__(self, work: Work[T]) -> None:
        self._work = work
        self.result: T | None = None

    def go_on(self, time: Slice) -> None:
        """Works until it has the result or the time is over, and takes one step at least."""
        try:
            while self.result is None:
                next(self._work)
                if time.is_over:
                    return
        except StopIteration as end:
            if end.value is None:  # It raised before, and must not be waited on for ever.
                raise RuntimeError("This work has failed already.") from None
            self.result = end.value
