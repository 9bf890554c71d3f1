"""A scene in words: how it stands, and a short account of it."""

from collections import Counter
from typing import Any

from ..._core.crossing import Crossing
from ..._core.scene import BAD_END, GOOD_END, Scene
from ..._core.words import listed, ordinal, plain_marks
from . import chase
from .lane import Lane
from .lineup import Lineup


def obstacle_told(scene: Scene[Any]) -> str:
    """In a line."""
    set_here = (
        field.label if value is True else f"{field.label} {field.show(value, scene.say)}"
        for name, field in scene.goals.items()
        if (value := scene.goal[name]) and not (field.rare and value == field.default)
    )
    return ", ".join(filter(None, (scene.about(), *set_here)))


def about(lineup: Lineup) -> str:
    return obstacle_told(lineup.scene)


def clock(lineup: Lineup) -> str:
    lanes = lineup.lanes
    if not lineup.scene.timed:
        done = len(lanes) - len(lineup.unfinished)
        return f"{done} of {len(lanes)} done" if len(lanes) > 1 else ""
    scene = next(iter(lineup.up or lanes), lineup).scene
    own = lanes[0].scene.count() if len(lanes) == 1 else ""
    begun = "Under way" if lineup.saved.past and not lineup.time else scene.clock(lineup.time)
    return " · ".join(filter(None, (begun, own)))


def standing(lineup: Lineup, lane: Lane) -> str:
    """A row's trouble, its place in a race, its gap in a chase, or a time far from the clock."""
    if alarm := lane.scene.alarm():
        return alarm
    if lane.row.chase.caught_by:
        return f"Caught by {lineup.name(lane.row.chase.caught_by)}"
    if place := lineup.places.get(lane.id):
        return ordinal(place)
    if not (lineup.is_chase and isinstance(lane.scene, Crossing)):
        ahead = lane in lineup.movers and lane.time > lineup.time + lane.scene.turn
        return f"At {lane.scene.when(lane.time).lower()}" * ahead
    pursuer = lane.row.chase.pursuer
    if lane.ended or not (near := chase.nearest(lineup, lane)):
        return "Pursuer" if pursuer else "Escaped" * (lane.progress.stage == GOOD_END)
    other, gap = near
    side = "behind" if (gap > 0) == pursuer else "ahead of"
    return (
        f"{lane.scene.length(abs(gap))} {side} {other.name}" if gap else f"Level with {other.name}"
    )


def last_step(lineup: Lineup, lane: Lane) -> str:
    if lane.who.gone:
        return "Gone from the party"
    if lane.carried:
        return f"Carried by {lineup.name(lane.row.carrier)}"
    if not (step := lineup.told.get(lane.id)):
        return ""
    return step.text if step.row == lane.id else f"With {lineup.name(step.row)}: {step.text}"


def setback(lineup: Lineup, lane: Lane) -> str:
    """What went wrong for them, if anything did."""
    if lane.in_play and lane.blocked:
        return lane.blocked.partition(". ")[0].rstrip(".")
    return last_step(lineup, lane) if lane.progress.stage == BAD_END else ""


def headline(lineup: Lineup) -> str:
    """How it ended, or how far it has got, and how long that took."""
    lanes, saved = lineup.lanes, lineup.saved
    if len(lanes) == 1:
        ended = last_step(lineup, lanes[0]) if lanes[0].ended else lanes[0].scene.gauge().label
    elif not lineup.scene.timed and (first := [id for id, n in lineup.places.items() if n == 1]):
        ended = f"{listed(map(lineup.name, first))} {'wins' if len(first) == 1 else 'tie'}"
    else:
        counts = Counter(filter(None, (_ending(lineup, lane) for lane in lanes)))
        ended = ", ".join(
            f"{n} {words}" for words, n in sorted(counts.items(), key=lambda c: -c[1])
        )
    done = not lineup.unfinished or (lineup.stuck and len(lanes) > 1)
    state = "" if done else "Abandoned" if saved.abandoned else "In progress"
    took = lineup.scene.took(lineup.taken) if lineup.scene.timed and lineup.taken > 0 else ""
    return " · ".join(filter(None, (": ".join(filter(None, (state, ended))), took)))


def row_lines(lineup: Lineup) -> list[str]:
    def line(lane: Lane) -> str:
        far = "" if lane.progress.over else lane.scene.gauge().label
        parts = (
            standing(lineup, lane),
            setback(lineup, lane) or last_step(lineup, lane),
            far,
            "Left" * lane.row.left,
        )
        return f"{lane.name}: {'. '.join(filter(None, parts))}"

    last = len(lineup.everyone) + 1
    return [
        line(n)
        for n in sorted(lineup.everyone.values(), key=lambda n: lineup.places.get(n.id, last))
    ]


def brief(lineup: Lineup) -> str:
    """One line, for a MUSH or a chat."""
    title = lineup.saved.name + (f" ({told})" if (told := about(lineup)) else "")
    if len(lineup.everyone) == 1:
        return plain_marks(
            f"{next(iter(lineup.everyone.values())).name}: {title} | {headline(lineup)}"
        )
    return plain_marks(" | ".join([title, headline(lineup), *row_lines(lineup)]))


def _ending(lineup: Lineup, lane: Lane) -> str:
    chased, stage = lineup.is_chase, lane.progress.stage
    if chased and lane.row.chase.pursuer:
        return ""
    if lane.row.chase.caught_by:
        return "caught"
    if lane.in_play and lane.blocked:
        return "could not try"
    if chased and lane.progress.stage == GOOD_END:
        return "escaped"
    return lineup.scene.endings().get(stage, stage * bool(lane.scene.alarm()))
