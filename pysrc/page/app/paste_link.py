"""Opening a link that is pasted in, as it must be in an installed app."""

from athletics._core.effects import Effects
from athletics._core.errors import InputError
from athletics._core.fields import Text
from athletics._core.links import LONGEST, rejoined
from athletics._games import SKILLS
from athletics._play.party.ledger import NAME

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
        fields = (field for skill in SKILLS.values() for field in skill.fields.values())
        texts = {NAME.name, *(field.name for field in fields if isinstance(field, Text | Effects))}
        link = self.values[LINK.name]
        model.follow_link(model, link if len(link) > 2 * LONGEST else rejoined(link, texts))
        model.go(model.view)


@action
def paste(model: Model, link: str = "", mistake: str = "") -> None:
    """Asks for a link. It may start with one that has a mistake to correct."""
    model.dialog = PasteLink(link)
    if mistake:
        model.tell(mistake, "lasting")
