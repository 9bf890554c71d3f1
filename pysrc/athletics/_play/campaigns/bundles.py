"""Which records go to the archive together, and in what order."""

from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from ..history.entry import ENTRY, scene_of, time_of
from ..pacing import Report, in_batches
from ..party.character import CHARACTER
from ..scenes.saved import SCENE, Outline
from ..storage.records import now_ms
from .campaign import Campaign

NEWEST_KEPT = 20  # Entries of each campaign in use, which never move.
_DAY = 24 * 3600 * 1000
_LONG_IDLE = 30 * _DAY


class Tier(IntEnum):
    """Bundles move in this order, and within it the oldest first."""

    DELETED = 0  # Part of a deleted campaign.
    OLD = 1
    UNDOABLE = 2  # The Undo button still reaches it.
    IN_PLAY = 3  # An early entry of a scene that is itself staying, so it is the last resort.


class Bundle(NamedTuple):
    tier: Tier
    last_used: int
    keys: list[str]


def _guard_keys(campaign: Campaign, scene: Outline) -> list[str]:
    """The keys of a scene's guards and rivals, who are in no other scene."""
    found = filter(None, map(campaign.party.saved, scene.people))
    return [CHARACTER.key(who.id) for who in found if who.extra and not who.erased]


async def bundles_of(campaign: Campaign, report: Report) -> list[Bundle]:
    """Returns the bundles that could be archived: single entries, scenes, and routes' runs."""
    ids, in_use = campaign.log.ids(), campaign.in_use
    newest = set(ids[:NEWEST_KEPT] if in_use else ())
    undoable, runs = campaign.history.keys_touched(), campaign.routes.runs()
    entries = defaultdict(list)
    for id in ids:
        entries[scene_of(id)].append(id)

    def bundle(keys: list[str], last_used: int, tier: Tier = Tier.OLD) -> Bundle:
        if undoable.intersection(keys):
            tier = max(tier, Tier.UNDOABLE)
        return Bundle(tier if in_use else Tier.DELETED, last_used, keys)

    def one_by_one(ids: Iterable[str], tier: Tier) -> list[Bundle]:
        return [bundle([ENTRY.key(id)], time_of(id), tier) for id in ids if id not in newest]

    groups = {tuple(runs[id].visits) if id in runs else (id,) for id in campaign.scenes.ids()}
    found: list[Bundle] = []
    async for batch in in_batches(list(groups), "Sorting scenes", report):
        for group in batch:
            scenes = {id: saved for id in group if (saved := campaign.scenes.outline(id))}
            own = [entry for id in scenes for entry in entries.pop(id, ())]
            opened = max((saved.opened for saved in scenes.values()), default=0)
            # A scene of format 1 has no time in its id, and is not named in its entries' ids.
            steps = (entry for saved in scenes.values() for entry in saved.entries)
            last_used = max((opened, *map(time_of, (*scenes, *own, *steps))))
            unfinished = any(
                not saved.over or (id in runs and runs[id].at) for id, saved in scenes.items()
            )
            in_play = unfinished and now_ms() - last_used < _LONG_IDLE
            if in_use and (in_play or now_ms() - opened < _DAY or newest.intersection(own)):
                found += one_by_one(own, Tier.IN_PLAY)
            else:
                guards = [key for saved in scenes.values() for key in _guard_keys(campaign, saved)]
                keys = [*map(SCENE.key, scenes), *guards, *map(ENTRY.key, own)]
                found.append(bundle(keys, last_used))
    return found + one_by_one((id for rest in entries.values() for id in rest), Tier.OLD)
