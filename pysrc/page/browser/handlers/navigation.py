"""Addresses, tabs, the dialog, and the Rules view's filter."""

from pyscript import document, window

from athletics._core.errors import InputError
from athletics._core.links import find_skill, split_link
from athletics._core.words import counted
from athletics._games import SKILLS

from ...views import dialogs
from .. import device, dom
from ..app import LOG_PAGE, App, on
from .party import receive

VIEWS = ("party", "log", "rules", "settings", "scene", "card")


@on("address")
def follow_address(app: App, address: str) -> None:
    app.close()
    try:
        _open(app, address)
    except InputError as error:
        app.view, app.desk.link_errors = "check", [str(error)]


def _open(app: App, link: str) -> None:
    route, query = split_link(link)
    if route in VIEWS:
        app.view, app.log_shown = route, LOG_PAGE
    elif route == "character":
        receive(app, query)
        app.view = "party"
        device.go("party", new_entry=False)
    elif route:
        app.desk.open(find_skill(route, SKILLS), query)
        app.view = "check"
    else:
        app.view = "check"


@on("paste")
def paste(app: App, _: str) -> None:
    def done(_: object) -> None:
        link = dom.element("sheet-text").value
        if not link.strip():
            raise InputError("Paste a link first.")
        _open(app, link)
        app.go(app.view)

    box = dialogs.text_box("Link", "To a check or to a character", autofocus=True)
    app.show("Open a link", box, confirm="Open", done=done)


@on("skill")
def pick_skill(app: App, key: str) -> None:
    app.desk.pick(SKILLS[key] if key else app.desk.skill)
    app.go("check")


@on("game")
def pick_game(app: App, picker: dom.Element) -> None:
    app.desk.pick_game(picker.value)
    app.go("check" if app.view == "scene" else app.view)


@on("sheet:input")
def edit_dialog(app: App, control: dom.Element) -> None:
    if app.dialog:
        app.dialog.form.enter(*dom.read_control(control))


@on("sheet")
def confirm_dialog(app: App, _: str) -> None:
    if app.dialog and app.dialog.form.mistakes:
        dom.focus_mistake(app.dialog.form)
    elif app.dialog:
        app.confirm(app.dialog.form.values)


@on("close")
def close_dialog(app: App, _: str) -> None:
    app.close()


@on("print")
def print_view(app: App, _: str) -> None:
    window.print()


@on("filter-rules")
def filter_rules(app: App, box: dom.Element) -> None:
    words, found = box.value.casefold().split(), 0
    for topic in document.querySelectorAll(".topic"):
        text = topic.textContent.casefold()
        topic.hidden = not all(word in text for word in words)
        found += not topic.hidden
    dom.put("rules-found", f"{counted(found, 'topic')} found." if words else "")
