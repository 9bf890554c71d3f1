"""All that one table keeps."""

from collections.abc import Container, Iterator
from contextlib import contextmanager

from .character import CHARACTER
from .entry import ENTRY
from .history import History
from .log import LIMIT, Log
from .party import Party
from .preferences import Preferences
from .scenes.index import Scenes
from .store import PREFIX, VERSION, Store


class Campaign:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.party, self.preferences = Party(store), Preferences(store)
        self.log = Log(store, self.party)
        self.scenes = Scenes(store)
        self.history = History(store, self.log)

    def take_in_older_records(self) -> None:
        """At the start, and again later, since a tab may still be running an older release."""
        keys = self.store.disk.keys()
        older = [key for key in keys if key != VERSION and not key.startswith(PREFIX)]
        if older and not self.store.newer:
            from .migration import migrate

            migrate(self.store, sorted(older))

    @contextmanager
    def up_to_date(self) -> Iterator[None]:
        """With all that other tabs have saved so far."""
        with self.store.disk.held_still():
            with self.store.transaction():
                kinds = (key.partition(":") for key in self.store.catch_up())
                for entry in self.log.entries(id for kind, _, id in kinds if kind == ENTRY.name):
                    self.log.post(entry)
            yield

    def drop_unused_sample(self, game: str, spare: Container[str] = ()) -> None:
        """One that the first release saved, and that is still the whole party."""
        only, *others = self.party.members(game)
        key = CHARACTER.key(only.id)
        if only.sample and not (others or only.particulars or key in spare):
            used = self.log.ids(only.id) or self.scenes.get(self.scenes.of(only.id))
            if self.party.saved(only.id) and not used:
                self.store.put(key, None)

    def clear(self, entries: list[str]) -> None:
        self.log.remove(entries)
        self.history.forget(entries)
        self.scenes.prune()

    def trim(self) -> int:
        """Drops the oldest entries past the limit, and returns how many are left."""
        if surplus := (ids := self.log.ids())[LIMIT:]:
            self.clear(surplus)
        return len(ids) - len(surplus)
