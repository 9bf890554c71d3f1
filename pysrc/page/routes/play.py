"""Playing a route, step by step."""

from athletics._core.errors import InputError
from athletics._play.routes import playing
from athletics._play.routes.saved import SavedRoute

from ..app import archive
from ..app.actions import StaleActionError, action, still_there, unchanged
from ..app.archive import ArchiveReading
from ..app.model import Model
from ..app.requests import Copy, Job
from ..party.attendance import present
from ..scene.state import SceneState
from .actions import keep, open_route, saved_route
from .state import RouteState, shown_route


def run_is_archived(model: Model, route: SavedRoute) -> bool:
    return any(map(ArchiveReading.of(model).is_archived, route.scenes.values()))


def _need_run(model: Model, route: SavedRoute) -> None:
    """Refuses to go on with a route's run until it is back from the archive."""
    if run_is_archived(model, route):
        trouble = ArchiveReading.of(model).trouble
        raise InputError(trouble or "That run is on its way back from the archive.")


def recall(model: Model) -> Job | None:
    """The job of bringing the last run of the route on the screen back from the archive."""
    route = model.campaign.routes.get(RouteState.of(model).id)
    if not route or not run_is_archived(model, route):
        return None
    return ArchiveReading.of(model).recalling(list(route.scenes.values()), archive.redraw())


@action
def play(model: Model, version: str) -> None:
    """Plays a route from its start, whatever was played before."""
    shown = shown_route(model, version)
    if not shown.route.steps:
        raise StaleActionError
    with model.campaign.history.step(f"starting {shown.route.name}"):
        id = keep(model, shown)
        saved = playing.stop(model.campaign, id, saved_route(model, id), afresh=True)
        go_to.perform(model, id, saved.version, saved.ids[0])


@action
def go_to(model: Model, id: str, version: str, step: str) -> None:
    saved = unchanged(model.campaign.routes.get(id), version)
    found = still_there(saved.step(step))
    _need_run(model, saved)
    if not (party := present(model)):
        raise InputError("Tick someone under “Who is here” first.")
    model.dialog = None
    SceneState.of(model).show(playing.go_to(model.campaign, id, saved, found, party))
    model.go("scene")


@action
def finish(model: Model, id: str, version: str) -> None:
    saved = unchanged(model.campaign.routes.get(id), version)
    _need_run(model, saved)
    playing.stop(model.campaign, id, saved, afresh=False)
    SceneState.of(model).id = ""
    open_route.perform(model, id)


@action
def copy_account(model: Model, id: str) -> None:
    _need_run(model, saved := saved_route(model, id))
    model.requests.append(Copy(playing.brief(model.campaign, saved), "Account"))
