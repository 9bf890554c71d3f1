"""Backups, and records that were set aside."""

import json

from athletics._core.documents import LARGEST_BACKUP, read_json
from athletics._core.fields import Text
from athletics._core.words import counted
from athletics._play.campaigns import backup
from athletics._play.campaigns.campaign import About, Campaign
from athletics._play.entry import Entry
from athletics._play.storage.records import new_id
from athletics._play.storage.store import DAMAGED

from .actions import LateError, action
from .dialog import Confirm, Dialog, open_dialog
from .log import download
from .model import Model
from .requests import Download


class RestoreBackup(Dialog):
    def __init__(self, model: Model, files: list[backup.Backup], homes: list[Campaign]) -> None:
        self.files, self.homes = files, homes
        self.plans = list(map(backup.plan_restore, homes, files))
        changes = any(any(plan[:4]) for plan in self.plans)
        super().__init__("Restore this backup?", "Restore" if changes else "")

    def confirm(self, model: Model) -> None:
        campaigns, left_out = model.campaigns, []
        pairs = list(zip(self.homes, self.files, strict=True))
        new = [
            (home, about)
            for home, file in pairs
            if (about := file.about) and home not in campaigns.all()
        ]
        campaigns.check_room_for(len(new))
        for home, about in new:
            campaigns.add(about.name, home.id)
        home = model.campaign if model.campaign in self.homes else self.homes[0]
        before = home.history.to_undo
        for pair in pairs:
            left_out += backup.restore(*pair)
        model.open(home)
        saved = "Backup restored." if not campaigns.trouble else "Restored, but not saved."
        model.tell(saved, undo=home.history.to_undo != before)
        if left_out:
            model.dialog = LeftOut(left_out)


class LeftOut(Dialog):
    def __init__(self, entries: list[Entry]) -> None:
        super().__init__("The oldest entries did not fit", "Download them")
        self.entries = entries

    def confirm(self, model: Model) -> None:
        download(model, self.entries, "csv")


@action
def make_backup(model: Model, campaign: str = "") -> None:
    """Of one campaign, or else of everything."""
    model.campaigns.take_in_older_records()
    chosen = [c for c in model.campaigns.all() if campaign in ("", c.id)]
    if not chosen:
        raise LateError
    text = backup.make_backup(chosen, alone=bool(campaign))
    model.requests.append(Download(chosen[0].name if campaign else "backup", "json", text))


@action
def restore(model: Model, data: bytes) -> None:
    files = backup.read_backup(read_json(data, LARGEST_BACKUP))
    model.dialog = RestoreBackup(model, files, backup.homes(model.campaigns, model.campaign, files))


@action
def restore_apart(model: Model, serial: int) -> None:
    """As a new campaign, so that nothing here changes."""
    file, id = open_dialog(model, serial).files[0], new_id()
    name = f"{file.about.name if file.about else 'Campaign'} (restored)"[-Text.LONGEST :]
    file = file.named(About(name, id))
    model.dialog = RestoreBackup(model, [file], [model.campaigns.get(id)])


@action
def download_damaged(model: Model) -> None:
    store = model.campaign.store
    found = filter(None, (store.read(DAMAGED, id) for id in store.ids(DAMAGED)))
    text = json.dumps([damaged._asdict() for damaged in found], indent=2)
    model.requests.append(Download("damaged", "json", text))


@action
def ask_to_discard(model: Model) -> None:
    ids = model.campaign.store.ids(DAMAGED)
    title, lines = f"Discard {counted(len(ids), 'record')}?", ["A copy is downloaded first."]
    model.dialog = Confirm(title, lines, "Download and discard", discard(ids))


@action
def discard(model: Model, ids: list[str]) -> None:
    download_damaged.perform(model)
    with model.campaign.store.transaction() as batch:
        batch |= {DAMAGED.key(id): None for id in ids}
    model.campaign.store.set_aside = False
