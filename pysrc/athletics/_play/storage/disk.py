"""Text under keys, in a place that other tabs write to and that can fill up."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Protocol

Texts = Mapping[str, str | None]  # None removes the key.
_MOST_ROOM = 16 * 1024 * 1024
_PROBE = "probe"


class Storage(Protocol):
    """In the page, localStorage."""

    def get(self, key: str) -> str | None: ...

    def put(self, key: str, text: str | None) -> None:
        """None removes the key. Raises OSError when there is no room."""

    def keys(self) -> Iterable[str]: ...

    def used(self) -> int:
        """About how many characters it holds, without reading them one by one."""


class NoStorage:
    """Stands in where the browser blocks site data."""

    def get(self, key: str) -> str | None:
        return None

    def put(self, key: str, text: str | None) -> None:
        if text is not None:
            raise OSError("Storage is blocked.")

    def keys(self) -> Iterable[str]:
        return ()

    def used(self) -> int:
        return 0


class Disk:
    """A storage, with writes that happen whole or not at all."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._texts: dict[str, str | None] | None = None
        self._keys: set[str] | None = None

    @contextmanager
    def held_still(self) -> Iterator[None]:
        """One tap reads the same few keys many times over, and no other tab acts meanwhile."""
        outermost = self._texts is None
        if outermost:
            self._texts = {}
        try:
            yield
        finally:
            if outermost:
                self._texts = self._keys = None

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
        """In the order given. If there is no room for them all, nothing changes."""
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
        return True

    def used(self) -> int:
        return self._storage.used()

    def room(self) -> int:
        """How many more characters fit. Browsers tell only by refusing."""
        fits, too_many = 0, _MOST_ROOM
        while too_many - fits > 1:
            size, fitted = (fits + too_many) // 2, False
            with suppress(OSError):
                self._storage.put(_PROBE, "x" * size)
                self._storage.put(_PROBE, None)
                fitted = True
            fits, too_many = (size, too_many) if fitted else (fits, size)
        return fits

    def _put(self, key: str, text: str | None) -> None:
        self._storage.put(key, text)
        if self._texts is not None:
            self._texts[key] = text
        if self._keys is not None:
            (self._keys.discard if text is None else self._keys.add)(key)
