"""Who has caught whom, at the end of each turn."""

from collections.abc import Collection
from fractions import Fraction
from itertools import pairwise

from ..._core.scene import BAD_END, FALLING, GOOD_END
from .moment import Moment, SavedRow, StoryLine, Waiting

Point = tuple[Fraction, Fraction]  # A time, and how far someone was then.


def trail(row: SavedRow, clock: Fraction) -> tuple[Point, ...]:
    """Returns the trail to save when a row moves again, trimmed to start at the clock."""
    points = _path(row)
    passed = sum(time <= clock for time, _ in points)
    return points[max(0, passed - 1) :]


def lined_up(moment: Moment, placed: Collection[str]) -> Moment:
    """Updates each quarry's `clear_of` after rows were placed. A level pursuer counts as behind."""
    if not placed:
        return moment
    pursuers = {id: row for id, row in moment.rows.items() if row.pursuer}
    for id, quarry in moment.rows.items():
        clear_of = tuple(
            who
            for who, pursuer in pursuers.items()
            if (
                pursuer.progress.covered > quarry.progress.covered
                if id in placed or who in placed
                else who in quarry.clear_of
            )
        )
        if not quarry.pursuer and clear_of != quarry.clear_of:
            moment = moment.with_row(id, clear_of=clear_of)
    return moment


def freed(moment: Moment, rows: Collection[str]) -> Moment:
    """Frees quarries. Pursuers who are level or ahead must drop behind before they can catch."""
    for id in rows:
        quarry = moment.rows[id]
        level = tuple(
            who
            for who, other in moment.rows.items()
            if other.pursuer
            and (who == quarry.caught_by or other.progress.covered >= quarry.progress.covered)
        )
        if not quarry.pursuer:
            moment = moment.with_row(id, caught_by="", clear_of=level)
    return moment


def at_the_end_of_a_turn(moment: Moment, waiting: Waiting) -> Moment:
    """Returns the moment with the catches of the turn that ends at its clock."""
    rows, now = moment.rows, moment.clock
    where = {
        id: _position(row, now)
        for id, row in rows.items()
        if id not in waiting.away and _is_in_it(row, now)
    }
    pursuers = [id for id in where if rows[id].pursuer and id not in waiting.stuck]
    for id in (id for id in where if not rows[id].pursuer):
        clear_of = rows[id].clear_of
        after_them = (who for who in pursuers if rows[who].activity == rows[id].activity)
        if level := [who for who in after_them if who not in clear_of and where[who] >= where[id]]:
            catcher = max(level, key=where.__getitem__)
            catch = StoryLine(id, "", caught_by=catcher, entry=moment.last)
            moment = moment.with_row(id, caught_by=catcher)._replace(story=(*moment.story, catch))
        elif shaken_off := {who for who in clear_of if who in where and where[who] < where[id]}:
            still = tuple(who for who in clear_of if who not in shaken_off)
            moment = moment.with_row(id, clear_of=still)
    return moment


def is_falling(row: SavedRow) -> bool:
    return row.progress.stage == FALLING


def _is_in_it(row: SavedRow, now: Fraction) -> bool:
    progress = row.progress
    if row.left or row.sits_out or row.onward or row.caught_by:
        return False
    if progress.stage == GOOD_END:  # A quarry who has finished has escaped.
        return row.pursuer or progress.finish > now
    return progress.stage not in (FALLING, BAD_END) or progress.time > now


def _path(row: SavedRow) -> tuple[Point, ...]:
    progress = row.progress
    time = progress.finish if progress.stage == GOOD_END else progress.time
    return (*row.trail, (time, progress.covered))


def _position(row: SavedRow, time: Fraction) -> Fraction:
    """Returns a row's distance at a time, interpolating linearly within a move."""
    points = _path(row)
    for (start, here), (end, there) in pairwise(points):
        if start <= time < end:
            return here + (there - here) * (time - start) / (end - start)
    return points[0][1] if time < points[0][0] else points[-1][1]
