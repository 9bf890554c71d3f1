"""Undoing and redoing any entry of the log, out of turn."""

from .._core.errors import InputError
from .campaigns.campaign import Campaign
from .entry import Entry


def why_fixed(campaign: Campaign, entry: Entry) -> str:
    """Why an entry can no longer be undone or redone. Empty if it can."""
    for change in entry.changes:
        who = campaign.party.saved(change.who)
        if not who or who.game != change.game:
            return f"{entry.account.who or 'Someone that it changed'} is gone for good."
        if who.settled(change.line) or not (entry.undone or who.holds(change.line)):
            return too_old(who.name, undone=entry.undone)
    return ""


def too_old(name: str, *, undone: bool) -> str:
    return f"This is too old to {'redo' if undone else 'undo'}. Change {name} in Party instead."


def toggle_undone(campaign: Campaign, entry: Entry) -> None:
    """Undoes an entry, or redoes one that is undone."""
    if reason := why_fixed(campaign, entry):
        raise InputError(reason)
    history, label = campaign.history, entry.label
    with history.step(label) if entry.undone else history.taking_back(entry.id, label):
        campaign.log.save(entry._replace(undone=not entry.undone))
