"""A check's link: opening one, making one, and what to do with the values that it sets."""

from athletics._core.attempt import Boosts
from athletics._core.bought_dice import with_bought_dice
from athletics._core.check import Check, Skill
from athletics._core.effects import by_name
from athletics._core.fields import AMOUNTS, WHOLES, Text, Values
from athletics._core.links import full_link, implied, obstacle_link, read_query

from ..app.actions import action
from ..app.drawing.characters import in_line
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import button, button_row, notice
from ..app.form import Typed
from ..app.model import Model
from ..app.requests import Copy
from ..app.sharing import page_address, share
from .actions import save_stats
from .draft import Draft
from .state import CheckState, open_form


def open_check(model: Model, skill: Skill, query: str, *, with_stats: bool = True) -> None:
    """Follows a link. It saves nothing: not the character, the settings or the obstacle."""
    state = CheckState.of(model)
    draft = Draft(skill, state.situations)
    draft.load(query, model.active_in(skill.game).id, keeps_theirs=not with_stats)
    draft.from_link = True
    state.show(skill, draft)
    model.view, model.overrides = "check", {}
    found, saved = read_query(query, skill.fields, from_chat=True), state.values()
    others = skill.house_fields.keys() | (skill.character_fields.keys() if with_stats else set())
    names = others - skill.obstacle_fields().keys()
    values = {**implied(skill, found.values), **found.values}
    model.overrides = {k: v for k, v in values.items() if k in names and v != saved[k]}
    _drop_idle_overrides(model, saved, stated=found.values)
    for name, text, message in found.mistakes:
        field = state.draft.form.fields.get(name)
        if isinstance(field, (*AMOUNTS, *WHOLES, Text)):
            unit = field.unit.symbol if isinstance(field, AMOUNTS) else ""
            state.draft.form.typed[name] = Typed(text, unit, saved[name], message)
        else:
            state.link_errors.append(message)


def open_obstacle(model: Model, skill: Skill, query: str) -> None:
    """Opens a link's obstacle alone, for the character and the house rules as they are now."""
    open_check(model, skill, query)
    model.overrides = {}
    CheckState.of(model).forget_result()


def _drop_idle_overrides(model: Model, saved: Values, stated: Values) -> None:
    """Drops what a link only implies, such as an ability being off, if it changes nothing here."""
    check, effects = CheckState.of(model).check(), model.skill.effects_field()
    for name in list(model.overrides):
        partial = name not in stated or model.skill.fields[name] is effects
        if partial and check.but(**{name: saved[name]}).inputs() == check.inputs():
            del model.overrides[name]


def link_notice(model: Model) -> Child:
    """Draws a link's mistakes, and the values that it sets in place of the saved ones."""
    state, skill, overrides = CheckState.of(model), model.skill, model.overrides
    version, errors = state.version, state.link_errors
    mistakes = errors and notice(
        h("p", h("b", "This link has a mistake. "), " ".join(errors), role="alert"),
        button_row(button("Carry on without it", dismiss_errors())),
        tone="bad",
    )
    if not overrides:
        return mistakes
    source = "Your words set " if state.draft.from_words else "The link sets "
    return mistakes, notice(
        h("p", h("b", source), in_line(skill.fields, overrides, model.display), "."),
        button_row(
            button("Drop these", drop_overrides(version)),
            bool(overrides.keys() & skill.character_fields)
            and button(f"Save to {model.character.name}", save_to_character(version)),
            bool(overrides.keys() & skill.house_fields)
            and button("Save house rules", save_house_rules(version)),
        ),
    )


@action
def dismiss_errors(model: Model) -> None:
    CheckState.of(model).link_errors = []


@action
def drop_overrides(model: Model, version: str) -> None:
    open_form(model, version)
    model.overrides = {}


@action
def save_to_character(model: Model, version: str) -> None:
    state = open_form(model, version)
    values = {k: v for k, v in model.overrides.items() if k in model.game.fields}
    if (field := model.skill.effects_field()) and field.name in values:
        # A link has only the effects in force, so none of the character's own is deleted.
        linked, name = values[field.name], state.check().name
        own = (e for e in model.character.values[field.name] if e.name not in by_name(linked))
        kept = (e._replace(on=False) if field.bears(e, name) else e for e in own)
        values[field.name] = field.checked((*kept, *linked))
    save_stats(model, values)


@action
def save_house_rules(model: Model, version: str) -> None:
    open_form(model, version)
    rules = {k: model.overrides.pop(k) for k in model.skill.house_fields if k in model.overrides}
    with model.campaign.history.step("the change of house rules"):
        model.campaign.preferences.change_house_rules(model.skill.game, rules)
    model.tell("House rules saved, for everyone.", undo=True)


@action
def share_check(model: Model, version: str) -> None:
    link = obstacle_link(open_form(model, version).check())
    about = (
        "This carries the situation and the house rules. Each player's phone answers with their "
        "own character."
    )
    share(model, f"Share: {model.skill.title}", link, about)


@action
def copy_form_link(model: Model, version: str) -> None:
    state = open_form(model, version)
    copy_check(model, state.check(), state.boosts)


def copy_check(model: Model, check: Check, boosts: Boosts) -> None:
    """Copies a check's whole link, with any dice that were bought for it."""
    whole = with_bought_dice(check, boosts)
    what = "Link" if whole else f"Link, without the {model.game.points} dice,"
    model.requests.append(Copy(page_address(model, full_link(whole or check)), what))
