"""Draws whichever view is open from the app's state. Unchanged regions are left alone."""

from itertools import islice

from pyscript import document, window

from athletics._play.log import character_of
from athletics._play.preferences import SETTINGS

from ..form import Form
from ..views import settings
from ..views.card import card_view
from ..views.log import log_view
from ..views.notices import notices
from ..views.party import name_tag, party_view
from . import dom
from .app import App
from .stage import draw_check, draw_scene

SETTINGS_FORM = Form(settings.FORM, SETTINGS)
_showing = ""


def draw(app: App) -> None:
    desk = app.desk
    character, say = desk.character, app.campaign.preferences.display()
    app.tab.keep(desk.active)
    _switch_to(app)
    dom.put("who", name_tag(character))
    if app.view == "check":
        draw_check(app, character, say)
    elif app.view == "scene":
        draw_scene(app, character, say)
    elif app.view == "party":
        members = app.campaign.party.members(desk.game)
        dom.put("party", party_view(members, character, app.undo_label(), say))
    elif app.view == "card":
        dom.put("card", card_view(character, app.campaign.preferences.house_rules(desk.game), say))
    elif app.view == "log":
        _draw_log(app)
    elif app.view == "settings":
        dom.fill(SETTINGS_FORM, SETTINGS_FORM.catch_up(app.campaign.preferences.settings(), say))
        damaged = len(app.campaign.store.find("damaged:"))
        dom.put("data-state", settings.data_state(app.persistent, damaged))
    if app.dialog:
        dom.fill(app.dialog.form, {})
        dom.put("sheet-live", app.dialog.live() if app.dialog.live else "")
    draw_notices(app)
    if app.reveal:
        dom.element(app.reveal).scrollIntoView(block="nearest")
        app.reveal = ""


def draw_title(app: App) -> None:
    name = app.desk.skill.title if app.view == "check" else app.view.title()
    if document.title != (title := f"{name} · Foothold"):
        document.title = title


def draw_notices(app: App) -> None:
    store = app.campaign.store
    log_size = 0 if app.log_warning_seen else app.log_size
    dom.put("notices", notices(store.trouble, store.set_aside, log_size))


def _switch_to(app: App) -> None:
    global _showing
    route = app.desk.skill.key if app.view == "check" else app.view
    if _showing != f"{route} {app.desk.game}":
        if _showing:
            window.scrollTo(0, 0)
        _showing = f"{route} {app.desk.game}"
        window.foothold.show(route, app.desk.game)


def _draw_log(app: App) -> None:
    log = app.campaign.log
    everything = log.ids()
    latest = {character_of(id): id for id in reversed(everything)}
    if app.log_filter not in latest:
        app.log_filter = ""
    names = {entry.character: entry.account.who for entry in log.entries(latest.values())}
    ids = log.ids(app.log_filter) if app.log_filter else everything
    entries = islice(log.entries(ids), app.log_shown)
    dom.put("log", log_view(entries, len(ids), names, app.log_filter, app.undo_label()))
