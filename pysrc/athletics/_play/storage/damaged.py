"""A record that could not be used, kept as it was found."""

from typing import NamedTuple
from zlib import crc32

from .records import Kind, encode


class Damaged(NamedTuple):
    key: str
    text: str


DAMAGED = Kind("damaged", lambda id, r: Damaged(r.text("key"), r.text("text")), Damaged._asdict)


def set_aside(key: str, text: str) -> dict[str, str]:
    """Returns a record that holds a damaged one. The same key and text give the same record."""
    damaged = Damaged(key, text)
    return {DAMAGED.key(f"{crc32(ascii(damaged).encode()):08x}"): encode(damaged._asdict())}
