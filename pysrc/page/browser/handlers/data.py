"""Settings, backups, and records that were set aside."""

import json

from athletics._core.documents import read_json
from athletics._play.backup import make_backup, plan_restore
from athletics._play.preferences import UNITS
from athletics._play.records import NewerFormatError
from athletics._play.store import damaged_record

from ...desk import Desk
from ...views import transfer
from .. import device, dom
from ..app import App, on
from ..screen import SETTINGS_FORM


@on("settings:input")
def edit_settings(app: App, control: dom.Element) -> None:
    name, text, _ = dom.read_control(control)
    if SETTINGS_FORM.enter(name, text):
        app.campaign.preferences.change({name: SETTINGS_FORM.values[name]})
        app.desk.overrides.pop(name, None)
    if name == UNITS.name:
        app.desk.redraw_forms()


@on("backup")
def backup(app: App, _: str) -> None:
    text = make_backup(app.campaign.store)
    if app.campaign.store.trouble == "newer":  # It would silently lack what we cannot read.
        raise NewerFormatError
    device.download("backup", "json", text)


@on("restore")
async def restore(app: App, picker: dom.Element) -> None:
    store = app.campaign.store
    document = read_json(await device.read_file(picker))
    plan = plan_restore(store, document)

    def done(_: object) -> None:
        # Planned again, in case another tab has saved something meanwhile.
        store.put_all_or_nothing(plan_restore(store, document).texts)
        app.campaign.history.clear()
        app.desk = Desk(app.campaign, {})
        app.close()
        app.say("Backup restored.")

    confirm = "Restore" if plan.texts else ""
    app.show("Restore this backup?", transfer.restoring(plan), confirm=confirm, done=done)


@on("damaged")
def download_damaged(app: App, _: str) -> None:
    store = app.campaign.store
    found = filter(None, (store.read(key, damaged_record) for key in store.find("damaged:")))
    records = [{"key": key, "text": text} for key, text in found]
    device.download("damaged", "json", json.dumps(records, indent=2))


@on("seen-damaged")
def dismiss_damaged(app: App, _: str) -> None:
    app.campaign.store.set_aside = False
