"""Changes a scene by logging events. All that one tap does is one step of Undo."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from fractions import Fraction
from typing import Unpack

from ..._core.account import Account
from ..._core.scene import BAD_END, FALLING, GOING, GOOD_END
from ..history.entry import Entry
from . import summary
from .codec import write_event
from .live import LiveScene
from .moment import BREAKS_FREE, Event, RowChange, SavedRow, Told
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

    @property
    def live(self) -> LiveScene:
        """The scene after all that has been logged so far."""
        if self._live.saved is not self.saved and not self._frozen:
            self._live = LiveScene(self.campaign, self.id, self.saved)
        return self._live

    @contextmanager
    def changing(self, label: str) -> Iterator[None]:
        """Makes all that is logged inside one step of Undo, and saves the scene."""
        with self.campaign.history.step(label):
            yield
            self.save()

    def save(self) -> None:
        self.campaign.scenes.save(self.id, self.saved._replace(ended=not self.live.unfinished))

    @contextmanager
    def simultaneously(self) -> Iterator[None]:
        """Makes the moves inside all start from the scene as it is now. That is quicker, too."""
        self._live, self._frozen = self.live, True
        try:
            yield
        finally:
            self._frozen = False

    def set_next_roll(self, id: str, next_roll: NextRoll) -> None:
        rolls = {**self.saved.next_rolls, id: next_roll}
        self.saved = self.saved._replace(next_rolls={k: v for k, v in rolls.items() if any(v)})

    def new_entry(self, id: str, text: str) -> Entry:
        """Makes the entry for an event that is no check."""
        live = self.live
        name = live.name(id) if id else ""
        told = Account(name, live.skill.title, summary.about(live), "Scene", [text], [], [])
        return self.campaign.log.new_entry(id, told, self.id)

    def note(
        self, row: LiveRow, text: str, *, notable: bool = False, **change: Unpack[RowChange]
    ) -> None:
        """Logs a change to one row that is no move. Any new progress starts at the clock."""
        if "progress" in change:
            change["progress"] = change["progress"].waiting_until(self.live.time)
        change["told"] = Told(text)
        self.log(Event(row.id, text, {row.id: change}, notable=notable))

    def log(self, event: Event, entry: Entry | None = None) -> None:
        """Logs an event, in its own entry unless it has one, and brings the cache up to date."""
        entry = entry or self.new_entry(event.row, event.text)
        event = self.completed(event, entry)._replace(previous=self.saved.now.last)
        self.campaign.log.save(entry := entry._replace(event=write_event(self.saved.skill, event)))
        now = after(self.saved.now, entry, event, self.saved.kind.turn)
        self.saved = self.saved._replace(now=now)

    def completed(self, event: Event, entry: Entry) -> Event:
        """Adds to an event its side effects on the rows, and all that unfolding it will need."""
        live, changes = self.live, self._with_passengers(event.changes)
        last_roll = entry.id if entry.replay else ""
        for id, change in changes.items():
            if event.because or change.keys() - _LEAVES_THE_ROLL_OPEN:
                changes[id] = self._after_a_move(id, change) | {"last_roll": last_roll} | change
        for id in self._bystanders(event) - changes.keys():
            changes[id] = {"last_roll": ""}
        progress = changes.get(event.row, {}).get("progress")
        time = progress.time if progress else live.time
        clock = (live.everyone.get(event.row) or live).rules.clock
        when = clock.when(time) if time and live.skill.lasts else ""
        return event._replace(changes=changes, when=when, waiting=live.waiting)

    def _bystanders(self, event: Event) -> set[str]:
        """The rows whose last roll an event builds on, so that other dice would make it untrue."""
        rows = self.live.moment.rows
        if event.setup:
            return set(rows)
        found = {rows[event.row].caught_by} if event.move == BREAKS_FREE else set()
        changed = (id for id, change in event.changes.items() if "carrier" in change)
        return (found | {rows[id].carrier for id in changed if id in rows}) & rows.keys()

    def _with_passengers(self, own: Mapping[str, RowChange]) -> dict[str, RowChange]:
        live, changes = self.live, dict(own)
        for id, change in own.items():
            if "progress" in change and id in live.everyone:
                for rider, along in self._passengers_follow(live.everyone[id], change).items():
                    changes[rider] = along | changes.get(rider, {})
        for row in live.rows:  # Or they would be carried again once their carrier was healed.
            dropped = row.saved.carrier and not row.carrier
            if dropped and changes.keys() & {row.id, row.saved.carrier}:
                changes[row.id] = RowChange(carrier="") | changes.get(row.id, {})
        return changes

    def _after_a_move(self, id: str, change: RowChange) -> RowChange:
        """The other fields that change for a row that moves."""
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

    def _passengers_follow(self, carrier: LiveRow, change: RowChange) -> dict[str, RowChange]:
        to = change["progress"]
        found: dict[str, RowChange] = {}
        for rider in (row for row in self.live.passengers(carrier.id) if row.carried):
            # Only where they are comes from the carrier. The rest of their progress is their own.
            there = rider.progress._replace(
                stage=to.stage if to.stage in (GOOD_END, FALLING) else GOING,
                covered=to.covered,
                time=to.time,
                spent=rider.progress.spent + max(to.spent - carrier.progress.spent, Fraction(0)),
                finish=to.finish,
                fall=to.fall,
            )
            found[rider.id] = {"progress": there.unladen()}
            if to.stage in (FALLING, BAD_END):
                text = f"{'Falls' if to.stage == FALLING else 'Goes down'} with {carrier.name}"
                found[rider.id] |= {"carrier": "", "told": Told(text)}
        return found
