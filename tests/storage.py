"""Stand-ins for localStorage and IndexedDB."""

import types

from athletics._play.storage.archive import ArchiveError
from athletics._play.storage.disk import MemoryStorage


@types.coroutine
def turn():
    """A point at which a job waits, so that anything else may happen first."""
    yield


class FakeArchive:
    """`trouble` is "blocked", "full", or "cut off", where a write lands but is never confirmed."""

    def __init__(self):
        self.texts, self.trouble = {}, ""

    async def open(self):
        await self._answer()
        return self

    async def keys(self, prefix):
        await self._answer()
        return sorted(key for key in self.texts if key.startswith(prefix))

    async def has_any(self, prefix):
        return bool(await self.keys(prefix))

    async def get(self, keys):
        await self._answer()
        return {key: self.texts[key] for key in keys if key in self.texts}

    async def between(self, first, last):
        await self._answer()
        return {key: text for key, text in self.texts.items() if first <= key <= last}

    async def put(self, texts):
        if self.trouble in ("blocked", "full"):
            raise ArchiveError
        self.texts |= texts
        await self._answer(failing=("blocked", "cut off"))

    async def remove(self, key):
        await self._answer()
        self.texts.pop(key, None)

    async def drop(self, prefix):
        await self._answer()
        self.texts = {key: text for key, text in self.texts.items() if not key.startswith(prefix)}

    async def _answer(self, failing=("blocked",)):
        await turn()
        if self.trouble in failing:
            raise ArchiveError


class FakeStorage(MemoryStorage):
    """With `room` for so many characters, and the same browser's `archive`."""

    def __init__(self, texts=None):
        super().__init__(texts)
        self.room, self.archive = None, FakeArchive()

    def put(self, key, text):
        if text is not None and self.room is not None:
            old = self.texts.get(key)
            growth = len(key) + len(text) if old is None else len(text) - len(old)
            if growth > 0 and self.used() + growth > self.room:
                raise OSError("No room")
        super().put(key, text)

    def fill_up(self, spare=0):
        self.room = self.used() + spare

    def holding(self, part):
        return {key: text for key, text in self.texts.items() if part in key}

    def copy(self):
        other = FakeStorage(self.texts)
        other.archive.texts = dict(self.archive.texts)
        return other
