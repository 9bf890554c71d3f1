"""Reading a campaign's archived records: for the log, for a scene, or all of them."""

from collections.abc import Collection

from ..history.entry import ENTRY, scene_of
from ..pacing import Report, in_batches
from ..party.character import CHARACTER
from ..scenes.saved import SCENE
from ..storage.archive import ArchivedSlot, Borrowed, OpenArchive
from ..storage.records import now_ms
from .campaign import Campaign, in_memory

_READING = "Reading the archive"
_READ_AT_ONCE = 1000
_MOST_RECALLED = 1000  # Entries. A longer run would not fit, so its earliest stay archived.


def borrowing_is_due(campaign: Campaign) -> bool:
    borrowed = campaign.store.borrowed
    return borrowed.move != campaign.last_move or bool(borrowed.wanted)


async def borrow(campaign: Campaign, open_archive: OpenArchive) -> None:
    """Lists the archive, or if that is done, fetches the records that a view has asked for."""
    store, move = campaign.store, campaign.last_move
    archive = ArchivedSlot(await open_archive(), campaign.slot)
    if (borrowed := store.borrowed).move != move:
        store.borrowed = Borrowed(await archive.keys() if move else (), move)
    else:
        wanted = set(borrowed.wanted)
        borrowed.take(wanted, await archive.get(wanted))


def give_back(campaign: Campaign) -> None:
    """Empties the cache of archived records."""
    if campaign.store.borrowed.move:
        campaign.store.borrowed = Borrowed()


async def recall_scenes(
    campaign: Campaign, ids: Collection[str], open_archive: OpenArchive
) -> None:
    """Brings scenes back to localStorage, with their guards and their entries."""
    archive = ArchivedSlot(await open_archive(), campaign.slot)
    keys = await archive.keys()
    texts = await archive.get(map(SCENE.key, ids))
    scenes = filter(None, map(in_memory(campaign.slot, texts).scenes.get, ids))
    guards = {CHARACTER.key(who) for saved in scenes for who in saved.rows}
    entries = [key for key in keys if key.startswith(ENTRY.name) and scene_of(key) in ids]
    texts |= await archive.get([*guards, *entries[-_MOST_RECALLED:]])
    store = campaign.store
    with campaign.up_to_date():
        if campaign.about.scrap_at:
            return
        with store.transaction() as batch:
            batch |= {key: text for key, text in texts.items() if store.local(key) is None}
        for id in ids:
            if saved := campaign.scenes.local(id):
                campaign.scenes.save(id, saved._replace(opened=now_ms()))


async def all_texts(
    campaign: Campaign, open_archive: OpenArchive | None, report: Report
) -> dict[str, str]:
    """Every record of a campaign. With no archive given, only the local ones."""
    # The local ones come first, so that none is missed by moving in between.
    with campaign.up_to_date():
        local = campaign.store.texts()
    archived: dict[str, str] = {}
    if open_archive and campaign.last_move:
        await report(_READING, 0, 0)
        archive = ArchivedSlot(await open_archive(), campaign.slot)
        async for keys in in_batches(await archive.keys(), _READING, report, _READ_AT_ONCE):
            archived |= await archive.between(keys[0], keys[-1])
    return archived | local
