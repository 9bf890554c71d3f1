"""Every campaign in this browser. Each has keys of its own, and they share the room."""

from collections import Counter

from ..._core.errors import InputError
from .. import edits
from ..character import CHARACTER, Character, new_character
from ..character_link import free_id
from ..entry import ENTRY
from ..ledger import SAMPLE
from ..log import LIMIT
from ..storage.disk import Disk, NoStorage, Storage
from ..storage.records import Kind, new_id
from ..storage.store import FIRST, PREFIX, Store, split_key
from .campaign import ABOUT, About, Campaign

MOST_CAMPAIGNS = 10
# Logs are what fills the storage, so together they stop well short of it.
ALL_LOGS, LEAST_LOG = 3000, 150
ROOM = 5_000_000  # Characters, in most browsers.
_LAST = Kind("last", lambda id, record: record.text("campaign"), lambda id: {"campaign": id})


class Campaigns:
    def __init__(self, storage: Storage | None) -> None:
        self._blocked = storage is None
        self.disk = Disk(NoStorage() if storage is None else storage)
        # They stay open, as any may hold changes that there was no room to save.
        self._open: dict[str, Campaign] = {}
        self._device = Store(self.disk, "", blocked=self._blocked)

    def get(self, id: str) -> Campaign:
        if id not in self._open:
            store = Store(self.disk, id, blocked=self._blocked)
            store.found_format, store.newer = self._device.found_format, self._device.newer
            self._open[id] = Campaign(store)
        return self._open[id]

    def all(self) -> list[Campaign]:
        """The first needs no record of its own until there is another."""
        ids = {split_key(key)[0] for key in self.disk.keys() if key.endswith(f"/{ABOUT.name}")}  # noqa: SIM118
        named = [c for c in map(self.get, {*ids, *self._open, FIRST}) if c.about]
        first = self.get(FIRST)
        unnamed = not first.about and (not named or first.store.ids(CHARACTER))
        return sorted(named + [first] * bool(unnamed), key=lambda c: (c.name.casefold(), c.id))

    def to_open(self, wanted: str = "") -> Campaign:
        """A tab's own, or else the one that was last chosen in any."""
        found = {campaign.id: campaign for campaign in self.all()}
        return found.get(wanted) or found.get(self._device.read(_LAST) or FIRST) or self.all()[0]

    def choose(self, campaign: Campaign) -> None:
        self._device.write(_LAST, "", campaign.id)

    def check_room_for(self, more: int) -> None:
        if len(self.all()) + more > MOST_CAMPAIGNS:
            raise InputError(f"There can be {MOST_CAMPAIGNS} campaigns at most. Delete one first.")

    def add(self, name: str, id: str = "") -> Campaign:
        self.check_room_for(1)
        for other in self.all():
            other.rename(other.name)
        id = id or new_id()
        self.get(id).store.write(ABOUT, "", About(name, id))
        return self.get(id)

    def delete(self, campaign: Campaign) -> None:
        campaign.store.erase()
        del self._open[campaign.id]

    def copy_character(self, who: Character, to: Campaign) -> None:
        """With the same id, so that a later copy, or their player's link, updates them."""
        values = {**who.values, SAMPLE.name: False}
        if old := to.party.saved(id := free_id(to.party, who.id, who.game)):
            edits.update(to, old, values)
        else:
            edits.add(to, new_character(id, who.game, values))

    def take_in_older_records(self) -> None:
        self.get(FIRST).take_in_older_records()

    def flush(self) -> None:
        for store in (*(campaign.store for campaign in self._open.values()), self._device):
            store.flush()

    @property
    def trouble(self) -> str:
        return next(filter(None, (c.store.trouble for c in self._open.values())), "")

    def log_sizes(self) -> Counter[str]:
        logged = (key for key in self.disk.keys() if f"{ENTRY.name}:" in key)  # noqa: SIM118
        return Counter(split_key(key)[0] for key in logged if key.startswith(PREFIX))

    def log_limit(self, campaign: Campaign) -> int:
        """A log only ever pushes out its own entries."""
        if not campaign.about:
            return LIMIT
        others = sum(size for id, size in self.log_sizes().items() if id != campaign.id)
        return min(LIMIT, max(LEAST_LOG, ALL_LOGS - others))
