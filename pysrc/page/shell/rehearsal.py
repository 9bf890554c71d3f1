"""Warms the page up with checks that no one sees, since code is slow the first time it runs."""

from collections.abc import Iterator

from athletics._core.check import Skill
from athletics._games import GAMES
from athletics._play.campaigns.campaigns import Campaigns

from ..app.model import Device
from ..check import actions as check_actions
from ..check.state import CheckState
from . import frames
from .navigation import new_model
from .views import VIEWS, view_named


def rehearsal(first: Skill) -> Iterator[object]:
    """Does one small piece of work for each item that it yields."""
    yield _rehearse(first)
    for game in GAMES.values():
        yield from map(_rehearse, game.skills)
    yield from map(view_named, VIEWS)


def _rehearse(skill: Skill) -> object:
    model = new_model(Campaigns(None), {}, Device())
    model.run(check_actions.pick_skill(skill.key))
    model.run(check_actions.roll(CheckState.of(model).version, False))
    return frames.at_once(model), frames.next_frame(model)
