"""The Log view's buttons."""

from collections.abc import Awaitable

from athletics._core.errors import InputError
from athletics._core.links import find_skill, read_query, split_link, write_query
from athletics._games import SKILLS
from athletics._play.log import Entry, as_csv, as_text, describe
from athletics._play.tracker import Tracker

from .. import device, dom
from ..app import LOG_PAGE, App, on


def _entry(app: App, id: str) -> Entry:
    if not (entry := app.campaign.log.get(id)):
        raise InputError("That entry is no longer in the log.")
    return entry


@on("filter-log")
def filter_log(app: App, picker: dom.Element) -> None:
    app.log_filter, app.log_shown = picker.value, LOG_PAGE


@on("more-log")
def show_more(app: App, _: str) -> None:
    app.log_shown += 2 * LOG_PAGE


@on("repeat")
def repeat(app: App, id: str) -> None:
    """The same obstacle, for the character as they are now. If they are gone, as they were."""
    entry = _entry(app, id)
    route, query = split_link(entry.link)
    skill = find_skill(route, SKILLS)
    if character := app.campaign.party.get(entry.character):
        app.desk.choose(character)
        values = read_query(query, skill.fields).values
        obstacle = {k: v for k, v in values.items() if k not in skill.character_fields}
        query = write_query(skill.fields, obstacle)
    app.desk.open(skill, query)
    app.desk.forget_turn()
    app.go("check")


@on("copy-entry")
def copy_entry(app: App, id: str) -> Awaitable[None]:
    return app.copy(_entry(app, id).account.plain(), "Entry")


@on("undo-entry")
def undo_entry(app: App, id: str) -> None:
    entry = _entry(app, id)
    character = app.campaign.party.get(entry.character)
    scene = Tracker(app.campaign, character).saved() if character else None
    if scene and any(step.entry == id for step in scene.past):
        raise InputError("That is a step of a scene that is still open. Use Undo step there.")
    moved = describe(app.campaign.undo_entry(id))
    app.say(f"Undone. {entry.account.who}: {moved}." if moved else "Undone.")


@on("apply-entry")
def apply_entry(app: App, id: str) -> None:
    app.campaign.apply_entry(id)
    app.say("Damage applied.", undo=True)


@on("export")
def export(app: App, extension: str, *, everyone: bool = False) -> None:
    log = app.campaign.log
    entries = log.entries(reversed(log.ids("" if everyone else app.log_filter)))
    device.download("log", extension, (as_csv if extension == "csv" else as_text)(entries))


@on("export-all")
def export_all(app: App, _: str) -> None:
    export(app, "csv", everyone=True)


@on("clear-log")
def clear_oldest(app: App, count: str) -> None:
    oldest = app.campaign.log.ids()[-int(count) :]
    app.campaign.replace_records({f"log:{id}": None for id in oldest}, "clearing old entries")
    app.say(f"Cleared the oldest {count} entries.", undo=True)


@on("seen-log")
def dismiss_warning(app: App, _: str) -> None:
    app.log_warning_seen = True
