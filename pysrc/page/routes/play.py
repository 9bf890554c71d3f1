"""Playing a route, step by step."""

from athletics._core.errors import InputError
from athletics._play.routes import playing

from ..app.actions import StaleActionError, action
from ..app.archive import need_run
from ..app.model import Model
from ..app.requests import Copy
from ..scene.setup import present
from .actions import keep, open_route, saved_route, shown


@action
def play(model: Model, stamp: str) -> None:
    """From the start, whatever was played before."""
    if not (route := shown(model, stamp)).steps:
        raise StaleActionError
    with model.campaign.history.step(f"starting {route.name}"):
        id = keep(model)
        saved = playing.stop(model.campaign, id, saved_route(model, id), afresh=True)
        go_to.perform(model, id, "", saved.ids[0])


@action
def go_to(model: Model, id: str, at: str, step: str) -> None:
    """`at` is the step that the party was on when the button was drawn."""
    saved = saved_route(model, id)
    if saved.at != at or not (found := saved.step(step)):
        raise StaleActionError
    need_run(model, saved)
    if not (party := present(model)):
        raise InputError("Tick someone under “Who is here” first.")
    model.dialog = None
    model.show_scene(playing.go_to(model.campaign, id, saved, found, party))
    model.go("scene")


@action
def finish(model: Model, id: str, at: str) -> None:
    if (saved := saved_route(model, id)).at != at:
        raise StaleActionError
    need_run(model, saved)
    playing.stop(model.campaign, id, saved, afresh=False)
    model.scene = ""
    open_route.perform(model, id)


@action
def copy_account(model: Model, id: str) -> None:
    need_run(model, saved := saved_route(model, id))
    model.requests.append(Copy(playing.brief(model.campaign, saved), "Account"))
