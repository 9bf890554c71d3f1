"""Undo and Redo: of the last step, or of any entry in the log."""

from athletics._games import GAMES
from athletics._play.reversal import flip, reversals

from .actions import LateError, action
from .dialog import Confirm
from .model import Model
from .results import entry_of


@action
def undo(model: Model, step: str) -> None:
    if not (last := model.campaign.history.to_undo) or last.id != step:
        raise LateError
    model.campaign.history.undo(last)
    model.tell(f"Undid {last.label}.")


@action
def redo(model: Model, step: str, quietly: bool = False) -> None:
    if not (last := model.campaign.history.to_redo) or last.id != step:
        raise LateError
    model.campaign.history.redo(last)
    model.tell(f"Redid {last.label}.", "unseen" * quietly)


@action
def set_undone(model: Model, id: str, undone: bool, previewed: bool = False) -> None:
    campaign, entry = model.campaign, entry_of(model, id)
    if entry.undone == undone:
        raise LateError
    verb = "Undo" if undone else "Redo"
    if not previewed and (shifts := reversals(campaign, entry)):
        lines = [
            "This entry is older than the history that Foothold can replay, so its recorded "
            "change is made to the numbers as they are now, in a new entry."
        ]
        for who, shift in shifts:
            moved = GAMES[who.game].tell_shift(who.now.moved_to(who.now.shifted(shift)))
            lines.append(f"{who.name}: {moved or 'no change, as there is nothing to take back'}.")
        model.dialog = Confirm(f"{verb} this entry?", lines, verb, set_undone(id, undone, True))
        return
    before = campaign.party.saved(entry.character)
    flip(campaign, entry)
    after = campaign.party.saved(entry.character)
    told = ""
    if before and after and (shift := before.now.moved_to(after.now)):
        told = f" {after.name}: {GAMES[after.game].tell_shift(shift)}."
    elif after and entry.effect:
        told = f" With their later entries, {after.name}'s numbers come out the same."
    model.tell(f"{verb}ne.{told}")
