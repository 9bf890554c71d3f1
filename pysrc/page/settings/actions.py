"""The table's settings and house rules."""

from ..app.actions import action
from ..app.form import Edit
from ..app.model import Model
from .state import SettingsState


@action
def enter(model: Model, game: str, edit: Edit) -> None:
    """Saves a house rule, or with no game one of the general settings."""
    preferences, state = model.campaign.preferences, SettingsState.of(model)
    now = state.values(game)[edit.name]
    value = state.by_game[game].enter(edit, now, dots_group=model.device.dots_group)
    if game:
        preferences.change_house_rules(game, {edit.name: value})
        model.drop_overrides([edit.name])
    else:
        preferences.change({edit.name: value})


@action
def confirm_guess(model: Model, game: str, claim: str, confirmed: bool) -> None:
    model.campaign.preferences.confirm(game, claim, confirmed)
