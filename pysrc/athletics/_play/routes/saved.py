"""A table's routes, and how far the party has got on each."""

from collections.abc import Mapping
from typing import NamedTuple

from ..._core.errors import InputError
from ..._core.fields import write_values
from ..._games import GAMES, SKILLS
from ..storage.records import Data, Kind, Record, sparse
from .route import MOST_STEPS, NAME, Obstacle, Route, read_step

MOST_ROUTES = 50


class SavedRoute(NamedTuple):
    name: str
    game: str
    steps: tuple[Obstacle, ...]
    house: Mapping[str, object]  # Those of its house rules that differ from the table's.
    scenes: Mapping[str, str] = {}  # Of its latest run, by obstacle, even one since removed.
    at: str = ""  # The step that the party is on.
    deleted: bool = False

    @property
    def version(self) -> str:
        """Changes when the party moves on, so that a late Next cannot move them twice."""
        return self.at

    @property
    def route(self) -> Route:
        return Route(self.name, self.game, self.steps, self.house)

    @property
    def ids(self) -> list[str]:
        return [step.id for step in self.steps]

    def step(self, id: str) -> Obstacle | None:
        return next((step for step in self.steps if step.id == id), None)


def _read(id: str, record: Record) -> SavedRoute:
    game = record.one_of("game", GAMES)
    steps = tuple(
        read_step(s.text("link"))._replace(id=s.text("id")) for s in record.parts("steps")
    )
    if len(steps) > MOST_STEPS or any(SKILLS[step.skill].game != game for step in steps):
        raise InputError("A route has steps that it cannot have.")
    house = record.part("house").values(GAMES[game].base.house_fields)
    name = NAME.read(record.text("name"))
    scenes = record.part("scenes").texts()
    return SavedRoute(name, game, steps, house, scenes, record.text("at"), record.flag("deleted"))


def _write(saved: SavedRoute) -> Data:
    return sparse(
        name=saved.name,
        game=saved.game,
        steps=[{"id": step.id, "link": step.link()} for step in saved.steps],
        house=write_values(GAMES[saved.game].base.house_fields, saved.house),
        scenes=dict(saved.scenes),
        at=saved.at,
        deleted=saved.deleted,
    )


ROUTES = Kind("route", _read, _write)
