"""Code is slow to import and slow the first time it runs, so checks that no one sees pay for it."""

from collections.abc import Iterator
from importlib import import_module

from athletics._core.check import Skill
from athletics._games import GAMES
from athletics._play.campaigns.campaigns import Campaigns

from ..app.model import Device, Model
from ..check import actions as check_actions
from . import frames, navigation


def rehearsal(first: Skill) -> Iterator[object]:
    """One small piece of work for each item."""
    yield _rehearse(first)
    yield import_module("page.shell.dialogs")
    for game in GAMES.values():
        yield from map(_rehearse, game.skills)
    for view in navigation.VIEWS:
        yield frames.view_module(view)


def _rehearse(skill: Skill) -> object:
    model = Model(Campaigns(None), {}, Device())
    model.run(navigation.pick_skill(skill.key))
    model.run(check_actions.roll(model.character.id, skill.key, False))
    return frames.answer(model), frames.chart(model)
