"""What the page needs of the archive. It is asked for after a view is drawn, never before."""

from collections.abc import Awaitable, Callable
from functools import partial

from athletics._core.errors import InputError
from athletics._play.campaigns import recall
from athletics._play.routes.saved import SavedRoute

from .actions import Action, action
from .model import ArchiveReading, Model
from .requests import Job, Pause


def tidying(model: Model) -> Job | None:
    """The job of moving old records out of localStorage, if it is due."""

    async def run(pause: Pause) -> Action:
        await model.archivist.tidy(lambda *_: pause())
        return redraw()

    return Job(run) if model.archivist.is_due() else None


def reading(model: Model) -> Job | None:
    """The job of fetching what the view lacks, if it lacks anything."""
    campaign, open_archive = model.campaign, model.campaigns.open_archive
    reads_log = model.view == "log" or bool(model.dialog and model.dialog.reads_log)
    if not reads_log:
        recall.give_back(campaign)
    if model.reading.busy or model.reading.trouble:
        return None
    if reads_log and recall.borrowing_is_due(campaign):
        return _job(model.reading, partial(recall.borrow, campaign, open_archive), redraw())
    if scenes := _archived_scenes_shown(model):
        return recalling(model, scenes, show_recalled())
    return None


def recalling(model: Model, scenes: list[str], then: Action) -> Job:
    """The job of bringing scenes back from the archive."""
    campaign, state = model.campaign, model.reading

    async def work() -> None:
        await recall.recall_scenes(campaign, scenes, model.campaigns.open_archive)
        state.scenes_lacking |= {id for id in scenes if not campaign.has_all_of(id)}

    return _job(state, work, then)


def run_of(model: Model, scene: str) -> list[str]:
    """A scene, and any others that it was played with in a route."""
    route = model.campaign.routes.runs().get(scene)
    return list(route.scenes.values()) if route else [scene]


def run_is_archived(model: Model, route: SavedRoute) -> bool:
    return any(map(model.is_archived, route.scenes.values()))


def need_run(model: Model, route: SavedRoute) -> None:
    """Refuses to go on with a route's run until it is back from the archive."""
    if run_is_archived(model, route):
        raise InputError(model.reading.trouble or "That run is on its way back from the archive.")


def _archived_scenes_shown(model: Model) -> list[str]:
    campaign, scene = model.campaign, model.scene
    if model.view == "scene" and scene and campaign.last_move:
        found = scene in model.reading.scenes_lacking or campaign.has_all_of(scene)
        return [] if found else run_of(model, scene)
    route = model.campaign.routes.get(model.route) if model.view == "routes" else None
    return list(route.scenes.values()) if route and run_is_archived(model, route) else []


def _job(state: ArchiveReading, work: Callable[[], Awaitable[None]], then: Action) -> Job:
    async def run(pause: Pause) -> Action:
        try:
            await work()
        except InputError as error:
            state.trouble = str(error)
            return redraw()
        finally:
            state.busy = False
        return then

    state.busy = True
    return Job(run)


@action
def redraw(model: Model) -> None:
    """Does nothing, after which the page is drawn as after any action."""


@action
def show_recalled(model: Model) -> None:
    if model.view == "scene":
        model.show_scene(model.scene)


@action
def try_again(model: Model) -> None:
    model.reading.trouble = ""
