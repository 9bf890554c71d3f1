"""Adding someone to a scene, and changing its obstacle."""

from fractions import Fraction
from functools import partial
from typing import Any

from athletics._core.check import has_control
from athletics._core.crossing import LEAD, Crossing
from athletics._core.fields import Amount, Field, OptionalAmount, Switch
from athletics._games import GAMES, SKILLS
from athletics._play.party.character import new_character
from athletics._play.party.ledger import EXTRA, NAME
from athletics._play.routes import playing
from athletics._play.scenes import roster
from athletics._play.scenes.codec import scene_kind
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.moment import Activity
from athletics._play.storage.records import new_id

from ..app.actions import StaleActionError, action, still_there
from ..app.dialog import Dialog
from ..app.drawing.characters import character_list
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import offer
from ..app.model import Model
from ..party.editor import named
from .actions import changing, open_row_of, showing

PURSUER = Switch("Pursuer").named("pursuer")


class Join(Dialog):
    def __init__(self, live: LiveScene) -> None:
        super().__init__("Who joins?")
        here = {row.id for row in live.rows}
        extras = [n.who for n in live.everyone.values() if n.who.extra]
        people = (*live.campaign.party.members(live.saved.game), *extras)
        self.scene, self.others = live.id, [who for who in people if who.id not in here]

    def body(self, model: Model) -> Child:
        extra = add_extra(self.scene)
        return (
            self.others and character_list(self.others, "", partial(join, self.scene)),
            offer(
                "A guard or a rival", "For this scene only, and not for the party", extra, "plus"
            ),
        )


class NewExtra(Dialog):
    def __init__(self, live: LiveScene) -> None:
        self.scene, scene, game = live.id, live.rules, GAMES[live.saved.game]
        stats = game.base.character_fields if live.in_combat else live.rules.check.inputs()
        read = {k: f for k, f in game.fields.items() if k in stats and has_control(f)}
        race: list[Field[Any]] = []
        usual = {}
        if isinstance(scene, Crossing):
            usual = {LEAD: Fraction(scene.usual_lead)}
            lead = Amount("A pursuer starts behind by", scene.unit, 0, 10_000, 0, step=5)
            race = [PURSUER, lead.named(LEAD)]
        fields = {field.name: field for field in (NAME, *race, *read.values())}
        super().__init__("A guard or a rival", "Add", fields, usual)
        self.folded = [k for k in read if k not in (*game.main_stats, *scene.asks)]
        self.fold_title = "More stats"

    def confirm(self, model: Model) -> None:
        live, values = showing(model, self.scene), named(self.values)
        extra = new_character(new_id(), live.saved.game, {**values, EXTRA.name: True})
        with changing(model, live, f"adding {extra.name}") as editor:
            chases = values.get(PURSUER.name)
            roster.join(editor, extra, roster.pursuer_row(live, values[LEAD]) if chases else None)


class ChangeObstacle(Dialog):
    def __init__(self, live: LiveScene, activity: Activity | None) -> None:
        """Changes the scene's obstacle, or else an activity that some rows have of their own."""
        self.scene, self.activity = live.id, activity
        skill, setup = activity or (live.saved.skill, live.setup)
        self.kind = kind = scene_kind(skill)
        obstacle = {k: f for k, f in SKILLS[skill].obstacle_fields().items() if k in setup.inputs}
        fields = {k: f for k, f in {**obstacle, **kind.goals}.items() if k not in kind.fixed_inputs}
        if activity:
            fields = {k: _optional(f) if k in kind.as_an_activity else f for k, f in fields.items()}
        title = f"Change the {SKILLS[skill].title.lower() if activity else 'obstacle'}"
        super().__init__(title, "Save", fields, {**setup.inputs, **setup.goal})
        self.folded = [name for name, field in fields.items() if field.rare]
        self.saved = dict(self.values)

    def confirm(self, model: Model) -> None:
        live = showing(model, self.scene)
        if not (new := {k: v for k, v in self.values.items() if v != self.saved[k]}):
            return
        if self.activity and not any(row.saved.activity == self.activity for row in live.rows):
            raise StaleActionError
        goal = {name: new.pop(name) for name in self.kind.goals if name in new}
        old = self.activity.setup if self.activity else live.setup
        setup = old._replace(inputs={**old.inputs, **new}, goal={**old.goal, **goal})
        with changing(model, live, "the change of obstacle") as editor:
            roster.change_obstacle(editor, setup, self.activity)

    def body(self, model: Model) -> Child:
        return h("p.hint", "It counts from the next roll on. Everyone stays where they are.")


def _optional(field: Field[Any]) -> Field[Any]:
    """Lets a distance be left empty, for a way with no end."""
    assert isinstance(field, Amount)
    limits = field.unit, field.low, field.high
    return OptionalAmount(field.label, *limits, None, hint="Empty: no end").named(field.name)


@action
def show_joiners(model: Model, scene: str) -> None:
    model.dialog = Join(showing(model, scene))


@action
def join(model: Model, scene: str, who: str) -> None:
    live, joiner = showing(model, scene), model.member(who)
    with changing(model, live, f"{joiner.name}'s joining") as editor:
        start = playing.joiner_row(model.campaign, live, joiner)
        roster.join(editor, joiner, start, notable=True)
    model.dialog = None


@action
def add_extra(model: Model, scene: str) -> None:
    model.dialog = NewExtra(showing(model, scene))


@action
def edit_obstacle(model: Model, scene: str, who: str = "") -> None:
    live = showing(model, scene)
    activity = still_there(open_row_of(live, who).saved.activity) if who else None
    model.dialog = ChangeObstacle(live, activity)
