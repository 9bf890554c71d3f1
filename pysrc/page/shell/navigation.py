"""The address: following one, and saying where the tab is."""

import re

from athletics._core.errors import InputError
from athletics._core.links import find_skill, split_chat_link
from athletics._games import SKILLS
from athletics._play.campaigns.campaigns import Campaigns
from athletics._play.routes.route import ROUTE

from ..app.actions import action
from ..app.model import Device, Model
from ..check.links import open_check
from ..check.state import CheckState
from ..log.state import LogState
from ..routes.state import BadLink, RouteState
from ..rules.state import RulesState
from ..scene.state import SceneState
from .views import VIEWS


def new_model(campaigns: Campaigns, memory: dict[str, str], device: Device) -> Model:
    return Model(campaigns, memory, device, _follow_link)


def address(model: Model, *, notes: bool = False) -> str | None:
    """Where the tab is. None while the address holds a mistake, for a reload to show again.

    An address is shown, shared and printed, so it has private notes only if they are asked for.
    """
    if model.view == "check":
        return CheckState.of(model).address()
    if model.view == "scene":
        return SceneState.of(model).address()
    if model.view == "routes":
        return RouteState.of(model).address(notes=notes)
    return model.view


def address_with_notes(model: Model) -> str:
    """The whole link of a route that is showing and is not saved, for a reload to find."""
    unsaved = model.view == "routes" and RouteState.of(model).linked
    return address(model, notes=True) or "" if unsaved else ""


def owner(model: Model) -> str:
    """Names whom the address's stats are for. An unused sample has a new id at every visit."""
    who = model.character
    return "sample" if who.sample else who.id


def panel(model: Model) -> str:
    """Names the part of the layout that shows: a skill's form, or a view."""
    return model.skill.key if model.view == "check" else model.view


def subject(model: Model) -> str:
    """Names the scene or the route that the view shows. Another is read from the top."""
    if model.view == "routes":
        state = RouteState.of(model)
        return state.linked.name if state.linked else state.id
    return SceneState.of(model).id if model.view == "scene" else ""


def title(model: Model) -> str:
    return f"{model.skill.title if model.view == 'check' else model.view.title()} · Foothold"


def _follow_link(model: Model, link: str, shown_for: str = "") -> None:
    name, query = split_chat_link(link)
    # First, as the players' view would go back to the GM's game.
    model.view = name if name in VIEWS else "check"
    if name in VIEWS:
        if name == "scene":
            SceneState.of(model).show(query)
        elif name == "routes":
            RouteState.of(model).show(query)
        elif name == "rules":
            RulesState.of(model).first = query
        elif name == "log":
            LogState.of(model).arrive(by_going_back=bool(shown_for))
    elif name == ROUTE:
        from ..routes import actions as routes

        routes.receive(model, query)
    elif name == "character":
        from ..party import links as characters

        characters.receive(model, query)
        model.view = "party"
    elif name:
        model.show_skill(skill := find_skill(name, SKILLS))
        open_check(model, skill, query, with_stats=shown_for in ("", owner(model)))


@action
def follow_address(model: Model, link: str, shown_for: str = "") -> None:
    """Opens an address. `shown_for` is its `owner`, if this tab has shown it before."""
    model.dialog = None
    try:
        _follow_link(model, link, shown_for)
    except InputError as error:
        if re.match(rf"[#/]*{ROUTE}\b", link, re.IGNORECASE):
            state = RouteState.of(model)
            state.show("")
            model.view, state.bad_link = "routes", BadLink(link.lstrip("#"), str(error))
        else:
            model.view, CheckState.of(model).link_errors = "check", [str(error)]
    unsaved, model.unsaved = model.unsaved, ""
    if unsaved and not model.dialog:
        from ..party import editor

        editor.reopen(model, unsaved)


@action
def pick_game(model: Model, game: str) -> None:
    model.show_game(game)
    model.go("check" if model.view == "scene" else model.view)
