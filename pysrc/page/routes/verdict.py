"""What a route's grid comes to: its weakest link, or why that is not known."""

from typing import NamedTuple

from athletics._core.words import percent

from ..app.drawing.html import Child, h
from ..app.drawing.icons import icon
from .grid import Grid


class Weakest(NamedTuple):
    chance: float
    line: int
    column: int


def weakest(grid: Grid) -> Weakest | None:
    """Finds the lowest chance. There is none while a cell that is not known could be lower."""
    if grid.unfinished or _too_long(grid):
        return None
    doubtful = (
        Weakest(found.chance, n, column)
        for column in range(len(grid.columns))
        for n, found in grid.run_of(column)
        if found.chance is not None and found.chance < 1
    )
    return min(doubtful, default=None)


def told(grid: Grid, link: Weakest | None) -> Child:
    if grid.unfinished:
        return "Working out the chances…"
    if where := _too_long(grid):
        return icon("warning"), h("span", h("b", "Too long to work out: "), where)
    if link:
        where = f"{_cell_named(grid, link.line, link.column)}, {percent(link.chance)}"
        return icon("warning"), h("span", h("b", "Weakest link: "), where)
    runs = map(grid.run_of, range(len(grid.columns)))
    if any(found.chance is None for run in runs for _, found in run):
        return "Some of the chances are not known."
    return "Everyone is sure to get through."


def _too_long(grid: Grid) -> str:
    """Names the first cell that is too long to work out, if any is."""
    names = (
        _cell_named(grid, n, column)
        for n, line in enumerate(grid.lines)
        for column, cell in enumerate(line.cells)
        if cell.passage.is_too_long
    )
    return next(names, "")


def _cell_named(grid: Grid, line: int, column: int) -> str:
    return f"{grid.columns[column].who.name} at {grid.route.steps[line].name}"
