"""The one list of views. Each is imported when it is first opened."""

from importlib import import_module

from ..app.view import View

VIEWS = {
    "check": "page.shell.check_view",
    "scene": "page.shell.scene_view",
    "players": "page.scene.players_view",
    "party": "page.party.view",
    "card": "page.party.card_view",
    "routes": "page.routes.view",
    "log": "page.log.view",
    "rules": "page.rules.view",
    "settings": "page.settings.view",
}


def view_named(name: str) -> View:
    view: View = import_module(VIEWS[name]).VIEW
    return view
