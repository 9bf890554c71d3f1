"""Buttons on every form that open something large, which is imported only then."""

from ..app.actions import action
from ..app.model import Model


@action
def set_scene(model: Model, who: str, skill: str, party: bool) -> None:
    from ..scene.setup import SetScene

    model.expect(who, skill)
    model.dialog = SetScene(model, party=party)


@action
def add_to_route(model: Model, who: str, skill: str) -> None:
    from ..routes.obstacles import AddStep

    model.expect(who, skill)
    model.dialog = AddStep(model)


@action
def edit_abilities(model: Model, who: str) -> None:
    from ..party import editor

    editor.edit.perform(model, who, True)


@action
def record_harm(model: Model, who: str, name: str) -> None:
    from ..party.editor import EditEffect, Harmed

    if field := (holder := Harmed(model.member(who))).field:
        model.dialog = EditEffect(holder, field, None, {"name": name, "amount": -1})
        model.dialog.parent = None
