"""Adding, switching and deleting campaigns, and a new game night."""

from athletics._core.errors import InputError
from athletics._core.fields import Text
from athletics._play.campaigns.campaign import Campaign

from ..app.actions import StaleActionError, action, still_there
from ..app.dialog import Ask, Confirm, for_good
from ..app.model import Model

NAME = Text("Name of the campaign", "").named("name")


def _among(campaigns: list[Campaign], slot: str) -> Campaign:
    return still_there(next((campaign for campaign in campaigns if campaign.slot == slot), None))


def campaign_in_use(model: Model, slot: str) -> Campaign:
    return _among(model.campaigns.in_use(), slot)


def _unused(model: Model, name: str, by: str = "") -> str:
    if not name:
        raise InputError("Give the campaign a name.")
    if any(c.name.casefold() == name.casefold() and c.slot != by for c in model.campaigns.in_use()):
        raise InputError(f"There is a campaign called {name} already.")
    return name


@action
def switch(model: Model, slot: str) -> None:
    model.open(campaign := campaign_in_use(model, slot))
    model.campaigns.choose(campaign)
    model.tell(f"Now in {campaign.name}.")


@action
def ask_for_new(model: Model) -> None:
    model.dialog = Ask("New campaign", NAME, "", "Add", add.awaiting())


@action
def add(model: Model, name: str) -> None:
    """Adds a campaign.

    Units and dice are the player's habits, and come along; house rules do not.
    """
    campaign = model.campaigns.add(_unused(model, name))
    campaign.preferences.change(model.campaign.preferences.general())
    campaign.preferences.remember(model.skill.key)
    switch.perform(model, campaign.slot)


@action
def ask_to_rename(model: Model, slot: str) -> None:
    name = campaign_in_use(model, slot).name
    model.dialog = Ask("Rename the campaign", NAME, name, "Save", rename.awaiting(slot))


@action
def rename(model: Model, slot: str, name: str) -> None:
    campaign = campaign_in_use(model, slot)
    campaign.set_about(campaign.about._replace(name=_unused(model, name, by=slot)))


@action
def ask_to_delete(model: Model, slot: str) -> None:
    lines = ["It can be brought back in Settings, under Deleted, with all that it holds."]
    model.dialog = Confirm(
        f"Delete {campaign_in_use(model, slot).name}?", lines, "Delete", delete(slot)
    )


@action
def delete(model: Model, slot: str) -> None:
    campaign = campaign_in_use(model, slot)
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
