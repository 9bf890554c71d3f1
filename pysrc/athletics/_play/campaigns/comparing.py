"""Compares a campaign in a backup with the same campaign in this browser."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from ..._core.documents import parse_json
from ..._core.errors import InputError
from ..character import CHARACTER
from ..entry import ENTRY, time_of
from ..pacing import Report, in_batches
from ..preferences import SETTINGS
from ..routes.saved import ROUTES
from ..scenes.saved import SCENE
from ..storage.damaged import DAMAGED
from ..storage.store import current
from .campaign import in_memory

# Each kind of record that holds work, and what to call it.
NOUNS = {
    CHARACTER.name: ("character", "characters"),
    ROUTES.name: ("route", "routes"),
    SCENE.name: ("scene", "scenes"),
    ENTRY.name: ("log entry", "log entries"),
    SETTINGS.name: ("change of settings", "changes of settings"),
    DAMAGED.name: ("damaged record", "damaged records"),
}
# These change only with an entry, so one that differs is covered by comparing the logs.
_FOLLOW_THE_LOG = (CHARACTER.name, SCENE.name)
_PLACE_ON_A_ROUTE = ("scenes", "at")


class Contents(NamedTuple):
    """A campaign at a glance."""

    characters: list[str]
    routes: int
    entries: int
    last_played: int  # The time of its latest entry, or 0.


def contents_of(texts: Mapping[str, str]) -> Contents:
    shown = (f"{CHARACTER.name}:", f"{ROUTES.name}:")
    campaign = in_memory("", {key: text for key, text in texts.items() if key.startswith(shown)})
    entries = [key for key in texts if key.startswith(f"{ENTRY.name}:")]
    return Contents(
        [who.name for who in campaign.party.everyone() if not (who.gone or who.extra)],
        sum(not route.deleted for route in campaign.routes.every().values()),
        len(entries),
        time_of(max(entries).partition(":")[2]) if entries else 0,
    )


async def only_in(
    ours: Mapping[str, str], theirs: Mapping[str, str], report: Report
) -> Counter[str]:
    """Counts, by kind, the records of one side that have something which the other lacks."""
    found: Counter[str] = Counter()
    differing = [key for key, text in ours.items() if theirs.get(key) != text]
    async for keys in in_batches(differing, "Comparing", report):
        for key in keys:
            kind = key.partition(":")[0]
            if kind in NOUNS and not _is_covered(kind, key, ours[key], theirs.get(key)):
                found[kind] += 1
    return found


def _is_covered(kind: str, key: str, ours: str, theirs: str | None) -> bool:
    if theirs is None and kind != SETTINGS.name:
        return False
    if kind in _FOLLOW_THE_LOG:
        return True
    with suppress(InputError):
        own = current(key, parse_json(ours))
        other = current(key, parse_json(theirs)) if theirs else {}
        ignored = ("format", *_PLACE_ON_A_ROUTE)
        return _is_within({k: v for k, v in own.items() if k not in ignored}, other)
    return False


def _is_within(part: Any, whole: Any) -> bool:
    """Whether a JSON value is another, or is as that one was before it was added to."""
    if isinstance(part, dict) and isinstance(whole, dict | None):
        return all(_is_within(value, (whole or {}).get(name)) for name, value in part.items())
    if isinstance(part, list) and isinstance(whole, list | None):
        return part == (whole or [])[: len(part)]
    return bool(part == whole)
