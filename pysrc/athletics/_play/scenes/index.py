"""All of a table's scenes, and which one each character is active in."""

from collections.abc import Iterable
from contextlib import suppress

from ..._core.errors import InputError
from ..history.entry import time_of
from ..storage.records import Record, new_id
from ..storage.store import Store
from .saved import PLAYING, SCENE, Outline, Playing, SavedScene, read_outline


class Scenes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, id: str) -> SavedScene | None:
        return self._store.read(SCENE, id) if id else None

    def local(self, id: str) -> SavedScene | None:
        """Returns a scene, or None if it is missing or only in the archive."""
        return self.get(id) if self._store.is_local(SCENE.key(id)) else None

    def outline(self, id: str) -> Outline | None:
        """Returns a scene's outline, or None if the scene is archived, missing or damaged."""
        with suppress(InputError):
            if self._store.is_local(key := SCENE.key(id)):
                return read_outline(Record(self._store.data(key)))
        return None

    def save(self, id: str, saved: SavedScene) -> None:
        self._store.write(SCENE, id, saved)

    def add(self, saved: SavedScene, timestamp: int) -> str:
        self.save(id := f"{timestamp:013}.{new_id()[:4]}", saved)
        self.enter(id, saved.rows)
        self._store.write(
            PLAYING, "", self._playing._replace(latest={**self._playing.latest, saved.game: id})
        )
        return id

    def ids(self) -> list[str]:
        """Lists the scenes, newest first."""
        return sorted(self._store.ids(SCENE), key=time_of, reverse=True)

    def of(self, character: str) -> str:
        return self._playing.characters.get(character, "")

    def holding(self, character: str) -> SavedScene | None:
        """Returns the scene that a character is still busy in, or None."""
        saved = self.get(self.of(character))
        row = saved and saved.rows.get(character)
        is_free = saved and row and row.ended and not saved.now.in_combat
        return saved if saved and row and not (saved.over or row.left or is_free) else None

    def in_combat(self, character: str) -> str:
        """Returns the id of the scene in which a character is in combat, or an empty string."""
        saved = self.holding(character)
        return self.of(character) if saved and saved.now.in_combat else ""

    def usual(self, character: str, game: str) -> str:
        """Returns the id of a character's active scene, or else of the game's latest scene."""
        own = self.get(id := self.of(character))
        if not (own and own.game == game and character in own.rows):
            return self._playing.latest.get(game, "")
        return self._playing.latest.get(game, id) if own.over or own.rows[character].left else id

    def enter(self, id: str, characters: Iterable[str]) -> None:
        """Makes characters active in a scene, which pauses them in any other."""
        active = {**self._playing.characters, **dict.fromkeys(characters, id)}
        self._store.write(PLAYING, "", self._playing._replace(characters=active))

    @property
    def _playing(self) -> Playing:
        return self._store.read(PLAYING) or Playing({}, {})
