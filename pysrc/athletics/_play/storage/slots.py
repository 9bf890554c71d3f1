"""The key prefixes of campaigns. Each campaign gets a new slot, which is never used again."""

from collections.abc import Iterable

KEYS_FORMAT = 3  # The format that last changed the keys. An older release never lists them.
PREFIX = f"{KEYS_FORMAT}:"
VERSION = "version"
BROWSER = ""  # The slot for what belongs to no campaign.
FIRST = "first"  # Given to the campaign whose keys, before format 3, named none.


def local_prefix(slot: str) -> str:
    return f"{PREFIX}{slot}/"


def slots_among(keys: Iterable[str]) -> set[str]:
    starts = {key.partition("/")[0] for key in keys}
    return {start.removeprefix(PREFIX) for start in starts if start.startswith(PREFIX)} - {BROWSER}


def split_named(key: str) -> tuple[str, str]:
    """Splits `@SLOT/KEY`, as a backup has it, into the slot and the key within it."""
    slot, _, own = key[1:].partition("/")
    return (slot, own) if key.startswith("@") else (FIRST, key)
