"""One campaign: its party, log, scenes, routes and name."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from ..._games import GAMES
from ..history import edits
from ..history.entry import ENTRY
from ..history.index import INDEX
from ..history.log import Saved
from ..party.character import CHARACTER, Character, new_character
from ..party.ledger import EXTRA, GONE, NAME
from ..routes.campaign import CampaignRoutes
from ..scenes.saved import SCENE
from ..storage.archive import ARCHIVE_ERASED, LAST_MOVE
from ..storage.damaged import DAMAGED, Damaged
from ..storage.disk import Disk, MemoryStorage
from ..storage.records import Kind, Record, check_id, sparse
from ..storage.slots import local_prefix
from ..storage.store import Store

T = TypeVar("T")
USUAL_NAME = "My campaign"


class About(NamedTuple):
    name: str
    id: str  # It goes with the campaign to another browser, where the slot is a new one.
    deleted: int = 0  # When.
    # A slot that is being filled or erased is no campaign. Any tab clears it from this time on.
    scrap_at: int = 0


def _read_about(id: str, record: Record) -> About:
    return About(
        NAME.read(record.text("name")) or USUAL_NAME,
        check_id(record.text("id")),
        record.whole("deleted"),
        record.whole("scrap_at"),
    )


ABOUT = Kind("campaign", _read_about, lambda about: sparse(**about._asdict()))
_GONE = About(USUAL_NAME, "", scrap_at=1)


class Campaign(CampaignRoutes):
    def derived(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """Calls a function that only reads this campaign, and caches its result with the reads."""
        return self.store.derived(work, *arguments)

    @property
    def slot(self) -> str:
        return self.store.slot

    @property
    def about(self) -> About:
        return self.store.read(ABOUT) or _GONE

    @property
    def name(self) -> str:
        return self.about.name

    @property
    def in_use(self) -> bool:
        about = self.about
        return not (about.deleted or about.scrap_at)

    @property
    def last_move(self) -> str:
        """Names the latest move to the archive. Empty while all of the campaign is local."""
        return self.store.local(LAST_MOVE) or ""

    @property
    def archive_was_erased(self) -> bool:
        """Whether the browser has ever erased what the campaign had archived."""
        return self.store.local(ARCHIVE_ERASED) is not None

    @property
    def archive_misses(self) -> int:
        """Counts the reads so far of records that were only in the archive."""
        return self.store.borrowed.misses

    @property
    def is_full(self) -> bool:
        """Whether a change is waiting for room to be saved."""
        return self.store.trouble == "full"

    @property
    def has_set_aside(self) -> bool:
        """Whether a damaged record has turned up since the player was last told."""
        return self.store.set_aside

    def forget_set_aside(self) -> None:
        self.store.set_aside = False

    @property
    def untouched(self) -> bool:
        """Whether it holds nothing but the sample that it started with."""
        return (
            self.name == USUAL_NAME
            and all(who.sample and not who.particulars for who in self.party.everyone())
            and self.preferences.are_default
            and not (self.log.ids() or self.scenes.ids() or self.routes.every())
            and not (self.last_move or self.damaged())
        )

    def set_about(self, about: About) -> None:
        self.store.write(ABOUT, "", about)

    @contextmanager
    def up_to_date(self) -> Iterator[None]:
        """Merges in what other tabs have saved, then runs the block. The block must not await."""
        with self.store.disk.cached_reads():
            if self.store.borrowed.move not in ("", self.last_move):
                self.store.borrowed.outdate()
            with self.store.transaction():
                if merged := self.store.catch_up():
                    self._repair_caches(merged)
                if self.in_use and not self.store.read(INDEX):
                    self._fill_index()
            yield

    def follow_up(self, saved: list[Saved]) -> None:
        people = {who.id for each in saved for who in each.characters}
        if any(map(self.scenes.of, people)):
            from ..scenes.consequences import follow_up  # Large, and only a scene needs it.

            follow_up(self, saved)

    def refill_cache(self, key: str, entries: Collection[str]) -> None:
        from ..scenes.consequences import after_an_undo

        after_an_undo(self, key.partition(":")[2], entries)

    def _repair_caches(self, merged_keys: list[str]) -> None:
        """Rebuilds the ledgers, scenes and index after a merge with another tab's work."""
        from ..scenes.consequences import after_a_merge

        keys = [key.partition(":") for key in merged_keys]
        for entry in self.log.entries(id for kind, _, id in keys if kind == ENTRY.name):
            self.log.post(entry)
        for scene in (id for kind, _, id in keys if kind == SCENE.name):
            after_a_merge(self, scene)
        self.log.reindex(self.scenes.ids())

    def _fill_index(self) -> None:
        """Makes the index of a campaign that is new, or was saved in an older format."""
        night_names = {}
        if self.store.keys() - {ABOUT.key()}:
            from ..storage.migrations.whole_campaign import upgrade

            night_names = upgrade(self.store, {game: self.party.ids(game) for game in GAMES})
        self.log.reindex(self.scenes.ids(), night_names)  # Last, as it marks the work as done.

    def has_all_of(self, scene: str) -> bool:
        """Whether a scene and everyone in it are in localStorage."""
        saved = self.scenes.local(scene)
        return saved is not None and all(map(self.party.saved, saved.rows))

    def erase_character(self, who: Character) -> None:
        """Deletes a character for good. Only the name stays, for the log."""
        only_a_name = {NAME.name: who.name, GONE.name: True, EXTRA.name: True}
        left = new_character(who.id, who.game, only_a_name)._replace(since=who.latest)
        self.store.put(CHARACTER.key(who.id), CHARACTER.text(left))
        self.history.drop_steps_on(map(ENTRY.key, self.log.ids(who.id)))

    def damaged(self) -> dict[str, Damaged]:
        found = {id: self.store.read(DAMAGED, id) for id in self.store.ids(DAMAGED)}
        return {id: damaged for id, damaged in found.items() if damaged}

    def add_character(self, new: Character) -> None:
        with self.history.step(f"adding {new.name}"):
            edits.add(self, new)


def in_memory(slot: str, texts: Mapping[str, str]) -> Campaign:
    """Returns a campaign of these records, which is saved nowhere."""
    prefix = local_prefix(slot)
    storage = MemoryStorage({prefix + key: text for key, text in texts.items()})
    return Campaign(Store(Disk(storage), slot))
