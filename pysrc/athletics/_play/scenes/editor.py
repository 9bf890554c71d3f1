"""Changes a scene by logging events. All that one tap does is one step of Undo."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Unpack

from ..._core.account import Account
from ..._core.scene import FALLING, GOING, MoveResult
from ..history import checks
from ..history.entry import Entry
from . import summary
from .codec import write_event
from .live import LiveScene
from .moment import BREAKS_FREE, Event, Meanwhile, RowChange, SavedRow, Told
from .passengers import with_passengers
from .row import LiveRow
from .saved import NextRoll
from .unfolding import after

# A change to anything else leaves a row's last roll as it is, for good.
_LEAVES_THE_ROLL_OPEN = {"own", "modifier", "told"}


class SceneEditor:
    def __init__(self, live: LiveScene) -> None:
        self.campaign, self.id = live.campaign, live.id
        self._live, self.saved = live, live.saved
        self._frozen = False
        # The GM's word can leave someone unconscious on a wall. Anyone else there falls.
        self.left_hanging = {row.id for row in live.rows if _hangs(row)}

    @property
    def live(self) -> LiveScene:
        """The scene after every event logged so far."""
        if self._live.saved is not self.saved and not self._frozen:
            self._live = LiveScene(self.campaign, self.id, self.saved)
        return self._live

    @contextmanager
    def changing(self, label: str) -> Iterator[None]:
        """Groups the events logged in the block into one Undo step, then saves the scene."""
        with self.campaign.history.step(label):
            yield
            self.save()

    def save(self) -> None:
        for row in [] if self.saved.closed else self.live.rows:
            if _hangs(row) and row.id not in self.left_hanging:
                self.knock_out(row)
        self.campaign.scenes.save(self.id, self.saved._replace(ended=self.live.ended))

    @contextmanager
    def simultaneously(self) -> Iterator[None]:
        """Freezes `live`, so that every move in the block starts from the same state."""
        self._live, self._frozen = self.live, True
        try:
            yield
        finally:
            self._frozen = False

    def set_next_roll(self, id: str, next_roll: NextRoll) -> None:
        if next_roll != self.saved.next_rolls.get(id, NextRoll()):
            rolls = {**self.saved.next_rolls, id: next_roll}
            self.saved = self.saved._replace(next_rolls={k: v for k, v in rolls.items() if any(v)})

    def new_entry(self, id: str, text: str) -> Entry:
        """Returns a new log entry for an event that has no check."""
        live = self.live
        name = live.name(id) if id else ""
        rules = (live.everyone.get(id) or live).rules
        about = summary.obstacle_told(
            rules if id in live.everyone and live.in_combat else live.rules
        )
        told = Account(name, rules.check.title, about, "Scene", [text], [], [])
        return self.campaign.log.new_entry(id, told, self.id)

    def note(
        self, row: LiveRow, text: str, *, notable: bool = False, **change: Unpack[RowChange]
    ) -> None:
        """Logs a change to one row, other than a move. Any new progress starts at the clock."""
        if "progress" in change:
            change["progress"] = change["progress"].waiting_until(self.live.time)
        change["told"] = Told(text)
        self.log(Event(row.id, text, {row.id: change}, notable=notable))

    def knock_out(self, row: LiveRow, because: str = "", *, is_news: bool = True) -> None:
        """Logs that a character passes out, letting go of any passengers and any wall.

        Unless it `is_news`, the story has it only if something comes of it.
        """
        now = row.at(row.progress.waiting_until(self.live.time)._replace(pending=None))
        made = None if row.carried or row.ended else now.rules.knocked_out()
        text = f"Is knocked out. {made.text}" if made else "Is knocked out"
        changes: dict[str, RowChange] = {
            row.id: {"progress": made.progress, "told": Told(text)} if made else {}
        }
        if row.progress.pending and not made:
            changes[row.id] = {"progress": now.progress, "told": Told(text)}
        riders, goes_down = self.live.passengers(row.id), made and made.progress.stage != GOING
        for rider in (rider for rider in riders if not (goes_down and rider.carried)):
            changes[rider.id] = {"carrier": "", "told": Told(f"{row.name} drops {rider.name}")}
        matters = bool(riders) or (is_news and self.live.in_combat)
        notable = made.progress.stage != FALLING if made else matters
        self.log(Event(row.id, text, changes, notable=notable, because=because))

    def log(self, event: Event, entry: Entry | None = None) -> None:
        """Logs an event, in a new entry unless one is given, and brings the cache up to date."""
        event, entry = self.completed(event, entry or self.new_entry(event.row, event.text))
        event = event._replace(previous=self.saved.now.last)
        self.campaign.log.save(entry := entry._replace(event=write_event(self.saved.skill, event)))
        now = after(self.saved.now, entry, event, self.saved.kind.turn)
        self.saved = self.saved._replace(now=now)

    def completed(self, event: Event, entry: Entry) -> tuple[Event, Entry]:
        """Returns an event and its entry with side effects and the fields that unfolding needs."""
        live = self.live
        event = event._replace(changes=_outside_combat(live, event))
        changes, on_the_way = with_passengers(live, event)
        event, entry = self.with_results(event._replace(changes=changes), entry, on_the_way)
        changes, last_roll = dict(event.changes), entry.id if entry.replay else ""
        for id, change in changes.items():
            if event.because or change.keys() - _LEAVES_THE_ROLL_OPEN:
                changes[id] = self._after_a_move(id, change) | {"last_roll": last_roll} | change
        for id in self._bystanders(event):
            if live.moment.rows[id].last_roll:
                changes[id] = RowChange(last_roll="") | changes.get(id, {})
        return event._replace(changes=changes, when=self._when(event), waiting=live.waiting), entry

    def with_results(
        self, event: Event, entry: Entry, results: Mapping[str, MoveResult]
    ) -> tuple[Event, Entry]:
        """Adds to an event and its entry the harm and text that elapsed time gave other rows."""
        changes, meanwhile = dict(event.changes), dict(event.meanwhile)
        for id, made in results.items():
            row = self.live.everyone[id]
            if made.harm or entry.damage_to(id):
                entry = checks.with_damage(self.campaign, entry, row.who, made.harm or {})
            if made.harm or made.text:
                changes[id] = RowChange(told=summary.told_of(row, made)) | changes.get(id, {})
                meanwhile[id] = Meanwhile(made.text if made.notable else "", made.cause)
        return event._replace(changes=changes, meanwhile=meanwhile), entry

    def _when(self, event: Event) -> str:
        live = self.live
        clock = (live.everyone.get(event.row) or live).rules.clock
        if (combat := event.combat or live.moment.combat).turn:
            return clock.in_combat(*combat)
        progress = event.changes.get(event.row, {}).get("progress")
        time = progress.time if progress else live.time
        return clock.when(time) if time and live.is_timed else ""

    def _bystanders(self, event: Event) -> set[str]:
        """Returns the other rows whose last roll an event depends on, and so makes final."""
        rows = self.live.moment.rows
        if event.setup or event.combat:
            return set(rows)
        found = {rows[event.row].caught_by} if event.move == BREAKS_FREE else set()
        changed = (id for id, change in event.changes.items() if "carrier" in change)
        return (found | {rows[id].carrier for id in changed if id in rows}) & rows.keys()

    def _after_a_move(self, id: str, change: RowChange) -> RowChange:
        """Returns the extra changes that go with a change to a row's progress."""
        old, more = self.live.moment.rows.get(id, SavedRow()), RowChange()
        if "progress" not in change:
            return more
        if old.night != (night := self.campaign.log.night):
            more["night"] = night
        if old.onward:
            more["onward"] = ""
        if old.tried_by:
            more["tried_by"] = ()
        return more


def _hangs(row: LiveRow) -> bool:
    """Whether a row is unconscious in a place that needs holding on to, such as a wall."""
    made = row.rules.knocked_out() if row.in_play and row.is_down else None
    return bool(made and made.progress.stage != row.progress.stage)


def _outside_combat(live: LiveScene, event: Event) -> dict[str, RowChange]:
    """Returns an event's changes, so that none restarts an activity that only combat has."""
    changes = dict(event.changes)
    for id, change in () if live.in_combat or event.combat else event.changes.items():
        row = live.everyone.get(id)
        if row and row.saved.activity and "progress" in change and "activity" not in change:
            changes[id] = change | {"progress": row.at(change["progress"]).rules.leaving_combat()}
    return changes
