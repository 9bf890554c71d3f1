"""Saved records, one to a key, so that two tabs never overwrite each other's work."""

import json
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Protocol, TypeVar, cast

from .._core.documents import parse_json
from .._core.errors import InputError
from .records import FORMAT, Data, NewerFormatError, Record, new_id

T = TypeVar("T")
Decode = Callable[[str, Record], T]  # From a record and the id in its key.


class Shelf(Protocol):
    """Somewhere to keep text: in the page, localStorage."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str | None) -> None:
        """None removes the key. Raises OSError when there is no room."""

    def keys(self, prefix: str) -> Iterable[str]: ...


def encode(data: Data) -> str:
    return json.dumps({"format": FORMAT, **data}, separators=(",", ":"))


def damaged_record(id: str, record: Record) -> tuple[str, str]:
    """The key that a damaged record had, and its text."""
    return record.text("key"), record.text("text")


@lru_cache(maxsize=16)
def _decoded(key: str, text: str, decode: Decode[object]) -> object:
    """One tap reads the same few records many times over."""
    return decode(key.partition(":")[2], Record(parse_json(text)).versioned())


class Store:
    """Reads the shelf afresh every time. What cannot be saved lives on in memory."""

    def __init__(self, shelf: Shelf | None) -> None:
        self._shelf = shelf
        self._unsaved: dict[str, str | None] = {}
        self._newer = False
        self.set_aside = False  # Whether a damaged record has turned up since the page opened.
        # One key speaks for all, so that start-up need not open every record.
        if not self.read("version", lambda id, record: True):
            self.write("version", {})

    @property
    def trouble(self) -> str:
        """Why changes are not being saved: "blocked", "newer" or "full". Empty if they are."""
        if not self._shelf:
            return "blocked"
        return "newer" if self._newer else "full" if self._unsaved else ""

    def text(self, key: str) -> str | None:
        if key in self._unsaved or not self._shelf:
            return self._unsaved.get(key)
        return self._shelf.get(key)

    def find(self, prefix: str = "") -> list[str]:
        keys = set(self._shelf.keys(prefix)) if self._shelf else set()
        for key, text in self._unsaved.items():
            if key.startswith(prefix):
                (keys.discard if text is None else keys.add)(key)
        return sorted(keys)

    def read(self, key: str, decode: Decode[T]) -> T | None:
        if (text := self.text(key)) is None:
            return None
        try:
            return cast(T, _decoded(key, text, decode))
        except NewerFormatError:
            self._newer = True
        except InputError:
            self.set_aside = True
            self._put({f"damaged:{new_id()}": encode({"key": key, "text": text}), key: None})
        return None

    def write(self, key: str, data: Data) -> None:
        self._put({key: encode(data)})

    def put_texts(self, texts: Mapping[str, str | None]) -> dict[str, str | None]:
        """Sets or removes whole records, and returns what they were."""
        before = {key: self.text(key) for key in texts}
        self._put(texts)
        return before

    def put_all_or_nothing(self, texts: Mapping[str, str | None]) -> None:
        if not self._shelf or self.trouble:
            raise InputError("Foothold cannot save in this browser now, so nothing was restored.")
        before: dict[str, str | None] = {}
        try:
            for key, text in texts.items():
                before[key] = self._shelf.get(key)
                self._shelf.put(key, text)
        except OSError:
            for key, text in reversed(before.items()):
                self._shelf.put(key, text)
            raise InputError(
                "There is not enough room to save it all, so nothing changed."
            ) from None

    def _put(self, texts: Mapping[str, str | None]) -> None:
        self._unsaved |= texts
        if not self._shelf or self._newer:
            return
        # A deletion goes through whatever is waiting, as it makes room. But a damaged record
        # stays until its copy is safe.
        if not any(texts.values()):
            for key in texts:
                self._shelf.put(key, self._unsaved.pop(key))
        try:
            for key in list(self._unsaved):
                self._shelf.put(key, self._unsaved[key])
                del self._unsaved[key]
        except OSError:
            pass  # `trouble` now says "full", and the next write tries again.
