"""Playing a route, obstacle by obstacle."""

from athletics._core.errors import InputError
from athletics._play.routes import arrival, onward, playing, run
from athletics._play.routes.saved import SavedRoute
from athletics._play.scenes import roster

from ..app import archive
from ..app.actions import Action, StaleActionError, action, still_there, unchanged
from ..app.archive import ArchiveReading
from ..app.model import Model
from ..app.requests import Copy, Job
from ..party.attendance import present
from ..scene.state import SceneState
from .actions import keep, open_route, saved_route
from .moving_on import MovingOn
from .state import RouteState, shown_route


def run_is_archived(model: Model, route: SavedRoute) -> bool:
    return any(map(ArchiveReading.of(model).is_archived, route.visits))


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
    return ArchiveReading.of(model).recalling(list(route.visits), archive.redraw())


@action
def play(model: Model, version: str) -> None:
    """Plays a route from its start, whatever was played before."""
    shown = shown_route(model, version)
    if not shown.route.steps:
        raise StaleActionError
    with model.campaign.history.step(f"starting {shown.route.name}"):
        id = keep(model, shown)
        saved = playing.stop(model.campaign, id, saved_route(model, id))
        go_to.perform(model, id, saved.version, saved.ids[0])


@action
def go_to(model: Model, id: str, version: str, step: str, skipping: bool = True) -> None:
    """Moves the party to an obstacle. With `skipping`, those still at this one just come along."""
    saved = unchanged(model.campaign.routes.get(id), version)
    found = still_there(saved.step(step))
    _need_run(model, saved)
    back, again = arrival.is_going_back(model.campaign, saved, found), go_to(id, version, step)
    if not back and (question := _question(model, saved, again, skipping=skipping)):
        model.dialog = question
        return
    leaving = playing.current_scene(model.campaign, saved)
    if leaving and not (back or onward.travellers(leaving)):
        finish.perform(model, id, version)
        model.tell("No one is left to go on, so the route is over.", undo=True)
        return
    scene = playing.go_to(model.campaign, id, saved, found, present(model))
    SceneState.of(model).show(scene)
    model.dialog = None
    model.go("scene")


@action
def finish(model: Model, id: str, version: str, skipping: bool = True) -> None:
    saved = unchanged(model.campaign.routes.get(id), version)
    _need_run(model, saved)
    if question := _question(model, saved, finish(id, version), skipping=skipping):
        model.dialog = question
        return
    playing.stop(model.campaign, id, saved)
    SceneState.of(model).id = ""
    open_route.perform(model, id)


def _question(model: Model, route: SavedRoute, then: Action, *, skipping: bool) -> MovingOn | None:
    """What the GM must be asked before the party leaves the obstacle that it is at."""
    if not (live := playing.current_scene(model.campaign, route)):
        return None
    roster.finish_falls(live.rows)
    rows = onward.in_question(live, skipping=skipping)
    return MovingOn(live, rows, then) if rows else None


@action
def copy_account(model: Model, id: str) -> None:
    _need_run(model, saved := saved_route(model, id))
    model.requests.append(Copy(run.brief(model.campaign, saved), "Story"))
