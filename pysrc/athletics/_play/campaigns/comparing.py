"""Compares a campaign in a backup with the same campaign in this browser."""

from collections import Counter
from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from ..._core.documents import parse_json
from ..._core.errors import InputError
from ..history.entry import ENTRY, Entry, time_of
from ..history.index import INDEX
from ..pacing import Report, in_batches
from ..party.character import CHARACTER
from ..preferences import SETTINGS
from ..routes.saved import ROUTES
from ..scenes.saved import SCENE
from ..storage.damaged import DAMAGED
from ..storage.records import Data, Record, encode
from ..storage.store import current
from .campaign import ABOUT, Campaign, in_memory
from .names import is_same_name

# Each kind of record that holds work, and what to call it.
NOUNS = {
    CHARACTER.name: ("character", "characters"),
    ROUTES.name: ("route", "routes"),
    SCENE.name: ("scene", "scenes"),
    ENTRY.name: ("log entry", "log entries"),
    SETTINGS.name: ("change of settings", "changes of settings"),
    DAMAGED.name: ("damaged record", "damaged records"),
    ABOUT.name: ("name", "names"),
}
# By kind, the fields that hold no work of their own.
_IGNORED = {ROUTES.name: ("scenes", "at"), SCENE.name: ("opened",), ABOUT.name: ("deleted",)}


class Contents(NamedTuple):
    """A summary of a campaign, for the restore dialog."""

    characters: list[str]
    routes: int
    entries: int
    last_played: int  # The time of its latest entry, or 0.


def contents_of(texts: Mapping[str, str]) -> Contents:
    entries = [key for key in texts if key.startswith(f"{ENTRY.name}:")]
    campaign = _only((f"{CHARACTER.name}:", f"{ROUTES.name}:", *sorted(entries)[-1:]), texts)
    last = next(campaign.log.entries(campaign.log.ids()), None)
    return Contents(
        [who.name for who in campaign.party.everyone() if not (who.gone or who.extra)],
        sum(not route.deleted for route in campaign.routes.every().values()),
        len(entries),
        _when(last) if last else 0,
    )


async def only_in(
    ours: Mapping[str, str], theirs: Mapping[str, str], report: Report
) -> Counter[str]:
    """Counts, by kind, the records in `ours` that hold work which `theirs` lacks."""
    found: Counter[str] = Counter()
    # Settings that are all at their defaults may have no record.
    ours = {SETTINGS.key(): encode({}), **ours}
    latest = _only(INDEX.key(), ours).log.index.latest or inf
    differing = [key for key, text in ours.items() if theirs.get(key) != text]
    async for keys in in_batches(differing, "Comparing", report):
        for key in keys:
            kind = key.partition(":")[0]
            if kind in NOUNS and not _is_covered(kind, key, ours[key], theirs.get(key), latest):
                found[kind] += 1
    return found


def _when(entry: Entry) -> int:
    """Returns an entry's time in milliseconds. Its id runs ahead after a fast clock."""
    return min(time_of(entry.id), int(entry.time.timestamp() + 1) * 1000)


def _only(start: str | tuple[str, ...], texts: Mapping[str, str]) -> Campaign:
    """Returns an in-memory campaign of the records whose keys have this prefix."""
    return in_memory("", {key: text for key, text in texts.items() if key.startswith(start)})


def _is_covered(kind: str, key: str, ours: str, theirs: str | None, latest: float) -> bool:
    """Whether their record holds all the work in ours. False if either cannot be read.

    `latest` is the timestamp of the last change on our side, even one that has been undone.
    """
    if kind == CHARACTER.name:  # They change only with an entry, and the logs are compared.
        return theirs is not None
    try:
        own, other = _work_in(kind, key, ours), _work_in(kind, key, theirs)
        if kind == ABOUT.name and is_same_name(
            Record(own).text("name"), Record(other).text("name")
        ):
            own["name"] = other.get("name")
        if kind == ENTRY.name and other:  # Its damage may have been applied since.
            changes = Record(other).parts("changes")
            earlier = [change.data for change in changes if change.whole("at") <= latest]
            other = _without_empties({**other, "changes": earlier})
    except InputError:
        return False
    return own == other


def _work_in(kind: str, key: str, text: str | None) -> Data:
    data = current(key, parse_json(text)) if text else {}
    ignored = ("format", *_IGNORED.get(kind, ()))
    return _without_empties({name: data[name] for name in data if name not in ignored})


def _without_empties(data: Data) -> Data:
    parts = {k: _without_empties(v) if isinstance(v, dict) else v for k, v in data.items()}
    return {name: value for name, value in parts.items() if value}
