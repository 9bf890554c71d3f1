"""Opening, saving, sharing and deleting whole routes."""

from urllib.parse import urlencode

from athletics._core.errors import InputError
from athletics._core.fields import Text
from athletics._games import GAMES
from athletics._play.routes import editing
from athletics._play.routes.route import NAME, Route, read_route
from athletics._play.routes.saved import SavedRoute

from ..app.actions import action, still_there
from ..app.dialog import Ask, for_good
from ..app.model import Model
from .state import RouteState, ShownRoute, shown_route


def saved_route(model: Model, id: str) -> SavedRoute:
    return still_there(model.campaign.routes.get(id))


def receive(model: Model, query: str) -> None:
    """Shows a route's link. Nothing is saved until the player asks."""
    route, state = read_route(query, from_chat=True), RouteState.of(model)
    model.show_game(route.game)
    stats = route.beside.keys() & GAMES[route.game].base.character_fields
    state.show("" if stats else _saved_as(model, route))
    state.linked = None if state.id else route
    model.view = "routes"


def _saved_as(model: Model, route: Route) -> str:
    """The id of the same route, if it is here. A link with no notes may be of one that has some."""
    notes = route.has_notes
    link = route._replace(beside=editing.own_house_rules(model.campaign, route)).link(notes=notes)
    found = model.campaign.routes.of(route.game).items()
    return next((id for id, old in found if old.route.link(notes=notes) == link), "")


def keep(model: Model, shown: ShownRoute) -> str:
    """Saves the route that is showing, unless that has been done. Returns its id."""
    state = RouteState.of(model)
    if not shown.saved:
        state.show(_saved_as(model, shown.route) or editing.add(model.campaign, shown.route))
        if state.notes_to_print == shown.version:  # Saving gives it another.
            state.notes_to_print = state.id
    return state.id


@action
def open_route(model: Model, id: str) -> None:
    RouteState.of(model).show(id)
    model.go("routes")


@action
def open_example(model: Model, game: str) -> None:
    name, *steps = GAMES[game].example
    receive(model, urlencode([(NAME.name, name), *(("step", step) for step in steps)]))
    model.go("routes")


@action
def save(model: Model, version: str) -> None:
    keep(model, shown := shown_route(model, version))
    model.go("routes")
    model.tell(f"Saved {shown.route.name}.")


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
    return still_there(model.campaign.routes.deleted(model.skill.game).get(id))


@action
def bring_back(model: Model, id: str) -> None:
    editing.bring_back(model.campaign, id, saved := _deleted(model, id))
    model.tell(f"{saved.name} is back.")


@action
def ask_to_erase(model: Model, id: str) -> None:
    what_goes = "Its obstacles and notes go. The log still tells how it was played."
    model.dialog = for_good(_deleted(model, id).name, what_goes, erase(id))


@action
def erase(model: Model, id: str) -> None:
    name = _deleted(model, id).name
    editing.erase(model.campaign, id)
    model.tell(f"Deleted {name} for good.")


@action
def drop_beside(model: Model, version: str) -> None:
    """Drops the stats and house rules that came with a route."""
    route, id, saved = shown_route(model, version)
    if saved:
        label = f"dropping {route.name}'s house rules"
        editing.save(model.campaign, id, saved._replace(house={}), label)
    else:
        RouteState.of(model).linked = route._replace(beside={})


@action
def print_notes(model: Model, version: str, ticked: bool) -> None:
    RouteState.of(model).notes_to_print = version if ticked else ""
