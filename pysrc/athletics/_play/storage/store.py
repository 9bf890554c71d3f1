"""One campaign's records, read and written as objects."""

from typing import Any, NamedTuple, TypeVar, cast

from ..._core.documents import parse_json
from ..._core.errors import InputError
from .damaged import set_aside
from .disk import Disk
from .patches import difference, merged, patched
from .records import FORMAT, Data, Kind, NewerFormatError, Record, compact
from .transactions import TextStore

T = TypeVar("T")
_MOST_DECODED = 256


def current(key: str, data: Data, format: int = FORMAT) -> Data:
    """Returns the data upgraded to `format`. The stored record is not rewritten."""
    if Record(data).format >= format:
        return data
    from .migrations.formats import upgraded

    return upgraded(key, data, format)


class _Known(NamedTuple):
    """A record's text, and what has been worked out from it."""

    text: str
    item: object
    data: Data  # With any fields that we do not know.
    written: Data | None = None  # As its kind writes it, without those.


class Store(TextStore):
    def __init__(self, disk: Disk, slot: str, *, blocked: bool = False) -> None:
        super().__init__(disk, slot, blocked=blocked)
        self.set_aside = False  # Whether a damaged record has turned up since the page opened.
        self._kinds: dict[str, Kind[Any]] = {}
        self._decoded: dict[str, _Known] = {}
        self._replaced: dict[str, _Known] = {}  # By the transaction that is open, or was last.

    def ids(self, kind: Kind[Any]) -> list[str]:
        """The ids of the local records of a kind, in order."""
        return sorted(self.keys(f"{kind.name}:") - {""})

    def data(self, key: str) -> Data | None:
        """A record with all its fields, including any that we do not know."""
        text = self.text(key)
        return None if text is None else self.parsed(key, text)

    def data_as_of(self, key: str, format: int) -> Data | None:
        """Returns a record in an older format, or as it is if it cannot be converted back."""
        if format == FORMAT or (text := self.text(key)) is None:
            return self.data(key)
        from .migrations.formats import as_of

        return as_of(key, parse_json(text), format)

    def parsed(self, key: str, text: str) -> Data:
        """Returns a record's text as data, from the cache if possible."""
        known = (self._decoded.get(key), self._replaced.get(key))
        found = next((each.data for each in known if each and each.text == text), None)
        return found or current(key, parse_json(text))

    def read(self, kind: Kind[T], id: str = "") -> T | None:
        """Returns a record's object, or None. A damaged record is set aside, and reads as None."""
        self._kinds[kind.name] = kind
        if (text := self.text(key := kind.key(id))) is None:
            return None
        if (known := self._decoded.get(key)) and known.text == text:
            return cast(T, known.item)
        try:
            item = kind.read(id, data := current(key, parse_json(text)))
            self._remember(key, _Known(text, item, data))
            return item
        except InputError as error:
            if self._batch and key in self._batch:
                raise  # It is about to be written, and must not be.
            if isinstance(error, NewerFormatError):
                self.newer = True
            else:
                copy = set_aside(key, text)
                # The archive keeps its damaged records, so they turn up again at each start.
                self.set_aside |= self.is_local(key) or not all(map(self.is_local, copy))
                self._commit({**copy, key: None})
        return None

    def write(self, kind: Kind[T], id: str, item: T) -> None:
        """Saves an object. Only the fields that differ are changed, so unknown fields are kept."""
        key, old = kind.key(id), self.read(kind, id)
        if old == item:
            return
        data = {"format": FORMAT, **(written := kind.write(item))}
        if not self._batch:
            self._replaced = {}
        if old is not None:
            known = self._decoded[key]
            self._replaced.setdefault(key, known)
            data = patched(known.data, difference(known.written or kind.write(old), written))
        self.put(key, text := compact(data))
        self._remember(key, _Known(text, item, data, written))

    def catch_up(self) -> list[str]:
        """Merges unsaved changes with what other tabs have saved.

        Returns the unsaved keys if another tab changed any of them.
        """
        return self.rebase(self._merged)

    def _merged(self, key: str, before: str | None, ours: str, theirs: str) -> str:
        name, _, id = key.partition(":")
        try:
            base = self.parsed(key, before) if before else {}
            other, kind = self.parsed(key, theirs), self._kinds.get(name)
            other = kind.mergeable(base, other) if kind else other
            data = merged(base, self.parsed(key, ours), other)
            if kind:
                kind.read(id, data)
        except InputError:  # The two make no sense together, and ours does alone.
            return ours
        return compact(data)

    def _remember(self, key: str, known: _Known) -> None:
        self._decoded.pop(key, None)
        self._decoded[key] = known
        if len(self._decoded) > _MOST_DECODED:
            del self._decoded[next(iter(self._decoded))]
