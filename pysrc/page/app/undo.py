"""Undo and Redo: of the last step, or of any entry in the log."""

from athletics._games import GAMES
from athletics._play.history.reversal import toggle_undone

from ..check.results import entry_of
from .actions import StaleActionError, action
from .model import Model


@action
def undo(model: Model, step: str) -> None:
    if not (last := model.campaign.history.to_undo) or last.id != step:
        raise StaleActionError
    model.campaign.history.undo(last)
    model.tell(f"Undid {last.label}.")


@action
def redo(model: Model, step: str, quietly: bool = False) -> None:
    if not (last := model.campaign.history.to_redo) or last.id != step:
        raise StaleActionError
    model.campaign.history.redo(last)
    model.tell(f"Redid {last.label}.", "unseen" * quietly)


@action
def set_undone(model: Model, id: str, undone: bool) -> None:
    campaign, entry = model.campaign, entry_of(model, id)
    if entry.undone == undone:
        raise StaleActionError
    verb = "Undo" if undone else "Redo"
    before = campaign.party.saved(entry.character)
    toggle_undone(campaign, entry)
    after = campaign.party.saved(entry.character)
    told = ""
    shift = before.now.moved_to(after.now) if before and after else {}
    if after and (moved := GAMES[after.game].tell_shift(shift)):
        told = f" {after.name}: {moved}."
    elif after and entry.effect:
        told = f" With their later entries, {after.name}'s numbers come out the same."
    model.tell(f"{verb}ne.{told}")
