"""The entries in order. Saving one posts its changes to the characters that it touches."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from itertools import chain
from math import inf
from typing import NamedTuple

from ..._core.account import Account
from ..party.character import Character
from ..party.ledger import Line
from ..party.members import Party
from ..storage.records import new_id, now_ms
from ..storage.store import Store
from .entry import ENTRY, Change, Entry, character_of, entry_id, is_night, time_of
from .index import INDEX, LogIndex


class Saved(NamedTuple):
    """An entry that has just been saved, and what it replaced."""

    entry: Entry
    old: Entry | None
    characters: list[Character]  # Those whom it touches, as they were before.


class Log:
    def __init__(self, store: Store, party: Party) -> None:
        self._store, self._party = store, party
        self._last_stamp = 0
        self._saved: list[Saved] | None = None

    @property
    def index(self) -> LogIndex:
        return self._store.read(INDEX) or LogIndex()

    @property
    def night(self) -> str:
        """The current game night's name. A load's fatigue is counted within one night."""
        return self.index.night

    def reindex(self, scenes: Iterable[str], night_names: Mapping[str, str] = {}) -> None:
        """Fills the index from the local entries, the characters, and the scenes' ids."""
        ids, index = self.ids(), self.index
        for entry in self.entries(filter(is_night, ids)):
            index = index.with_entry(entry)
        index = index._replace(night_names={**index.night_names, **night_names})
        times = (*map(time_of, (*ids[:1], *scenes)), *(c.latest for c in self._party.everyone()))
        self._store.write(INDEX, "", index.with_time(max(times, default=0)))

    def reserve_timestamp(self) -> int:
        """Returns a timestamp that no entry has. Later entries sort after it."""
        timestamp = self._stamp()
        self._store.write(INDEX, "", self.index.with_time(timestamp))
        return timestamp

    @contextmanager
    def watching(self) -> Iterator[list[Saved]]:
        """Collects the entries that are saved inside."""
        saved = self._saved = []
        try:
            yield saved
        finally:
            self._saved = None

    def new_entry(self, character: str, account: Account, scene: str = "", mark: str = "") -> Entry:
        id = entry_id(self._stamp(), mark + new_id()[:4], scene, character)
        now = datetime.now().astimezone().replace(microsecond=0)
        return Entry(id, now, account, in_scene=bool(scene))

    def changing(
        self, entry: Entry, who: Character, line: Line, why: str, *, in_place: bool = False
    ) -> Entry:
        """Returns the entry with one more change.

        The line gets the entry's id. It also gets a time after all of the character's other
        lines, unless it is `in_place`.
        """
        floor = max((who.latest, *(change.line.at for change in entry.changes)))
        at = line.at if in_place else max(self._stamp(), floor + 1)
        line = line._replace(at=at, entry=entry.id)
        before = self._posted(who, entry).before(line)
        change = Change(who.id, who.game, line, before.moved_to(before.after(line)), why)
        return entry._replace(changes=(*entry.changes, change))

    def get(self, id: str) -> Entry | None:
        return self._store.read(ENTRY, id) if id else None

    def save(self, entry: Entry) -> None:
        with self._store.transaction():
            old = self.get(entry.id)
            self._store.write(ENTRY, entry.id, entry)
            characters = self.post(entry, old)
            if self._saved is not None:
                self._saved.append(Saved(entry, old, characters))

    def post(self, entry: Entry, old: Entry | None = None) -> list[Character]:
        """Updates the index and the characters' ledgers for an entry that replaces `old`.

        Returns the characters as they were before.
        """
        ids = {change.who for change in (*entry.changes, *(old.changes if old else ()))}
        characters = list(filter(None, map(self._party.find, sorted(ids | {entry.character}))))
        for character in characters:
            self._party.save(self._posted(character, entry))
        self._store.write(INDEX, "", self.index.with_entry(entry))
        return characters

    def ids(self, character: str = "") -> list[str]:
        """The ids of the local entries, newest first: everyone's, or one character's own."""
        ids = self._store.ids(ENTRY)[::-1]
        return [id for id in ids if character_of(id) == character] if character else ids

    def all_ids(self) -> list[str]:
        """The ids of all entries, newest first, with the archive's once it has been listed."""
        start = f"{ENTRY.name}:"
        archived = (key[len(start) :] for key in self._store.borrowed.keys if key.startswith(start))
        # Both are nearly in order already, which makes the sort quick.
        return sorted(dict.fromkeys(chain(archived, self._store.ids(ENTRY))), reverse=True)

    def touching(self, character: str, ids: list[str]) -> list[str]:
        """Returns the ids of a character's own entries, and of group entries that changed them."""

        def changes_them(id: str) -> bool:
            entry = self.get(id)
            return bool(entry and any(change.who == character for change in entry.changes))

        owners = zip(ids, map(character_of, ids), strict=True)
        return [id for id, who in owners if who == character or (not who and changes_them(id))]

    def entries(self, ids: Iterable[str]) -> Iterator[Entry]:
        return filter(None, map(self.get, ids))

    def fold_ledgers(self) -> None:
        """Folds each character's ledger, up to their oldest line whose entry is still local."""
        # A fold cannot be merged with another tab's, so it waits until it can be saved at once.
        if self._store.trouble:
            return
        ids = self.ids()
        local = set(ids)
        # An entry that is undone has no line, but it must stay possible to redo it.
        oldest = {character_of(id): time_of(id) for id in ids}
        for who in self._party.everyone():
            times = [line.at for line in who.lines if line.entry in local]
            times += [oldest[owner] for owner in (who.id, "") if owner in oldest]
            self._party.save(who.folded(min(times, default=inf)))

    def _stamp(self) -> int:
        """Returns the time in milliseconds, or just after the last stamp if that is later."""
        self._last_stamp = max(self._last_stamp + 1, self.index.latest + 1, now_ms())
        return self._last_stamp

    @staticmethod
    def _posted(character: Character, entry: Entry) -> Character:
        own = (c.line for c in entry.changes if (c.who, c.game) == (character.id, character.game))
        return character.posting(entry.id, () if entry.undone else own)
