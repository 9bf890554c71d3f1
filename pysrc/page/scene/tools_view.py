"""What follows a scene's rows by a frame: its picture, other moves, tools and steps so far."""

from athletics._core.helping import CARRY, ROPE
from athletics._core.rulings import RULING, Note
from athletics._games import SKILLS
from athletics._play.scenes import summary
from athletics._play.scenes.live import LiveScene

from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, h, with_classes
from ..app.drawing.widgets import button, button_row, fold
from ..app.drawing.workings import rulings
from ..app.model import Model
from . import actions, changes
from .picture import scene_picture
from .stage import Stage
from .state import SceneState

_PAST_SHOWN = 12
_OTHERS_SHOWN = 6


def draw(model: Model, frame: Frame, live: LiveScene | None, stage: Stage | None) -> None:
    frame.put("scene-picture", scene_picture(live) if live else None)
    frame.put("scene-moves", _moves(live) if live else None)
    own = (_tools(live, stage), _story(live)) if live else None
    frame.put("tools", h("div.stack.tight", stage and stage.tools, own, _others(model)))


def steps_so_far(live: LiveScene, most: int) -> Child:
    several, past = len(live.everyone) > 1, live.saved.past
    latest = [past[n] for n in range(live.saved.last_number, 0, -1)[:most] if n in past]
    lines = [
        h(
            "li",
            live.rules.timed and h("small", step.when),
            h(
                "span",
                several
                and step.row
                and live.name(step.row) not in step.text.split(": ")[0]
                and h("b", f"{live.name(step.row)}: "),
                step.text,
            ),
            step.tests and h("small", " · ".join(step.tests)),
        )
        for step in latest
    ]
    return lines and h(with_classes("ul.steps", timed=live.rules.timed), lines)


def _moves(live: LiveScene) -> Child:
    id, saved, several = live.id, live.saved, len(live.rows) > 1
    if saved.taken_back:
        return h("p.caution", "This scene was undone in the log, where it can be redone.")
    if saved.abandoned:
        return button("Go on with it", actions.set_abandoned(id, False), glyph="play")
    moves = [
        button(f"All: {label}" if several else label, actions.move_all(id, live.version, label))
        for label in live.other_moves()
    ]
    if live.rules.timed and any(row.test for row in live.up):
        label = f"{live.skill.verb} until something happens"
        moves.append(button(label, actions.roll_on(id, live.version)))
    return moves


def _tools(live: LiveScene, stage: Stage | None) -> Child:
    id, closed = live.id, live.saved.closed
    return h("p.hint", stage and f"{stage.route_name}. ", summary.about(live)), h(
        "div.row.close",
        not closed
        and (
            button("Add someone", changes.show_joiners(id), "quiet", "plus"),
            button("Change the obstacle", changes.edit_obstacle(id), "quiet", "pencil"),
        ),
        button(
            "Copy this step" if stage else "Copy the account",
            actions.copy_scene(id),
            "quiet",
            "copy",
        ),
        not (live.over or stage)
        and button("Abandon", actions.set_abandoned(id, True), "quiet", "close"),
    )


def _story(live: LiveScene) -> Child:
    saved = live.saved
    used = {step.move for step in saved.past.values()}
    used |= {ROPE} if saved.roped else set()
    used |= {CARRY for row in saved.rows.values() if row.carrier}
    ours = [saved.kind.ruling, *(help.ruling for help in saved.kind.helps if help.key in used)]
    notes = [Note(RULING, text) for text in ours if text]
    title = "Steps so far, and our ruling" if notes else "Steps so far"
    return fold("story", title, steps_so_far(live, _PAST_SHOWN), rulings(notes))


def _others(model: Model) -> Child:
    """Links to the other scenes that are not over. The log has the rest."""
    all_scenes = model.campaign.scenes
    found = (
        (id, all_scenes.get(id))
        for id in all_scenes.ids()[:_OTHERS_SHOWN]
        if id != SceneState.of(model).id
    )
    buttons = [
        button(
            f"Go to the {SKILLS[saved.skill].title.lower()}",
            actions.open_scene(id),
            "quiet",
            "play",
        )
        for id, saved in found
        if saved and not saved.over and saved.game == model.skill.game
    ]
    return buttons and button_row(buttons)
