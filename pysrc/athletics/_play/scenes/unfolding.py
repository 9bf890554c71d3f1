"""Computes a scene's rows, clock, catches and story from its events.

Nothing here knows a rule of any game, so later rules cannot change what an older scene says.
"""

from fractions import Fraction
from math import ceil, floor

from ..._core.game import Shift
from ..._core.scene import GOOD_END
from ..history.entry import DAMAGE, Entry, total
from . import chase
from .moment import BREAKS_FREE, NEXT_PASS, Event, Meanwhile, Moment, SavedRow, StoryLine, Waiting

Story = tuple[StoryLine, ...]
_PLACING = {"progress", "pursuer", "sits_out", "left"}


def after(moment: Moment, entry: Entry, event: Event, turn: int) -> Moment:
    """Returns the moment just after an event. `turn` is the length of a turn."""
    before = caught_up(moment, event.waiting, turn)
    rows = dict(before.rows)
    for id, change in event.changes.items():
        old = rows.get(id, SavedRow())
        rows[id] = new = old._replace(**change)
        if "progress" in change:
            takes_time = event.move and not before.in_combat
            rows[id] = new._replace(trail=chase.trail(old, before.clock) if takes_time else ())
    moment = Moment(
        event.setup or before.setup,
        rows,
        max(before.clock, event.not_before),
        _story_after(before.story, entry, event),
        entry.id,
        event.combat or before.combat,
    )
    if event.move == BREAKS_FREE:
        moment = chase.freed(moment, event.changes)
    elif event.move == NEXT_PASS and moment.clock > before.clock and moment.is_chase:
        moment = chase.at_the_end_of_a_turn(moment, event.waiting)
    elif not (event.move or event.combat):
        placed = [id for id, change in event.changes.items() if _PLACING & change.keys()]
        moment = chase.lined_up(moment, placed)
    # Now, and not only at the next event, or pausing the scene would take its catches back.
    return caught_up(moment, event.waiting, turn)


def caught_up(moment: Moment, waiting: Waiting, turn: int) -> Moment:
    """Advances the clock to the earliest unfinished row, with any catches. Not in combat."""
    if moment.in_combat:
        return moment
    time = _furthest_behind(moment, waiting, turn)
    while moment.is_chase and (end := (floor(moment.clock / turn) + 1) * turn) <= time:
        moment = chase.at_the_end_of_a_turn(moment._replace(clock=Fraction(end)), waiting)
        time = _furthest_behind(moment, waiting, turn)
    moment = moment._replace(clock=max(moment.clock, time))
    for id in unfinished(moment, turn):
        if (progress := moment.rows[id].progress).time < moment.clock:
            moment = moment.with_row(id, progress=progress.waiting_until(moment.clock), trail=())
    return moment


def unfinished(moment: Moment, turn: int, gone: frozenset[str] = frozenset()) -> list[str]:
    """Returns the ids of unfinished rows. A pursuer is finished once no quarry can be caught."""
    rows = {id: row for id, row in moment.rows.items() if not (row.left or id in gone)}
    going = [id for id, row in rows.items() if not row.ended]
    if not moment.is_chase or any(not rows[id].pursuer for id in going):
        return going
    # A quarry who has arrived may still be caught at the end of a turn before that.
    arrivals = (
        row.progress.finish
        for row in rows.values()
        if row.progress.stage == GOOD_END and not (row.pursuer or row.caught_by)
    )
    last_chance = (ceil(max(arrivals, default=0) / turn) - 1) * turn
    return [
        id for id in going if rows[id].progress.time < last_chance or chase.is_falling(rows[id])
    ]


def _furthest_behind(moment: Moment, waiting: Waiting, turn: int) -> Fraction:
    going = unfinished(moment, turn)
    if movers := [id for id in going if id not in waiting.stuck and id not in waiting.away]:
        return min(moment.rows[id].progress.time for id in movers)
    return moment.clock if waiting.away.intersection(going) else moment.taken


def _story_after(story: Story, entry: Entry, event: Event) -> Story:
    for row in dict.fromkeys((event.row, *event.meanwhile)):
        own = Meanwhile(event.text if event.notable else "", event.cause)
        text, cause = event.meanwhile.get(row, own)
        harm = total(c.moved for c in entry.changes if (c.why, c.who) == (DAMAGE, row))
        if harm and cause:
            story, harm = _with_toll(story, row, cause, harm), {}
        if text or harm:
            story += (StoryLine(row, text or event.text, event.when, harm, entry=entry.id),)
    return story


def _with_toll(story: Story, row: str, cause: str, harm: Shift) -> Story:
    """Adds harm to the story line that totals a row's harm from one cause."""
    for n, line in enumerate(story):
        if (line.row, line.cause) == (row, cause):
            return (*story[:n], line._replace(harm=total([line.harm, harm])), *story[n + 1 :])
    return (*story, StoryLine(row, "", harm=harm, cause=cause))
