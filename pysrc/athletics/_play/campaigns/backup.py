"""One file that holds every record, and what restoring it does."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import Any, NamedTuple

from ..._core.errors import InputError, quoted
from .. import edits
from ..character import CHARACTER, Character
from ..character_link import free_id
from ..entry import ENTRY, Entry
from ..log import LIMIT
from ..storage.migrations.keys import KINDS, SINGLE, kind_of, upgraded
from ..storage.records import FORMAT, Data, Kind, NewerFormatError, Record, encode
from ..storage.store import FIRST, Store, key_prefix, split_key
from .campaign import ABOUT, About, Campaign
from .campaigns import Campaigns

APP = "foothold"
_SPARE_SHARE = 20  # A restore that fills the storage leaves one part in so many for playing on.


class Backup(NamedTuple):
    records: dict[str, Data]  # In today's format.
    items: dict[str, Any]
    first: bool = True  # Whether its keys name no campaign.

    @property
    def about(self) -> About | None:
        return self.items.get(ABOUT.key())

    def named(self, about: About) -> "Backup":
        record = {"format": FORMAT, **ABOUT.write(about)}
        return Backup(
            {**self.records, ABOUT.key(): record}, {**self.items, ABOUT.key(): about}, False
        )

    def of(self, kind: Kind[Any]) -> Iterator[tuple[str, Any]]:
        return ((key, item) for key, item in self.items.items() if kind_of(key) is kind)


class Restore(NamedTuple):
    """What restoring a backup would do. Anything that it does not mention is left alone."""

    added: list[Character]
    changed: list[tuple[Character, Character]]  # As they are, and as the backup has them.
    new: dict[str, str]  # Other records' texts, by key.
    replaced: dict[str, str]
    over_limit: int  # How many of the oldest entries the log would not hold.

    def written(self, kind: Kind[Any]) -> int:
        return sum(kind_of(key) is kind for key in (*self.new, *self.replaced))


def make_backup(campaigns: Sequence[Campaign], *, alone: bool = False) -> str:
    """A campaign that goes `alone` is always named, so that it is never mixed with another."""
    records = {}
    for campaign in campaigns:
        store, about = campaign.store, campaign.about
        prefix = key_prefix(about.id if about and alone else campaign.id)
        # Reading a damaged record sets it aside, so those come last, once they are all known.
        for kind in KINDS.values():
            for id in ("",) if kind in SINGLE else store.ids(kind):
                if store.read(kind, id) is not None:
                    records[prefix + kind.key(id)] = store.data(kind.key(id))
        if store.newer:  # It would silently lack what we cannot read.
            raise NewerFormatError
    return encode({"app": APP, "records": dict(sorted(records.items()))})


def read_backup(document: Data) -> list[Backup]:
    """One for each campaign in it."""
    if document.get("app") != APP or not Record(document).format:
        raise InputError("This file is not a Foothold backup.")
    if "route" in document:
        raise InputError("This file is a route. Open it in the Routes view.")
    found: dict[str, Backup] = {}
    for whole_key, data in Record(document).part("records").data.items():
        campaign, key = split_key(whole_key)
        backup = found.setdefault(campaign, Backup({}, {}, campaign == FIRST))
        try:
            backup.records[key], backup.items[key] = upgraded(key, data)
        except InputError as error:
            raise InputError(f"The backup's record {quoted(key)} cannot be read. {error}") from None
    if not all(backup.first or backup.about for backup in found.values()):
        raise InputError("This backup has a campaign with no name. It may be cut short.")
    return sorted(found.values(), key=lambda backup: not backup.first)


def homes(campaigns: Campaigns, current: Campaign, backups: Sequence[Backup]) -> list[Campaign]:
    """Where each goes. One that is not here yet has no records until it is restored."""
    known = {about.id: c for c in campaigns.all() if (about := c.about)}
    first, found = campaigns.get(FIRST), []
    for backup in backups:
        if not (about := backup.about):
            found.append(current if len(backups) == 1 else first)
        elif about.id in known:
            found.append(known[about.id])
        elif not (first.about or known or first in found) and (backup.first or first.is_empty):
            found.append(first)
        else:
            found.append(campaigns.get(about.id))
    return found


def plan_restore(campaign: Campaign, backup: Backup) -> Restore:
    store, party = campaign.store, campaign.party
    plan = Restore([], [], {}, {}, 0)
    for _, theirs in backup.of(CHARACTER):
        id = free_id(party, theirs.id, theirs.game)
        if not (ours := party.saved(id)):
            # Under another id, their entries are no longer theirs.
            plan.added.append(theirs if id == theirs.id else theirs.folded(inf)._replace(id=id))
        elif not theirs.gone and edits.differences(ours, theirs.values):
            plan.changed.append((ours, theirs))
    for kind in (kind for kind in KINDS.values() if kind is not CHARACTER):
        for key, item in backup.of(kind):
            data, old = backup.records[key], store.read(kind, key.partition(":")[2])
            if item != old and kind is ENTRY:
                data, item = _as_settled(campaign, data, item)
            if item != old:
                (plan.new if old is None else plan.replaced)[key] = encode(data)
    entries = len(campaign.log.ids()) + sum(kind_of(key) is ENTRY for key in plan.new)
    return plan._replace(over_limit=max(0, entries + bool(plan.changed) - LIMIT))


def restore(campaign: Campaign, backup: Backup) -> list[Entry]:
    """Returns the oldest entries, if there was no room for them."""
    store, log = campaign.store, campaign.log
    plan = plan_restore(campaign, backup)
    with store.transaction() as batch:
        batch |= plan.new
        for game in {new.game for new in plan.added if not (new.gone or new.extra)}:
            campaign.drop_unused_sample(game, spare=backup.records)
        for new in plan.added:
            if record := backup.records.get(CHARACTER.key(new.id)):
                store.put(CHARACTER.key(new.id), encode(record))
            campaign.party.save(new)
        with campaign.history.step("restoring the backup"):
            _replace(campaign, plan, backup)
    ids = log.ids()
    left_out = ids[LIMIT:] + _to_make_room(store, ids[:LIMIT], backup)
    entries = list(log.entries(sorted(left_out)))
    if left_out:
        campaign.clear(left_out)
    return entries


def _replace(campaign: Campaign, plan: Restore, backup: Backup) -> None:
    store, log, party = campaign.store, campaign.log, campaign.party
    before = {who.id: who for who in party.everyone()}
    for key, text in plan.replaced.items():
        id = key.partition(":")[2] if kind_of(key) is ENTRY else ""
        old = log.get(id)
        store.put(key, text)
        if entry := log.get(id):
            log.post(entry, old)
    # One entry then takes everyone to the backup's numbers, so their own history stays whole.
    entry, story = edits.note(campaign, None, "Restore", []), ["Restored a backup"]
    for _, theirs in backup.of(CHARACTER):
        ours = party.saved(free_id(party, theirs.id, theirs.game))
        if ours and not theirs.gone and (values := edits.differences(ours, theirs.values)):
            entry = log.changing(entry, ours, edits.setting(ours, values))
            say = campaign.preferences.display(ours.game)
            if edits.differences(before[ours.id], theirs.values):
                story.append(f"{ours.name}: {edits.tell(before[ours.id], theirs.values, say)}.")
    if entry.changes:
        log.save(entry._replace(account=entry.account._replace(story=story)))


def _as_settled(campaign: Campaign, data: Data, entry: Entry) -> tuple[Data, Entry]:
    """Someone who is here already has a ledger of their own, which these changes stay out of."""
    changes = []
    for stored, change in zip(data.get("changes") or (), entry.changes, strict=True):
        ours = campaign.party.saved(change.who)
        changes.append({**stored, "at": 0} if ours and not ours.holds(change.line) else stored)
    data = {**data, "changes": changes} if changes else data
    return data, ENTRY.read(entry.id, data)


def _to_make_room(store: Store, ids: list[str], backup: Backup) -> list[str]:
    """The oldest of those that the file still has, or none if that would not be enough."""
    if store.trouble != "full":
        return []
    keys = (key for key in map(ENTRY.key, reversed(ids)) if key in backup.records)
    sizes = {key.partition(":")[2]: len(key) + len(store.text(key) or "") for key in keys}
    needed = store.shortfall()
    if needed > sum(sizes.values()):
        return []
    needed += (sum(sizes.values()) - needed) // _SPARE_SHARE
    chosen = []
    for id, size in sizes.items():
        if needed > 0:
            chosen.append(id)
            needed -= size
    return chosen
