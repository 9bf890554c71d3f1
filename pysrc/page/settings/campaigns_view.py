"""Campaigns and game nights, wherever they show. With only one campaign, the word never does."""

from athletics._play.campaigns.campaign import Campaign

from ..app.drawing.html import Child, h
from ..app.drawing.icons import icon
from ..app.drawing.widgets import Deleted, button, button_row, day_of, deleted_fold
from ..app.model import Model
from . import backups, campaigns


def switcher(model: Model) -> Child:
    def line(campaign: Campaign) -> Child:
        here = campaign is model.campaign
        label = h("span", h("b", campaign.name, translate="no")), here and icon("tick")
        switch = campaigns.switch(campaign.slot)
        return h("li", button(label, switch, "offer", aria_current=here and "true"))

    return h("ul.roster", map(line, model.campaigns.in_use()))


def in_settings(model: Model) -> Child:
    deleted = deleted_fold([_deleted(campaign) for campaign in model.campaigns.deleted()])
    if not model.several_campaigns:
        return (
            h("h3", "Another group?"),
            h("p", "Each can have its own characters, house rules, routes and log."),
            button_row(button("Add another group", campaigns.ask_for_new(), glyph="plus")),
            deleted,
        )
    slot = model.campaign.slot
    return (
        h("h3", "Campaigns"),
        switcher(model),
        h(
            "p.hint",
            f"These settings, and the buttons below, are for {model.campaign.name}. ",
            "Its backup holds its routes' private notes too.",
        ),
        button_row(
            button("Rename", campaigns.ask_to_rename(slot), glyph="pencil"),
            button("Back up this campaign", backups.make_backup(slot), glyph="download"),
            button("Delete", campaigns.ask_to_delete(slot), glyph="trash"),
            button("Add a campaign", campaigns.ask_for_new(), glyph="plus"),
        ),
        deleted,
    )


def _deleted(campaign: Campaign) -> Deleted:
    """Lists a campaign with its time, since one that was replaced twice is here twice by name."""
    slot, when = campaign.slot, f"Deleted {day_of(campaign.about.deleted, with_time=True)}"
    return Deleted(campaign.name, when, campaigns.bring_back(slot), campaigns.ask_to_erase(slot))
