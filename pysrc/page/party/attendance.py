"""Who is at the table."""

from athletics._play.party.character import Character

from ..app.actions import action
from ..app.model import Model


def present(model: Model) -> list[Character]:
    game, place = model.skill.game, model.campaign.preferences.place()
    members = model.campaign.party.members(game)
    if game in place.present and game not in place.absent:
        return [who for who in members if who.id in place.present[game].split()]
    return [who for who in members if who.id not in place.absent.get(game, "").split()]


@action
def tick(model: Model, who: str, here: bool) -> None:
    """Marks someone as here or away. With no one named, it marks everyone."""
    game, before = model.skill.game, present(model)
    members = model.campaign.party.members(game)
    absent = (c.id for c in members if not (here if who in ("", c.id) else c in before))
    model.campaign.preferences.remember(absent={game: " ".join(absent)})
