"""Changes a scene by logging events. All that one tap does is one step of Undo."""

from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from ..._core.account import Account
from ..._core.scene import BAD_END, FALLING, GOING, GOOD_END, Progress
from ..history.entry import Entry
from . import summary
from .codec import write_event
from .live import LiveScene
from .moment import Change, Event, Told
from .row import LiveRow
from .saved import NextRoll
from .unfolding import after

# A change to anything else leaves a row's last roll as it is, for good.
_LEAVES_THE_ROLL_OPEN = {"own", "modifier", "told"}


class SceneEditor:
    def __init__(self, live: LiveScene) -> None:
        self.campaign, self.id = live.campaign, live.id
        self.live, self.saved = live, live.saved

    @contextmanager
    def changing(self, label: str) -> Iterator[None]:
        with self.campaign.history.step(label):
            yield
            ended = not self.look().unfinished
            self.campaign.scenes.save(self.id, self.saved._replace(ended=ended))

    def look(self) -> LiveScene:
        """Works `live` out again. That waits for this call, so that a round does it only once."""
        self.live = LiveScene(self.campaign, self.id, self.saved)
        return self.live

    def set_next_roll(self, id: str, next_roll: NextRoll) -> None:
        rolls = {**self.saved.next_rolls, id: next_roll}
        self.saved = self.saved._replace(next_rolls={k: v for k, v in rolls.items() if any(v)})

    def new_entry(self, id: str, text: str) -> Entry:
        """Makes the entry for an event that is no check."""
        live = self.live
        name = live.name(id) if id else ""
        told = Account(name, live.skill.title, summary.about(live), "Scene", [text], [], [])
        return self.campaign.log.new_entry(id, told, self.id)

    def note(self, row: LiveRow, text: str, *, notable: bool = False, **change: Any) -> None:
        """Logs something about one row that is no move. If they are put anywhere, it is now."""
        if "progress" in change:
            change["progress"] = change["progress"].waiting_until(self.live.time)
        self.log(Event(row.id, text, {row.id: {**change, "told": Told(text)}}, notable=notable))
        self.look()

    def log(self, event: Event, entry: Entry | None = None) -> None:
        """Logs an event, in its own entry unless it has one, and brings the cache up to date."""
        entry = entry or self.new_entry(event.row, event.text)
        event = self.completed(event, entry)._replace(previous=self.saved.now.last)
        self.campaign.log.save(entry := entry._replace(event=write_event(self.saved.skill, event)))
        now = after(self.saved.now, entry, event, self.saved.kind.turn)
        self.saved = self.saved._replace(now=now)

    def completed(self, event: Event, entry: Entry) -> Event:
        """Adds to an event what follows for passengers, and all that unfolding it will need."""
        live, changes = self.live, dict(event.changes)
        for id, change in event.changes.items():
            if "progress" in change and id in live.everyone:
                for rider, along in self._passengers_follow(live.everyone[id], change).items():
                    changes[rider] = {**along, **changes.get(rider, {})}
        for row in live.rows:  # Or they would be carried again once their carrier was healed.
            if (
                row.saved.carrier
                and not row.carrier
                and changes.keys() & {row.id, row.saved.carrier}
            ):
                changes[row.id] = {"carrier": "", **changes.get(row.id, {})}
        last_roll = entry.id if entry.replay else ""
        for id, change in changes.items():
            if change.keys() - _LEAVES_THE_ROLL_OPEN:
                changes[id] = {**self._side_effects(id, change), "last_roll": last_roll, **change}
        progress: Progress | None = changes.get(event.row, {}).get("progress")
        time = progress.time if progress else live.time
        clock = (live.everyone.get(event.row) or live).rules.clock
        when = clock.when(time) if time and live.skill.lasts else ""
        return event._replace(changes=changes, when=when, waiting=live.waiting)

    def _side_effects(self, id: str, change: Change) -> Change:
        """What else changes for a row that moves."""
        if "progress" not in change:
            return {}
        old = self.live.moment.rows.get(id)
        fresh = {"night": self.campaign.scenes.night, "onward": "", "tried_by": ()}
        return {name: new for name, new in fresh.items() if new != getattr(old, name, type(new)())}

    def _passengers_follow(self, carrier: LiveRow, change: Change) -> dict[str, Change]:
        to: Progress = change["progress"]
        found: dict[str, Change] = {}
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
                found[rider.id] = {**found[rider.id], "carrier": "", "told": Told(text)}
        return found
