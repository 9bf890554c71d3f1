"""Opens the browser's storage, and deals with whatever another release has left in it."""

from typing import NamedTuple

from ..._core.documents import parse_json
from ..._core.errors import InputError
from .damaged import set_aside
from .disk import Disk, Storage
from .records import FORMAT, NewerFormatError, Record, encode
from .slots import KEYS_FORMAT, PREFIX, VERSION, local_prefix
from .store import Store


class Opened(NamedTuple):
    disk: Disk
    newer: bool = False  # Whether a newer release has saved here, so that we must not.
    strays: tuple[str, ...] = ()  # Keys that an older release wrote after its records had moved.


def open_disk(storage: Storage) -> Opened:
    disk = Disk(storage)
    try:
        # One key speaks for all, so that start-up need not open every record.
        found = Record(parse_json(disk.get(VERSION) or "")).format
    except NewerFormatError:
        return Opened(disk, newer=True)
    except InputError:
        found = 0
    if found < KEYS_FORMAT and _other_keys(disk):
        from .migrations.keys import PartlyMoved, move_keys

        if unmoved := move_keys(disk, found):  # The next start tries again.
            return Opened(Disk(PartlyMoved(storage, unmoved)))
    if found < FORMAT:
        disk.put({VERSION: encode({})})
    return Opened(disk, strays=_other_keys(disk))


def set_strays_aside(strays: tuple[str, ...], store: Store) -> None:
    """Moves an older tab's records among the damaged ones, so that they overwrite nothing."""
    from .migrations.keys import holds_no_work, older_keys

    for key in older_keys(strays):
        text = store.disk.get(key) or ""
        kept = {} if holds_no_work(key, text, strays) else set_aside(key, text)
        copy = {local_prefix(store.slot) + own: kept[own] for own in kept}
        if store.disk.put({**copy, key: None}) and kept:
            store.set_aside = True


def _other_keys(disk: Disk) -> tuple[str, ...]:
    return tuple(key for key in disk.keys() if not key.startswith(PREFIX) and key != VERSION)  # noqa: SIM118
