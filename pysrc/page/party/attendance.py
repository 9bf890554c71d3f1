"""Who is at the table."""

from athletics._play.party.character import Character

from ..app.actions import action
from ..app.model import Model


def present(model: Model) -> list[Character]:
    return model.campaign.present(model.skill.game)


@action
def tick(model: Model, who: str, here: bool) -> None:
    """Marks someone as here or away."""
    game, before = model.skill.game, present(model)
    members = model.campaign.party.members(game)
    absent = (c.id for c in members if not (here if c.id == who else c in before))
    model.campaign.preferences.remember(absent={game: " ".join(absent)})
