"""Reads a scene's events back from the log, where each names the one before it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..._core.errors import InputError
from ..history.entry import Entry
from ..history.log import Log
from .codec import read_event
from .moment import Event, Moment
from .saved import SavedScene
from .unfolding import after


class Logged(NamedTuple):
    entry: Entry
    event: Event


def latest_first(log: Log, saved: SavedScene) -> Iterator[Logged]:
    """Yields a scene's events, as far back as they are at hand and can be read."""
    id, seen = saved.now.last, set()
    with suppress(InputError):
        while id not in seen and (entry := log.get(id)) and entry.event:
            seen.add(id)
            yield Logged(entry, event := read_event(saved.skill, entry.event))
            id = event.previous


def every_event(log: Log, saved: SavedScene) -> list[Logged]:
    """All of a scene's events in order. Raises `InputError` if any is out of reach."""
    found = list(latest_first(log, saved))[::-1]
    if found[0].event.previous if found else saved.now.last:
        raise InputError("This scene is so long that part of it is in the archive, so it stays.")
    return found


def unfolded(saved: SavedScene, events: list[Logged], start: Moment | None = None) -> Moment:
    """Works out where events lead, from the scene's opening unless another start is given."""
    moment = start or saved.opening
    for entry, event in events:
        moment = after(moment, entry, event, saved.kind.turn)
    return moment
