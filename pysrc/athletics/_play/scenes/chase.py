"""Who has caught whom, at the end of each turn."""

from fractions import Fraction
from itertools import pairwise
from math import floor

from ..._core.scene import GOING, GOOD_END
from .lane import Lane
from .lineup import Lineup
from .saved import SavedScene

_POINTS_KEPT = 16


def lined_up(saved: SavedScene, id: str) -> SavedScene:
    """After a row has joined, moved its start or changed sides: who starts behind whom."""
    for quarry, row in saved.rows.items():
        behind = {
            who: row.chase.behind.get(who, True)
            for who, other in saved.rows.items()
            if other.chase.pursuer and not row.chase.pursuer
            if (
                other.progress.covered < row.progress.covered
                if id in (who, quarry)
                else who in row.chase.behind
            )
        }
        if behind != row.chase.behind:
            saved = saved.with_chase(quarry, behind=behind)
    return saved


def judged(lineup: Lineup) -> SavedScene:
    """With every catch up to the scene's clock."""
    saved, turn = lineup.saved, lineup.scene.turn
    for lane in lineup.lanes:
        saved = saved.with_chase(lane.id, trail=_trail(lane, saved.judged))
    for n in range(floor(saved.judged / turn) + 1, floor(lineup.time / turn) + 1):
        at = Fraction(n * turn)
        where = {n.id: _position(saved, n, at) for n in lineup.lanes if _in_it(n, at)}
        for id in where:
            saved = _turn_ended(saved, id, where, at)
    return saved._replace(judged=max(saved.judged, lineup.time))


def rewound(saved: SavedScene, time: Fraction) -> SavedScene:
    """Ready to be judged again from this time."""
    for id, row in saved.rows.items():
        if row.chase.caught_by and row.chase.caught_at > time:
            saved = saved.with_chase(id, caught_by="", caught_at=Fraction(0))
    return saved._replace(judged=min(saved.judged, time))


def nearest(lineup: Lineup, lane: Lane) -> tuple[Lane, Fraction] | None:
    """Whoever is closest on the other side, and how far the quarry is ahead."""
    pursuer = lane.row.chase.pursuer
    gaps = [
        (other, (other.progress.covered - lane.progress.covered) * (1 if pursuer else -1))
        for other in lineup.unfinished
        if other.row.chase.pursuer != pursuer
    ]
    return min(gaps, key=lambda pair: abs(pair[1]), default=None)


def _turn_ended(saved: SavedScene, id: str, where: dict[str, Fraction], at: Fraction) -> SavedScene:
    chase = saved.rows[id].chase
    near = [] if chase.caught_by else [who for who in chase.behind if who in where]
    if level := [who for who in near if chase.behind[who] and where[who] >= where[id]]:
        return saved.with_chase(id, caught_by=max(level, key=where.__getitem__), caught_at=at)
    shaken_off = {who: True for who in near if where[who] < where[id] and not chase.behind[who]}
    return saved.with_chase(id, behind={**chase.behind, **shaken_off}) if shaken_off else saved


def _in_it(lane: Lane, at: Fraction) -> bool:
    progress = lane.progress
    if lane.out or lane.paused or lane.carried:
        return False
    if progress.stage == GOOD_END:  # A quarry who has finished has escaped.
        return lane.row.chase.pursuer or progress.finish > at
    return (
        progress.stage == GOING or lane.time > at or not (progress.over or lane.row.chase.pursuer)
    )


def _trail(lane: Lane, known: Fraction) -> dict[Fraction, Fraction]:
    arrived = lane.progress.stage == GOOD_END
    now = lane.progress.finish if arrived else lane.time
    earlier = sorted(point for point in lane.row.chase.trail.items() if point[0] < now)
    spare = sum(time < known for time, _ in earlier) - _POINTS_KEPT
    return dict([*earlier[max(0, spare) :], (now, lane.progress.covered)])


def _position(saved: SavedScene, lane: Lane, at: Fraction) -> Fraction:
    """Within a step, they are taken to move evenly."""
    points = list(saved.rows[lane.id].chase.trail.items())
    for (start, here), (end, there) in pairwise(points):
        if start <= at <= end:
            return here + (there - here) * (at - start) / (end - start)
    return points[0][1] if at < points[0][0] else points[-1][1]
