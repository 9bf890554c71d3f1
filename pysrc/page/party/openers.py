"""Opens the editor from other features, which import it only then."""

from typing import Any

from athletics._games import GAMES
from athletics._play.history import edits

from ..app.actions import action
from ..app.dialog import Ask
from ..app.model import Model


@action
def edit_abilities(model: Model, who: str) -> None:
    from ..party import editor

    editor.edit.perform(model, who, True)


@action
def record_harm(model: Model, who: str, name: str) -> None:
    from .effects import Harmed

    model.dialog = Harmed(model.member(who)).ask(name)


@action
def ask_for_stat(model: Model, who: str, name: str) -> None:
    """Asks for a stat that someone lacks, and that an obstacle cannot do without."""
    member = model.member(who)
    field = GAMES[member.game].fields[name]
    title = f"{member.name}'s {field.label}"
    model.dialog = Ask(title, field, field.default, "Save", save_stat.awaiting(who, name))


@action
def save_stat(model: Model, who: str, name: str, value: Any) -> None:
    edits.edit(model.campaign, model.member(who), {name: value})
