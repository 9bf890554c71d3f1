"""Opening a link that is pasted in, as it must be in an installed app."""

from athletics._core.errors import InputError
from athletics._core.links import rejoined

from .actions import action
from .dialog import Dialog, FreeText
from .model import Model

LINK = FreeText("Link", "", hint="To a check, a character or a route").named("link")


class PasteLink(Dialog):
    def __init__(self, link: str) -> None:
        super().__init__("Open a link", "Open", {LINK.name: LINK}, {LINK.name: link})

    def confirm(self, model: Model) -> None:
        if not self.values[LINK.name]:
            raise InputError("Paste a link first.")
        model.follow_link(model, rejoined(self.values[LINK.name]))
        model.go(model.view)


@action
def paste(model: Model, link: str = "", mistake: str = "") -> None:
    """Asks for a link. It may start with one that has a mistake to correct."""
    model.dialog = PasteLink(link)
    if mistake:
        model.tell(mistake, "lasting")
