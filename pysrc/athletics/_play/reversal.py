"""Undoing and redoing any entry of the log, however old."""

from typing import NamedTuple

from .._core.errors import InputError
from .._core.game import Shift
from .campaigns.campaign import Campaign
from .character import Character
from .edits import note
from .entry import Entry, total
from .ledger import SET, SHIFT, Line, exact


class Reversal(NamedTuple):
    """What must be shifted by hand, as an opening balance holds it and it cannot be replayed."""

    who: Character
    shift: Shift


def reversals(campaign: Campaign, entry: Entry) -> list[Reversal]:
    return [] if _twin(campaign, entry) else _settled(campaign, entry)


def flip(campaign: Campaign, entry: Entry) -> None:
    """Undoes an entry, or redoes one that is undone."""
    log, history = campaign.log, campaign.history
    shifts, twin = reversals(campaign, entry), _twin(campaign, entry)
    label = entry.label
    with history.step(label) if entry.undone else history.taking_back(entry.id, label):
        if twin:
            log.save(twin._replace(undone=not twin.undone))
        elif shifts:
            story = [f"{'Redoes' if entry.undone else 'Takes back'} {label}"]
            twin = note(campaign, shifts[0].who, "Adjustment", story)._replace(twin=entry.id)
            for who, shift in shifts:
                twin = log.changing(twin, who, Line(0, twin.id, SHIFT, exact(shift)))
            log.save(twin)
        log.save(entry._replace(undone=not entry.undone, twin=twin.id if twin else entry.twin))


def _twin(campaign: Campaign, entry: Entry) -> Entry | None:
    """An entry and the adjustment that takes it back are undone and redone together."""
    twin = campaign.log.get(entry.twin)
    if not twin or twin.twin != entry.id:
        return None
    adjustment = max(entry, twin, key=lambda each: each.id)
    return None if _settled(campaign, adjustment) else twin


def _settled(campaign: Campaign, entry: Entry) -> list[Reversal]:
    found = []
    for id in dict.fromkeys(change.who for change in entry.changes):
        own = [change for change in entry.changes if change.who == id]
        who = campaign.party.saved(id)
        if not who or who.game != own[0].game:
            raise InputError(f"{entry.account.who or 'Someone that it changed'} is gone for good.")
        settled = [change for change in own if who.settled(change.line)]
        if any(c.line.op == SET and c.line.values.keys() - c.moved.keys() for c in settled):
            raise InputError(f"That came with a backup, and cannot be undone. Edit {who.name}.")
        sign = 1 if entry.undone else -1
        if moved := total(change.moved for change in settled):
            found.append(Reversal(who, {name: sign * amount for name, amount in moved.items()}))
    return found
