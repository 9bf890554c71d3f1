"""What a scene shows when it is an obstacle of a route."""

from functools import partial

from athletics._play.routes import run
from athletics._play.scenes.live import LiveScene

from ..app.drawing.html import h
from ..app.drawing.widgets import button
from ..app.model import Model
from ..scene.stage import Stage
from . import actions, play
from .state import RouteState


def stage_of(model: Model, live: LiveScene) -> Stage | None:
    """A scene's place in the route that it is being played for, if there is one."""
    if not (route := model.campaign.routes.get(id := live.saved.route)):
        return None
    places = [n for n, step in enumerate(route.ids) if route.scenes.get(step) == live.id]
    if not places or live.saved.left:
        return None
    n = places[0]
    before, after = route.steps[:n], route.steps[n + 1 :]
    if after:
        label, onward = (
            f"Next: {after[0].name}",
            partial(play.go_to, id, route.version, after[0].id),
        )
    else:
        label, onward = "Finish the route", partial(play.finish, id, route.version)
    back = before and button(
        "Go back",
        play.go_to(id, route.version, before[-1].id),
        glyph="back",
        title=f"To {before[-1].name}",
    )
    tools = h(
        "div.row.spread",
        back,
        not live.over and button("Skip this obstacle", onward(True)),
        button("Stop for now", actions.open_route(id), glyph="routes"),
        button("Copy the story so far", play.copy_account(id), glyph="copy"),
    )
    return Stage(
        route_name=route.name,
        number=n + 1,
        out_of=len(route.steps),
        began=run.began(model.campaign, live),
        takes_one=route.steps[n].is_for_one,
        note=route.steps[n].note,
        prints_note=id == RouteState.of(model).notes_to_print,
        onward=(label, onward(False)),
        tools=tools,
    )
