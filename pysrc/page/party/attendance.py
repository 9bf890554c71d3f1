"""Who is at the table, whose turn it is at the form, and starting combat for them."""

from athletics._play.party.character import Character

from ..app.actions import action
from ..app.drawing.frame import Frame
from ..app.model import FeatureState, Model


def present(model: Model) -> list[Character]:
    return model.campaign.present(model.skill.game)


class LastSeen(FeatureState):
    """Caches who is here while the form is in use, since finding them lists every saved key."""

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self._ids: dict[str, list[str]] = {}  # By game.

    def present(self) -> list[Character]:
        if (game := self.model.skill.game) not in self._ids:
            self._ids[game] = [who.id for who in present(self.model)]
        return list(filter(None, map(self.model.campaign.party.get, self._ids[game])))

    def forget(self) -> None:
        self._ids.clear()

    def draw(self, frame: Frame) -> None:
        if self.model.dialog or self.model.view != "check":  # People come and go there.
            self.forget()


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
