"""Restoring a backup. Nothing merges: each campaign arrives whole in a new slot, or not at all."""

from collections import Counter
from typing import NamedTuple

from ..._core.documents import parse_json
from ..._core.errors import InputError
from ..pacing import Report
from ..storage.archive import ArchiveError
from ..storage.records import NewerFormatError, encode, new_id, now_ms
from ..storage.store import current
from . import archiving
from .backup import Backup, Copy
from .campaign import ABOUT, About, Campaign, in_memory
from .campaigns import Campaigns
from .comparing import Contents, contents_of, only_in
from .names import RESTORED
from .recall import all_texts

_TIME_ALLOWED_MS = 3600 * 1000  # After this, another tab may clear the slot that is being filled.


class Namesake(NamedTuple):
    """The campaign in this browser that a backup has a copy of."""

    campaign: Campaign
    contents: Contents
    only_here: Counter[str]  # By kind, what the copy lacks.
    only_in_file: Counter[str]
    compared_whole: bool  # Not if the archive could not be read.

    @property
    def is_outdated(self) -> bool:
        """Whether the file is known to have all that this has."""
        return self.compared_whole and not self.only_here


class Arrival(NamedTuple):
    """What restoring one campaign would bring."""

    copy: Copy
    contents: Contents
    here: Namesake | None


async def plan_restore(campaigns: Campaigns, backup: Backup, report: Report) -> list[Arrival]:
    """Returns what restoring each campaign would bring.

    Leaves out a deleted campaign that is among the deleted here too, so they do not pile up.
    """
    arrivals = []
    for copy in backup.copies:
        same = [each for each in campaigns.every() if each.about.id == copy.about.id]
        alike = (each for each in same if bool(each.about.deleted) == bool(copy.about.deleted))
        found = [await _compared(campaigns, each, copy, report) for each in alike]
        if not copy.about.deleted:
            arrivals.append(Arrival(copy, contents_of(copy.texts), next(iter(found), None)))
        elif all(namesake.only_in_file for namesake in found):
            arrivals.append(Arrival(copy, contents_of(copy.texts), None))
    return arrivals


async def restore(
    campaigns: Campaigns, copy: Copy, replacing: Campaign | None, report: Report
) -> Campaign:
    """Adds a campaign, and puts any that it replaces among the deleted."""
    if campaigns.trouble == "newer":
        raise NewerFormatError
    home = campaigns.at(new_id())
    draft = in_memory(home.slot, copy.texts)
    draft.set_about(copy.about)
    filling = About(copy.about.name, copy.about.id, scrap_at=now_ms() + _TIME_ALLOWED_MS)
    cause = "The browser has no room for it."
    try:
        for squeezed in (False, True):
            try:
                if squeezed:
                    await archiving.make_room(campaigns, report, urgent=True)
                if home.store.save_now({ABOUT.key(): ABOUT.text(filling)}):
                    await _archive_the_bulk(campaigns, draft, report, squeezed=squeezed)
            except ArchiveError:  # It may all fit in localStorage.
                cause = "It needs the browser's archive, which is full or will not open."
            if now_ms() >= filling.scrap_at:
                raise InputError(f"{copy.about.name} was not restored, as that was cut off.")
            if home.about == filling and _make_it_appear(campaigns, draft, replacing):
                return home
        raise InputError(f"{copy.about.name} was not restored. {cause}")
    except Exception:
        if home.store.keys():
            campaigns.erase(home)
        raise


async def _compared(campaigns: Campaigns, here: Campaign, copy: Copy, report: Report) -> Namesake:
    try:
        texts, whole = await all_texts(here, campaigns.open_archive, report), True
    except ArchiveError:
        texts, whole = await all_texts(here, None, report), False
    only_here = await only_in(texts, copy.texts, report)
    only_in_file = await only_in(copy.texts, texts, report)
    return Namesake(here, contents_of(texts), only_here, only_in_file, whole)


async def _archive_the_bulk(
    campaigns: Campaigns, draft: Campaign, report: Report, *, squeezed: bool
) -> None:
    """Archives the draft's oldest records, until the rest fits in localStorage."""
    # It may go over the budget for now, since what is here may be older, and so should move first.
    room = max(archiving.BUDGET - campaigns.disk.used(), archiving.BUDGET // 3)
    if (excess := draft.store.disk.used() - (0 if squeezed else room)) > 0:
        await archiving.move_oldest([draft], excess, campaigns.open_archive, report)


def _make_it_appear(campaigns: Campaigns, draft: Campaign, replacing: Campaign | None) -> bool:
    """Saves the draft's local records, with `ABOUT` last. Returns False if there is no room."""
    home, about, texts = campaigns.at(draft.slot), draft.about, draft.store.texts()
    if not about.deleted:
        about = campaigns.distinct(about, RESTORED, replacing)
    record = current(ABOUT.key(), parse_json(texts.pop(ABOUT.key())))
    if not home.store.save_now({**texts, ABOUT.key(): encode(record | ABOUT.write(about))}):
        return False
    if campaigns.trouble == "blocked":
        home.store.changes_at_risk += 1
    if replacing and replacing.in_use:
        campaigns.delete(replacing)
    return True
