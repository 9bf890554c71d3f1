"""Text under keys, in a place that other tabs write to and that can fill up."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Protocol

Texts = Mapping[str, str | None]  # None removes the key.


class Storage(Protocol):
    """Texts under keys: in the page, localStorage."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str | None) -> None:
        """Saves a text, or with None removes the key. Raises OSError when there is no room."""

    def keys(self) -> Iterable[str]: ...

    def used(self) -> int:
        """Returns about how many characters are stored, without reading each key."""


class MemoryStorage:
    """A storage that lasts only as long as the page."""

    def __init__(self, texts: Mapping[str, str] | None = None) -> None:
        self.texts = dict(texts or {})

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def put(self, key: str, text: str | None) -> None:
        if text is None:
            self.texts.pop(key, None)
        else:
            self.texts[key] = text

    def keys(self) -> list[str]:
        return list(self.texts)

    def used(self) -> int:
        return sum(len(key) + len(text) for key, text in self.texts.items())


class Disk:
    """A storage, with writes that happen whole or not at all."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._texts: dict[str, str | None] | None = None
        self._keys: set[str] | None = None
        self.derived: dict[object, Any] | None = None  # What has been worked out from the reads.
        self.growth = 0  # How many characters this tab has added, less those that it has removed.

    @contextmanager
    def cached_reads(self) -> Iterator[None]:
        """Caches reads inside the block. The block must not await, as another tab could write."""
        outermost = self._texts is None
        if outermost:
            self._texts, self.derived = {}, {}
        try:
            yield
        finally:
            if outermost:
                self._texts = self._keys = self.derived = None

    def get(self, key: str) -> str | None:
        if self._texts is None:
            return self._storage.get(key)
        if key not in self._texts:
            self._texts[key] = self._storage.get(key)
        return self._texts[key]

    def keys(self) -> set[str]:
        keys = set(self._storage.keys()) if self._keys is None else self._keys
        if self._texts is not None:
            self._keys = keys
        return keys

    def put(self, texts: Texts) -> bool:
        """Writes in the order given. Returns False, with nothing changed, if there is no room."""
        before: dict[str, str | None] = {}
        try:
            for key, text in texts.items():
                old = self.get(key)
                self._put(key, text)
                before[key] = old
        except OSError:
            for key, text in reversed(before.items()):
                self._put(key, text)
            return False
        self.growth += sum(len(texts[key] or "") - len(old or "") for key, old in before.items())
        return True

    def used(self) -> int:
        return self._storage.used()

    def forget_derived(self) -> None:
        if self.derived:
            self.derived.clear()

    def _put(self, key: str, text: str | None) -> None:
        self._storage.put(key, text)
        self.forget_derived()
        if self._texts is not None:
            self._texts[key] = text
        if self._keys is not None:
            (self._keys.discard if text is None else self._keys.add)(key)
