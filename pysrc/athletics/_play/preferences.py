"""The settings, and where the player left off."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from zlib import crc32

from .._core.chat import read_template
from .._core.fields import Choice, Fields, Option, Switch, Values, changed, write_values
from .._core.units import Display
from .._games import GAMES, SKILLS
from .storage.records import Data, Kind, Record, new_id, now_ms
from .storage.store import Store

UNITS = Choice(
    "Show lengths and weights",
    {
        "rules": Option("As in the rules"),
        "metric": Option("Metric"),
        "imperial": Option("Imperial"),
    },
    "rules",
).named("units")
OWN_DICE = Switch("I roll my own").named("own_dice")
SINGLE_KEYS = Switch("Use / and ?", default=True).named("single_keys")
GENERAL: Fields = {field.name: field for field in (OWN_DICE, UNITS)}
_SETTINGS: Fields = {**GENERAL, SINGLE_KEYS.name: SINGLE_KEYS}  # The last has a dialog of its own.
_LINES_KEPT = 100
_DEFAULTS = {name: field.default for name, field in _SETTINGS.items()}


class Settings(NamedTuple):
    values: Values  # Here and in `house`, only what is not the default.
    house: Mapping[str, Values]  # By game.
    confirmed: Mapping[str, frozenset[str]]
    templates: Mapping[str, str]  # The roll command for a chat, by game.


def _read_settings(id: str, record: Record) -> Settings:
    house, confirmed = record.part("house"), record.part("confirmed")
    return Settings(
        record.part("values").values(_SETTINGS),
        {g: house.part(g).values(GAMES[g].base.house_fields) for g in GAMES if house.has(g)},
        {game: frozenset(confirmed.lines(game)) for game in GAMES if confirmed.has(game)},
        {game: read_template(text) for game, text in record.part("templates").texts().items()},
    )


def _write_settings(settings: Settings) -> Data:
    return {
        "values": write_values(_SETTINGS, settings.values),
        "house": {
            g: write_values(GAMES[g].base.house_fields, v) for g, v in settings.house.items()
        },
        "confirmed": {game: sorted(claims) for game, claims in settings.confirmed.items()},
        "templates": dict(settings.templates),
    }


class Place(NamedTuple):
    skill: str
    active: dict[str, str]  # A character's id for each game.
    situations: dict[str, str]  # A link's query for each skill.
    absent: dict[str, str]  # For each game, the ids that are unticked, so someone new is present.
    harm_runs: dict[str, str]  # By skill, the running total of harm that is going on.
    tips: dict[str, str]  # The house rules that the player has been told of.
    unapplied: dict[str, str]  # By character, the entries whose damage waits for an answer.
    unfolded: dict[str, str]  # The charts that were left open.
    old_lines: str = ""  # A checksum of each line that was lately copied, or pasted and used.


def _checksum(text: str) -> str:
    return f"{crc32(' '.join(text.split()).encode(errors='replace')):08x}"


def _middle(text: str) -> str:
    """Returns what is between a result line's first and last bars, which includes its dice."""
    return text.partition("|")[2].rpartition("|")[0]


def own_key(skill: str, who: str) -> str:
    """The key, in `Place.situations`, of what a character brings to a skill."""
    return f"{skill} {who}"


def _read_place(id: str, record: Record) -> Place:
    return Place(
        skill=record.one_of("skill", SKILLS),
        active=record.part("active").texts(),
        situations=record.part("situations").texts(),
        absent=record.part("absent").texts(),
        harm_runs=record.part("spells").texts(),
        tips=record.part("tips").texts(),
        unapplied=record.part("unapplied").texts(),
        unfolded=record.part("unfolded").texts(),
        old_lines=record.text("old_lines"),
    )


def _write_place(place: Place) -> Data:
    data = place._asdict()
    data["spells"] = data.pop("harm_runs")
    return data


SETTINGS = Kind("settings", _read_settings, _write_settings)
PLACE = Kind("place", _read_place, _write_place)


class Preferences:
    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def own_dice(self) -> bool:
        return bool(self.general()[OWN_DICE.name])

    @property
    def are_default(self) -> bool:
        values, house, confirmed, templates = self._settings
        return not (values or templates or any(house.values()) or any(confirmed.values()))

    def general(self) -> dict[str, Any]:
        return {**_DEFAULTS, **self._settings.values}

    def house_rules(self, game: str) -> dict[str, Any]:
        saved, fields = self._settings.house.get(game, {}), GAMES[game].base.house_fields
        return {name: saved.get(name, field.default) for name, field in fields.items()}

    def display(self, game: str) -> Display:
        values, confirmed = self._settings.values, self._settings.confirmed
        return Display(values.get(UNITS.name, UNITS.default), confirmed.get(game, frozenset()))

    def change(self, values: Values) -> None:
        self._save(values=changed(_SETTINGS, {**self.general(), **values}))

    def change_house_rules(self, game: str, values: Values) -> None:
        kept = changed(GAMES[game].base.house_fields, {**self.house_rules(game), **values})
        self._save(house={**self._settings.house, game: kept})

    def confirm(self, game: str, claim: str, confirmed: bool) -> None:
        claims = self.display(game).confirmed - {claim} | ({claim} if confirmed else set())
        self._save(confirmed={**self._settings.confirmed, game: claims})

    def template(self, game: str) -> str:
        """The table's roll command. Empty unless it plays by chat."""
        return self._settings.templates.get(game, "")

    def set_template(self, game: str, template: str) -> None:
        templates = {**self._settings.templates, game: template}
        self._save(templates={key: text for key, text in templates.items() if text})

    def place(self) -> Place:
        return self._store.read(PLACE) or Place(next(iter(SKILLS)), {}, {}, {}, {}, {}, {}, {})

    def remember(self, skill: str | None = None, **parts: dict[str, str]) -> None:
        """Merges these parts into the saved place, keeping what other tabs have added."""
        old = self.place()
        merged: Data = {name: {**getattr(old, name), **part} for name, part in parts.items()}
        if (new := old._replace(skill=skill or old.skill, **merged)) != old:
            self._store.write(PLACE, "", new)

    def note_line(self, text: str) -> None:
        """Remembers a text that was pasted and used."""
        place, new = self.place(), _checksum(text)
        kept = [old for old in place.old_lines.split() if old != new][1 - _LINES_KEPT :]
        if (lines := " ".join([*kept, new])) != place.old_lines:
            self._store.write(PLACE, "", place._replace(old_lines=lines))

    def note_copied(self, text: str) -> None:
        """Remembers a text that was copied. A chat may echo it with words at either end."""
        self.note_line(_middle(text) or text)

    def is_old_line(self, text: str) -> bool:
        old = self.place().old_lines.split()
        return any(_checksum(part) in old for part in (text, _middle(text)) if part)

    def harm_run(self, skill: str) -> str:
        """Returns the name of the harm run that a skill's checks currently add to."""
        return self.place().harm_runs.get(skill, "0")

    def end_harm_run(self, skill: str) -> None:
        self.remember(harm_runs={skill: f"{now_ms()}{new_id()[:4]}"})

    @property
    def _settings(self) -> Settings:
        return self._store.read(SETTINGS) or Settings({}, {}, {}, {})

    def _save(self, **parts: Any) -> None:
        self._store.write(SETTINGS, "", self._settings._replace(**parts))
