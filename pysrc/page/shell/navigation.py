"""Addresses, and moving between skills and views."""

import re

from athletics._core.check import Skill
from athletics._core.errors import InputError
from athletics._core.fields import AMOUNTS, WHOLES, Text, Values
from athletics._core.links import find_skill, implied, read_query, split_chat_link
from athletics._games import SKILLS
from athletics._play.routes.route import ROUTE

from ..app.actions import action
from ..app.dialog import Dialog, FreeText
from ..app.form import Typed
from ..app.model import LOG_PAGE, Model
from ..app.requests import Print
from ..check.draft import Draft

VIEWS = ("party", "log", "rules", "settings", "scene", "card", "routes")
LINK = FreeText("Link", "", hint="To a check, a character or a route").named("link")


class PasteLink(Dialog):
    def __init__(self, link: str) -> None:
        super().__init__("Open a link", "Open", {LINK.name: LINK}, {LINK.name: link})

    def confirm(self, model: Model) -> None:
        if not self.values[LINK.name]:
            raise InputError("Paste a link first.")
        _open(model, self.values[LINK.name], "")
        model.go(model.view)


def open_check(model: Model, skill: Skill, query: str, *, with_stats: bool = True) -> None:
    """Follows a link. It saves nothing: not the character, the settings or the obstacle."""
    model.show(skill, Draft(skill, query, from_link=True))
    model.view, model.overrides = "check", {}
    found, saved = read_query(query, skill.fields, from_chat=True), model.values()
    others = skill.house_fields.keys() | (skill.character_fields.keys() if with_stats else set())
    names = others - skill.obstacle_fields().keys()
    values = {**implied(skill, found.values), **found.values}
    model.overrides = {k: v for k, v in values.items() if k in names and v != saved[k]}
    _drop_idle_overrides(model, saved, stated=found.values)
    for name, text, message in found.mistakes:
        field = model.draft.form.fields.get(name)
        if isinstance(field, (*AMOUNTS, *WHOLES, Text)):
            unit = field.unit.symbol if isinstance(field, AMOUNTS) else ""
            model.draft.form.typed[name] = Typed(text, unit, saved[name], message)
        else:
            model.link_errors.append(message)


def _drop_idle_overrides(model: Model, saved: Values, stated: Values) -> None:
    """A whole character's link leaves out abilities and effects that change nothing here."""
    check, effects = model.check(), model.skill.effects_field()
    for name in list(model.overrides):
        partial = name not in stated or model.skill.fields[name] is effects
        if partial and check.but(**{name: saved[name]}).inputs() == check.inputs():
            del model.overrides[name]


def _open(model: Model, link: str, owner: str) -> None:
    route, query = split_chat_link(link)
    if route in VIEWS:
        model.view, model.log_shown, model.reading.trouble = route, LOG_PAGE, ""
        if route == "scene":
            model.show_scene(query)
        elif route == "routes":
            model.show_route(query)
    elif route == ROUTE:
        from ..routes import actions as routes_actions

        routes_actions.receive(model, query)
    elif route == "character":
        from ..party.actions import receive

        receive(model, query)
        model.view = "party"
    elif route:
        skill = find_skill(route, SKILLS)
        model.show(skill)
        open_check(model, skill, query, with_stats=owner in ("", model.owner))
    else:
        model.view = "check"


@action
def follow_address(model: Model, address: str, owner: str = "") -> None:
    """`owner` is whom it was last shown for, if this tab has shown it before."""
    model.dialog = None
    try:
        _open(model, address, owner)
    except InputError as error:
        if re.match(rf"[#/]*{ROUTE}\b", address, re.IGNORECASE):
            model.show_route("")
            model.view, model.route_trouble = "routes", (str(error), address.lstrip("#"))
        else:
            model.view, model.link_errors = "check", [str(error)]


@action
def paste(model: Model, link: str = "") -> None:
    model.dialog = PasteLink(link)
    if link and model.route_trouble:
        model.tell(model.route_trouble[0], "lasting")


@action
def pick_skill(model: Model, key: str = "") -> None:
    model.show(SKILLS[key] if key else model.skill)
    model.campaign.preferences.remember(model.skill.key)
    model.go("check")


@action
def pick_game(model: Model, game: str) -> None:
    model.show_game(game)
    model.go("check" if model.view == "scene" else model.view)


@action
def print_view(model: Model) -> None:
    model.requests.append(Print())


@action
def filter_rules(model: Model, words: str) -> None:
    model.rules_filter = words
