"""The question about anyone who is not past when the party moves on."""

from athletics._core.fields import Choice, Option
from athletics._play.routes import onward
from athletics._play.scenes import summary
from athletics._play.scenes.live import LiveScene, live_scene
from athletics._play.scenes.moment import BEHIND
from athletics._play.scenes.row import LiveRow

from ..app.actions import Action, unchanged
from ..app.dialog import Dialog
from ..app.drawing.html import Child, h
from ..app.model import Model
from ..scene.actions import changing
from ..scene.state import SceneState


class MovingOn(Dialog):
    def __init__(self, live: LiveScene, rows: list[LiveRow], then: Action) -> None:
        self.scene, self.scene_version, self.then = live.id, live.version, then
        self.people = {f"who{n}": row.id for n, row in enumerate(rows)}
        fields = {
            name: _question(live, live.everyone[id]).named(name) for name, id in self.people.items()
        }
        super().__init__("Not everyone is past", "Go on", fields)

    def confirm(self, model: Model) -> None:
        live = unchanged(live_scene(model.campaign, self.scene), self.scene_version)
        answers = {id: self.values[name] for name, id in self.people.items()}
        settled = {id: answer for id, answer in answers.items() if answer != onward.AGAIN}
        with model.campaign.history.step(f"going on from {live.saved.name}"):
            with changing(model, live, "") as editor:
                onward.record(editor, settled)
                onward.try_again(editor, answers)
            if settled == answers:
                self.then.perform(model)
            else:
                SceneState.of(model).show(live.id)
                model.go("scene")

    def body(self, model: Model) -> Child:
        if onward.AGAIN in self.values.values():
            return h("p.hint", "The party waits here while they try again.")
        return h("p.hint", "Anyone left behind can be added again at a later obstacle.")


def _question(live: LiveScene, row: LiveRow) -> Choice:
    options = {key: Option(label) for key, label in onward.choices(live, row).items()}
    state = "unconscious" if row.is_down else summary.standing(live, row) or summary.how_far(row)
    return Choice(
        f"{row.name}: {state}", options, BEHIND if row.saved.caught_by else next(iter(options))
    )
