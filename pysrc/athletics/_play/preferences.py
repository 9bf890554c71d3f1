"""The settings, and where the player left off."""

from typing import Any, NamedTuple

from .._core.fields import Choice, Fields, Option, Values, changed, write_values
from .._core.units import Display
from .._games import GAMES, SKILLS
from .records import Data, Record
from .store import Store

UNITS = Choice(
    "Show lengths and weights",
    {
        "rules": Option("As in the rules"),
        "metric": Option("Metric"),
        "imperial": Option("Imperial"),
    },
    "rules",
).named("units")
SETTINGS: Fields = {UNITS.name: UNITS} | {
    name: field for game in GAMES.values() for name, field in game.base.house_fields.items()
}


class Place(NamedTuple):
    skill: str
    active: dict[str, str]  # A character's id for each game.
    situations: dict[str, str]  # A link's query for each skill.
    present: dict[str, str]  # For each game, the ids that the GM has ticked.

    def data(self) -> Data:
        return self._asdict()


def read_settings(id: str, record: Record) -> dict[str, Any]:
    return record.part("values").values(SETTINGS)


def read_place(id: str, record: Record) -> Place:
    parts = (record.part(name).texts() for name in Place._fields[1:])
    return Place(record.one_of("skill", SKILLS), *parts)


class Preferences:
    def __init__(self, store: Store) -> None:
        self._store = store

    def settings(self) -> dict[str, Any]:
        saved = self._store.read("settings", read_settings) or {}
        return {name: saved.get(name, field.default) for name, field in SETTINGS.items()}

    def change(self, values: Values) -> None:
        kept = changed(SETTINGS, {**self.settings(), **values})
        self._store.write("settings", {"values": write_values(SETTINGS, kept)})

    def house_rules(self, game: str) -> dict[str, Any]:
        settings = self.settings()
        return {name: settings[name] for name in GAMES[game].base.house_fields}

    def display(self) -> Display:
        return Display(self.settings()[UNITS.name])

    def place(self) -> Place:
        return self._store.read("place", read_place) or Place(next(iter(SKILLS)), {}, {}, {})

    def remember(self, skill: str | None = None, **parts: dict[str, str]) -> None:
        """Merges into what is saved, which another tab may have added to."""
        old = self.place()
        merged: Data = {name: {**getattr(old, name), **part} for name, part in parts.items()}
        if (new := old._replace(skill=skill or old.skill, **merged)) != old:
            self._store.write("place", new.data())
