"""Copying or moving a character to another campaign."""

from athletics._core.errors import InputError
from athletics._play.campaigns.campaign import Campaign
from athletics._play.history import edits

from ..app.actions import action
from ..app.dialog import Dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button
from ..app.model import Model
from ..settings.campaigns import campaign_in_use


class SendCharacter(Dialog):
    def __init__(self, model: Model, who: str) -> None:
        super().__init__(f"Copy or move {model.member(who).name}")
        self.who = who

    def body(self, model: Model) -> Child:
        def line(other: Campaign) -> Child:
            there = other.party.get(self.who)
            return h(
                "div.stack.tight",
                h("h3", other.name),
                there and h("p.hint", f"{there.name} is there already, and would be updated."),
                h(
                    "div.row.spread",
                    (
                        button(
                            (word, h("span.unseen", f" to {other.name}")),
                            send(self.who, other.slot, word == "Move"),
                        )
                        for word in ("Copy", "Move")
                    ),
                ),
            )

        others = (other for other in model.campaigns.in_use() if other is not model.campaign)
        return map(line, others), h(
            "p.hint", "Their stats and wounds go with them. Their log stays here."
        )


@action
def offer_to_send(model: Model, who: str) -> None:
    model.dialog = SendCharacter(model, who)


@action
def send(model: Model, who: str, to: str, moving: bool) -> None:
    character, other = model.member(who), campaign_in_use(model, to)
    model.campaign.party.save(character)  # A later copy must have the same id.
    model.campaigns.copy_character(character, other)
    model.dialog = None
    if moving and other.is_full:
        raise InputError(f"There is no room to save the copy, so {character.name} also stays here.")
    if moving:
        with model.campaign.history.step(
            f"{character.name}'s leaving (a copy stays in {other.name})"
        ):
            edits.delete(model.campaign, character)
    model.tell(f"{'Moved' if moving else 'Copied'} {character.name} to {other.name}.")
