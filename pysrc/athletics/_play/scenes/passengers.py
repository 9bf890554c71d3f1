"""Applies an event to the passengers of the rows that it moves."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from ..._core.scene import BAD_END, FALLING, GOING, GOOD_END, SURFACE, MoveResult, Progress
from .live import LiveScene
from .moment import Event, RowChange, Told
from .row import LiveRow


class WithPassengers(NamedTuple):
    changes: dict[str, RowChange]
    on_the_way: dict[str, MoveResult]  # By passenger, what the time of a move did to them.


def with_passengers(live: LiveScene, event: Event) -> WithPassengers:
    """Adds to an event's changes those of the passengers, who go where their carriers do."""
    changes, on_the_way = dict(event.changes), {}
    for id, change in event.changes.items():
        if "progress" not in change or not (carrier := live.everyone.get(id)):
            continue
        to = change["progress"]
        time = Fraction(0) if live.in_combat else to.spent - carrier.progress.spent
        for rider in _riders(live, carrier, event.changes):
            own = changes.get(rider.id, {})
            progress = own.get("progress", rider.progress)
            if time > 0 and event.move:
                on_the_way[rider.id] = made = rider.rules.elapse(time)
                progress = made.progress
            along = _alongside(carrier, progress, to, surfaces=event.move == SURFACE)
            changes[rider.id] = own | along
    for row in live.rows:  # Or they would be carried again once their carrier was healed.
        if row.saved.carrier and not row.carrier and changes.keys() & {row.id, row.saved.carrier}:
            changes[row.id] = RowChange(carrier="") | changes.get(row.id, {})
    return WithPassengers(changes, on_the_way)


def _riders(live: LiveScene, carrier: LiveRow, changes: Mapping[str, RowChange]) -> list[LiveRow]:
    """Returns the passengers who move with a carrier and are not being put down."""
    riders = (row for row in live.passengers(carrier.id) if row.carried)
    return [row for row in riders if changes.get(row.id, {}).get("carrier", True)]


def _alongside(carrier: LiveRow, own: Progress, to: Progress, *, surfaces: bool) -> RowChange:
    """Returns the change that moves a passenger to the carrier's new position."""
    there = own._replace(
        stage=to.stage if to.stage in (GOOD_END, FALLING) else GOING,
        covered=to.covered,
        time=to.time,
        finish=to.finish,
        fall=to.fall,
        passes_fallen=to.passes_fallen,
    ).unladen()
    if surfaces:
        there = there.breathing()._replace(stage=to.stage)
    if to.stage not in (FALLING, BAD_END) or to.stage == carrier.progress.stage:
        return {"progress": there}
    verb = "Comes up" if surfaces else "Falls" if to.stage == FALLING else "Goes down"
    return {"progress": there, "carrier": "", "told": Told(f"{verb} with {carrier.name}")}
