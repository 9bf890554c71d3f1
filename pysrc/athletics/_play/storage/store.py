"""Saved records, one to a key. What cannot be saved lives on in memory until there is room."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar, cast
from zlib import crc32

from ..._core.documents import parse_json
from ..._core.errors import InputError
from .disk import Disk
from .patches import difference, patched
from .records import FORMAT, Data, Kind, NewerFormatError, Record, encode

T = TypeVar("T")
PREFIX = f"{FORMAT}:"  # A tab that runs an older release never lists these keys.
VERSION = "version"
FIRST = "first"  # The campaign that there always was, whose keys name none.
_KEY_SIZE = 16  # What the page and the prefix add to a key.
_MOST_DECODED = 256


def key_prefix(campaign: str) -> str:
    return "" if campaign == FIRST else f"@{campaign}/"


def split_key(key: str) -> tuple[str, str]:
    """The campaign, and the key within it."""
    key = key.removeprefix(PREFIX)
    campaign, _, own = key[1:].partition("/")
    return (campaign, own) if key.startswith("@") else (FIRST, key)


class Damaged(NamedTuple):
    key: str
    text: str

    @property
    def id(self) -> str:
        """The same each time, so that setting it aside twice makes one copy."""
        return f"{crc32(ascii(self).encode()):08x}"


DAMAGED = Kind("damaged", lambda id, r: Damaged(r.text("key"), r.text("text")), Damaged._asdict)


class _Unsaved(NamedTuple):
    text: str | None
    over: str | None  # What was saved when this was written.


class _Unmoved(NamedTuple):
    text: str
    old_key: str


class _Known(NamedTuple):
    """A record's text, and what has been worked out from it."""

    text: str
    item: object
    data: Data  # As it is stored.
    written: Data | None = None  # As its kind writes it, without the fields that we do not know.


