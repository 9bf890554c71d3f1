"""A character's chance of getting past a step, and what would better it."""

from itertools import combinations
from typing import Any, NamedTuple

from ..._core.fields import Values
from ..._core.scene import Passage, Progress, Scene
from ..._core.units import Display
from ..._core.words import percent
from ..._games import SKILLS
from ..advice import MOST_SHOWN, levers
from .route import Obstacle


class Better(NamedTuple):
    label: str
    passage: Passage


def facing(step: Obstacle, character: Values, display: Display) -> Scene[Any]:
    """Sets someone at the start of an obstacle. `character` has the house rules too."""
    values, goal = step.for_a_scene()
    check = step.kind.facing(SKILLS[step.skill]({**character, **values}), goal)
    return step.kind(check, goal, Progress(), display)


def passage(scene: Scene[Any]) -> Passage:
    reason = scene.blocked(scene.moves()[0])
    return Passage(0.0, reason=reason) if reason else scene.passage()


def would_help(scene: Scene[Any], now: Passage) -> list[Better]:
    def tried(label: str, values: Values) -> Better:
        other = type(scene)(scene.check.but(**values), scene.goal, scene.progress, scene.display)
        return Better(label, passage(other))

    changes = list(levers(scene.check))
    found = [tried(*change) for change in changes]
    if all(better.passage.reason for better in found):  # Two things may each forbid it.
        found = [
            tried(f"{a} and {b.lower()}", x | y) for (a, x), (b, y) in combinations(changes, 2)
        ]
    gains = [
        b
        for b in found
        if b.passage.chance > now.chance and percent(b.passage.chance) != percent(now.chance)
    ]
    return sorted(gains, key=lambda better: -better.passage.chance)[:MOST_SHOWN]


def merit(scene: Scene[Any]) -> float:
    """Orders those who might take an obstacle for the party, from worst to best."""
    return passage(scene).chance
