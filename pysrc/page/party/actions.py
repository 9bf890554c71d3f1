"""Switching, copying, receiving and deleting characters."""

from athletics._core.fields import Text
from athletics._play.campaigns.campaign import Campaign
from athletics._play.history import edits
from athletics._play.party.character import Character, new_character
from athletics._play.party.character_link import character_from_link
from athletics._play.party.ledger import NAME
from athletics._play.storage.records import new_id

from ..app.actions import StaleActionError, action
from ..app.dialog import Confirm, Dialog, finish, for_good, open_dialog
from ..app.model import Model
from .editor import join


class Switcher(Dialog):
    pass


class ReceiveCharacter(Dialog):
    """A character's link. It updates them where they are, even in another campaign."""

    def __init__(self, model: Model, query: str) -> None:
        self.query = query
        others = (each for each in model.campaigns.in_use() if each is not model.campaign)
        self.homes = [each for each in (model.campaign, *others) if self.known_in(each)]
        self.home = self.homes[0] if self.homes else model.campaign
        self.new = character_from_link(query, self.home.party)
        verb = "Update" if self.homes else "Add"
        where = "" if self.home is model.campaign else f" in {self.home.name}"
        super().__init__(f"{verb} {self.new.name}{where}?", verb)

    def known_in(self, campaign: Campaign) -> bool:
        return bool(campaign.party.get(character_from_link(self.query, campaign.party).id))

    def confirm(self, model: Model) -> None:
        self.take_into(model, self.home)

    def take_into(self, model: Model, campaign: Campaign) -> None:
        if not campaign.in_use:
            raise StaleActionError
        with campaign.up_to_date():
            new = character_from_link(self.query, campaign.party)
            if old := campaign.party.find(new.id):
                edits.update(campaign, old, new.values)
            else:
                edits.add(campaign, new)
        if campaign is model.campaign:
            model.choose(model.member(new.id))
        else:
            model.tell(f"Updated {new.name} in {campaign.name}.")


def receive(model: Model, query: str) -> None:
    model.dialog = ReceiveCharacter(model, query)


@action
def receive_into(model: Model, serial: int, slot: str) -> None:
    dialog: ReceiveCharacter = open_dialog(model, serial)
    dialog.take_into(model, model.campaigns.at(slot))
    finish(model, dialog)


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
