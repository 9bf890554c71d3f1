"""A character as a link: sending one, and receiving one."""

from athletics._core.links import LONGEST
from athletics._games import GAMES
from athletics._play.campaigns.campaign import Campaign
from athletics._play.history import edits
from athletics._play.party.character import Character, new_character
from athletics._play.party.character_link import character_file, character_from_link, character_link

from ..app.actions import StaleActionError, action
from ..app.dialog import Confirm, Dialog, finish, open_dialog
from ..app.drawing.html import Child, Html
from ..app.drawing.widgets import button, button_row
from ..app.model import Model
from ..app.requests import Download
from ..app.sharing import share
from . import preview


class ReceiveCharacter(Dialog):
    """A character's link. It updates them where they are, even in another campaign."""

    def __init__(self, model: Model, query: str) -> None:
        self.query = query
        others = (each for each in model.campaigns.in_use() if each is not model.campaign)
        self.homes = [each for each in (model.campaign, *others) if self.known_in(each)]
        self.home = self.homes[0] if self.homes else model.campaign
        self.new = character_from_link(query, self.home.party)
        self.namesake = "" if self.homes else _namesake(model, self.new)
        verb = "Update" if self.homes or self.namesake else "Add"
        where = "" if self.home is model.campaign else f" in {self.home.name}"
        super().__init__(f"{verb} {self.new.name}{where}?", verb)

    def known_in(self, campaign: Campaign) -> bool:
        return bool(campaign.party.get(character_from_link(self.query, campaign.party).id))

    def _read(self, campaign: Campaign, namesake: str) -> Character:
        """Reads the link. As with an import, a namesake's wounds and spent points stay."""
        new = character_from_link(self.query, campaign.party, namesake)
        if not (old := campaign.party.get(namesake)):
            return new
        tallies = {name: old.values[name] for name in GAMES[new.game].tallies}
        return new_character(new.id, new.game, {**new.values, **tallies})

    def confirm(self, model: Model) -> None:
        self.take_into(model, self.home, self.namesake and model.member(self.namesake).id)

    def take_into(self, model: Model, campaign: Campaign, id: str = "") -> None:
        if not campaign.in_use:
            raise StaleActionError
        with campaign.up_to_date():
            new = self._read(campaign, id)
            if old := campaign.party.find(new.id):
                edits.update(campaign, old, new.values)
            else:
                campaign.add_character(new)
        if campaign is model.campaign:
            model.choose(model.member(new.id))
        else:
            model.tell(f"Updated {new.name} in {campaign.name}.")

    def body(self, model: Model) -> Child:
        def into(campaign: Campaign, label: str) -> Html:
            return button(label, receive_into(self.version, campaign.slot))

        others = [into(each, f"Update in {each.name} instead") for each in self.homes[1:]]
        if self.home is not model.campaign:
            others.append(into(model.campaign, f"Add to {model.campaign.name} instead"))
        if self.namesake:
            others.append(into(model.campaign, "Add as a new character"))
        new = self._read(self.home, self.namesake)
        return preview.received(
            new, self.home.party.find(new.id), model.display
        ), others and button_row(others)


def _namesake(model: Model, new: Character) -> str:
    """Finds the id of a member with the same name, such as one whom the GM has typed in."""
    members = (who for who in model.campaign.party.members(new.game) if not who.sample)
    return next((who.id for who in members if who.name.casefold() == new.name.casefold()), "")


def receive(model: Model, query: str) -> None:
    model.dialog = ReceiveCharacter(model, query)


@action
def receive_into(model: Model, version: str, slot: str) -> None:
    dialog: ReceiveCharacter = open_dialog(model, version)
    dialog.take_into(model, model.campaigns.at(slot))
    finish(model, dialog)


@action
def share_character(model: Model, who: str) -> None:
    character = model.member(who)
    model.campaign.party.save(character)  # A later link must have the same id.
    title, link = f"Send {character.name}", character_link(character)
    if len(link) <= LONGEST:
        about = "Whoever opens this gets a copy. Opening a later link updates that copy."
        share(model, title, link, about)
    else:
        lines = [
            f"{character.name} is too long for a link, so send them as a file.",
            "Whoever gets it taps Import in Party. A later file or link updates that copy.",
        ]
        model.dialog = Confirm(title, lines, "Download as a file", download(who))


@action
def download(model: Model, who: str) -> None:
    character = model.member(who)
    model.requests.append(Download(character.name, "json", [character_file(character)]))
