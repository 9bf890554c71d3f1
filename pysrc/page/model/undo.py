"""Undo and Redo: of the last step, or of any entry in the log."""

from athletics._core.errors import InputError
from athletics._games import GAMES
from athletics._play.reversal import flip, reversals
from athletics._play.tracker import tracker_holding

from .actions import LateError, action
from .dialog import Confirm
from .model import Model
from .results import entry_of


@action
def undo(model: Model, step: str) -> None:
    if not (last := model.campaign.history.to_undo) or last.id != step:
        raise LateError
    model.tell(f"Undid {model.campaign.history.undo().label}.")


@action
def redo(model: Model, step: str) -> None:
    if not (last := model.campaign.history.to_redo) or last.id != step:
        raise LateError
    model.tell(f"Redid {model.campaign.history.redo().label}.")


@action
def set_undone(model: Model, id: str, undone: bool, previewed: bool = False) -> None:
    campaign, entry = model.campaign, entry_of(model, id)
    tracker = tracker_holding(campaign, id) if undone else None
    if entry.undone == undone and not tracker:
        raise LateError
    if not undone and (step := campaign.history.to_redo) and step.touches(id) and entry.in_scene:
        redo.perform(model, step.id)  # With the scene's progress.
        return
    verb = "Undo" if undone else "Redo"
    if not previewed and entry.undone != undone and (shifts := reversals(campaign, entry)):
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
    if tracker:
        tracker.undo(entry)
    else:
        flip(campaign, entry)
    after = campaign.party.saved(entry.character)
    told = ""
    if before and after and (shift := before.now.moved_to(after.now)):
        told = f" {after.name}: {GAMES[after.game].tell_shift(shift)}."
    elif after and entry.effect:
        told = f" With their later entries, {after.name}'s numbers come out the same."
    model.tell(f"{verb}ne.{told}", "unseen" * (model.view == "scene"))


@action
def undo_step(model: Model, entry: str) -> None:
    if not model.campaign.log.get(entry):
        raise InputError("That step has left the log, so it cannot be undone.")
    if not tracker_holding(model.campaign, entry):
        raise LateError
    set_undone.perform(model, entry, True)
