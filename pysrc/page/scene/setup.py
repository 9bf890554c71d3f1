"""Setting a scene up: for the active character, or for whoever is ticked."""

from athletics._core.errors import InputError
from athletics._core.scene import Progress
from athletics._play.party.character import Character
from athletics._play.scenes import roster
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.saved import SavedRow, scene_kind

from ..app.actions import action
from ..app.dialog import Dialog
from ..app.model import Model
from ..check.actions import change, end_harm_run


class SetScene(Dialog):
    def __init__(self, model: Model, *, party: bool) -> None:
        self.who, self.check, self.party = model.character, model.check(), party
        self.kind = kind = scene_kind(model.skill.key)
        asks = (name for name in kind.asks if not party or name in self.check.obstacle_fields())
        self.asks = {name: self.check.fields[name] for name in asks}
        goals = kind.goals_for(self.check)
        title = f"{'Whole party' if party else 'Play it out'}: {self.check.title}"
        super().__init__(title, "Start", {**goals, **self.asks}, self.check.values)
        self.folded = [name for name, field in goals.items() if field.rare]

    def ticked(self, model: Model) -> list[Character]:
        return present(model) if self.party else [model.campaign.party.get(self.who.id) or self.who]

    def planned(self, model: Model) -> LiveScene:
        check = self.check.but(**{name: self.values[name] for name in self.asks})
        shared = {k: v for k, v in model.draft.obstacle.items() if k in check.borrows}
        # A link's stats, and what the form says that someone brings, are the active character's.
        stats = {k: v for k, v in model.overrides.items() if k in check.stat_fields()}
        stats |= {k: check.values[k] for k in self.asks if k in check.stat_fields()}
        own = roster.row_for(check, stats, self.who.stats, model.harm_run)
        rows = {who.id: own if who.id == self.who.id else SavedRow() for who in self.ticked(model)}
        goal = {k: self.values.get(k, field.default) for k, field in self.kind.goals.items()}
        return LiveScene(model.campaign, "", roster.outline(check.bare(), goal, shared, rows))

    def confirm(self, model: Model) -> None:
        model.expect(self.who.id, self.check.key)
        if not (rows := self.planned(model).rows):
            raise InputError("Tick someone first.")
        if not self.party and rows[0].blocked:
            raise InputError(rows[0].blocked)
        # What the character lacked is kept, so that it is asked for only once.
        change(model, {k: self.values[k] for k in self.asks if self.check.values[k] is None})
        self.who = model.character
        if model.harm_run and not self.kind.opening(self.check, Progress()).steps:
            end_harm_run(model)  # With nothing behind it, it is no part of an earlier one.
        id = roster.start(model.campaign, self.planned(model).saved)
        model.remember()
        model.show_scene(id)
        model.go("scene")


def present(model: Model) -> list[Character]:
    game, place = model.skill.game, model.campaign.preferences.place()
    members = model.campaign.party.members(game)
    if game in place.present and game not in place.absent:
        return [who for who in members if who.id in place.present[game].split()]
    return [who for who in members if who.id not in place.absent.get(game, "").split()]


@action
def tick(model: Model, who: str, here: bool) -> None:
    """With no one named, everyone."""
    game, before = model.skill.game, present(model)
    members = model.campaign.party.members(game)
    absent = (c.id for c in members if not (here if who in ("", c.id) else c in before))
    model.campaign.preferences.remember(absent={game: " ".join(absent)})
