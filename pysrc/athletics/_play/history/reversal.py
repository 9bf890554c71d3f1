"""Undoing and redoing any entry of the log, out of turn."""

from ..._core.errors import InputError
from .campaign import CampaignHistory
from .entry import Entry


def why_fixed(campaign: CampaignHistory, entry: Entry, verb: str = "") -> str:
    """Why an entry can no longer be undone, redone or changed. Empty if it can."""
    for change in entry.changes:
        who = campaign.party.saved(change.who)
        if not who or who.erased or who.game != change.game:
            return f"{entry.account.who or 'Someone that it changed'} is gone for good."
        if who.has_folded(change.line) or not (entry.undone or who.holds(change.line)):
            return too_old(who.name, verb or ("redo" if entry.undone else "undo"))
    return ""


def too_old(name: str, verb: str) -> str:
    return f"This is too old to {verb}. Edit {name} in Party instead."


def toggle_undone(campaign: CampaignHistory, entry: Entry) -> None:
    """Undoes an entry, or redoes one that is undone."""
    if reason := why_fixed(campaign, entry):
        raise InputError(reason)
    history, label = campaign.history, entry.label
    with history.step(label) if entry.undone else history.taking_back(entry.id, label):
        campaign.log.save(entry._replace(undone=not entry.undone))
