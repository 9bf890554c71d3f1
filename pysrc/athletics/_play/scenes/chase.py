"""Who has caught whom, at the end of each turn."""

from fractions import Fraction
from itertools import pairwise
from math import floor

from ..._core.scene import GOING, GOOD_END
from .live import LiveScene
from .row import LiveRow
from .saved import SavedScene

_POINTS_KEPT = 16


def lined_up(saved: SavedScene, id: str) -> SavedScene:
    """Notes who starts behind whom, after a row has joined, moved its start or changed sides."""
    for quarry, saved_row in saved.rows.items():
        behind = {
            who: saved_row.chase.behind.get(who, True)
            for who, other in saved.rows.items()
            if other.chase.pursuer and not saved_row.chase.pursuer
            if (
                other.progress.covered < saved_row.progress.covered
                if id in (who, quarry)
                else who in saved_row.chase.behind
            )
        }
        if behind != saved_row.chase.behind:
            saved = saved.with_chase(quarry, behind=behind)
    return saved


def judged(live: LiveScene) -> SavedScene:
    """Makes every catch up to the scene's clock."""
    saved, turn = live.saved, live.rules.turn
    for row in live.rows:
        saved = saved.with_chase(row.id, trail=_trail(row, saved.judged))
    for n in range(floor(saved.judged / turn) + 1, floor(live.time / turn) + 1):
        at = Fraction(n * turn)
        where = {n.id: _position(saved, n, at) for n in live.rows if _in_it(n, at)}
        for id in where:
            saved = _turn_ended(saved, id, where, at)
    return saved._replace(judged=max(saved.judged, live.time))


def rewound(saved: SavedScene, time: Fraction) -> SavedScene:
    """Forgets the catches after a time, so that they are judged again."""
    for id, saved_row in saved.rows.items():
        if saved_row.chase.caught_by and saved_row.chase.caught_at > time:
            saved = saved.with_chase(id, caught_by="", caught_at=Fraction(0))
    return saved._replace(judged=min(saved.judged, time))


def nearest(live: LiveScene, row: LiveRow) -> tuple[LiveRow, Fraction] | None:
    """Whoever is closest on the other side, and how far the quarry is ahead."""
    pursuer = row.saved.chase.pursuer
    gaps = [
        (other, (other.progress.covered - row.progress.covered) * (1 if pursuer else -1))
        for other in live.unfinished
        if other.saved.chase.pursuer != pursuer
    ]
    return min(gaps, key=lambda pair: abs(pair[1]), default=None)


def _turn_ended(saved: SavedScene, id: str, where: dict[str, Fraction], at: Fraction) -> SavedScene:
    chase = saved.rows[id].chase
    near = [] if chase.caught_by else [who for who in chase.behind if who in where]
    if level := [who for who in near if chase.behind[who] and where[who] >= where[id]]:
        return saved.with_chase(id, caught_by=max(level, key=where.__getitem__), caught_at=at)
    shaken_off = {who: True for who in near if where[who] < where[id] and not chase.behind[who]}
    return saved.with_chase(id, behind={**chase.behind, **shaken_off}) if shaken_off else saved


def _in_it(row: LiveRow, at: Fraction) -> bool:
    progress = row.progress
    if row.out or row.paused or row.carried:
        return False
    if progress.stage == GOOD_END:  # A quarry who has finished has escaped.
        return row.saved.chase.pursuer or progress.finish > at
    return (
        progress.stage == GOING or row.time > at or not (progress.over or row.saved.chase.pursuer)
    )


def _trail(row: LiveRow, known: Fraction) -> dict[Fraction, Fraction]:
    arrived = row.progress.stage == GOOD_END
    now = row.progress.finish if arrived else row.time
    earlier = sorted(point for point in row.saved.chase.trail.items() if point[0] < now)
    spare = sum(time < known for time, _ in earlier) - _POINTS_KEPT
    return dict([*earlier[max(0, spare) :], (now, row.progress.covered)])


def _position(saved: SavedScene, row: LiveRow, at: Fraction) -> Fraction:
    """How far someone was at a time. Within a step, they are taken to move evenly."""
    points = list(saved.rows[row.id].chase.trail.items())
    for (start, here), (end, there) in pairwise(points):
        if start <= at <= end:
            return here + (there - here) * (at - start) / (end - start)
    return points[0][1] if at < points[0][0] else points[-1][1]
