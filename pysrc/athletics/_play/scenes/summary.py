"""A scene in words: how it stands, and a short account of it."""

from collections import Counter
from typing import Any

from ..._core.crossing import Crossing
from ..._core.scene import BAD_END, GOOD_END, Scene
from ..._core.words import listed, ordinal, plain_marks
from . import chase
from .live import LiveScene
from .row import LiveRow


def obstacle_told(rules: Scene[Any]) -> str:
    """Describes an obstacle in a line."""
    set_here = (
        field.label if value is True else f"{field.label} {field.show(value, rules.display)}"
        for name, field in rules.goals.items()
        if (value := rules.goal[name]) and not (field.rare and value == field.default)
    )
    return ", ".join(filter(None, (rules.about(), *set_here)))


def about(live: LiveScene) -> str:
    return obstacle_told(live.rules)


def clock(live: LiveScene) -> str:
    rows = live.rows
    if not live.rules.timed:
        done = len(rows) - len(live.unfinished)
        return f"{done} of {len(rows)} done" if len(rows) > 1 else ""
    rules = next(iter(live.up or rows), live).rules
    own = rows[0].rules.count() if len(rows) == 1 else ""
    begun = "Under way" if live.saved.past and not live.time else rules.clock(live.time)
    return " · ".join(filter(None, (begun, own)))


def standing(live: LiveScene, row: LiveRow) -> str:
    """A row's trouble, its place in a race, its gap in a chase, or a time far from the clock."""
    if alarm := row.rules.alarm():
        return alarm
    if row.saved.chase.caught_by:
        return f"Caught by {live.name(row.saved.chase.caught_by)}"
    if place := live.places.get(row.id):
        return ordinal(place)
    if not (live.is_chase and isinstance(row.rules, Crossing)):
        ahead = row in live.movers and row.time > live.time + row.rules.turn
        return f"At {row.rules.when(row.time).lower()}" if ahead else ""
    pursuer = row.saved.chase.pursuer
    if row.ended or not (near := chase.nearest(live, row)):
        return "Pursuer" if pursuer else ("Escaped" if row.progress.stage == GOOD_END else "")
    other, gap = near
    side = "behind" if (gap > 0) == pursuer else "ahead of"
    return (
        f"{row.rules.length(abs(gap))} {side} {other.name}" if gap else f"Level with {other.name}"
    )


def last_step(live: LiveScene, row: LiveRow) -> str:
    if row.who.gone:
        return "Gone from the party"
    if row.carried:
        return f"Carried by {live.name(row.saved.carrier)}"
    if not (step := live.told.get(row.id)):
        return ""
    return step.text if step.row == row.id else f"With {live.name(step.row)}: {step.text}"


def setback(live: LiveScene, row: LiveRow) -> str:
    """What went wrong for them, if anything did."""
    if row.in_play and row.blocked:
        return row.blocked.partition(". ")[0].rstrip(".")
    return last_step(live, row) if row.progress.stage == BAD_END else ""


def headline(live: LiveScene) -> str:
    """How it ended, or how far it has got, and how long that took."""
    rows, saved = live.rows, live.saved
    if len(rows) == 1:
        ended = last_step(live, rows[0]) if rows[0].ended else rows[0].rules.gauge().label
    elif not live.rules.timed and (first := [id for id, n in live.places.items() if n == 1]):
        ended = f"{listed(map(live.name, first))} {'wins' if len(first) == 1 else 'tie'}"
    else:
        counts = Counter(filter(None, (_ending(live, row) for row in rows)))
        ended = ", ".join(
            f"{n} {words}" for words, n in sorted(counts.items(), key=lambda c: -c[1])
        )
    done = not live.unfinished or (live.stuck and len(rows) > 1)
    state = "" if done else "Abandoned" if saved.abandoned else "In progress"
    took = live.rules.took(live.taken) if live.rules.timed and live.taken > 0 else ""
    return " · ".join(filter(None, (": ".join(filter(None, (state, ended))), took)))


def row_lines(live: LiveScene) -> list[str]:
    def line(row: LiveRow) -> str:
        far = "" if row.progress.over else row.rules.gauge().label
        parts = (
            standing(live, row),
            setback(live, row) or last_step(live, row),
            far,
            "Left" if row.saved.left else "",
        )
        return f"{row.name}: {'. '.join(filter(None, parts))}"

    last = len(live.everyone) + 1
    return [
        line(n) for n in sorted(live.everyone.values(), key=lambda n: live.places.get(n.id, last))
    ]


def brief(live: LiveScene) -> str:
    """One line, for a MUSH or a chat."""
    title = live.saved.name + (f" ({told})" if (told := about(live)) else "")
    if len(live.everyone) == 1:
        return plain_marks(f"{next(iter(live.everyone.values())).name}: {title} | {headline(live)}")
    return plain_marks(" | ".join([title, headline(live), *row_lines(live)]))


def _ending(live: LiveScene, row: LiveRow) -> str:
    chased, stage = live.is_chase, row.progress.stage
    if chased and row.saved.chase.pursuer:
        return ""
    if row.saved.chase.caught_by:
        return "caught"
    if row.in_play and row.blocked:
        return "could not try"
    if chased and row.progress.stage == GOOD_END:
        return "escaped"
    return live.rules.endings().get(stage, (stage if row.rules.alarm() else ""))
