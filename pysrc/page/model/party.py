"""Switching, copying, receiving and deleting characters."""

from athletics._core.fields import Text
from athletics._play import edits
from athletics._play.character import Character, new_character
from athletics._play.character_link import character_from_link, free_id
from athletics._play.ledger import NAME
from athletics._play.party import DAYS_KEPT
from athletics._play.storage.records import new_id

from .actions import LateError, action
from .dialog import Confirm, Dialog
from .editor import join
from .model import Model


class Switcher(Dialog):
    pass


class ReceiveCharacter(Dialog):
    def __init__(self, new: Character, known: bool) -> None:
        verb = "Update" if known else "Add"
        super().__init__(f"{verb} {new.name}?", verb)
        self.new = new

    def confirm(self, model: Model) -> None:
        party = model.campaign.party
        new = self.new._replace(id=free_id(party, self.new.id, self.new.game))
        if old := party.find(new.id):
            edits.update(model.campaign, old, new.values)
            model.choose(model.member(new.id))
        else:
            join(model, new)


def receive(model: Model, query: str) -> None:
    new = character_from_link(query, model.campaign.party)
    model.dialog = ReceiveCharacter(new, bool(model.campaign.party.get(new.id)))


@action
def show_switcher(model: Model) -> None:
    model.dialog = Switcher("Who is playing?")


@action
def choose(model: Model, who: str) -> None:
    model.choose(model.member(who))
    model.dialog = None


@action
def duplicate(model: Model, who: str) -> None:
    original, suffix = model.member(who), " (copy)"
    name = original.name[: Text.LONGEST - len(suffix)].rstrip() + suffix
    join(model, new_character(new_id(), original.game, {**original.particulars, NAME.name: name}))


@action
def ask_to_delete(model: Model, who: str) -> None:
    name = model.member(who).name
    lines = [f"{name} can be brought back from the Party view for {DAYS_KEPT} days."]
    model.dialog = Confirm(f"Delete {name}?", lines, "Delete", delete(who))


@action
def delete(model: Model, who: str) -> None:
    character = model.member(who)
    edits.delete(model.campaign, character)
    model.tell(f"Deleted {character.name}.", undo=True)


@action
def bring_back(model: Model, who: str) -> None:
    if not (character := model.campaign.party.saved(who)) or not character.gone:
        raise LateError
    edits.bring_back(model.campaign, character)
    model.choose(model.member(who))
    model.tell(f"{character.name} is back.")
