"""Opens the editor from other features, which import it only then."""

from ..app.actions import action
from ..app.model import Model


@action
def edit_abilities(model: Model, who: str) -> None:
    from ..party import editor

    editor.edit.perform(model, who, True)


@action
def record_harm(model: Model, who: str, name: str) -> None:
    from .effects import EditEffect, Harmed

    if field := (holder := Harmed(model.member(who))).field:
        model.dialog = dialog = EditEffect(holder, field, None, {"name": name, "amount": -1})
        dialog.parent = None
