"""A rules table that is looked up by an amount. The rule and the printed table both read it."""

from collections.abc import Iterator
from typing import Generic, NamedTuple, TypeVar

from .units import Display, Unit
from .words import Number

T = TypeVar("T")


class Edge(NamedTuple):
    """Where a row ends."""

    value: Number
    included: bool
    unit: Unit | None = None  # If it is not the table's.


def under(value: Number, unit: Unit | None = None) -> Edge:
    return Edge(value, False, unit)


def up_to(value: Number, unit: Unit | None = None) -> Edge:
    return Edge(value, True, unit)


class Bands(Generic[T]):
    def __init__(self, unit: Unit, *rows: tuple[Edge, T], beyond: T) -> None:
        self.unit, self._rows, self._beyond = unit, rows, beyond
        self.edges = tuple((edge.unit or unit).to(unit, edge.value) for edge, _ in rows)

    def __call__(self, amount: Number) -> T:
        for end, (edge, row) in zip(self.edges, self._rows, strict=True):
            if amount < end or (edge.included and amount == end):
                return row
        return self._beyond

    def spans(self, display: Display) -> Iterator[tuple[str, T]]:
        """Each row, with the amounts that it covers in words."""
        start, over = "", False
        for edge, row in self._rows:
            end = display(edge.value, edge.unit or self.unit)
            if start:
                low = f"Over {start}" if over else start
                high = end if edge.included else f"under {end}"
                yield f"{low} to {high}", row
            else:
                yield f"{'Up to' if edge.included else 'Under'} {end}", row
            start, over = end, edge.included
        yield f"Over {start}" if over else f"{start} or more", self._beyond
