"""A forecast of a whole obstacle, in figures."""

from typing import Any

from athletics._core.forecast.passage import Passage
from athletics._core.scene import Scene
from athletics._core.words import percent

from .html import Child, h
from .widgets import facts


def toll_told(scene: Scene[Any], found: Passage) -> str:
    """The harm to expect from the way itself. Empty if there is next to none."""
    return f"{round(found.toll)} {scene.toll}" if round(found.toll) else ""


def only_takes_time(found: Passage) -> bool:
    """Whether success is certain, as where retries are free, so that the time is the answer."""
    return found.chance == 1 and bool(round(found.time))


def time_told(scene: Scene[Any], found: Passage) -> str:
    return scene.clock.usually(round(found.time), round(found.rolls))


def figures(label: str, scene: Scene[Any], found: Passage) -> Child:
    """Draws the chance, the usual time and the harm to expect, or why there are none."""
    if found.chance is None:
        return h("p.caution", found.reason)
    shown = [] if only_takes_time(found) else [(label, percent(found.chance))]
    if round(found.time):
        shown.append(("Usually takes", time_told(scene, found)))
    if toll := toll_told(scene, found):
        shown.append(("Expect about", toll))
    return facts(shown, "facts.big")
