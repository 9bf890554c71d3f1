"""Moves older records to today's keys, one at a time, so that it can stop anywhere."""

from typing import Any

from ...._core.documents import parse_json
from ...._core.errors import InputError
from ...campaigns.campaign import ABOUT
from ...character import CHARACTER
from ...entry import ENTRY, character_of
from ...preferences import PLACE, SETTINGS
from ...routes.saved import ROUTES
from ...scenes.saved import PLAYING, SCENE
from ..records import FORMAT, Data, Kind, NewerFormatError, Record, encode
from ..store import DAMAGED, PREFIX, Damaged, Store
from . import format1

# Characters come first, as they matter most if room runs out.
KINDS: dict[str, Kind[Any]] = {
    kind.name: kind
    for kind in (CHARACTER, ABOUT, ROUTES, SETTINGS, PLACE, SCENE, PLAYING, ENTRY, DAMAGED)
}
SINGLE = (ABOUT, SETTINGS, PLACE, PLAYING)  # There is one of each, so its key has no id.


def kind_of(key: str) -> Kind[Any] | None:
    name, _, id = key.partition(":")
    kind = KINDS.get(name)
    return kind if kind and kind.key(id) == key and bool(id) != (kind in SINGLE) else None


def upgraded(key: str, data: object) -> tuple[Data, Any]:
    """A record in today's format, and what it holds. Raises `InputError` if it is damaged."""
    if not (kind := kind_of(key)):
        raise InputError("Foothold has no such kind of record.")
    record = Record(data)
    current = record.data if record.format == FORMAT else format1.convert(key, data)
    return current, kind.read(key.partition(":")[2], current)


def migrate(store: Store, keys: list[str]) -> None:
    in_use = {character_of(key) for key in keys if key.startswith("log:")}
    in_use |= {key.partition(":")[2] for key in keys if key.startswith("scene:")}
    for kind in KINDS.values():
        for key in keys:
            if kind_of(key) is kind and (text := store.disk.get(key)) is not None:
                _take_in(store, key, text, used=key.partition(":")[2] in in_use)
    store.found_format = FORMAT


def _take_in(store: Store, key: str, text: str, *, used: bool) -> None:
    try:
        old = parse_json(text)
        new = encode(upgraded(key, old)[0])
    except NewerFormatError:
        store.newer = True
        return
    except InputError:
        _set_aside(store, key, text)
        return
    # An older tab makes a sample once its party has moved, and would make another if it went.
    if store.found_format == FORMAT and format1.is_unused_sample(old) and not used:
        return
    if store.disk.get(PREFIX + key) in (None, new):
        store.move(key, key, new)
    elif key == PLACE.name:  # Only where that tab was, which it writes at every tap.
        store.disk.put({key: None})
    else:
        _set_aside(store, key, text)


def _set_aside(store: Store, key: str, text: str) -> None:
    store.set_aside, damaged = True, Damaged(key, text)
    store.move(key, DAMAGED.key(damaged.id), encode(damaged._asdict()))
