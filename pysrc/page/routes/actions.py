"""Opening, saving, sharing and deleting whole routes."""

from urllib.parse import urlencode

from athletics._core.documents import read_json
from athletics._core.errors import InputError
from athletics._core.fields import Text
from athletics._core.links import LONGEST
from athletics._games import GAMES, SKILLS
from athletics._play.routes import editing
from athletics._play.routes.route import NAME, Route, read_route
from athletics._play.routes.saved import SavedRoute
from athletics._play.storage.records import Record, encode

from ..app.actions import StaleActionError, action
from ..app.dialog import Ask, Dialog, for_good, open_dialog
from ..app.model import Model
from ..app.requests import Download
from ..app.sharing import Share, show_share
from .grid import column

_APP = "foothold"


class ShareRoute(Share):
    def __init__(self, model: Model, route: Route, *, notes: bool) -> None:
        self.route, self.notes, self.link = route, notes, route.link(notes=notes)
        address = f"{model.device.address}#{self.link}" if len(self.link) <= LONGEST else ""
        about = "Each player who opens this sees their own character's chances, and can save it."
        super().__init__(f"Share: {route.name}", address, about)


class Cell(Dialog):
    """One character at one step."""

    def __init__(self, model: Model, route: Route, step: int, who: str) -> None:
        self.route, self.step, self.who = route, route.steps[step], who
        super().__init__(f"{model.member(who).name}: {self.step.name}")


def saved_route(model: Model, id: str) -> SavedRoute:
    if not (saved := model.campaign.routes.get(id)):
        raise StaleActionError
    return saved


def showing_saved(model: Model) -> SavedRoute | None:
    return model.campaign.routes.get(model.route)


def showing(model: Model) -> Route | None:
    saved = showing_saved(model)
    return saved.route if saved else model.linked_route


def shown(model: Model, stamp: str) -> Route:
    if not (route := showing(model)) or stamp_of(model, route) != stamp:
        raise StaleActionError
    return route


def stamp_of(model: Model, route: Route) -> str:
    return model.route or str(hash(route.link(notes=True)))


def receive(model: Model, query: str) -> None:
    """It is only shown. Nothing is saved until the player asks."""
    route = read_route(query, from_chat=True)
    model.show_game(route.game)
    stats = route.beside.keys() & GAMES[route.game].base.character_fields
    model.show_route("" if stats else _saved_as(model, route))
    model.view, model.linked_route = "routes", None if model.route else route


def _saved_as(model: Model, route: Route) -> str:
    """The id of the same route, if it is here. A link with no notes may be of one that has some."""
    notes = route.has_notes
    link = route._replace(beside=editing.own_house_rules(model.campaign, route)).link(notes=notes)
    found = model.campaign.routes.of(route.game).items()
    return next((id for id, old in found if old.route.link(notes=notes) == link), "")


def keep(model: Model) -> str:
    """The id of the route that is showing, which is saved now if it was not."""
    if not model.route and (route := model.linked_route):
        ticked = model.notes_to_print == stamp_of(model, route)
        model.show_route(_saved_as(model, route) or editing.add(model.campaign, route))
        if ticked:  # Saving gives it another stamp.
            model.notes_to_print = model.route
    return model.route


@action
def open_route(model: Model, id: str) -> None:
    model.show_route(id)
    model.go("routes")


@action
def open_example(model: Model, game: str) -> None:
    name, *steps = GAMES[game].example
    receive(model, urlencode([(NAME.name, name), *(("step", step) for step in steps)]))
    model.go("routes")


@action
def open_file(model: Model, data: bytes) -> None:
    file = Record(read_json(data))
    if file.text("app") != _APP or not file.format or not file.has("route"):
        raise InputError("This file is not a route. A backup is restored in Settings.")
    receive(model, file.text("route").partition("?")[2])
    model.go("routes")


