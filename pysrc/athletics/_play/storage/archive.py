"""The archive: a roomy place for older records, which answers slowly and may not answer at all."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Protocol

from ..._core.errors import InputError


class ArchiveError(InputError):
    def __init__(self, why: str = "The browser would not open it. Reloading often helps.") -> None:
        super().__init__(f"Older entries are in an archive that cannot be read just now. {why}")


class Archive(Protocol):
    """Roomy, slow storage: in the page, IndexedDB.

    Each method is one transaction, and may raise `ArchiveError`.
    """

    async def keys(self, prefix: str) -> list[str]:
        """Returns the keys that have this prefix, in order."""

    async def has_any(self, prefix: str) -> bool: ...

    async def get(self, keys: Sequence[str]) -> dict[str, str]: ...

    async def between(self, first: str, last: str) -> dict[str, str]:
        """The texts from one key to another, both included."""

    async def put(self, texts: Mapping[str, str]) -> None:
        """Starts writing at once, and returns only when the transaction has completed."""

    async def remove(self, key: str) -> None: ...

    async def drop(self, prefix: str) -> None: ...


OpenArchive = Callable[[], Awaitable[Archive]]


async def no_archive() -> Archive:
    raise ArchiveError


# A campaign has this local record once any of it is archived. It changes at each move. It is
# compared and never parsed, so that damage to it cannot hide the archive.
LAST_MOVE = "archive"
# And it has this one if the browser erased its archive, which a later move would otherwise hide.
ARCHIVE_ERASED = "archive-erased"


class ArchivedSlot:
    """One slot's part of the archive, by the keys that its store uses."""

    def __init__(self, archive: Archive, slot: str) -> None:
        self._archive, self._prefix = archive, f"{slot}/"

    async def keys(self) -> list[str]:
        """Returns the slot's keys. Raises `ArchiveError` if it has none."""
        if not (keys := await self._archive.keys(self._prefix)):
            raise ArchiveError("The browser may have erased it.")
        return [key.removeprefix(self._prefix) for key in keys]

    async def is_empty(self) -> bool:
        return not await self._archive.has_any(self._prefix)

    async def get(self, keys: Iterable[str]) -> dict[str, str]:
        return self._own(await self._archive.get([self._prefix + key for key in keys]))

    async def between(self, first: str, last: str) -> dict[str, str]:
        return self._own(await self._archive.between(self._prefix + first, self._prefix + last))

    async def put(self, texts: Mapping[str, str]) -> None:
        await self._archive.put({self._prefix + key: text for key, text in texts.items()})

    async def remove(self, key: str) -> None:
        await self._archive.remove(self._prefix + key)

    async def drop(self) -> None:
        await self._archive.drop(self._prefix)

    def _own(self, texts: Mapping[str, str]) -> dict[str, str]:
        return {key.removeprefix(self._prefix): text for key, text in texts.items()}


class Borrowed:
    """A cache of archived records.

    Reading never waits. A miss adds the key to `wanted`, so that the page can fetch it and draw
    again.
    """

    def __init__(self, keys: Sequence[str] = (), move: str = "") -> None:
        self.keys, self.move = keys, move  # All that the archive had after that move.
        self.wanted: set[str] = set()
        self.misses = 0
        self._absent = set(keys)
        self._texts: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        if key in self._absent:
            self.wanted.add(key)
            self.misses += 1
        return self._texts.get(key)

    def take(self, asked: set[str], texts: Mapping[str, str]) -> None:
        """Caches fetched texts. A key in `asked` that has no text is not wanted again."""
        self._texts |= {key: text for key, text in texts.items() if key in self._absent}
        self._absent -= asked
        self.wanted -= asked

    def follow_move(self, texts: Mapping[str, str], move: str) -> None:
        """Caches the texts that this tab has just archived, so that an open log does not blink."""
        self.keys, self.move = [*self.keys, *texts], move
        self._texts.update(texts)
        self._absent.difference_update(texts)

    def outdate(self) -> None:
        """Drops every copy, since a later move may have replaced any of them."""
        self._absent.update(self._texts)
        self._texts = {}

    def forget(self, key: str) -> None:
        """Drops a copy that a local write has outdated."""
        self._texts.pop(key, None)
        self._absent.discard(key)
