"""Backups, and records that were set aside."""

import json

from athletics._core.documents import LARGEST_BACKUP, read_json
from athletics._core.words import counted
from athletics._games import SKILLS
from athletics._play import backup
from athletics._play.entry import Entry
from athletics._play.store import DAMAGED

from .actions import action
from .dialog import Confirm, Dialog
from .log import download
from .model import Model
from .requests import Download


class RestoreBackup(Dialog):
    def __init__(self, model: Model, file: backup.Backup) -> None:
        self.file, self.plan = file, backup.plan_restore(model.campaign, file)
        super().__init__("Restore this backup?", "Restore" if any(self.plan[:4]) else "")

    def confirm(self, model: Model) -> None:
        history, before = model.campaign.history, model.campaign.history.to_undo
        left_out = backup.restore(model.campaign, self.file)
        place = model.campaign.preferences.place()
        model.show(SKILLS[place.skill])
        model.drafts, model.results, model.overrides = {}, {}, {}
        model.active |= place.active
        saved = (
            "Backup restored." if not model.campaign.store.trouble else "Restored, but not saved."
        )
        model.tell(saved, undo=history.to_undo != before)
        if left_out:
            model.dialog = LeftOut(left_out)


class LeftOut(Dialog):
    def __init__(self, entries: list[Entry]) -> None:
        super().__init__("The oldest entries did not fit", "Download them")
        self.entries = entries

    def confirm(self, model: Model) -> None:
        download(model, self.entries, "csv")


@action
def make_backup(model: Model) -> None:
    model.campaign.take_in_older_records()
    model.requests.append(Download("backup", "json", backup.make_backup(model.campaign.store)))


@action
def restore(model: Model, data: bytes) -> None:
    model.dialog = RestoreBackup(model, backup.read_backup(read_json(data, LARGEST_BACKUP)))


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
