"""The table's settings and house rules."""

from athletics._games import GAMES
from athletics._play.preferences import OWN_DICE

from ..app.actions import action
from ..app.form import Edit, Form
from ..app.model import Model


def house_form(game: str) -> Form:
    return Form(f"house-{game}", GAMES[game].base.house_fields)


@action
def enter(model: Model, game: str, edit: Edit) -> None:
    """A house rule, or with no game one of the general settings."""
    preferences = model.campaign.preferences
    if game not in model.settings_forms:
        model.settings_forms[game] = house_form(game)
    now = (preferences.house_rules(game) if game else preferences.general())[edit.name]
    value = model.settings_forms[game].enter(edit, now, dots_group=model.device.dots_group)
    if game:
        preferences.change_house_rules(game, {edit.name: value})
        model.overrides.pop(edit.name, None)
    else:
        preferences.change({edit.name: value})


@action
def roll_my_own(model: Model, on: bool) -> None:
    model.campaign.preferences.change({OWN_DICE.name: on})


@action
def confirm_guess(model: Model, game: str, claim: str, confirmed: bool) -> None:
    model.campaign.preferences.confirm(game, claim, confirmed)
