"""Opens the editor from other features, which import it only then."""

from ..app.actions import action
from ..app.model import Model


@action
def edit_abilities(model: Model, who: str) -> None:
    from ..party import editor

    editor.edit.perform(model, who, True)


@action
def record_harm(model: Model, who: str, name: str) -> None:
    from .effects import Harmed

    model.dialog = Harmed(model.member(who)).ask(name)
