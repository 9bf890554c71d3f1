"""One file that holds every record."""

import json
from typing import Any, NamedTuple

from .._core.errors import InputError, quoted
from .log import LIMIT, character_of, read_entry
from .party import Character, read_character
from .preferences import read_place, read_settings
from .records import Record
from .store import Decode, Store, damaged_record, encode
from .tracker import read_scene

APP = "foothold"
_KINDS: dict[str, Decode[Any]] = {
    "character": read_character,
    "log": read_entry,
    "scene": read_scene,
    "settings": read_settings,
    "place": read_place,
    "damaged": damaged_record,
}


def make_backup(store: Store) -> str:
    """Smaller than the same records in the browser's storage, which itself stops at 5 MB."""
    records = {}
    # Reading a damaged record sets it aside, so those come last, once they are all known.
    for kind, decode in _KINDS.items():
        for key in store.find(kind):
            if key.partition(":")[0] == kind and store.read(key, decode) is not None:
                records[key] = json.loads(store.text(key) or "")
    return encode({"app": APP, "records": dict(sorted(records.items()))})


class Restore(NamedTuple):
    """What restoring a backup would do. Anything that it does not mention is left alone."""

    texts: dict[str, str | None]
    added: list[Character]
    replaced: list[Character]
    entries_dropped: int

    def written(self, kind: str) -> int:
        return sum(key.partition(":")[0] == kind for key, text in self.texts.items() if text)


def plan_restore(store: Store, document: dict[str, Any]) -> Restore:
    if document.get("app") != APP:
        raise InputError("This file is not a Foothold backup.")
    texts: dict[str, str | None] = {}
    added: list[Character] = []
    replaced: list[Character] = []
    for key, data in Record(document).versioned().part("records").data.items():
        kind, _, id = key.partition(":")
        try:
            if kind not in _KINDS:
                raise InputError("Foothold has no such kind of record.")
            item = _KINDS[kind](id, Record(data).versioned())
        except InputError as error:
            raise InputError(f"The backup's record {quoted(key)} cannot be read. {error}") from None
        old = store.read(key, _KINDS[kind])
        if item != old:
            texts[key] = encode(data)
            if kind == "character":
                (replaced if old else added).append(item)
    entries = sorted({*store.find("log:"), *(key for key in texts if key.startswith("log:"))})
    dropped = entries[:-LIMIT]
    spare = _unused_samples(store, document["records"], {new.game for new in added})
    # Removals come first, to make room.
    removals: dict[str, str | None] = dict.fromkeys([*dropped, *spare])
    return Restore({**removals, **texts, **removals}, added, replaced, len(dropped))


def _unused_samples(store: Store, incoming: dict[str, Any], games: set[str]) -> list[str]:
    """A new browser's own sample has no place in a restored party, unless it was played."""
    used = {character_of(key) for key in store.find("log:")}
    found = (store.read(key, read_character) for key in store.find("character:"))
    samples = (c for c in found if c and c.sample and not c.values and c.game in games)
    return [c.key for c in samples if c.id not in used and c.key not in incoming]
