"""What follows a scene's rows by a frame: its picture, other moves, tools and steps so far."""

from athletics._core.rulings import RULING, Note
from athletics._core.scene import CARRY, ROPE
from athletics._games import SKILLS
from athletics._play.scenes import telling
from athletics._play.scenes.lineup import Lineup

from ..model import scene_changes, scenes, sharing
from ..model.model import Model
from . import route_scene
from .frame import Frame
from .html import Child, h
from .scene_picture import scene_picture
from .widgets import button, fold, row, rulings

_PAST_SHOWN = 12
_OTHERS_SHOWN = 6


def draw(model: Model, frame: Frame) -> None:
    lineup = model.lineup()
    stage = route_scene.stage_of(lineup) if lineup else None
    frame.put("scene-picture", scene_picture(lineup) if lineup else None)
    frame.put("scene-moves", _moves(lineup) if lineup else None)
    own = (_tools(lineup, stage), _story(lineup)) if lineup else None
    route = stage and lineup and route_scene.tools(stage, over=lineup.over)
    frame.put("tools", h("div.stack.tight", route or None, own, _others(model)))


def steps_so_far(lineup: Lineup, most: int) -> Child:
    several, past = len(lineup.everyone) > 1, lineup.saved.past
    latest = [past[n] for n in range(lineup.saved.last_number, 0, -1)[:most] if n in past]
    lines = [
        h(
            "li",
            lineup.scene.timed and h("small", step.when),
            h(
                "span",
                several
                and step.row
                and lineup.name(step.row) not in step.text.split(": ")[0]
                and h("b", f"{lineup.name(step.row)}: "),
                step.text,
            ),
            step.tests and h("small", " · ".join(step.tests)),
        )
        for step in latest
    ]
    return lines and h("ul.steps" + ".timed" * lineup.scene.timed, lines)


def _moves(lineup: Lineup) -> Child:
    id, saved, several = lineup.id, lineup.saved, len(lineup.lanes) > 1
    if saved.taken_back:
        return h("p.caution", "This scene was undone in the log, where it can be redone.")
    if saved.abandoned:
        return button("Go on with it", scenes.set_abandoned(id, False), glyph="play")
    moves = [
        button(f"All: {label}" if several else label, scenes.move_all(id, saved.last_number, label))
        for label in lineup.other_moves()
    ]
    if lineup.scene.timed and any(lane.test for lane in lineup.up):
        label = f"{lineup.skill.verb} until something happens"
        moves.append(button(label, scenes.roll_on(id, saved.last_number)))
    return moves


def _tools(lineup: Lineup, stage: route_scene.Stage | None) -> Child:
    id, closed = lineup.id, lineup.saved.closed
    return h("p.hint", stage and f"{stage.route.name}. ", telling.about(lineup)), h(
        "div.row.close",
        not closed
        and (
            button("Add someone", scene_changes.show_joiners(id), "quiet", "plus"),
            button("Change the obstacle", scene_changes.edit_obstacle(id), "quiet", "pencil"),
        ),
        button(
            "Copy this step" if stage else "Copy the account",
            sharing.copy_scene(id),
            "quiet",
            "copy",
        ),
        not (lineup.over or stage)
        and button("Abandon", scenes.set_abandoned(id, True), "quiet", "close"),
    )


def _story(lineup: Lineup) -> Child:
    saved = lineup.saved
    used = {step.move for step in saved.past.values()}
    used |= {ROPE} if saved.roped else set()
    used |= {CARRY for row in saved.rows.values() if row.carrier}
    ours = [saved.kind.ruling, *(help.ruling for help in saved.kind.helps if help.key in used)]
    notes = [Note(RULING, text) for text in ours if text]
    title = "Steps so far" + ", and our ruling" * bool(notes)
    return fold("story", title, steps_so_far(lineup, _PAST_SHOWN), rulings(notes))


def _others(model: Model) -> Child:
    """Those that are not over. The log has the rest."""
    all_scenes = model.campaign.scenes
    found = (
        (id, all_scenes.get(id)) for id in all_scenes.ids()[:_OTHERS_SHOWN] if id != model.scene
    )
    buttons = [
        button(
            f"Go to the {SKILLS[saved.skill].title.lower()}", scenes.open_scene(id), "quiet", "play"
        )
        for id, saved in found
        if saved and not saved.over and saved.game == model.skill.game
    ]
    return buttons and row(buttons)
