"""Starts the page."""

import gc
from functools import partial

from pyodide.ffi import create_once_callable
from pyscript import document, window

from athletics._games import SKILLS
from athletics._play.store import Store

from ..rehearsal import rehearse
from . import dom, handlers
from .app import App
from .events import Events
from .shelf import open_shelf


def start() -> None:
    root = dom.element("app")
    if not root.firstElementChild:
        from ..views.shell import shell  # The build has usually drawn it already.

        root.innerHTML = shell()
    app = App(Store(open_shelf()))
    events = Events(app)
    _catch_up(app, events)
    app.prospects.draw_chart()
    events.listen()
    events.check_persistence(ask=False)
    document.documentElement.setAttribute("data-ready", "")
    window.foothold.ready()
    gc.freeze()  # What was imported never goes away, so the collector need not keep looking at it.
    for n, skill in enumerate((app.desk.skill, *SKILLS.values()), 1):
        window.setTimeout(create_once_callable(partial(rehearse, skill)), 40 * n)


def _catch_up(app: App, events: Events) -> None:
    """Replays what static/start.js noted while Python was loading."""
    edits = []
    for control in document.querySelectorAll("form [data-edited]"):
        form = control.form
        if skill := SKILLS.get(form.getAttribute("data-panel") or ""):
            edits.append((skill, form.getAttribute("data-query") or "", dom.read_control(control)))
        elif form.getAttribute("data-form") == "settings":
            handlers.data.edit_settings(app, control)
    desk, left_at = app.desk, window.foothold.skill()
    opened = None
    for skill, query, edit in sorted(edits, key=lambda edit: edit[0].key == left_at):
        if skill is not opened:
            desk.open(opened := skill, query)
        desk.enter(*edit)
    desk.finish_editing()
    if left_at in SKILLS and desk.skill.key != left_at:
        desk.pick(SKILLS[left_at])
    address = window.location.hash
    if not (opened and opened.key == left_at and address.startswith(f"#{left_at}")):
        handlers.navigation.follow_address(app, address)
    if (rules_filter := dom.element("rules-filter")).value:
        handlers.navigation.filter_rules(app, rules_filter)
    events.redraw()
    if window.foothold.rollWaiting() and app.view == "check":
        events.run("roll")
