"""A route's chances. They are worked out a few at a time, so that the page keeps answering taps."""

from collections.abc import Iterator
from time import monotonic
from typing import Any, NamedTuple

from athletics._core.fields import changed
from athletics._core.links import write_query
from athletics._core.scene import Passage, Scene
from athletics._games import GAMES
from athletics._play.party.character import Character
from athletics._play.routes.chances import facing, passage
from athletics._play.routes.route import Obstacle, Route

from ..app.model import Model
from ..party.attendance import present

MOST_COLUMNS = 12
_MOST_KEPT = 1000
_known: dict[tuple[str, str, str], Passage] = {}


class Column(NamedTuple):
    who: Character
    values: dict[str, Any]  # With the house rules.
    key: str


class Grid:
    def __init__(self, model: Model, route: Route) -> None:
        self.route, self.display = route, model.display
        people = present(model)
        self.left_out = max(0, len(people) - MOST_COLUMNS)
        self.columns = [column(model, route, who) for who in people[:MOST_COLUMNS]]
        self._steps = [step._replace(title="", note="").link() for step in route.steps]

    def cells(self) -> list[list[Passage | None]]:
        """The chances by obstacle, and then by character. None where one is not yet known."""
        return [[_known.get(key) for key in self._keys(step)] for step in self._steps]

    def work(self, seconds: float) -> None:
        until = monotonic() + seconds
        if len(_known) > _MOST_KEPT:
            _known.clear()
        for step, link in zip(self.route.steps, self._steps, strict=True):
            for own, key in zip(self.columns, self._keys(link), strict=True):
                if key not in _known:
                    _known[key] = passage(self.scene(step, own))
                    if monotonic() > until:
                        return

    def scene(self, step: Obstacle, own: Column) -> Scene[Any]:
        return facing(step, own.values, self.display)

    def _keys(self, step: str) -> Iterator[tuple[str, str, str]]:
        return ((step, own.key, self.display.system) for own in self.columns)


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