class Store:
    """One campaign's records. With no campaign, those of the browser as a whole."""

    def __init__(self, disk: Disk, campaign: str = FIRST, *, blocked: bool = False) -> None:
        self.disk, self.campaign, self._prefix = disk, campaign, PREFIX + key_prefix(campaign)
        self.blocked, self.newer = blocked, False
        self.set_aside = False  # Whether a damaged record has turned up since the page opened.
        self._unsaved: dict[str, _Unsaved] = {}
        self._unmoved: dict[str, _Unmoved] = {}
        self._batch: dict[str, str | None] | None = None
        self._decoded: dict[str, _Known] = {}
        self._replaced: dict[str, _Known] = {}  # In this transaction.
        self.found_format = FORMAT if campaign else self._check_version()

    @property
    def trouble(self) -> str:
        """Why changes are not being saved: "blocked", "newer" or "full". Empty if they are."""
        if self.blocked:
            return "blocked"
        return "newer" if self.newer else "full" if self._unsaved else ""

    def text(self, key: str) -> str | None:
        if self._batch and key in self._batch:
            return self._batch[key]
        return self.committed(key)

    def committed(self, key: str) -> str | None:
        """As it was before the transaction."""
        return self._unsaved[key].text if key in self._unsaved else self._saved(key)

    def data(self, key: str) -> Data | None:
        """A record as it is stored, with any fields that we do not know."""
        text = self.text(key)
        return None if text is None else self.parsed(key, text)

    def parsed(self, key: str, text: str) -> Data:
        """A scene is long, and a tap needs it several times, both as it was and as it is."""
        known = (self._decoded.get(key), self._replaced.get(key))
        return next((k.data for k in known if k and k.text == text), None) or parse_json(text)

    def ids(self, kind: Kind[Any]) -> list[str]:
        start = f"{kind.name}:"
        saved, cut = self._prefix + start, len(self._prefix + start)
        ids = {key[cut:] for key in self.disk.keys() if key.startswith(saved)}  # noqa: SIM118
        for key in (*self._unmoved, *self._unsaved, *(self._batch or ())):
            if key.startswith(start):
                (ids.discard if self.text(key) is None else ids.add)(key[len(start) :])
        return sorted(ids - {""})

    def read(self, kind: Kind[T], id: str = "") -> T | None:
        if (text := self.text(key := kind.key(id))) is None:
            return None
        if (known := self._decoded.get(key)) and known.text == text:
            return cast(T, known.item)
        try:
            item = kind.read(id, data := parse_json(text))
            self._remember(key, _Known(text, item, data))
            return item
        except InputError as error:
            if self._batch and key in self._batch:
                raise  # It is about to be written, and must not be.
            if isinstance(error, NewerFormatError):
                self.newer = True
            else:
                self.set_aside, damaged = True, Damaged(key, text)
                self._commit({DAMAGED.key(damaged.id): encode(damaged._asdict()), key: None})
        return None

    def write(self, kind: Kind[T], id: str, item: T) -> None:
        """Changes only the fields that differ, so any that we do not know are kept."""
        key, old = kind.key(id), self.read(kind, id)
        if old == item:
            return
        data = {"format": FORMAT, **(written := kind.write(item))}
        if old is not None:
            known = self._decoded[key]
            self._replaced.setdefault(key, known)
            data = patched(known.data, difference(known.written or kind.write(old), written))
        self.put(key, text := encode(data))
        self._remember(key, _Known(text, item, data, written))

    def put(self, key: str, text: str | None) -> None:
        with self.transaction() as batch:
            batch[key] = text

    @contextmanager
    def transaction(self) -> Iterator[dict[str, str | None]]:
        """All that is written inside is saved together. After an error, none of it is."""
        if self._batch is not None:
            yield self._batch
            return
        batch = self._batch = {}
        self._replaced = {}
        with self.disk.held_still():
            try:
                yield batch
            finally:
                self._batch = None
            self._commit(batch)

    def erase(self) -> None:
        self._unsaved = {}
        own = {key for campaign, key in self._on_disk() if campaign == self.campaign}
        self._commit(dict.fromkeys(own | self._unmoved.keys()))

    def size(self) -> int:
        """In characters. It reads every record."""
        own = (key for campaign, key in self._on_disk() if campaign == self.campaign)
        return sum(len(key) + _KEY_SIZE + len(self._saved(key) or "") for key in own)

    def _on_disk(self) -> Iterator[tuple[str, str]]:
        return (split_key(key) for key in list(self.disk.keys()) if key.startswith(PREFIX))

    def move(self, old_key: str, key: str, text: str) -> None:
        """Replaces an older format's record. With no room for its copy, it is read where it is."""
        self._unmoved[key] = _Unmoved(text, old_key)
        self._try_to_move(key)

    def catch_up(self) -> list[str]:
        """Puts unsaved changes on top of what other tabs have saved. If any moved, lists them."""
        moved = False
        for key, (text, over) in self._unsaved.items():
            if (saved := self._saved(key)) != over:
                moved = True
                with suppress(InputError):  # Then ours is the only readable copy.
                    if text and saved:
                        ours = difference(parse_json(over or "{}"), json.loads(text))
                        text = encode(patched(parse_json(saved), ours))
                self._unsaved[key] = _Unsaved(text, saved)
        return list(self._unsaved) if moved else []

    def flush(self) -> None:
        if self.newer or self.blocked or not self._unsaved:
            return
        texts = {self._prefix + key: text for key, (text, _) in self._unsaved.items()}
        texts |= {self._unmoved[key].old_key: None for key in self._unmoved if key in self._unsaved}
        # What grows goes first: taking that back cannot fail, and a copy is safe before its
        # original goes.
        if self.disk.put(dict(sorted(texts.items(), key=lambda item: self._growth(*item) <= 0))):
            self._unmoved = {k: v for k, v in self._unmoved.items() if k not in self._unsaved}
            self._unsaved = {}

    def shortfall(self) -> int:
        """How many characters must go before what is unsaved fits."""
        wanted = (
            self._growth(self._prefix + key, text) for key, (text, _) in self._unsaved.items()
        )
        return sum(max(0, growth) for growth in wanted) - self.disk.room()

    def _growth(self, key: str, text: str | None) -> int:
        sizes = [len(t) + len(key) + _KEY_SIZE if t else 0 for t in (text, self.disk.get(key))]
        return sizes[0] - sizes[1]

    def _saved(self, key: str) -> str | None:
        text = self.disk.get(self._prefix + key)
        if text is None and (unmoved := self._unmoved.get(key)):
            return None if self.disk.get(unmoved.old_key) is None else unmoved.text
        return text

    def _commit(self, texts: dict[str, str | None]) -> None:
        if not texts:
            return
        for key, text in texts.items():
            over = self._unsaved[key].over if key in self._unsaved else self._saved(key)
            self._unsaved[key] = _Unsaved(text, over)
        # Removals go through whatever else is waiting, as they make room.
        if not any(texts.values()) and not self.newer:
            for key in texts:
                old = self._unmoved.pop(key, None)
                self.disk.put({self._prefix + key: None, **({old.old_key: None} if old else {})})
                del self._unsaved[key]
            for key in list(self._unmoved):
                self._try_to_move(key)
        self.flush()

    def _try_to_move(self, key: str) -> None:
        text, old_key = self._unmoved[key]
        elsewhere = self.disk.get(old_key) is None  # Another tab has moved it.
        if elsewhere or self.disk.put({self._prefix + key: text, old_key: None}):
            del self._unmoved[key]

    def _remember(self, key: str, known: _Known) -> None:
        self._decoded.pop(key, None)
        self._decoded[key] = known
        if len(self._decoded) > _MOST_DECODED:
            del self._decoded[next(iter(self._decoded))]

    def _check_version(self) -> int:
        """One key speaks for all, so that start-up need not open every record."""
        try:
            found = Record(parse_json(self.disk.get(VERSION) or "")).format
        except NewerFormatError:
            self.newer = True
            return FORMAT + 1
        except InputError:
            found = 0
        if found != FORMAT:
            self.disk.put({VERSION: encode({})})
        return found
