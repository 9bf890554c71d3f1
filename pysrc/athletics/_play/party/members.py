"""The party's characters, present and deleted."""

from ..._core.words import name_order
from ..._games import GAMES
from ..storage.records import new_id
from ..storage.store import Store
from .character import CHARACTER, Character, new_character


class Party:
    def __init__(self, store: Store) -> None:
        self._store = store
        # A sample is saved only once it is used, so one that never was leaves no trace.
        self._samples: dict[str, Character] = {}

    def saved(self, id: str) -> Character | None:
        """A saved character, deleted or not."""
        return self._store.read(CHARACTER, id) if id else None

    def find(self, id: str) -> Character | None:
        """A character, who may be deleted, or a sample that has not been saved yet."""
        if character := self.saved(id):
            return character
        games = [game for game, sample in self._samples.items() if sample.id == id]
        return next((c for game in games for c in self.members(game) if c.id == id), None)

    def get(self, id: str) -> Character | None:
        character = self.find(id)
        return character if character and not character.gone else None

    def everyone(self) -> list[Character]:
        found = filter(None, map(self.saved, self._store.ids(CHARACTER)))
        return sorted(found, key=lambda character: (name_order(character.name), character.id))

    def ids(self, game: str) -> list[str]:
        return [who.id for who in self.everyone() if who.game == game]

    def members(self, game: str) -> list[Character]:
        """Returns a game's party. Until it has a character of its own, that is a sample."""
        return list(self._store.derived(self._members, game))

    def _members(self, game: str) -> list[Character]:
        members = [c for c in self.everyone() if c.game == game and not (c.gone or c.extra)]
        return [who for who in members if not who.sample] or members or [self._sample(game)]

    def deleted(self, game: str) -> list[Character]:
        found = (c for c in self.everyone() if c.game == game and c.can_come_back)
        return sorted(found, key=lambda character: -character.deleted)

    def save(self, character: Character) -> None:
        self._store.write(CHARACTER, character.id, character)

    def _sample(self, game: str) -> Character:
        if game not in self._samples or self.saved(self._samples[game].id):
            values = {"name": GAMES[game].sample_name, "sample": True}
            self._samples[game] = new_character(new_id(), game, values)
        return self._samples[game]
