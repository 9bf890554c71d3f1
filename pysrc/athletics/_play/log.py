"""Every check that was made, fixed as text so that it reads the same later."""

import io
import time
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from .._core.account import Account
from .._core.check import Harm, Outcome
from .._core.errors import InputError
from .._core.words import figure
from .party import Effect
from .records import Data, Record, check_id, new_id
from .replay import Replay, read_replay
from .store import Store

LIMIT = 2000
WARN_FROM = 1900
SOURCES = ("rolled", "typed", "none")
_CHANGES = {
    "stun": "Stun",
    "physical": "Physical",
    "load": "kg of load",
    "karma_spent": "Karma spent",
    "karma_pool": "Karma Pool",
}


class Entry(NamedTuple):
    id: str  # Time, a random part and the character's id: the log sorts and filters on keys.
    time: datetime
    link: str
    outcome: Outcome
    source: str
    account: Account
    karma: Effect
    harm: Harm = Harm()  # What the result deals.
    damage: Effect | None = None  # None until applied.
    in_scene: bool = False
    undone: bool = False
    replay: Replay | None = None  # None for a step of a scene that made no check.

    @property
    def character(self) -> str:
        return character_of(self.id)

    @property
    def harm_due(self) -> bool:
        return any(self.harm) and self.damage is None and not self.undone

    @property
    def effect(self) -> Effect:
        """What it did to the character."""
        return {**(self.damage or {}), **self.karma}

    @property
    def changes(self) -> str:
        return describe(self.effect)

    def data(self) -> Data:
        return {
            "time": self.time.isoformat(timespec="seconds"),
            "link": self.link,
            "outcome": self.outcome,
            "source": self.source,
            **self.account._asdict(),
            "karma": _write_effect(self.karma),
            "harm": self.harm._asdict(),
            "damage": None if self.damage is None else _write_effect(self.damage),
            "in_scene": self.in_scene,
            "undone": self.undone,
            "replay": self.replay and self.replay.data(),
        }


def describe(effect: Effect) -> str:
    return ", ".join(f"{'+' * (n > 0)}{figure(n)} {_CHANGES[k]}" for k, n in effect.items())


def character_of(entry_id: str) -> str:
    return entry_id.split("-", 2)[-1]


def _write_effect(effect: Effect) -> Data:
    return {name: str(amount) for name, amount in effect.items()}


def _read_effect(record: Record) -> Effect:
    if not record.data.keys() <= _CHANGES.keys():
        raise InputError("A log entry changes a field that it cannot.")
    return {name: record.number(name) for name in record.data}


def read_entry(id: str, record: Record) -> Entry:
    try:
        when = datetime.fromisoformat(record.text("time"))
    except ValueError:
        raise InputError("A log entry's time is not in ISO 8601 form.") from None
    if not record.lines("story"):
        raise InputError("A log entry does not say what happened.")
    check_id(character_of(id))
    text, lines = record.text, record.lines
    return Entry(
        id,
        when,
        text("link"),
        Outcome(record.one_of("outcome", tuple(Outcome))),
        record.one_of("source", SOURCES),
        Account(
            text("who"),
            text("title"),
            text("situation"),
            text("verdict"),
            lines("story"),
            lines("workings"),
            lines("notes"),
        ),
        _read_effect(record.part("karma")),
        Harm(*(max(0, record.part("harm").whole(track)) for track in Harm._fields)),
        None if record.data.get("damage") is None else _read_effect(record.part("damage")),
        record.flag("in_scene"),
        record.flag("undone"),
        None if record.data.get("replay") is None else read_replay(record.part("replay")),
    )


class Log:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._last_stamp = 0

    def new_id(self, character: str) -> str:
        # Rolls for a whole party can share a millisecond, and must still keep their order.
        self._last_stamp = max(self._last_stamp + 1, time.time_ns() // 1_000_000)
        return f"{self._last_stamp:013}-{new_id()[:4]}-{character}"

    def get(self, id: str) -> Entry | None:
        return self._store.read(f"log:{id}", read_entry)

    def save(self, entry: Entry) -> None:
        self._store.write(f"log:{entry.id}", entry.data())

    def ids(self, character: str = "") -> list[str]:
        """Newest first."""
        ids = [key[4:] for key in reversed(self._store.find("log:"))]
        return [id for id in ids if character_of(id) == character] if character else ids

    def latest(self, character: str) -> str:
        """The id of their newest entry, or "" if they have none."""
        keys = reversed(self._store.find("log:"))
        return next((key[4:] for key in keys if character_of(key) == character), "")

    def entries(self, ids: Iterable[str]) -> Iterator[Entry]:
        return filter(None, map(self.get, ids))

    def trim(self) -> int:
        """Drops the oldest entries past the limit, and returns how many are left."""
        keys = self._store.find("log:")
        if len(keys) > LIMIT:
            self._store.put_texts(dict.fromkeys(keys[:-LIMIT]))
        return min(len(keys), LIMIT)


def as_text(entries: Iterable[Entry]) -> str:
    blocks = []
    for entry in entries:
        source = "" if entry.source == "none" else entry.source
        marks = [source, entry.changes.replace("−", "-"), "UNDONE" * entry.undone]
        heading = ", ".join([f"{entry.time:%Y-%m-%d %H:%M:%S}", *filter(None, marks)])
        blocks.append(f"{heading}\n{entry.account.plain()}\n{entry.link}\n")
    return "\n".join(blocks)


def as_csv(entries: Iterable[Entry]) -> str:
    import csv  # Kept out of start-up.

    out = io.StringIO()
    table = csv.writer(out)
    headings = "Time,Character,Skill,Situation,Outcome,Result,Dice,Source,Changes,Undone,Link"
    table.writerow(headings.split(","))
    for entry in entries:
        told = entry.account
        cells = (
            *(entry.time.isoformat(" ", "seconds"), told.who, told.title, told.situation),
            *(told.verdict, told.in_a_line()),
            *("; ".join(line.strip() for line in told.workings), entry.source, entry.changes),
            *("yes" if entry.undone else "no", entry.link),
        )
        # A spreadsheet would run such a cell as a formula.
        table.writerow(f"'{c}" if c.lstrip().startswith(tuple("=+-@")) else c for c in cells)
    return out.getvalue()
