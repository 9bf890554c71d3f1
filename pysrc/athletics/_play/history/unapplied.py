"""Damage that was rolled, and has been neither applied nor dismissed."""

from collections.abc import Iterable

from ..._core.check import Harm
from ..party.character import Character
from .campaign import CampaignHistory
from .entry import Entry

_MOST_KEPT = 10


def harm_due(entry: Entry, who: Character) -> Harm:
    """Returns the harm that applying an entry would add."""
    if entry.damage or entry.undone or entry.in_scene:
        return {}
    return who.now.new_harm(entry.harm, entry.harm_run)


def waiting(campaign: CampaignHistory, who: Character) -> list[Entry]:
    entries = campaign.log.entries(_noted(campaign, who.id))
    return [entry for entry in _latest(entries) if harm_due(entry, who)]


def note(campaign: CampaignHistory, entry: Entry) -> None:
    noted = _noted(campaign, entry.character)
    if (entry.harm or entry.harm_run) and entry.id not in noted:
        _keep(campaign, entry.character, [*noted, entry.id])


def dismiss(campaign: CampaignHistory, dismissed: Entry) -> None:
    """Removes the reminder of an entry's damage, and of the rest of its harm run."""
    entries = campaign.log.entries(_noted(campaign, dismissed.character))
    others = [entry.id for entry in entries if _total_of(entry) != _total_of(dismissed)]
    _keep(campaign, dismissed.character, others)


def _noted(campaign: CampaignHistory, who: str) -> list[str]:
    return campaign.preferences.place().unapplied.get(who, "").split()


def _total_of(entry: Entry) -> str:
    return entry.harm_run or entry.id


def _latest(entries: Iterable[Entry]) -> list[Entry]:
    """Returns the latest entry of each harm run, whose harm includes the earlier entries'."""
    return list({_total_of(entry): entry for entry in entries if not entry.undone}.values())


def _keep(campaign: CampaignHistory, who: str, ids: list[str]) -> None:
    # One that was applied or overtaken stays for a while, in case that is undone.
    entries = list(campaign.log.entries(ids))
    due = [entry for entry in _latest(entries) if entry.harm and not entry.damage]
    kept = [entry.id for entry in entries if entry in due or entry in entries[-_MOST_KEPT:]]
    campaign.preferences.remember(unapplied={who: " ".join(kept)})
