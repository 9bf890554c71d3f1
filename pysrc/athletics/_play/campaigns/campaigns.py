"""Every campaign in this browser. Each has a slot of its own, and they share the room."""

from contextlib import AbstractContextManager
from typing import NamedTuple

from ..._core.errors import InputError
from ..history import edits
from ..party.character import Character, new_character
from ..party.character_link import free_id
from ..party.ledger import SAMPLE
from ..storage.archive import OpenArchive, no_archive
from ..storage.disk import MemoryStorage, Storage
from ..storage.opening import open_disk, set_strays_aside
from ..storage.records import Kind, new_id, now_ms
from ..storage.slots import BROWSER, slots_among
from ..storage.store import Store
from .campaign import ABOUT, USUAL_NAME, About, Campaign
from .names import BROUGHT_BACK, free_name

MOST_CAMPAIGNS = 10


class InView(NamedTuple):
    """What was last in view in any tab."""

    campaign: str = ""  # Its slot.
    scene: str = ""


_LAST = Kind(
    "last", lambda id, record: InView(record.text("campaign"), record.text("scene")), InView._asdict
)


class Campaigns:
    def __init__(self, storage: Storage | None, open_archive: OpenArchive = no_archive) -> None:
        """With no storage, as where the browser blocks site data, everything is kept in memory."""
        self._blocked = storage is None
        self.open_archive = no_archive if self._blocked else open_archive
        self.disk, self._newer, self._strays = open_disk(storage or MemoryStorage())
        # They stay open, as any may hold changes that there was no room to save.
        self._open: dict[str, Campaign] = {}
        self._browser = self._store(BROWSER)

    def at(self, slot: str) -> Campaign:
        if slot not in self._open:
            self._open[slot] = Campaign(self._store(slot))
        return self._open[slot]

    def every(self) -> list[Campaign]:
        """Every campaign, deleted or not, in the order of their names."""
        found = (each for each in self._slots() if not each.about.scrap_at)
        # A sample that a restore has replaced shows only if another tab had work for it after all.
        found = (each for each in found if not (each.about.deleted and each.untouched))
        return sorted(found, key=lambda campaign: (campaign.name.casefold(), campaign.slot))

    def in_use(self) -> list[Campaign]:
        return [campaign for campaign in self.every() if campaign.in_use]

    def deleted(self) -> list[Campaign]:
        """The campaigns that can be brought back, the latest first."""
        found = (campaign for campaign in self.every() if campaign.about.deleted)
        return sorted(found, key=lambda campaign: -campaign.about.deleted)

    def lone_sample(self) -> Campaign | None:
        """The campaign that a first visit made, if it is the only one in use and is untouched."""
        here = self.in_use()
        return here[0] if len(here) == 1 and here[0].untouched else None

    def scraps(self) -> list[Campaign]:
        """The slots that an erasure or an unfinished restore has left to be cleared."""
        return [each for each in self._slots() if 0 < each.about.scrap_at <= now_ms()]

    def to_open(self, wanted: str = "") -> Campaign:
        """Returns the campaign in the `wanted` slot, or else the one last chosen in any tab."""
        found = {each.slot: each for each in self.in_use() or [self._named(self.at(new_id()))]}
        slots = (wanted, self.in_view.campaign, *found)
        campaign = next(found[slot] for slot in slots if slot in found)
        if self.in_view.campaign not in found:
            self.choose(campaign)
        if self._strays:
            set_strays_aside(self._strays, campaign.store)
            self._strays = ()
        return campaign

    @property
    def in_view(self) -> InView:
        return self._browser.read(_LAST) or InView()

    def choose(self, campaign: Campaign, scene: str = "") -> None:
        """Saves which campaign a new tab opens, and which scene the players' window shows."""
        if (chosen := InView(campaign.slot, scene)) != self.in_view:
            self._browser.write(_LAST, "", chosen)

    def add(self, name: str) -> Campaign:
        if len(self.in_use()) >= MOST_CAMPAIGNS:
            raise InputError(f"There can be {MOST_CAMPAIGNS} campaigns at most. Delete one first.")
        campaign = self.at(new_id())
        campaign.set_about(About(name, new_id()))
        return campaign

    def delete(self, campaign: Campaign) -> None:
        with campaign.up_to_date():
            campaign.set_about(campaign.about._replace(deleted=now_ms()))

    def bring_back(self, campaign: Campaign) -> None:
        with campaign.up_to_date():
            campaign.set_about(self.distinct(campaign.about._replace(deleted=0), BROUGHT_BACK))

    def erase(self, campaign: Campaign) -> None:
        """Deletes a campaign for good. One record stays until its part of the archive is gone."""
        scrap = ABOUT.text(About(USUAL_NAME, campaign.slot, scrap_at=1))
        others = campaign.store.keys() - {ABOUT.key()}
        campaign.store.save_now({**dict.fromkeys(others), ABOUT.key(): scrap})
        self._open.pop(campaign.slot, None)

    def distinct(self, about: About, how: str, replaced: Campaign | None = None) -> About:
        """Returns `about` with an id and a name that no other campaign in use has."""
        others = [other.about for other in self.in_use() if other is not replaced]
        taken = {other.name.casefold() for other in others}
        return about._replace(
            name=free_name(about.name, how, taken),
            id=new_id() if any(other.id == about.id for other in others) else about.id,
        )

    def copy_character(self, who: Character, to: Campaign) -> None:
        """Copies a character and their id to a campaign, or updates an earlier copy there."""
        values = {**who.values, SAMPLE.name: False}
        with to.up_to_date():
            if old := to.party.saved(id := free_id(to.party, who.id, who.game)):
                edits.update(to, old, values)
            else:
                to.add_character(new_character(id, who.game, values))

    def flush(self) -> None:
        """Saves whatever has been waiting for room."""
        for campaign in list(self._open.values()):
            if campaign.store.trouble != "full":
                continue
            with campaign.up_to_date():
                if campaign.about.scrap_at and not campaign.store.unsaved.keys() & {ABOUT.key()}:
                    del self._open[campaign.slot]  # Another tab has deleted it for good.
                else:
                    campaign.store.flush()
        self._browser.flush()

    @property
    def trouble(self) -> str:
        return next(filter(None, (c.store.trouble for c in self._open.values())), "")

    @property
    def changes_at_risk(self) -> int:
        """How many changes would be lost if the page closed now."""
        return sum(campaign.store.changes_at_risk for campaign in self._open.values())

    def cached_reads(self) -> AbstractContextManager[None]:
        """Caches reads inside the block. The block must not await."""
        return self.disk.cached_reads()

    def _store(self, slot: str) -> Store:
        store = Store(self.disk, slot, blocked=self._blocked)
        store.newer = self._newer
        return store

    def _slots(self) -> list[Campaign]:
        unsaved = (slot for slot, c in self._open.items() if c.store.unsaved.get(ABOUT.key()))
        return [self._named(self.at(slot)) for slot in {*slots_among(self.disk.keys()), *unsaved}]

    @staticmethod
    def _named(campaign: Campaign) -> Campaign:
        """Gives an id to a campaign that is new, older than ids, or whose record was damaged."""
        if not campaign.store.read(ABOUT):
            about = About(USUAL_NAME, new_id())
            if not campaign.store.save_now({ABOUT.key(): ABOUT.text(about)}):
                campaign.set_about(about)
        return campaign
