"""Long work is done in batches, so that the page can show progress and answer taps meanwhile."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
# Takes what is being done, how much of it is done and how much there is. It may raise, to stop.
Report = Callable[[str, int, int], Awaitable[None]]
BATCH = 25


async def in_batches(
    items: Sequence[T], doing: str, report: Report, size: int = BATCH
) -> AsyncIterator[Sequence[T]]:
    """Yields the items a few at a time, and reports in between."""
    for start in range(0, len(items), size):
        if start:
            await report(doing, start, len(items))
        yield items[start : start + size]
