"""A cache of what the log's keys say, so that a tap need not list them."""

from collections.abc import Mapping
from typing import NamedTuple

from ..storage.records import Kind, Record, sparse
from .entry import Entry, is_night, time_of


class LogIndex(NamedTuple):
    latest: int = 0  # The highest timestamp of any entry, change or scene.
    nights: frozenset[str] = frozenset()  # The entries that start a night and are not undone.
    night_names: Mapping[str, str] = {}  # By entry, for a night that is not named after it.

    @property
    def night(self) -> str:
        """The current game night's name. Empty before the first."""
        entry = max(self.nights, default="")
        return self.night_names.get(entry, entry)

    def with_time(self, timestamp: int) -> "LogIndex":
        return self._replace(latest=max(self.latest, timestamp))

    def with_entry(self, entry: Entry) -> "LogIndex":
        """Returns the index after an entry is saved, undone or redone."""
        timestamps = (time_of(entry.id), *(change.line.at for change in entry.changes))
        nights = self.nights - {entry.id}
        if is_night(entry.id) and not entry.undone:
            nights |= {entry.id}
        return self.with_time(max(timestamps))._replace(nights=nights)


def _read(id: str, record: Record) -> LogIndex:
    nights = frozenset(record.lines("nights"))
    return LogIndex(record.whole("latest"), nights, record.part("night_names").texts())


INDEX = Kind(
    "index",
    _read,
    lambda index: sparse(
        latest=index.latest,
        nights=sorted(index.nights),
        night_names=dict(index.night_names) or None,
    ),
)
