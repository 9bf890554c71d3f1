"""A table's routes, and how far the party has got on each."""

from collections.abc import Mapping
from typing import NamedTuple

from ..._core.errors import InputError
from ..._core.fields import write_values
from ..._games import GAMES, SKILLS
from ..storage.records import Data, Kind, Record, sparse
from .route import MOST_STEPS, NAME, Obstacle, Route, read_step

MOST_ROUTES = 50


class Removed(NamedTuple):
    step: Obstacle
    place: int  # Where it was in the route, from 0.


class SavedRoute(NamedTuple):
    name: str
    game: str
    steps: tuple[Obstacle, ...]
    house: Mapping[str, object]  # Those of its house rules that differ from the table's.
    # The last scene of each obstacle in its latest run, even of one since removed.
    scenes: Mapping[str, str] = {}
    at: str = ""  # The step that the party is on.
    deleted: bool = False
    removed: tuple[Removed, ...] = ()  # The obstacles that can be brought back, latest first.
    revisited: Mapping[str, str] = {}  # The obstacle of each of that run's other scenes.

    @property
    def version(self) -> str:
        """A token that changes when the party moves on, so a late Next cannot move it twice."""
        return self.at

    @property
    def route(self) -> Route:
        return Route(self.name, self.game, self.steps, self.house)

    @property
    def ids(self) -> list[str]:
        return [step.id for step in self.steps]

    @property
    def visits(self) -> dict[str, str]:
        """Maps each scene of the latest run to its obstacle's id, in the order of play."""
        latest = {scene: step for step, scene in self.scenes.items()}
        return dict(sorted({**self.revisited, **latest}.items()))

    def with_visit(self, step: str, scene: str) -> "SavedRoute":
        earlier = {self.scenes[step]: step} if step in self.scenes else {}
        scenes, revisited = {**self.scenes, step: scene}, {**self.revisited, **earlier}
        return self._replace(at=step, scenes=scenes, revisited=revisited)

    @property
    def has_notes(self) -> bool:
        return any(step.note for step in (*self.steps, *(each.step for each in self.removed)))

    def step(self, id: str) -> Obstacle | None:
        return next((step for step in self.steps if step.id == id), None)


def _read_step(record: Record) -> Obstacle:
    return read_step(record.text("link"))._replace(id=record.text("id"))


def _write_step(step: Obstacle) -> Data:
    return {"id": step.id, "link": step.link()}


def _read(id: str, record: Record) -> SavedRoute:
    game = record.one_of("game", GAMES)
    steps = tuple(map(_read_step, record.parts("steps")))
    removed = tuple(Removed(_read_step(s), s.whole("place")) for s in record.parts("removed"))
    games = {SKILLS[step.skill].game for step in (*steps, *(each.step for each in removed))}
    if len(steps) > MOST_STEPS or games - {game}:
        raise InputError("A route has steps that it cannot have.")
    return SavedRoute(
        name=NAME.read(record.text("name")),
        game=game,
        steps=steps,
        house=record.part("house").values(GAMES[game].base.house_fields),
        scenes=record.part("scenes").texts(),
        at=record.text("at"),
        deleted=record.flag("deleted"),
        removed=removed,
        revisited=record.part("revisited").texts(),
    )


def _write(saved: SavedRoute) -> Data:
    return sparse(
        name=saved.name,
        game=saved.game,
        steps=list(map(_write_step, saved.steps)),
        house=write_values(GAMES[saved.game].base.house_fields, saved.house),
        scenes=dict(saved.scenes),
        at=saved.at,
        deleted=saved.deleted,
        removed=[{**_write_step(step), "place": place} for step, place in saved.removed],
        revisited=dict(saved.revisited) or None,
    )


ROUTES = Kind("route", _read, _write)
