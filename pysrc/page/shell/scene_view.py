"""The Scene view, with what a route adds to it."""

from ..app.drawing.frame import Frame
from ..app.model import Model
from ..app.view import View
from ..routes.in_scene import stage_of
from ..scene import actions, chat, view
from ..scene.state import SceneState


def draw(model: Model, frame: Frame) -> None:
    live = SceneState.of(model).live()
    view.draw(model, frame, live, stage_of(model, live) if live else None)
    chat.draw(model, frame, live)


def draw_next_frame(model: Model, frame: Frame) -> None:
    live = SceneState.of(model).live()
    view.draw_next_frame(model, frame, live, stage_of(model, live) if live else None)


VIEW = View(draw, draw_next_frame, view.draw_advice, recall=actions.recall)
