"""The part of a campaign that checks and edits need."""

from collections.abc import Collection, Iterable
from typing import Any

from ..party.character import Character
from ..party.members import Party
from ..preferences import SETTINGS, Preferences
from ..storage.records import Kind
from ..storage.store import Store
from .log import Log, Saved
from .undo import History


class CampaignHistory:
    """A party, its settings and its log. Scenes, routes and then the whole campaign build on it."""

    def __init__(self, store: Store, undoable: Iterable[Kind[Any]] = ()) -> None:
        """`undoable` has any more kinds of record that Undo should cover."""
        self.store = store
        self.party, self.preferences = Party(store), Preferences(store)
        self.log = Log(store, self.party)
        self.history = History(
            store, self.log, [SETTINGS, *undoable], self.follow_up, self.refill_cache
        )

    def present(self, game: str) -> list[Character]:
        """Those of a game's party who are at the table."""
        absent = self.preferences.place().absent.get(game, "").split()
        return [who for who in self.party.members(game) if who.id not in absent]

    def follow_up(self, saved: list[Saved]) -> None:
        """Saves the consequences of a step's entries, as part of that step. Here there are none."""

    def refill_cache(self, key: str, entries: Collection[str]) -> None:
        """Works out a record's `cache_fields` again, after Undo has changed these entries."""
