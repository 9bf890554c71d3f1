"""Keeps localStorage within its budget, by moving the oldest records to the archive."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..pacing import Report, in_batches
from ..storage.archive import ARCHIVE_ERASED, LAST_MOVE, ArchivedSlot, ArchiveError, OpenArchive
from ..storage.records import encode, new_id, now_ms
from .bundles import Bundle, bundles_of
from .campaign import Campaign
from .campaigns import Campaigns

BUDGET = 3_000_000  # Characters, of the 5 million that most browsers give a site.
_HEADROOM = 10  # A move goes on until one part in so many of the budget is free.
_MEASURE_EVERY = 60  # The storage is measured each time it grows by one part in so many.
_RETRY_MS = 30_000
_MOST_KEYS = 500  # In one transaction, unless a single bundle has more.
_MOVING = "Moving older entries to the archive"


class Archivist:
    """Decides when this tab archives records and clears erased slots, and does both."""

    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns = campaigns
        self._busy = False
        self._retry_at = 0
        self._measured_at: int | None = None  # The disk's growth at that time.
        self._trouble_seen = (False, 0)

    def is_due(self) -> bool:
        campaigns = self._campaigns
        if self._busy or now_ms() < self._retry_at or campaigns.trouble in ("blocked", "newer"):
            return False
        trouble = campaigns.trouble == "full", campaigns.changes_at_risk
        worse = trouble[0] and trouble != self._trouble_seen
        self._trouble_seen = trouble
        self._busy = worse or self._over_budget() or bool(campaigns.scraps())
        return self._busy

    async def tidy(self, report: Report) -> None:
        """Clears erased slots and makes room. If the archive fails, it is tried again later."""
        campaigns = self._campaigns
        try:
            await self._clear_scraps()
            await make_room(campaigns, report, urgent=campaigns.trouble == "full")
        except ArchiveError:
            self._retry_at = now_ms() + _RETRY_MS
            self._measured_at, self._trouble_seen = None, (False, 0)
        finally:
            self._busy = False

    def _over_budget(self) -> bool:
        disk, last = self._campaigns.disk, self._measured_at
        if last is not None and abs(disk.growth - last) <= BUDGET // _MEASURE_EVERY:
            return False
        self._measured_at = disk.growth
        return disk.used() > BUDGET

    async def _clear_scraps(self) -> None:
        for scrap in self._campaigns.scraps():
            self._campaigns.erase(scrap)
            await ArchivedSlot(await self._campaigns.open_archive(), scrap.slot).drop()
            scrap.store.save_now(dict.fromkeys(scrap.store.keys()))


async def local_size(campaigns: Sequence[Campaign], report: Report) -> int:
    size = 0
    for campaign in campaigns:
        async for keys in in_batches(list(campaign.store.keys()), "Measuring", report):
            size += sum(map(campaign.store.size, keys))
    return size


async def make_room(campaigns: Campaigns, report: Report, *, urgent: bool = False) -> None:
    """Brings the campaigns within the budget. `urgent` frees some room even if they are."""
    every = campaigns.every()
    excess = await local_size(every, report) - BUDGET
    if urgent:
        excess = max(excess, sum(c.store.size(key) for c in every for key in c.store.unsaved))
    if excess > 0 or urgent:
        try:
            await move_oldest(every, excess + BUDGET // _HEADROOM, campaigns.open_archive, report)
        finally:
            campaigns.flush()


async def move_oldest(
    campaigns: Sequence[Campaign], size: int, open_archive: OpenArchive, report: Report
) -> None:
    """Archives the oldest bundles until `size` characters have moved, or none is left."""
    found = [(bundle, each) for each in campaigns for bundle in await bundles_of(each, report)]
    found.sort(key=lambda pair: (pair[0].tier, pair[0].last_used))
    chosen: dict[Campaign, list[Bundle]] = defaultdict(list)
    for bundle, campaign in found:
        if size <= 0:
            break
        size -= sum(map(campaign.store.size, bundle.keys))
        chosen[campaign].append(bundle)
    done, total = 0, sum(map(len, chosen.values()))
    for campaign, bundles in chosen.items():
        try:
            for batch in _batches(bundles):
                await report(_MOVING, done, total)
                await _move(campaign, batch, ArchivedSlot(await open_archive(), campaign.slot))
                done += len(batch)
        finally:
            with campaign.up_to_date():
                campaign.store.flush()
                campaign.log.fold_ledgers()


def _batches(bundles: list[Bundle]) -> Iterator[list[Bundle]]:
    batch: list[Bundle] = []
    keys = 0
    for bundle in bundles:
        if batch and keys + len(bundle.keys) > _MOST_KEYS:
            yield batch
            batch, keys = [], 0
        batch.append(bundle)
        keys += len(bundle.keys)
    yield batch


async def _move(campaign: Campaign, bundles: list[Bundle], archive: ArchivedSlot) -> None:
    store = campaign.store
    if campaign.last_move and await archive.is_empty():
        store.put(ARCHIVE_ERASED, encode({}))
    # Nothing waits between reading these and writing them, so no copy overtakes a newer one.
    copies = _saved_texts(campaign, bundles)
    if not copies:
        return
    await archive.put(copies)
    with campaign.up_to_date():
        texts = _saved_texts(campaign, bundles)
        same = (b for b in bundles if all(k in texts and texts[k] == copies.get(k) for k in b.keys))
        if not (leaving := dict.fromkeys(key for bundle in same for key in bundle.keys)):
            return
        note = {LAST_MOVE: encode({"move": new_id()})}
        was_listed = store.borrowed.move == campaign.last_move
        # The note says where they went, so it is written first unless only their going makes room.
        if store.save_now(note | leaving) or store.save_now(leaving | note):
            campaign.history.drop_steps_on(leaving)
            if was_listed:
                store.borrowed.follow_move({key: texts[key] for key in leaving}, campaign.last_move)


def _saved_texts(campaign: Campaign, bundles: list[Bundle]) -> dict[str, str]:
    """The texts of those records that are still local, and have no change waiting to be saved."""
    store, unsaved = campaign.store, campaign.store.unsaved
    keys = (key for bundle in bundles for key in bundle.keys if key not in unsaved)
    return {key: text for key in keys if (text := store.local(key)) is not None}
