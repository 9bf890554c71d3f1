"""Starting a new game night."""

from athletics._core.fields import Switch, Text
from athletics._play.campaigns import nights
from athletics._play.campaigns.nights import usual_name

from ..app.actions import action
from ..app.dialog import Dialog, open_dialog
from ..app.drawing.art import art_of
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import tickbox
from ..app.model import Model
from .attendance import present

_NIGHT = Text("Name", "", hint="If you want one").named("name")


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

    def body(self, model: Model) -> Child:
        boxes = [
            tickbox(
                h("span", who.name, " ", art_of(who.game).status(who.values)),
                tick_for_rest.awaiting(self.version, who.id),
                who.id in self.ticked,
            )
            for who in model.campaign.party.members(model.skill.game)
        ]
        return (
            bool(self.rests) and h("fieldset", h("legend", "For"), boxes),
            h(
                "p.hint",
                f"It marks the log as “{self.values['name'] or usual_name(model.campaign)}”. ",
                "The log can then be shown and exported night by night.",
            ),
        )


@action
def offer_night(model: Model) -> None:
    model.dialog = NewNight(model)


@action
def tick_for_rest(model: Model, version: str, who: str, on: bool) -> None:
    dialog: NewNight = open_dialog(model, version)
    dialog.ticked = dialog.ticked - {who} | ({who} if on else set())
