"""The entries in order. Saving one posts its changes to the characters that it touches."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from math import inf

from .._core.account import Account
from .character import Character
from .entry import ENTRY, Change, Entry, character_of, entry_id
from .ledger import Line
from .party import Party
from .storage.records import new_id, now_ms
from .storage.store import Store

LIMIT = 2000
WARN_WITHIN = 100


class Log:
    def __init__(self, store: Store, party: Party) -> None:
        self._store, self._party = store, party
        self._last_stamp = 0

    def new_entry(self, character: str, account: Account, scene: str = "", mark: str = "") -> Entry:
        id = entry_id(self._stamp(), mark + new_id()[:4], scene, character)
        now = datetime.now().astimezone().replace(microsecond=0)
        return Entry(id, now, account, in_scene=bool(scene))

    def changing(
        self, entry: Entry, who: Character, line: Line, why: str = "", *, in_place: bool = False
    ) -> Entry:
        """With one more change. It comes after all of theirs, unless it keeps its line's time."""
        # The clock may have been set back, or the character may come from another phone.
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
            self.post(entry, old)

    def post(self, entry: Entry, old: Entry | None = None) -> None:
        """Makes the characters' lines agree with an entry, which was `old` before."""
        touched = {change.who for change in (*entry.changes, *(old.changes if old else ()))}
        for id in touched | {entry.character}:
            if character := self._party.find(id):
                self._party.save(self._posted(character, entry))

    def ids(self, character: str = "") -> list[str]:
        """Newest first."""
        ids = self._store.ids(ENTRY)[::-1]
        if not character:
            return ids
        saved = self._party.saved(character)
        touching = {line.entry for line in saved.lines} if saved else ()
        return [id for id in ids if character_of(id) == character or id in touching]

    def entries(self, ids: Iterable[str]) -> Iterator[Entry]:
        return filter(None, map(self.get, ids))

    def remove(self, ids: list[str]) -> None:
        """What they did stays, and folds into the opening balance of those whom they touched."""
        with self._store.transaction() as batch:
            batch |= {ENTRY.key(id): None for id in ids}
        # A fold cannot be merged with another tab's, so it waits until it can be saved at once.
        if self._store.trouble in ("", "blocked"):
            stamps = (id.partition("-")[0] for id in self._store.ids(ENTRY))
            oldest = next((int(stamp[:15]) for stamp in stamps if stamp.isdecimal()), inf)
            for character in filter(None, map(self._party.saved, set(map(character_of, ids)))):
                self._party.save(character.folded(oldest))

    def _stamp(self) -> int:
        # Rolls for a whole party can share a millisecond, and must still keep their order.
        self._last_stamp = max(self._last_stamp + 1, now_ms())
        return self._last_stamp

    @staticmethod
    def _posted(character: Character, entry: Entry) -> Character:
        own = (c.line for c in entry.changes if (c.who, c.game) == (character.id, character.game))
        return character.posting(entry.id, () if entry.undone else own)
