"""The saved characters."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from .._core.check import Check
from .._core.errors import InputError
from .._core.fields import (
    Choice,
    Fields,
    Option,
    Text,
    Values,
    Whole,
    changed,
    write_values,
)
from .._core.links import read_query, write_query
from .._games import GAMES
from .._games.sr3.character import Runner
from .records import Data, Record, check_id, new_id
from .store import Store

NAME = Text("Name", "").named("name")
KARMA_SPENT = Whole("Karma spent", 0, 100, 0).named("karma_spent")
SAMPLE_NAMES = {"sr3": "Wren", "towers": "Juniper"}
SHEETS: dict[str, Fields] = {
    "sr3": {**GAMES["sr3"].base.character_fields, KARMA_SPENT.name: KARMA_SPENT},
    "towers": GAMES["towers"].base.character_fields,
}
_IDENTITY: Fields = {
    "id": Text("Id", ""),
    "game": Choice("Game", {key: Option(game.title) for key, game in GAMES.items()}, "sr3"),
    "name": NAME,
}

Effect = Mapping[str, Fraction]  # How far each number moved, so that it can be moved back.


class Character(NamedTuple):
    id: str
    game: str
    name: str
    values: Values  # Only those that differ from the default.
    sample: bool = False

    @property
    def key(self) -> str:
        return f"character:{self.id}"

    @property
    def stats(self) -> dict[str, Any]:
        """All that a check takes from the character."""
        return {name: self.value(name) for name in GAMES[self.game].base.character_fields}

    @property
    def runner(self) -> Runner:
        return Runner(self.stats)

    def value(self, name: str) -> Any:
        return self.values.get(name, SHEETS[self.game][name].default)

    def karma_left(self, lent: int = 0) -> int:
        if self.game != "sr3":
            return 0
        return max(0, int(self.value("karma_pool") + lent - self.value("karma_spent")))

    def karma_lent(self, check: Check) -> int:
        """How much more a link's Karma Pool is than the character's own."""
        return int(check.karma_pool - self.value("karma_pool")) if isinstance(check, Runner) else 0

    def data(self) -> Data:
        values = write_values(SHEETS[self.game], self.values)
        return {"game": self.game, "name": self.name, "sample": self.sample, "values": values}

    def link(self) -> str:
        identity = {"id": self.id, "game": self.game, "name": self.name}
        fields = {**_IDENTITY, **SHEETS[self.game]}
        return "character?" + write_query(fields, {**identity, **self.values})


def read_character(id: str, record: Record) -> Character:
    game = record.one_of("game", GAMES)
    values = record.part("values").values(SHEETS[game])
    return Character(
        check_id(id), game, NAME.read(record.text("name")), values, record.flag("sample")
    )


def character_from_link(query: str) -> Character:
    identity = read_query(query, _IDENTITY).values
    if not all(identity.get(name) for name in _IDENTITY):
        raise InputError("This character link lacks its id, game or name. It may be cut short.")
    sheet = SHEETS[identity["game"]]
    values = changed(sheet, read_query(query, {**_IDENTITY, **sheet}).or_raise())
    return Character(check_id(identity["id"]), identity["game"], identity["name"], values)


class Party:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, id: str) -> Character | None:
        return self._store.read(f"character:{id}", read_character)

    def members(self, game: str) -> list[Character]:
        found = (self._store.read(key, read_character) for key in self._store.find("character:"))
        members = [member for member in found if member and member.game == game]
        return sorted(members, key=lambda member: (member.name.casefold(), member.id))

    def save(self, character: Character) -> Character:
        self._store.write(character.key, character.data())
        return character

    def add(self, game: str, name: str, values: Values, *, sample: bool = False) -> Character:
        return self.save(Character(new_id(), game, name, changed(SHEETS[game], values), sample))

    def anyone(self, game: str) -> Character:
        """The first of the party, or else a sample, so that there is never a set-up step."""
        members = self.members(game)
        return members[0] if members else self.add(game, SAMPLE_NAMES[game], {}, sample=True)

    def edit(self, id: str, values: Values, name: str | None = None) -> None:
        """Changes only what is given, in the record as it stands now."""
        if character := self.get(id):
            if name and name != character.name:
                character = character._replace(name=name, sample=False)
            sheet = SHEETS[character.game]
            self.save(character._replace(values=changed(sheet, {**character.values, **values})))

    def shift(self, id: str, effect: Effect, sign: int = 1) -> dict[str, Fraction]:
        """Moves numbers as far as their ranges allow, and returns how far that was."""
        character = self.get(id) if effect else None
        if not character or not effect.keys() <= SHEETS[character.game].keys():
            return {}
        values, moved = {}, {}
        for name, amount in effect.items():
            field: Any = SHEETS[character.game][name]
            old = character.value(name)
            values[name] = type(old)(min(max(old + sign * amount, field.low), field.high))
            moved[name] = Fraction(values[name] - old)
        self.edit(id, values)
        return {name: amount for name, amount in moved.items() if amount}
