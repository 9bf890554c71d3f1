"""Campaigns and game nights, wherever they show. With only one campaign, the word never does."""

from athletics._play.campaigns.campaign import Campaign
from athletics._play.campaigns.nights import usual_name

from ..app.drawing.art import art_of
from ..app.drawing.html import Child, h
from ..app.drawing.icons import icon
from ..app.drawing.widgets import Deleted, button, button_row, day_of, deleted_fold, tickbox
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
    """With the time, since a campaign that was replaced twice is here twice under one name."""
    slot, when = campaign.slot, f"Deleted {day_of(campaign.about.deleted, with_time=True)}"
    return Deleted(campaign.name, when, campaigns.bring_back(slot), campaigns.ask_to_erase(slot))


def destinations(model: Model, dialog: campaigns.SendCharacter) -> Child:
    def line(other: Campaign) -> Child:
        there = other.party.get(dialog.who)
        return h(
            "div.stack.tight",
            h("h3", other.name),
            there and h("p.hint", f"{there.name} is there already, and would be updated."),
            h(
                "div.row.spread",
                (
                    button(
                        (word, h("span.unseen", f" to {other.name}")),
                        campaigns.send(dialog.who, other.slot, word == "Move"),
                    )
                    for word in ("Copy", "Move")
                ),
            ),
        )

    others = (other for other in model.campaigns.in_use() if other is not model.campaign)
    return map(line, others), h(
        "p.hint", "Their stats and wounds go with them. Their log stays here."
    )


def new_night(model: Model, dialog: campaigns.NewNight) -> Child:
    boxes = [
        tickbox(
            h("span", who.name, " ", art_of(who.game).status(who.values)),
            campaigns.tick_for_rest.awaiting(dialog.serial, who.id),
            who.id in dialog.ticked,
        )
        for who in model.campaign.party.members(model.skill.game)
    ]
    return (
        bool(dialog.rests) and h("fieldset", h("legend", "For"), boxes),
        h(
            "p.hint",
            f"It marks the log as “{dialog.values['name'] or usual_name(model.campaign)}”. ",
            "The log can then be shown and exported night by night.",
        ),
    )
