"""Adding, switching and deleting campaigns, and a new game night."""

from athletics._core.errors import InputError
from athletics._core.fields import Switch, Text
from athletics._play.campaigns import nights
from athletics._play.campaigns.campaign import Campaign
from athletics._play.history import edits

from ..app.actions import StaleActionError, action
from ..app.dialog import Ask, Confirm, Dialog, for_good, open_dialog
from ..app.model import Model
from ..scene.setup import present

NAME = Text("Name of the campaign", "").named("name")
_NIGHT = Text("Name", "", hint="If you want one").named("name")


class SendCharacter(Dialog):
    def __init__(self, model: Model, who: str) -> None:
        super().__init__(f"Copy or move {model.member(who).name}")
        self.who = who


class NewNight(Dialog):
    reads_log = True  # To number the night.

    def __init__(self, model: Model) -> None:
        rests = {k: Switch(label, True).named(k) for k, label in model.game.rests.items()}
        super().__init__("New game night", "Start the night", {_NIGHT.name: _NIGHT, **rests})
        self.rests, self.ticked = list(rests), {who.id for who in present(model)}

    def confirm(self, model: Model) -> None:
        resting = (c for c in model.campaign.party.members(model.skill.game) if c.id in self.ticked)
        rests = [name for name in self.rests if self.values[name]]
        nights.begin(model.campaign, self.values[_NIGHT.name], resting, rests)
        model.tell("A new night has begun.", undo=True)


def _among(campaigns: list[Campaign], slot: str) -> Campaign:
    if not (found := [campaign for campaign in campaigns if campaign.slot == slot]):
        raise StaleActionError
    return found[0]


def _existing(model: Model, slot: str) -> Campaign:
    return _among(model.campaigns.in_use(), slot)


def _unused(model: Model, name: str, by: str = "") -> str:
    if not name:
        raise InputError("Give the campaign a name.")
    if any(c.name.casefold() == name.casefold() and c.slot != by for c in model.campaigns.in_use()):
        raise InputError(f"There is a campaign called {name} already.")
    return name


@action
def switch(model: Model, slot: str) -> None:
    model.open(campaign := _existing(model, slot))
    model.campaigns.choose(campaign)
    model.tell(f"Now in {campaign.name}.")


@action
def ask_for_new(model: Model) -> None:
    model.dialog = Ask("New campaign", NAME, "", "Add", add.awaiting())


@action
def add(model: Model, name: str) -> None:
    """Units and dice are the player's habits, and so come along. House rules do not."""
    campaign = model.campaigns.add(_unused(model, name))
    campaign.preferences.change(model.campaign.preferences.general())
    campaign.preferences.remember(model.skill.key)
    switch.perform(model, campaign.slot)


@action
def ask_to_rename(model: Model, slot: str) -> None:
    name = _existing(model, slot).name
    model.dialog = Ask("Rename the campaign", NAME, name, "Save", rename.awaiting(slot))


@action
def rename(model: Model, slot: str, name: str) -> None:
    campaign = _existing(model, slot)
    campaign.set_about(campaign.about._replace(name=_unused(model, name, by=slot)))


@action
def ask_to_delete(model: Model, slot: str) -> None:
    lines = ["It can be brought back in Settings, under Deleted, with all that it holds."]
    model.dialog = Confirm(f"Delete {_existing(model, slot).name}?", lines, "Delete", delete(slot))


@action
def delete(model: Model, slot: str) -> None:
    campaign = _existing(model, slot)
    if len(model.campaigns.in_use()) < 2:
        raise StaleActionError
    model.campaigns.delete(campaign)
    model.open(model.campaigns.to_open(model.campaign.slot))
    model.tell(f"Deleted {campaign.name}.")


@action
def bring_back(model: Model, slot: str) -> None:
    model.campaigns.bring_back(_among(model.campaigns.deleted(), slot))
    switch.perform(model, slot)


@action
def ask_to_erase(model: Model, slot: str) -> None:
    campaign = _among(model.campaigns.deleted(), slot)
    what_goes = "Its characters, routes, scenes and log go from this browser."
    if any(other.name == campaign.name for other in model.campaigns.in_use()):
        what_goes = f"This is the deleted copy. {what_goes} The one that is in use stays."
    model.dialog = for_good(campaign.name, what_goes, erase(slot))


@action
def erase(model: Model, slot: str) -> None:
    name = (campaign := _among(model.campaigns.deleted(), slot)).name
    model.campaigns.erase(campaign)
    model.tell(f"Deleted {name} for good.")


@action
def offer_to_send(model: Model, who: str) -> None:
    model.dialog = SendCharacter(model, who)


@action
def send(model: Model, who: str, to: str, moving: bool) -> None:
    character, other = model.member(who), _existing(model, to)
    model.campaign.party.save(character)  # A later copy must have the same id.
    model.campaigns.copy_character(character, other)
    model.dialog = None
    if moving and other.store.trouble == "full":
        raise InputError(f"There is no room to save the copy, so {character.name} also stays here.")
    if moving:
        with model.campaign.history.step(
            f"{character.name}'s leaving (a copy stays in {other.name})"
        ):
            edits.delete(model.campaign, character)
    model.tell(f"{'Moved' if moving else 'Copied'} {character.name} to {other.name}.")


@action
def offer_night(model: Model) -> None:
    model.dialog = NewNight(model)


@action
def tick_for_rest(model: Model, serial: int, who: str, on: bool) -> None:
    dialog: NewNight = open_dialog(model, serial)
    dialog.ticked = dialog.ticked - {who} | ({who} if on else set())
