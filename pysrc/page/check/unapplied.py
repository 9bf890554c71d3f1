"""Damage that was rolled, and has been neither applied nor dismissed."""

from collections.abc import Iterable

from athletics._play.history.checks import harm_due
from athletics._play.history.entry import Entry
from athletics._play.party.character import Character

from ..app.actions import action
from ..app.model import Model

_MOST_KEPT = 10


def waiting(model: Model, who: Character) -> list[Entry]:
    entries = model.campaign.log.entries(_noted(model, who.id))
    return [entry for entry in _latest(entries) if harm_due(entry, who)]


def note(model: Model, entry: Entry) -> None:
    noted = _noted(model, entry.character)
    if (entry.harm or entry.harm_run) and entry.id not in noted:
        _keep(model, entry.character, [*noted, entry.id])


@action
def dismiss(model: Model, who: str, id: str) -> None:
    entries = list(model.campaign.log.entries(_noted(model, who)))
    runs = {entry.harm_run or entry.id for entry in entries if entry.id == id}
    _keep(model, who, [entry.id for entry in entries if (entry.harm_run or entry.id) not in runs])
    model.tell("Dismissed. It can still be applied from the Log.")


def _noted(model: Model, who: str) -> list[str]:
    return model.campaign.preferences.place().unapplied.get(who, "").split()


def _latest(entries: Iterable[Entry]) -> list[Entry]:
    """Of a running total of harm, only the latest counts, as it includes the rest."""
    standing = (entry for entry in entries if not entry.undone)
    return list({entry.harm_run or entry.id: entry for entry in standing}.values())


def _keep(model: Model, who: str, ids: list[str]) -> None:
    # One that was applied or overtaken stays for a while, in case that is undone.
    entries = list(model.campaign.log.entries(ids))
    due = [entry for entry in _latest(entries) if entry.harm and not entry.damage]
    kept = [entry.id for entry in entries if entry in due or entry in entries[-_MOST_KEPT:]]
    model.campaign.preferences.remember(unapplied={who: " ".join(kept)})
