"""Reads a scene's events back from the log, where each names the one before it."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from ..._core.errors import InputError
from ..history.entry import Entry, scene_of
from ..history.log import Log
from .campaign import CampaignScenes
from .codec import read_event
from .moment import Event, Moment
from .saved import SavedScene
from .unfolding import after


class Logged(NamedTuple):
    entry: Entry
    event: Event


def latest_first(log: Log, saved: SavedScene) -> Iterator[Logged]:
    """Yields a scene's events, newest first, stopping at an archived or unreadable one."""
    return (each for each in _chain(log, saved) if _stands(each.entry, saved))


def every_event(log: Log, saved: SavedScene) -> list[Logged]:
    """Returns a scene's events in order. Raises `InputError` if any is archived or unreadable."""
    found = list(_chain(log, saved))[::-1]
    if found[0].event.previous if found else saved.now.last:
        raise InputError("This scene is so long that part of it is in the archive, so it stays.")
    return [each for each in found if _stands(each.entry, saved)]


def rejoin(campaign: CampaignScenes, id: str) -> None:
    """Links the events that two tabs logged separately into one chain, and unfolds the scene again.

    Raises `InputError`, after saving the chain, if part of the chain is in the archive.
    """
    if not (saved := campaign.scenes.local(id)):
        return
    log, last = campaign.log, saved.now.last
    chain = {each.entry.id: each.event.previous for each in _chain(log, saved)}
    gap = max({"", last, *chain.values()} - chain.keys())  # Where the archived part starts.
    strays = [e for e in reversed(log.ids()) if scene_of(e) == id and e > gap and e not in chain]
    for entry in log.entries(strays):
        if entry.event and _stands(entry, saved):
            log.save(entry._replace(event={**entry.event, "previous": last}))
            last = entry.id
    saved = saved._replace(now=saved.now._replace(last=last))
    campaign.scenes.save(id, saved)
    campaign.scenes.save(id, saved._replace(now=unfolded(saved, every_event(log, saved))))


def built_on(log: Log, saved: SavedScene, entries: Collection[str]) -> bool:
    """Whether a later event changed the progress of a row that one of these entries moved."""
    later: set[str] = set()
    for entry, event in _chain(log, saved):
        moved = {id for id, change in event.changes.items() if "progress" in change}
        if entry.id < min(entries, default=""):
            break
        if entry.id in entries and moved & later:
            return True
        if entry.id not in entries and _stands(entry, saved):
            later |= moved
    return False


def _stands(entry: Entry, saved: SavedScene) -> bool:
    """Whether an event counts: it is not undone, or was undone only with the whole scene."""
    return not entry.undone or entry.id in saved.taken_back


def _chain(log: Log, saved: SavedScene) -> Iterator[Logged]:
    id, seen = saved.now.last, set()
    with suppress(InputError):
        while id not in seen and (entry := log.get(id)) and entry.event:
            seen.add(id)
            yield Logged(entry, event := read_event(saved.skill, entry.event))
            id = event.previous


def unfolded(saved: SavedScene, events: list[Logged], start: Moment | None = None) -> Moment:
    """Returns the moment after these events, starting from `start` or the scene's opening."""
    moment = start or saved.opening
    for entry, event in events:
        moment = after(moment, entry, event, saved.kind.turn)
    return moment
