"""One slot's texts, written in transactions. What does not fit waits in memory for room."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar, cast

from .archive import Borrowed
from .disk import Disk, Texts
from .slots import local_prefix

T = TypeVar("T")
# Losing these loses no work: they hold where the player left off, and a cache.
_NOT_WORK = {"place", "last", "index"}
Merge = Callable[[str, str | None, str, str], str]  # The key; its text before, ours and theirs.


class _Unsaved(NamedTuple):
    text: str | None
    over: str | None  # What was saved when this was written.


class TextStore:
    def __init__(self, disk: Disk, slot: str, *, blocked: bool = False) -> None:
        self.disk, self.slot, self._prefix = disk, slot, local_prefix(slot)
        self.blocked, self.newer = blocked, False
        self.borrowed = Borrowed()
        self.changes_at_risk = 0  # How many would be lost if the page closed now.
        self._unsaved: dict[str, _Unsaved] = {}
        self._batch: dict[str, str | None] | None = None

    @property
    def trouble(self) -> str:
        """Why changes are not being saved: "blocked", "newer" or "full". Empty if they are."""
        if self.blocked:
            return "blocked"
        return "newer" if self.newer else "full" if self._unsaved else ""

    @property
    def unsaved(self) -> Texts:
        return {key: waiting.text for key, waiting in self._unsaved.items()}

    def derived(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """Calls a function that only reads records. While reads are cached, so is its result."""
        if (known := self.disk.derived) is None or self._batch is not None:
            return work(*arguments)
        if (key := (work, arguments)) not in known:
            known[key] = work(*arguments)
        return cast(T, known[key])

    def text(self, key: str) -> str | None:
        if self._batch and key in self._batch:
            return self._batch[key]
        return self.committed(key)

    def committed(self, key: str) -> str | None:
        """Returns the text from before the open transaction: the local one, else the archive's."""
        return self.local(key) or self.borrowed.get(key)

    def local(self, key: str) -> str | None:
        return self._unsaved[key].text if key in self._unsaved else self._saved(key)

    def is_local(self, key: str) -> bool:
        """Whether a record is in localStorage, or is about to be."""
        return bool(self._batch[key] if self._batch and key in self._batch else self.local(key))

    def keys(self, start: str = "") -> set[str]:
        """Returns the local keys that have this prefix, with the prefix removed."""
        whole = self._prefix + start
        found = {key[len(whole) :] for key in self.disk.keys() if key.startswith(whole)}  # noqa: SIM118
        for key, text in {**self.unsaved, **(self._batch or {})}.items():
            if key.startswith(start):
                (found.discard if text is None else found.add)(key[len(start) :])
        return found

    def texts(self) -> dict[str, str]:
        """Every local record."""
        return {key: text for key in self.keys() if (text := self.local(key)) is not None}

    def size(self, key: str) -> int:
        """The characters that a record takes up, with its key."""
        return len(self._prefix) + len(key) + len(self.local(key) or "")

    def put(self, key: str, text: str | None) -> None:
        with self.transaction() as batch:
            batch[key] = text

    @contextmanager
    def transaction(self) -> Iterator[dict[str, str | None]]:
        """Saves together all that is written inside. After an error, none of it is saved."""
        if self._batch is not None:
            yield self._batch
            return
        batch = self._batch = {}
        with self.disk.cached_reads():
            try:
                yield batch
            finally:
                self._batch = None
            self._commit(batch)

    def save_now(self, texts: Texts) -> bool:
        """Writes in the order given, ahead of unsaved changes. Returns False if it cannot."""
        if self.newer or not self.disk.put({self._prefix + key: texts[key] for key in texts}):
            return False
        self._unsaved = {key: self._unsaved[key] for key in self._unsaved if key not in texts}
        return True

    def flush(self) -> None:
        """Writes the unsaved changes, if there is room for them all."""
        # What grows goes first: taking that back cannot fail, and a copy is safe before its
        # original goes.
        keys = sorted(self._unsaved, key=lambda key: not self._grows(key))
        if self.save_now({key: self._unsaved[key].text for key in keys}) and not self.blocked:
            self.changes_at_risk = 0

    def rebase(self, merge: Merge) -> list[str]:
        """Puts unsaved changes on top of what other tabs have saved.

        Returns the unsaved keys if another tab changed any of them.
        """
        moved = False
        for key, (text, over) in self._unsaved.items():
            if (saved := self._saved(key)) != over:
                moved = True
                # A record that one tab changed and the other removed stays.
                text = merge(key, over, text, saved) if text and saved else text or saved
                self._unsaved[key] = _Unsaved(text, saved)
                self.disk.forget_derived()
        return list(self._unsaved) if moved else []

    def _grows(self, key: str) -> bool:
        return len(self._unsaved[key].text or "") > len(self._saved(key) or "")

    def _saved(self, key: str) -> str | None:
        return self.disk.get(self._prefix + key)

    def _commit(self, texts: Texts) -> None:
        if not texts:
            return
        for key, text in texts.items():
            over = self._unsaved[key].over if key in self._unsaved else self._saved(key)
            self._unsaved[key] = _Unsaved(text, over)
            self.borrowed.forget(key)
        self.disk.forget_derived()
        if not texts.keys() <= _NOT_WORK:
            self.changes_at_risk += 1
        if not any(texts.values()):  # Removals make room, so they do not wait for it.
            self.save_now(texts)
        self.flush()
