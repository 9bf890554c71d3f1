"""What has been typed into the Settings view."""

from collections.abc import Iterable

from athletics._core.fields import Values
from athletics._games import GAMES
from athletics._play.preferences import GENERAL

from ..app.form import Form
from ..app.model import FeatureState, Model


def new_form(game: str) -> Form:
    """Makes the form of a game's house rules, or with no game that of the general settings."""
    if not game:
        return Form("settings-form", GENERAL)
    return Form(f"house-{game}", GAMES[game].base.house_fields)


class SettingsState(FeatureState):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.by_game = {game: new_form(game) for game in ("", *GAMES)}

    def values(self, game: str) -> Values:
        preferences = self.model.campaign.preferences
        return preferences.house_rules(game) if game else preferences.general()

    def forms(self) -> Iterable[Form]:
        return self.by_game.values()

    def refresh(self) -> None:
        for game, form in self.by_game.items():
            if form.typed:
                form.follow(self.values(game))
