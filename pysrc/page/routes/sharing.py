"""A route as a link or a file."""

from athletics._core.documents import read_json
from athletics._core.errors import InputError
from athletics._core.links import LONGEST
from athletics._games import SKILLS
from athletics._play.routes.route import Route
from athletics._play.storage.records import Record, encode

from ..app.actions import action
from ..app.dialog import open_dialog
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, notice, tickbox
from ..app.model import Model
from ..app.requests import Download
from ..app.sharing import Share, show_share
from .actions import receive
from .grid import column
from .state import shown_route

_APP = "foothold"
_LONGEST_MESSAGE = 2000


class ShareRoute(Share):
    def __init__(self, model: Model, route: Route, *, notes: bool) -> None:
        self.route, self.notes, self.link = route, notes, route.link(notes=notes)
        address = f"{model.device.address}#{self.link}" if len(self.link) <= LONGEST else ""
        about = "Each player who opens this sees their own character's chances, and can save it."
        super().__init__(f"Share: {route.name}", address, about)

    def body(self, model: Model) -> Child:
        switch = include_notes.awaiting(self.version)
        too_long = notice(h("p", "This route is too long for a link. Send it as a file."))
        is_long = len(self.address) > _LONGEST_MESSAGE
        for_discord = f"Discord takes {_LONGEST_MESSAGE:,} characters, and this link has more."
        look = "" if self.address and not is_long else "primary"
        return (
            self.route.has_notes and tickbox("Include my private notes", switch, self.notes),
            is_long and notice(h("p", for_discord, " Send the file there.")),
            super().body(model) if self.address else too_long,
            button_row(button("Download as a file", download(self.version), look, "download")),
        )


@action
def open_file(model: Model, data: bytes) -> None:
    file = Record(read_json(data))
    if file.text("app") != _APP or not file.format or not file.has("route"):
        raise InputError("This file is not a route. A backup is restored in Settings.")
    receive(model, file.text("route").partition("?")[2])
    model.go("routes")


@action
def share(model: Model, version: str) -> None:
    """Shares a route with its house rules, so that it gives the same chances on any phone."""
    route = shown_route(model, version).route
    in_force, skills = (
        column(model, route, model.character).values,
        [SKILLS[s.skill] for s in route.steps],
    )
    house = model.game.base.house_fields
    read = {name for skill in skills for name in skill.reads}
    beside = {
        k: in_force[k] for k, field in house.items() if k in read or in_force[k] != field.default
    }
    show_share(model, ShareRoute(model, route._replace(beside=beside), notes=False))


@action
def include_notes(model: Model, version: str, notes: bool) -> None:
    show_share(model, ShareRoute(model, open_dialog(model, version).route, notes=notes))


@action
def download(model: Model, version: str) -> None:
    dialog: ShareRoute = open_dialog(model, version)
    text = encode({"app": _APP, "route": dialog.link})
    model.requests.append(Download(f"route {dialog.route.name}", "json", [text]))
