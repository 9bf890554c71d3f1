"""Long calculations that can be paused, so that a page can answer taps in between."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
# It yields wherever it can be paused, a few milliseconds apart at most, and returns its result.
Work = Generator[None, None, T]


def finish(work: Work[T]) -> T:
    """Does all of some work with no pause, and returns its result."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result
