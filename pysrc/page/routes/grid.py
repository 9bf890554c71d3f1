"""A route's chances. They are worked out a few at a time, so that the page keeps answering taps."""

from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

from athletics._core.fields import changed
from athletics._core.forecast.passage import Arrivals, Passage
from athletics._core.forecast.work import Work
from athletics._core.links import write_query
from athletics._games import GAMES
from athletics._play.party.character import Character
from athletics._play.routes.chances import FRESH, Approach, merit
from athletics._play.routes.route import Obstacle, Route

from ..app.model import Model
from ..party.attendance import present
from .slices import Slice, Sliced

MOST_COLUMNS = 12
_MOST_SPARE = 1000  # Cells that are kept besides those of the grid on the screen.


class Column(NamedTuple):
    who: Character
    values: dict[str, Any]  # With the house rules.
    key: str


class Cell(NamedTuple):
    """One character at one obstacle."""

    approach: Approach
    passage: Passage
    after: Arrivals | None
    without: Arrivals | None  # The same, if someone else takes the obstacle.
    merit: tuple[float, ...]


class Line(NamedTuple):
    cells: list[Cell]  # As many as are known so far.
    taken_by: int | None  # The column of the best, if the obstacle is for one of the party.

    def counts_for(self, column: int) -> bool:
        return self.taken_by in (None, column)


_known: dict[Hashable, Cell] = {}
_under_way: dict[Hashable, Sliced[Cell]] = {}  # One at most.


class Grid:
    def __init__(self, model: Model, route: Route, time: Slice | None = None) -> None:
        """Takes the cells that are known, and works out more if it is given the `time`."""
        self.route, self.display, self._time = route, model.display, time
        people = present(model)
        self.shown = min(len(people), MOST_COLUMNS)  # The columns that there is room for.
        self.left_out = len(people) - self.shown
        # Play picks the best for an obstacle from everyone, whether or not they are shown.
        needed = people if any(step.is_for_one for step in route.steps) else people[: self.shown]
        self.columns = [column(model, route, who) for who in needed]
        self.unfinished = False
        self.first_new: int | None = None  # The first line with a cell that it has worked out.
        self._used: set[Hashable] = set()
        self.lines: list[Line] = []
        for line in self._lines():
            self.lines.append(line)
        if len(_known) > len(self._used) + _MOST_SPARE:
            for key in _known.keys() - self._used:
                del _known[key]

    def run_of(self, column: int) -> list[tuple[int, Passage]]:
        """The obstacles that count for one character, each with its number.

        For someone who is not shown, those are only the ones that they take for the party.
        """
        return [
            (n, line.cells[column].passage)
            for n, line in enumerate(self.lines)
            if (line.counts_for(column) if column < self.shown else line.taken_by == column)
        ]

    def _lines(self) -> Iterator[Line]:
        arrivals: list[Arrivals | None] = [FRESH] * len(self.columns)
        # The obstacles that have led to those, since each was last fresh.
        pasts: list[tuple[str, ...]] = [()] * len(self.columns)
        for step in self.route.steps:
            if self.unfinished:
                yield Line([], None)
                continue
            link = step._replace(title="", note="").link()
            cells = list(self._cells(step, link, arrivals, pasts))
            if self.unfinished:
                yield Line(cells, None)
                continue
            best = max(range(len(cells)), key=lambda n: cells[n].merit, default=None)
            yield (line := Line(cells, best if step.is_for_one and len(cells) > 1 else None))
            for n, cell in enumerate(cells):
                takes_it = line.counts_for(n)
                arrivals[n] = cell.after if takes_it else cell.without
                passed = link if takes_it else f"without {link}"
                pasts[n] = () if arrivals[n] == FRESH else (*pasts[n], passed)

    def _cells(
        self,
        step: Obstacle,
        link: str,
        arrivals: list[Arrivals | None],
        pasts: list[tuple[str, ...]],
    ) -> Iterator[Cell]:
        for own, arrival, past in zip(self.columns, arrivals, pasts, strict=True):
            self._used.add(key := (link, own.key, past, self.display.system))
            if key not in _known and self._time:
                self._work_on(key, Approach(step, own.values, arrival, self.display), self._time)
            if key not in _known:
                self.unfinished = True
                return
            yield _known[key]

    def _work_on(self, key: Hashable, approach: Approach, time: Slice) -> None:
        work = _under_way.pop(key, None) or Sliced(_worked_out(approach))
        _under_way.clear()
        work.go_on(time)
        if not work.result:
            _under_way[key] = work
            return
        _known[key] = work.result
        if self.first_new is None:
            self.first_new = len(self.lines)


def _worked_out(approach: Approach) -> Work[Cell]:
    yield  # So that it is not begun in a slice that is over.
    found = yield from approach.forecast()
    yield
    worth = merit(approach.scene(), found) if approach.step.is_for_one else ()
    return Cell(approach, found, approach.after(found), approach.at_its_start(), worth)


def column(model: Model, route: Route, who: Character) -> Column:
    """A link's own stats are for the active character alone."""
    base = GAMES[route.game].base
    beside = {
        k: v
        for k, v in route.beside.items()
        if k in base.house_fields or who.id == model.character.id
    }
    values = {**who.stats, **model.campaign.preferences.house_rules(route.game), **beside}
    return Column(who, values, write_query(base.fields, changed(base.fields, values)))
