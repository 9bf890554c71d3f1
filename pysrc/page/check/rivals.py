"""A rival from the party."""

from ..app.actions import action
from ..app.dialog import Dialog, open_dialog
from ..app.model import Model
from .actions import change


class Rivals(Dialog):
    pass


@action
def show_rivals(model: Model, who: str, skill: str) -> None:
    model.expect(who, skill)
    model.dialog = Rivals("Who is the rival?")


@action
def pick_rival(model: Model, serial: int, who: str) -> None:
    open_dialog(model, serial)
    rival, model.dialog = model.member(who), None
    change(model, model.check(rival).as_rival())
    model.tell(f"The rival is {rival.name}.")
