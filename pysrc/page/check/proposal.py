"""The check that the main button would make, and its odds."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from athletics._core.attempt import Attempt, Boosts
from athletics._core.check import Check
from athletics._core.fields import Values
from athletics._core.forecast.passage import Passage, passage
from athletics._core.odds import Odds, odds
from athletics._core.scene import Progress, Scene
from athletics._core.units import Display
from athletics._core.words import counted, percent
from athletics._games import GAMES

_ALL_BUT_CERTAIN = 0.99


class Proposal(NamedTuple):
    """All that the odds depend on, in a form that can be compared and hashed."""

    skill: Callable[[Values], Check]
    values: tuple[tuple[str, object], ...]
    boosts: tuple[tuple[str, int], ...]

    @property
    def version(self) -> str:
        return str(hash(self))


def proposal(check: Check, boosts: Boosts) -> Proposal:
    return Proposal(type(check), tuple(check.values.items()), tuple(boosts.items()))


@lru_cache(maxsize=96)
def weighed(proposed: Proposal) -> tuple[Attempt, Odds]:
    check = proposed.skill(dict(proposed.values))
    attempt = Attempt(check, None, dict(proposed.boosts), {})
    return attempt, odds(check, attempt.adjust)


class Outlook(NamedTuple):
    """How a whole obstacle is likely to go."""

    end: str  # "to the top"
    scene: Scene[Any]
    passage: Passage

    @property
    def told(self) -> str:
        """The usual number of rolls, and the chance unless it is all but certain."""
        chance, rolls = self.passage.chance, round(self.passage.rolls)
        if chance is None:
            return ""
        if chance > _ALL_BUT_CERTAIN and rolls:
            return f"~{counted(rolls, 'roll')} {self.end}"
        return f"{percent(chance)} {self.end}" + (f" in ~{rolls} rolls" if rolls > 1 else "")


@lru_cache(maxsize=24)
def outlook(proposed: Proposal, display: Display) -> Outlook | None:
    """Forecasts the obstacle on the form, without any dice bought for this one roll."""
    attempt, now = weighed(proposed)
    if not (now.tests and (check := attempt.check).whole_way):
        return None
    scene = scene_of_one(check, display)
    return Outlook(check.whole_way, scene, passage(scene))


def scene_of_one(check: Check, display: Display) -> Scene[Any]:
    """The start of a scene for a form's check, with the scene's own inputs at their defaults."""
    kind = GAMES[check.game].scenes[check.key]
    goal = {name: field.default for name, field in kind.goals.items()}
    return kind(check, goal, Progress(), display)
