"""Moves an older release's records to today's keys, one at a time, so that it can stop anywhere.

Their texts stay as they are. `formats.py` converts each as it is read.
"""

import re
from collections.abc import Iterable
from contextlib import suppress

from ...._core.documents import parse_json
from ...._core.errors import InputError
from ..disk import Disk, Storage
from ..slots import FIRST, local_prefix, split_named
from . import format1

_FORMAT_1 = re.compile(r"(character|log|scene|damaged):.+|settings|place", re.DOTALL)
_FORMAT_2 = "2:"


def older_keys(keys: Iterable[str]) -> dict[str, str]:
    """Maps each key of an older format to its current key. Keys of format 2 come first."""
    keys, found = sorted(keys), {}
    for key in keys:
        if key.startswith(_FORMAT_2):
            slot, own = split_named(key.removeprefix(_FORMAT_2))
            found[key] = local_prefix(slot) + own
    return found | {key: local_prefix(FIRST) + key for key in keys if _FORMAT_1.fullmatch(key)}


def holds_no_work(key: str, text: str, keys: Iterable[str]) -> bool:
    """Whether a record is only an older tab's place, or its unused sample character."""
    if re.split("[:/]", key)[-1] in ("place", "last"):
        return True
    kind, _, id = key.partition(":")
    with suppress(InputError):
        if kind == "character" and format1.is_unused_sample(parse_json(text)):
            return not any(other != key and other.endswith((f"-{id}", f":{id}")) for other in keys)
    return False


def move_keys(disk: Disk, found_format: int) -> dict[str, str]:
    """Moves old keys to current ones. Returns `{new: old}` for those with no room to move.

    A record whose new key is taken stays where it is, to be set aside.
    """
    keys, unmoved = list(disk.keys()), {}
    for old, new in older_keys(keys).items():
        if (text := disk.get(old)) is None or new in unmoved:
            continue
        left_by_an_older_tab = found_format == 2 and not old.startswith(_FORMAT_2)
        if left_by_an_older_tab and holds_no_work(old, text, keys):
            continue
        if disk.get(new) in (None, text) and not disk.put({new: text, old: None}):
            unmoved[new] = old
    return unmoved


class PartlyMoved:
    """A storage in which the records that could not move answer to their new keys."""

    def __init__(self, storage: Storage, unmoved: dict[str, str]) -> None:
        self._storage, self._unmoved = storage, unmoved
        self._new_keys = {old: new for new, old in unmoved.items()}

    def get(self, key: str) -> str | None:
        text = self._storage.get(key)
        if text is None and key in self._unmoved:
            return self._storage.get(self._unmoved[key])
        return text

    def put(self, key: str, text: str | None) -> None:
        self._storage.put(key, text)
        if old := self._unmoved.pop(key, None):
            self._storage.put(old, None)
            del self._new_keys[old]

    def keys(self) -> list[str]:
        return [self._new_keys.get(key, key) for key in self._storage.keys()]  # noqa: SIM118

    def used(self) -> int:
        return self._storage.used()
