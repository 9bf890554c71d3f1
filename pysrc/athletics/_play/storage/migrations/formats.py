"""Converts an older record as it is read. Fields that we do not know pass through."""

from collections.abc import Callable

from ..records import Data, Record
from . import format1, format3, format4


def upgraded(key: str, data: Data, to: int) -> Data:
    while (found := Record(data).format) < to:
        data = _NEXT[found](key, data)
    return data


def as_of(key: str, data: Data, format: int) -> Data:
    """Converts a record for a step of Undo that was made in an older format."""
    if (Record(data).format, format) == (5, 4):
        return format4.convert_back(data)
    return upgraded(key, data, format)


def _from_format_2(key: str, data: Data) -> Data:
    """Only marks a record as format 3, which changed the keys and added fields.

    An entry's `twin` is no longer read, which leaves it and its twin as plain entries.
    """
    if key.startswith("step:"):  # A step that made or removed a record holds all of it.
        data = data | {way: _in_format_3(Record(data).part(way)) for way in ("forward", "back")}
    return {**data, "format": 3}


def _in_format_3(patches: Record) -> Data:
    return {
        key: {**patch, "format": 3} if isinstance(patch, dict) and "format" in patch else patch
        for key, patch in patches.data.items()
    }


_NEXT: dict[int, Callable[[str, Data], Data]] = {
    1: format1.convert,
    2: _from_format_2,
    3: format3.convert,
    4: format4.convert,
}
