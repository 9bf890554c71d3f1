"""Deletes damaged records for good, wherever they are kept."""

from ..storage.archive import LAST_MOVE, ArchivedSlot, OpenArchive
from ..storage.damaged import DAMAGED
from ..storage.records import encode, new_id
from .backup import is_damaged
from .campaign import Campaign


async def erase_damaged(campaign: Campaign, ids: list[str], open_archive: OpenArchive) -> None:
    """Deletes the copies that were set aside, and first any originals in the archive."""
    damaged = {each for id, each in campaign.damaged().items() if id in ids}
    changes: dict[str, str | None] = {DAMAGED.key(id): None for id in ids}
    if campaign.last_move:
        archive = ArchivedSlot(await open_archive(), campaign.slot)
        archived = await archive.get(key for key, _ in damaged)
        for key, text in damaged.intersection(archived.items()):
            if not is_damaged(key, text):  # An older tab's copy of a sound record was set aside.
                continue
            await archive.remove(key)
            # As after a move, every tab must list the archive again.
            changes[LAST_MOVE] = None if await archive.is_empty() else encode({"move": new_id()})
    with campaign.up_to_date(), campaign.store.transaction() as batch:
        batch |= changes
    campaign.forget_set_aside()
