"""Cuts a large JSON object into pieces, so that parsing it never holds the page up for long."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from ..._core.documents import DEEPEST, parse_json
from ..._core.errors import InputError

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_OPENING, _CLOSING, _COMMA = (re.compile(rf"\s*+{mark}\s*+") for mark in (r"\{", r"\}", ","))
_NAME = re.compile(rf"{_STRING}(?=\s*+:)")
_COLON = re.compile(r"\s*+:\s*+")
_END = re.compile(r"\Z")
_SAMPLE = 10_000  # Characters, from which to tell what is wrong.


class Piece(NamedTuple):
    name: str
    text: str  # Its value, still as JSON.
    inner: bool  # Whether it is a member of the one object that was cut up too.
    end: int  # How far into the document it ends.


def in_pieces(text: str, cut_up: str) -> Iterator[Piece]:
    """Yields each member of a JSON object. The member named `cut_up` is yielded in pieces too."""
    reader = _Reader(text)
    for name in reader.names():
        if name == cut_up:
            for inner in reader.names():
                yield Piece(inner, reader.take(_value()), inner=True, end=reader.at)
        else:
            yield Piece(name, reader.take(_value()), inner=False, end=reader.at)
    reader.take(_END)


def parse_value(text: str) -> Any:
    return parse_json(f'{{"value":{text}}}').get("value")


@cache
def _value() -> re.Pattern[str]:
    """Returns a pattern that matches one JSON value, unless it is nested too deeply."""
    inside = rf'(?:[^"\[\]{{}}]++|{_STRING})*+'
    for _ in range(DEEPEST - 3):
        inside = rf'(?:[^"\[\]{{}}]++|{_STRING}|[\[{{]{inside}[\]}}])*+'
    return re.compile(rf"{_STRING}|[\[{{]{inside}[\]}}]|[\w.+-]++")


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self.at = text, 0

    def names(self) -> Iterator[str]:
        """Yields each name in the object that starts here. The caller takes its value."""
        self.take(_OPENING)
        more = not _CLOSING.match(self._text, self.at)
        while more:
            name = self.take(_NAME)
            self.take(_COLON)
            yield parse_value(name) if "\\" in name else name[1:-1]
            if more := bool(_COMMA.match(self._text, self.at)):
                self.take(_COMMA)
        self.take(_CLOSING)

    def take(self, pattern: re.Pattern[str]) -> str:
        if not (found := pattern.match(self._text, self.at)):
            parse_json(self._text[self.at : self.at + _SAMPLE])  # It names most causes.
            raise InputError("This file is damaged, cut short or not JSON.")
        self.at = found.end()
        return found[0]
