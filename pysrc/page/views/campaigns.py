"""Campaigns and game nights, wherever they show. With only one campaign, the word never does."""

from athletics._core.words import counted
from athletics._play.campaigns.campaign import Campaign
from athletics._play.campaigns.campaigns import ALL_LOGS, MOST_CAMPAIGNS, ROOM
from athletics._play.log import LIMIT
from athletics._play.routes.saved import MOST_ROUTES

from ..model import campaigns, data
from ..model.model import Model
from .art import art_of
from .html import Child, h
from .icons import icon
from .widgets import button, row, tickbox


def megabytes(size: int) -> str:
    return f"{size / 1e6:.1f} MB" if size >= 1e5 else f"{max(1, round(size / 1e3))} kB"


def switcher(model: Model, *, sizes: bool = False) -> Child:
    logged = model.campaigns.log_sizes() if sizes else {}

    def line(campaign: Campaign) -> Child:
        here = campaign is model.campaign
        entries = counted(logged.get(campaign.id, 0), "log entry", "log entries")
        about = sizes and h("small", f"{megabytes(campaign.store.size())} · {entries}")
        label = h("span", h("b", campaign.name, translate="no"), " ", about), here and icon("tick")
        return h(
            "li",
            button(label, campaigns.switch(campaign.id), "offer", aria_current=here and "true"),
        )

    return h("ul.roster", map(line, model.campaigns.all()))


def in_settings(model: Model) -> Child:
    if not model.several_campaigns:
        return (
            h("h3", "Another group?"),
            h("p", "Each can have its own characters, house rules, routes and log."),
            row(button("Add another group", campaigns.ask_for_new(), glyph="plus")),
        )
    id = model.campaign.id
    return (
        h("h3", "Campaigns"),
        switcher(model, sizes=True),
        h("p.hint", f"These settings, and the buttons below, are for {model.campaign.name}."),
        row(
            button("Rename", campaigns.ask_to_rename(id), glyph="pencil"),
            button("Back up this campaign", data.make_backup(id), glyph="download"),
            button("Delete", campaigns.ask_to_delete(id), glyph="trash"),
            button("Add a campaign", campaigns.ask_for_new(), glyph="plus"),
        ),
    )


def room(model: Model) -> Child:
    used = model.campaigns.disk.used()
    limits = f"The log keeps {LIMIT} entries, and there can be {MOST_ROUTES} routes."
    if model.several_campaigns:
        limits = (
            f"There can be {MOST_CAMPAIGNS} campaigns, each with {MOST_ROUTES} routes. A log keeps "
            f"up to {LIMIT} entries, and the logs share {ALL_LOGS}. Each pushes out only its own "
            "oldest, and warns you first."
        )
    return (
        h(
            "label.room",
            f"{megabytes(used)} used of about {megabytes(ROOM)}",
            h("meter", value=used, max=ROOM),
        ),
        h("p.hint", limits),
    )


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
                        campaigns.send(dialog.who, other.id, word == "Move"),
                    )
                    for word in ("Copy", "Move")
                ),
            ),
        )

    others = (other for other in model.campaigns.all() if other is not model.campaign)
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
        h("p.hint", "It marks the log, which can then be shown and exported night by night."),
    )
