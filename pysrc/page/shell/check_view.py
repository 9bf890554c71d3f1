"""The Check view, with the buttons around its form that lead to a scene or a route.

Those features are large, so each is imported only when its button is tapped.
"""

from functools import lru_cache

from athletics._core.words import as_noun

from ..app.actions import action
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, Html, h
from ..app.drawing.icons import icon
from ..app.drawing.widgets import button, notice
from ..app.model import Model
from ..app.view import View
from ..check import actions as check_actions
from ..check import chat, party_odds
from ..check import view as check_view
from ..check.state import CheckState, open_form
from ..party.attendance import LastSeen, choose
from ..routes.state import RouteState
from ..scene.state import SceneState


def draw(model: Model, frame: Frame) -> None:
    form = CheckState.of(model)
    check_view.draw(model, frame)
    _draw_people(model, frame)
    frame.mark("play-view", "data-wide", None)
    chat.draw(model, frame)
    frame.put("resume", _route_in_preparation(model) or _back_to_the_scene(model))
    frame.put("table-tools", _table_tools(form.version, not form.readable))


def draw_next_frame(model: Model, frame: Frame) -> None:
    add = button("Add to route", add_to_route(CheckState.of(model).version), glyph="routes")
    check_view.draw_odds(model, frame, more_tools=add)
    frame.put("party-odds", party_odds.panel(model))


def draw_at_a_pause(model: Model, frame: Frame) -> None:
    LastSeen.of(model).forget()  # Another tab, or an Undo, may have brought someone.
    _draw_people(model, frame)
    check_view.draw_advice(model, frame)


@action
def set_scene(model: Model, version: str) -> None:
    from ..scene.setup import SetScene

    open_form(model, version)
    model.dialog = SetScene(model)


@action
def go_to_check(model: Model) -> None:
    """Returns to the scene that is being played, or from there or without one to the form."""
    state = SceneState.of(model)
    if model.view != "scene" and (scene := state.in_play()):
        state.show(scene)
        model.go("scene")
    else:
        check_actions.pick_skill.perform(model)


@action
def add_to_route(model: Model, version: str) -> None:
    from ..routes.obstacles import AddStep

    open_form(model, version)
    model.dialog = AddStep(model)


def _draw_people(model: Model, frame: Frame) -> None:
    here = tuple((who.id, who.name) for who in LastSeen.of(model).present())
    frame.put("people", _people(here, model.character.id))


@lru_cache(maxsize=16)
def _people(here: tuple[tuple[str, str], ...], active: str) -> Child:
    """Draws a button for each character at the table, if there are several."""
    buttons = (
        button(h("span", name, translate="no"), choose(id), aria_current=id == active and "true")
        for id, name in here
    )
    return len(here) > 1 and h("div.people", buttons, role="group", aria_label="Who is playing")


@lru_cache(maxsize=32)
def _table_tools(version: str, off: bool) -> Html:
    return button("Whole party", set_scene(version), "quiet", "party", disabled=off)


def _route_in_preparation(model: Model) -> Child:
    """Says which route the form is adding to, or which of its obstacles it is changing."""
    preparing = RouteState.of(model).preparing
    if not preparing or not (saved := model.campaign.routes.get(preparing.route)):
        return None
    from ..routes.actions import open_route
    from ..routes.obstacles import save_obstacle

    form, step = CheckState.of(model), saved.step(preparing.obstacle)
    if step and step.skill == model.skill.key:
        doing, label = f"Changing {step.name}, in ", "Save the obstacle"
        save = save_obstacle(form.version, preparing.route, step.id)
    else:
        doing, label = f"Obstacle {len(saved.steps) + 1} of ", "Add to route"
        save = add_to_route(form.version)
    done = button(label, save, "primary", disabled=not form.readable)
    back = button("Back to the route", open_route(preparing.route))
    return notice(h("p", doing, h("b", saved.name)), h("div.row.spread", done, back))


def _back_to_the_scene(model: Model) -> Child:
    """Links to the active character's scene. One that is over shows only on its own form."""
    state = SceneState.of(model)
    usual = state.usual
    for id in (state.id, usual):
        if not (saved := model.campaign.scenes.get(id)) or model.character.id not in saved.rows:
            continue
        label = f"Back to the {as_noun(saved.title)}"
        link = "#scene" if id == usual else f"#scene?{id}"
        if not saved.over:
            return h("a.button.quiet.back", icon("play"), f"{label} in progress", href=link)
        if id == state.id and saved.skill == model.skill.key:
            return h("a.button.quiet.back", icon("play"), label, href=link)
    return None


VIEW = View(draw, draw_next_frame, draw_at_a_pause)
