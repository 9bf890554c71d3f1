"""A rival from the party."""

from functools import partial

from athletics._core.check import Opposed

from ..app.actions import action
from ..app.dialog import Dialog, open_dialog
from ..app.drawing.characters import character_list
from ..app.drawing.html import Child, h
from ..app.model import Model
from .actions import change
from .state import CheckState, open_form


class Rivals(Dialog):
    def body(self, model: Model) -> Child:
        members = model.campaign.party.members(model.skill.game)
        if not (others := [who for who in members if who.id != model.character.id]):
            return h("p", "There is no one else in the party yet. Add them in the Party view.")
        return character_list(others, "", partial(pick_rival, self.version))


@action
def show_rivals(model: Model, version: str) -> None:
    open_form(model, version)
    model.dialog = Rivals("Who is the rival?")


@action
def pick_rival(model: Model, version: str, who: str) -> None:
    open_dialog(model, version)
    rival, model.dialog = model.member(who), None
    if isinstance(check := CheckState.of(model).check(rival), Opposed):
        change(model, check.as_rival())
        model.tell(f"The rival is {rival.name}.")
