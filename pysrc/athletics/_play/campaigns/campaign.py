"""All that one table keeps."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..character import CHARACTER
from ..entry import ENTRY
from ..history import History
from ..ledger import NAME
from ..log import LIMIT, Log
from ..party import Party
from ..preferences import Preferences
from ..routes.saved import ROUTES
from ..scenes.index import Scenes
from ..storage.records import Kind, check_id, new_id
from ..storage.store import PREFIX, VERSION, Store


class About(NamedTuple):
    name: str
    id: str  # It goes with the campaign to another browser, where it may not be the first.


ABOUT = Kind(
    "campaign",
    lambda id, r: About(NAME.read(r.text("name")), check_id(r.text("id"))),
    About._asdict,
)


class Campaign:
    def __init__(self, store: Store) -> None:
        self.store, self.id = store, store.campaign
        self._log_size = 0
        self.party, self.preferences = Party(store), Preferences(store)
        self.log = Log(store, self.party)
        self.scenes = Scenes(store)
        self.history = History(store, self.log)

    @property
    def about(self) -> About | None:
        return self.store.read(ABOUT)

    @property
    def name(self) -> str:
        return ((about := self.about) and about.name) or "My campaign"

    @property
    def is_empty(self) -> bool:
        return not (self.store.ids(CHARACTER) or self.log.ids() or self.store.ids(ROUTES))

    def rename(self, name: str) -> None:
        self.store.write(ABOUT, "", About(name, self.about.id if self.about else new_id()))

    def take_in_older_records(self) -> None:
        """At the start, and again later, since a tab may still be running an older release."""
        keys = self.store.disk.keys()
        older = [key for key in keys if key != VERSION and not key.startswith(PREFIX)]
        if older and not self.store.newer:
            from ..storage.migrations.keys import migrate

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

    def trim(self, limit: int) -> int:
        """Drops the oldest entries past the limit, and returns how many are left."""
        ids = self.log.ids()
        # Other campaigns may have lowered the limit. That stops this log growing, and no more.
        limit = max(limit, min(self._log_size or len(ids), LIMIT))
        if surplus := ids[limit:]:
            self.clear(surplus)
        self._log_size = len(ids) - len(surplus)
        return self._log_size
