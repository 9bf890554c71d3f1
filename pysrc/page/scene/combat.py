"""Combat's buttons: starting and ending it, moving its clock, and choosing what a row does."""

from typing import Any

from athletics._core.scene import Scene
from athletics._play.scenes import combat, passes
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import LiveRow

from ..app.actions import StaleActionError, action, repeatable, unchanged
from ..app.dialog import Dialog
from ..app.drawing.html import Child, h
from ..app.drawing.icons import skill_icon
from ..app.drawing.widgets import button
from ..app.model import Model
from ..check import actions as check_actions
from .actions import changing, open_row_of, showing
from .state import SceneState


def activities(model: Model, live: LiveScene, row: LiveRow) -> Child:
    """Draws a button for each thing that someone in combat can do. Each leads to its form."""
    if not live.in_combat or live.over or row.out or row.paused:
        return None
    kinds, at = model.game.scenes, (live.id, row.id)
    skills = sorted(model.game.skills, key=lambda skill: not kinds[skill.key].is_activity)
    buttons = [
        button(
            (skill_icon(skill.key), skill.title),
            open_form(*at, skill.key),
            disabled=row.is_falling and _takes_over(kinds[skill.key]),
        )
        for skill in skills
        if not skill.builds_up  # A load tires by the clock.
    ]
    nothing = button("Nothing", stop(*at), disabled=row.is_idle or row.is_falling)
    return h("div.activities", buttons, nothing, role="group", aria_label=f"What {row.name} does")


def _takes_over(kind: type[Scene[Any]]) -> bool:
    return kind.is_activity and not kind.goes_beside


class PickActivity(Dialog):
    def __init__(self, live: LiveScene, row: LiveRow) -> None:
        super().__init__(f"What does {row.name} do?")
        self.scene, self.who = live.id, row.id

    def body(self, model: Model) -> Child:
        live = SceneState.of(model).live()
        row = live.everyone.get(self.who) if live and live.id == self.scene else None
        return activities(model, live, row) if live and row else None


def _fighting(model: Model, scene: str) -> LiveScene:
    if not (live := showing(model, scene)).in_combat or live.over:
        raise StaleActionError
    return live


@action
def pick_activity(model: Model, scene: str, who: str) -> None:
    model.dialog = PickActivity(live := _fighting(model, scene), open_row_of(live, who))


@action
def open_form(model: Model, scene: str, who: str, skill: str) -> None:
    model.choose(open_row_of(_fighting(model, scene), who).who)
    model.dialog = None
    check_actions.pick_skill.perform(model, skill)


@action
def stop(model: Model, scene: str, who: str) -> None:
    row = open_row_of(live := _fighting(model, scene), who)
    with changing(model, live, f"{row.name}'s stopping") as editor:
        combat.stop(editor, row)
    model.dialog = None


@action
def start(model: Model, scene: str, version: str) -> None:
    live = unchanged(showing(model, scene), version)
    with changing(model, live, "the start of combat") as editor:
        combat.start(editor)


@action
def end(model: Model, scene: str, version: str) -> None:
    live = unchanged(_fighting(model, scene), version)
    with changing(model, live, "the end of combat") as editor:
        combat.end(editor)


@repeatable
def next_pass(model: Model, scene: str, version: str, until_something_happens: bool) -> None:
    live = unchanged(_fighting(model, scene), version)
    step = "the wait" if until_something_happens else f"the next {live.rules.clock.combat_step}"
    with changing(model, live, step) as editor:
        passes.next_pass(editor, until_something_happens=until_something_happens)
