"""Setting the command that a table sends to its chat."""

from athletics._core.chat import BLANKS, read_template
from athletics._core.words import listed
from athletics._games import GAMES

from ..app.actions import action
from ..app.dialog import Dialog, FreeText, finish, open_dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, offer
from ..app.model import Model

TEMPLATE = FreeText("Your own", "", hint=f"Foothold fills in {listed(BLANKS)}.").named("template")


class RollCommand(Dialog):
    def __init__(self, model: Model) -> None:
        self.game = model.skill.game
        self.saved = model.campaign.preferences.template(self.game)
        fields, values = {TEMPLATE.name: TEMPLATE}, {TEMPLATE.name: self.saved}
        super().__init__(f"{model.game.title} by chat", "Save", fields, values)

    def confirm(self, model: Model) -> None:
        self.save(model, self.values[TEMPLATE.name])

    def save(self, model: Model, text: str) -> None:
        model.campaign.preferences.set_template(self.game, text and read_template(text))
        model.tell("The main button now copies the roll." if text else "Play by chat is off.")

    def body(self, model: Model) -> Child:
        ready = [
            offer(label, text, use(self.version, text), "tick" if text == self.saved else "copy")
            for label, text in GAMES[self.game].templates.values()
        ]
        stop = button("Stop playing by chat", use(self.version, ""), glyph="close")
        return (
            self.saved and button_row(stop),
            h("h3.label", "Or a ready-made one"),
            h("div.stack.tight", ready),
        )


def in_settings(model: Model) -> Child:
    template = model.campaign.preferences.template(model.skill.game)
    detail = template or "Copy each roll as a command for your bot or MUSH"
    return offer("Play by chat", detail, edit(), "copy")


@action
def edit(model: Model) -> None:
    model.dialog = RollCommand(model)


@action
def use(model: Model, version: str, template: str) -> None:
    dialog: RollCommand = open_dialog(model, version)
    dialog.save(model, template)
    finish(model, dialog)
