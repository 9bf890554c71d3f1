"""Who is at the table, whose turn it is at the form, and starting combat for them."""

from athletics._play.party.character import Character

from ..app.actions import action
from ..app.model import Model


def present(model: Model) -> list[Character]:
    return model.campaign.present(model.skill.game)


@action
def choose(model: Model, who: str) -> None:
    model.choose(model.member(who))
    model.dialog = None


@action
def tick(model: Model, who: str, here: bool) -> None:
    """Marks someone as here or away."""
    game, before = model.skill.game, present(model)
    members = model.campaign.party.members(game)
    absent = (c.id for c in members if not (here if c.id == who else c in before))
    model.campaign.preferences.remember(absent={game: " ".join(absent)})


@action
def start_combat(model: Model) -> None:
    """Starts combat for those who are here, or returns to it if they all are in it already."""
    from athletics._play.scenes import combat

    people = present(model) or model.campaign.party.members(model.skill.game)
    scenes = model.campaign.scenes
    going = {scenes.in_combat(who.id) for who in people}
    scene = (len(going) == 1 and going.pop()) or combat.start_among(model.campaign, people)
    model.follow_link(model, f"scene?{scene}")
    model.go("scene")
