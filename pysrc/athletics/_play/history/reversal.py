"""Undoing and redoing any entry of the log, out of turn."""

from ..._core.errors import InputError
from ..._games import GAMES
from ..party.character import Character
from ..party.ledger import SHIFT
from .campaign import CampaignHistory
from .entry import Entry


def why_fixed(campaign: CampaignHistory, entry: Entry, verb: str = "") -> str:
    """Returns why an entry can no longer be undone, redone or changed, or "" if it can."""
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
    with history.step(label) if entry.undone else history.taking_back(label):
        before = campaign.party.saved(entry.character)
        campaign.log.save(entry._replace(undone=not entry.undone))
        if before and entry.undone:
            _check_it_was_affordable(campaign, entry, before)


def _check_it_was_affordable(campaign: CampaignHistory, entry: Entry, before: Character) -> None:
    """Raises `InputError` if redoing an entry has spent points that its character lacks."""
    if after := campaign.party.saved(before.id):
        spends = any(change.line.op == SHIFT for change in entry.changes)
        paid = before.now.moved_to(after.now) if spends else {}
        lent = entry.replay.lent if entry.replay else 0
        GAMES[before.game].check_price(paid, before.values, lent, before.name)
