"""Switching, copying, receiving and deleting characters."""

from athletics._core.fields import Text
from athletics._play.history import edits
from athletics._play.party.character import Character, new_character
from athletics._play.party.ledger import NAME
from athletics._play.storage.records import new_id

from ..app.actions import StaleActionError, action
from ..app.dialog import Confirm, Dialog, for_good
from ..app.drawing.characters import character_list
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row
from ..app.model import Model
from ..settings import campaigns_view
from . import editor
from .attendance import choose
from .editor import join


class Switcher(Dialog):
    def body(self, model: Model) -> Child:
        who = model.character
        return (
            character_list(model.campaign.party.members(who.game), who.id, choose),
            button_row(
                button(f"Edit {who.name}", editor.edit(who.id), glyph="pencil"),
                button("Add a character", editor.add(who.game), glyph="plus"),
            ),
            model.several_campaigns and (h("h3.label", "Campaign"), campaigns_view.switcher(model)),
        )


@action
def show_switcher(model: Model) -> None:
    model.dialog = Switcher("Who is playing?")


@action
def duplicate(model: Model, who: str) -> None:
    original, suffix = model.member(who), " (copy)"
    name = original.name[: Text.LONGEST - len(suffix)].rstrip() + suffix
    join(model, new_character(new_id(), original.game, {**original.particulars, NAME.name: name}))


@action
def ask_to_delete(model: Model, who: str) -> None:
    name = model.member(who).name
    lines = [f"{name} can be brought back in the Party view, under Deleted."]
    model.dialog = Confirm(f"Delete {name}?", lines, "Delete", delete(who))


@action
def delete(model: Model, who: str) -> None:
    character = model.member(who)
    edits.delete(model.campaign, character)
    model.tell(f"Deleted {character.name}.", undo=True)


def _deleted(model: Model, who: str) -> Character:
    if not (character := model.campaign.party.saved(who)) or not character.can_come_back:
        raise StaleActionError
    return character


@action
def bring_back(model: Model, who: str) -> None:
    edits.bring_back(model.campaign, character := _deleted(model, who))
    model.choose(model.member(who))
    model.tell(f"{character.name} is back.")


@action
def ask_to_erase(model: Model, who: str) -> None:
    what_goes = "Their stats and wounds go. The log still tells what they did."
    model.dialog = for_good(_deleted(model, who).name, what_goes, erase(who))


@action
def erase(model: Model, who: str) -> None:
    model.campaign.erase_character(character := _deleted(model, who))
    model.tell(f"Deleted {character.name} for good.")