@action
def save(model: Model, stamp: str) -> None:
    name = shown(model, stamp).name
    keep(model)
    model.go("routes")
    model.tell(f"Saved {name}.")


@action
def ask_for_new(model: Model, game: str) -> None:
    model.dialog = Ask("New route", NAME, "", "Add", add.awaiting(game))


@action
def add(model: Model, game: str, name: str) -> None:
    open_route.perform(model, editing.add(model.campaign, Route(named(name), game)))


def named(name: str) -> str:
    if not name:
        raise InputError("Give the route a name.")
    return name


@action
def ask_to_rename(model: Model, id: str) -> None:
    name = saved_route(model, id).name
    model.dialog = Ask("Rename the route", NAME, name, "Save", rename.awaiting(id))


@action
def rename(model: Model, id: str, name: str) -> None:
    saved = saved_route(model, id)
    editing.save(model.campaign, id, saved._replace(name=named(name)), f"renaming {saved.name}")


@action
def duplicate(model: Model, id: str) -> None:
    route, suffix = saved_route(model, id).route, " (copy)"
    name = route.name[: Text.LONGEST - len(suffix)].rstrip() + suffix
    open_route.perform(model, editing.add(model.campaign, route._replace(name=name)))


@action
def delete(model: Model, id: str) -> None:
    saved = saved_route(model, id)
    editing.delete(model.campaign, id, saved)
    open_route.perform(model, "")
    model.tell(f"Deleted {saved.name}.", undo=True)


def _deleted(model: Model, id: str) -> SavedRoute:
    if not (saved := model.campaign.routes.deleted(model.skill.game).get(id)):
        raise StaleActionError
    return saved


@action
def bring_back(model: Model, id: str) -> None:
    editing.bring_back(model.campaign, id, saved := _deleted(model, id))
    model.tell(f"{saved.name} is back.")


@action
def ask_to_erase(model: Model, id: str) -> None:
    what_goes = "Its steps and notes go. The log still tells how it was played."
    model.dialog = for_good(_deleted(model, id).name, what_goes, erase(id))


@action
def erase(model: Model, id: str) -> None:
    name = _deleted(model, id).name
    editing.erase(model.campaign, id)
    model.tell(f"Deleted {name} for good.")


@action
def drop_beside(model: Model, stamp: str) -> None:
    """The stats and house rules that came with it."""
    route = shown(model, stamp)
    if model.route:
        saved = saved_route(model, model.route)._replace(house={})
        editing.save(model.campaign, model.route, saved, f"dropping {route.name}'s house rules")
    else:
        model.linked_route = route._replace(beside={})


@action
def open_cell(model: Model, stamp: str, step: int, who: str) -> None:
    if step >= len((route := shown(model, stamp)).steps):
        raise StaleActionError
    model.dialog = Cell(model, route, step, who)


@action
def share(model: Model, stamp: str) -> None:
    """With the house rules that bear on it, so that it gives the same chances on any phone."""
    route = shown(model, stamp)
    in_force, skills = (
        column(model, route, model.character).values,
        [SKILLS[s.skill] for s in route.steps],
    )
    house = model.game.base.house_fields
    read = {name for skill in skills for name in (*skill.reads, *skill.also_reads())}
    beside = {
        k: in_force[k] for k, field in house.items() if k in read or in_force[k] != field.default
    }
    show_share(model, ShareRoute(model, route._replace(beside=beside), notes=False))


@action
def include_notes(model: Model, serial: int, notes: bool) -> None:
    show_share(model, ShareRoute(model, open_dialog(model, serial).route, notes=notes))


@action
def print_notes(model: Model, stamp: str, ticked: bool) -> None:
    model.notes_to_print = stamp if ticked else ""


@action
def download(model: Model, serial: int) -> None:
    dialog: ShareRoute = open_dialog(model, serial)
    text = encode({"app": _APP, "route": dialog.link})
    model.requests.append(Download(f"route {dialog.route.name}", "json", [text]))
