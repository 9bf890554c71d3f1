"""Code is slow to import and slow the first time it runs, so checks that no one sees pay for it."""

from collections.abc import Iterator
from importlib import import_module

from athletics._core.check import Skill
from athletics._games import GAMES
from athletics._play.campaigns.campaigns import Campaigns

from .model import checks, navigation
from .model.model import Device, Model
from .views import page


def rehearsal(first: Skill) -> Iterator[object]:
    """One small piece of work for each item."""
    yield _rehearse(first)
    yield import_module("page.views.dialogs")
    for game in GAMES.values():
        yield from map(_rehearse, game.skills)
    for view in navigation.VIEWS:
        yield import_module(f"page.views.{view}")


def _rehearse(skill: Skill) -> object:
    model = Model(Campaigns(None), {}, Device())
    model.run(navigation.pick_skill(skill.key))
    model.run(checks.roll(model.character.id, skill.key, False))
    return page.answer(model), page.chart(model)
