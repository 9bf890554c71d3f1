"""Tells the two kinds of character file apart by content, since phones rename downloads."""

import re

from athletics._core.documents import check_size, read_json
from athletics._core.errors import InputError

from .nsrcg import read_nsrcg
from .nullsheen import read_nullsheen
from .runner import ImportedRunner


def is_nsrcg(data: bytes) -> bool:
    return bool(re.search(rb"(?i)\[(Attributes|General|Race)\][ \t]*[\r\n]", data))


def read_character_file(data: bytes) -> ImportedRunner:
    check_size(len(data))
    if is_nsrcg(data):
        return read_nsrcg(data)
    if b"{" not in data:
        raise InputError(
            "This is not a NullSheen .json or an NSRCG .sr3 file. If it was saved again as "
            "Unicode (UTF-16), save it as plain text."
        )
    return read_nullsheen(read_json(data))
