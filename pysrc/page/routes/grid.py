"""A route's chances. They are worked out a few at a time, so that the page keeps answering taps."""

from collections.abc import Hashable, Iterator
from time import monotonic
from typing import Any, NamedTuple

from athletics._core.fields import changed
from athletics._core.forecast.passage import Arrivals, Passage
from athletics._core.links import write_query
from athletics._games import GAMES
from athletics._play.party.character import Character
from athletics._play.routes.chances import FRESH, Approach, merit
from athletics._play.routes.route import Obstacle, Route

from ..app.model import Model
from ..party.attendance import present

MOST_COLUMNS = 12
_MOST_KEPT = 1000


class Column(NamedTuple):
    who: Character
    values: dict[str, Any]  # With the house rules.
    key: str


class Cell(NamedTuple):
    """One character at one obstacle."""

    approach: Approach
    passage: Passage
    after: Arrivals | None
    merit: tuple[float, ...]


class Line(NamedTuple):
    cells: list[Cell]  # As many as are known so far.
    taken_by: int | None  # The column of the best, if the obstacle is for one of the party.

    def counts_for(self, column: int) -> bool:
        return self.taken_by in (None, column)


_known: dict[Hashable, Cell] = {}


class Grid:
    def __init__(self, model: Model, route: Route, seconds: float = 0) -> None:
        """Takes the cells that are known, and works out more for up to so many `seconds`."""
        self.route, self.display = route, model.display
        people = present(model)
        self.left_out = max(0, len(people) - MOST_COLUMNS)
        self.columns = [column(model, route, who) for who in people[:MOST_COLUMNS]]
        self._until = monotonic() + seconds if seconds else 0
        self.unfinished = False
        if seconds and len(_known) > _MOST_KEPT:
            _known.clear()
        self.lines = list(self._lines())

    def _lines(self) -> Iterator[Line]:
        arrivals: list[Arrivals | None] = [FRESH] * len(self.columns)
        # The obstacles that have led to those, since each was last fresh.
        pasts: list[tuple[str, ...]] = [()] * len(self.columns)
        for step in self.route.steps:
            link = step._replace(title="", note="").link()
            cells = list(self._cells(step, link, arrivals, pasts))
            if self.unfinished:
                yield Line(cells, None)
                continue
            best = max(range(len(cells)), key=lambda n: cells[n].merit, default=None)
            yield (line := Line(cells, best if step.is_for_one and len(cells) > 1 else None))
            for n, cell in enumerate(cells):
                takes_it = line.counts_for(n)
                arrivals[n] = cell.after if takes_it else cell.approach.at_its_start()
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
            key = link, own.key, past, self.display.system
            if not (key in _known or self.unfinished) and monotonic() < self._until:
                _known[key] = _worked_out(Approach(step, own.values, arrival, self.display))
            self.unfinished = self.unfinished or key not in _known
            if self.unfinished:
                return
            yield _known[key]


def _worked_out(approach: Approach) -> Cell:
    found = approach.passage()
    worth = merit(approach.scene(), found) if approach.step.is_for_one else ()
    return Cell(approach, found, approach.after(found), worth)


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
