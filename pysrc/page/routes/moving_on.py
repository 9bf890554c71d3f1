"""The question about anyone who is not past when the party moves on."""

from athletics._core.fields import Choice, Option
from athletics._core.words import listed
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
        # By field. A field's options are plain words, whatever the ids among the answers are.
        self.people = {f"who{n}": row.id for n, row in enumerate(rows)}
        self.answers = {f"who{n}": _answers(live, row) for n, row in enumerate(rows)}
        usual = _usual_answers(live, rows)
        fields = {
            name: _question(live, row, self.answers[name], usual[row.id]).named(name)
            for name, row in zip(self.people, rows, strict=True)
        }
        super().__init__("Not everyone is past", "Go on", fields)

    def inputs(self) -> Child:
        return h("div.stack.questions", super().inputs())

    def confirm(self, model: Model) -> None:
        live = unchanged(live_scene(model.campaign, self.scene), self.scene_version)
        answers = {id: self.answers[name][self.values[name]] for name, id in self.people.items()}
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


def _answers(live: LiveScene, row: LiveRow) -> dict[str, str]:
    """The answers that can be given about someone, by their option."""
    choices = enumerate(onward.choices(live, row))
    return {f"carrier{n}" if answer in live.everyone else answer: answer for n, answer in choices}


def _usual_answers(live: LiveScene, rows: list[LiveRow]) -> dict[str, str]:
    """Proposes an answer for each. Whoever was caught is left, unless no one else would go on."""
    caught = {row.id for row in rows if row.saved.caught_by} if onward.travellers(live) else set()
    usual = {row.id: next(iter(onward.choices(live, row))) for row in rows}
    carried = onward.proposed_carriers(live, rows, caught)
    return {**usual, **carried, **dict.fromkeys(caught, BEHIND)}


def _question(live: LiveScene, row: LiveRow, answers: dict[str, str], usual: str) -> Choice:
    labels = onward.choices(live, row)
    options = {key: Option(labels[answer]) for key, answer in answers.items()}
    state = summary.standing(live, row) or summary.how_far(row) or "Not past"
    if row.is_down:
        state = "Unconscious" if len(options) > 1 else "Unconscious, and no one here can carry them"
    riders = [rider.name for rider in live.passengers(row.id)]
    who = f"{row.name}, carrying {listed(riders)}" if riders else row.name
    return Choice(f"{who}: {state}", options, next(k for k in answers if answers[k] == usual))
