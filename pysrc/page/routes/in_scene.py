"""What a scene shows when it is a step of a route."""

from typing import NamedTuple

from athletics._play.routes.route import Obstacle
from athletics._play.routes.saved import SavedRoute
from athletics._play.scenes.live import LiveScene

from ..app.actions import Action
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button
from . import actions, play


class Stage(NamedTuple):
    id: str
    route: SavedRoute
    number: int  # From 0.

    def going(self, by: int) -> tuple[Obstacle, Action] | None:
        if not 0 <= self.number + by < len(self.route.steps):
            return None
        step = self.route.steps[self.number + by]
        return step, play.go_to(self.id, self.route.at, step.id)

    def onward(self) -> tuple[str, Action]:
        if found := self.going(1):
            return f"Next: {found[0].name}", found[1]
        return "Finish the route", play.finish(self.id, self.route.at)


def stage_of(live: LiveScene) -> Stage | None:
    id = live.saved.route
    route = live.campaign.routes.get(id)
    steps = (
        [n for n, step in enumerate(route.ids) if route.scenes.get(step) == live.id]
        if route
        else []
    )
    return Stage(id, route, steps[0]) if route and steps else None


def note(stage: Stage) -> Child:
    text = stage.route.steps[stage.number].note
    return text and h("p.caution.note", h("b", "Your note: "), text)


def tools(stage: Stage, *, over: bool) -> Child:
    back = stage.going(-1)
    return h(
        "div.row.spread",
        back and button("Go back", back[1], glyph="back", title=f"To {back[0].name}"),
        not over and button("Skip this step", stage.onward()[1]),
        button("Stop for now", actions.open_route(stage.id), glyph="routes"),
        button("Copy the account so far", play.copy_account(stage.id), glyph="copy"),
    )
