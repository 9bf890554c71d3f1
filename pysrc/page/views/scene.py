"""The Scene view: one obstacle, a row for each character, and the next step."""

from athletics._play.scenes import telling
from athletics._play.scenes.lineup import Lineup
from athletics._play.scenes.saved import SCENE

from ..model import navigation, scenes, undo
from ..model.actions import Action
from ..model.model import Model
from . import odds, result, scene_row
from .frame import Frame
from .html import Child, h
from .notices import from_the_archive
from .route_scene import Stage, note, stage_of
from .scene_picture import scene_picture
from .widgets import undo_pair


def draw(model: Model, frame: Frame) -> None:
    for region in ("link-notice", "resume", "borrowed", "table-tools"):
        frame.put(region)
    if not (lineup := model.lineup()):
        _draw_none(model, frame)
        return
    lanes, saved = lineup.lanes, lineup.saved
    stage = stage_of(lineup)
    number = f"{stage.number + 1}/{len(stage.route.steps)} " if stage else ""
    clock = telling.clock(lineup)
    heading = h("div", h("h2", number, saved.name), h("small", clock, id="clock"))
    frame.mark("tracker", "class", "stack tight" + " party" * (len(lanes) > 1))
    frame.put(
        "scene-head",
        h("div.heading.undoable", heading, _undo(model, lineup, stage)),
        stage and note(stage),
    )
    frame.mark("scene-head", "data-print-notes", bool(stage and stage.id == model.notes_to_print))
    if not saved.past:  # It takes its room at once, and later moves a frame after the rows.
        frame.put("scene-picture", scene_picture(lineup))
    frame.put("rows", (h("li", id=f"rows-{n}", data_character=x.id) for n, x in enumerate(lanes)))
    for n, lane in enumerate(lanes):
        frame.put(f"rows-{n}", scene_row.draw(lineup, lane))
        frame.mark(f"rows-{n}", "data-up", lane in lineup.up)  # A new round redraws no row.
    last = saved.past.get(saved.last_number)
    whose = f"{lineup.name(last.row)}: " if last and last.row and len(lanes) > 1 else ""
    spoken = last and h("p.unseen", f"{whose}{last.text}. {clock}.")
    if len(lanes) == 1 and (logged := lineup.open_result(last.entry if last else "")):
        result.draw(model, frame, logged, spoken)
    else:
        result.draw_none(frame, spoken)
    _draw_bar(model, frame, lineup, stage)


def _draw_none(model: Model, frame: Frame) -> None:
    words = "Set up a check, then tap “Play it out” or “Whole party”."
    none = h("div.panel.stack", h("h2", "No scene in progress"), h("p", words))
    archived = model.is_archived(model.scene)
    frame.put("scene-head", from_the_archive(model, "the scene") if archived else none)
    frame.put("rows")
    result.draw_none(frame)
    odds.draw_bar(model, frame, "Back to the check", lambda *_: navigation.pick_skill())


def _undo(model: Model, lineup: Lineup, stage: Stage | None) -> Child:
    history, saved = model.campaign.history, lineup.saved
    step, on, last = history.last_in(lineup.id), history.to_redo, saved.past.get(saved.last_number)
    back: tuple[str, Action] | None = None
    started = step and step.back.get(SCENE.key(lineup.id), {}) is None
    if step and (not started or (stage and stage.number)):  # Else there is nowhere to go back to.
        back = step.label, scenes.undo_step(lineup.id, step.id)
    elif not step and last and model.campaign.log.get(last.entry) and not saved.taken_back:
        back = f"{lineup.name(last.row)}'s step", scenes.take_back(lineup.id, last.entry)
    return undo_pair(
        back, (on.label, undo.redo(on.id, True)) if on and on.is_in(lineup.id) else None
    )


def _draw_bar(model: Model, frame: Frame, lineup: Lineup, stage: Stage | None) -> None:
    id, up, count = lineup.id, lineup.round, lineup.saved.last_number
    if not up:
        paused = not lineup.over and any(lane.paused for lane in lineup.unfinished)
        label = "Resume" if paused else "Finish"
        only = scenes.resume(id, "") if paused else scenes.finish(id)
        if stage and not paused:
            label, only = stage.onward()
        odds.draw_bar(model, frame, label, lambda *_: only)
        frame.put("glance", len(lineup.lanes) > 1 and h("b.clamped", telling.headline(lineup)))
        return
    tested = [[lane.id, lane.moment] for lane in up if lane.test]
    if len(lineup.lanes) == 1:
        lane, move = up[0], up[0].moves[0]
        rolled = scenes.move(id, lane.id, lane.moment, move.key)

        def step(typed: bool, by_keys: bool) -> Action:
            return scenes.enter(id, tested, by_keys) if typed or lane.half_entered else rolled

        odds.draw_bar(model, frame, move.label, step)
        return
    names = ", ".join(lane.name for lane in up)
    everyone = len(up) == len(lineup.lanes)
    caption = "Up next" if everyone or len(up) == 1 else f"{len(up)} up next"
    frame.put(
        "glance", h("span.up", h("small", caption), h("b", "Everyone" if everyone else names))
    )
    if all(lane.half_entered for lane in up):
        frame.put("roll", "Enter the rest")
        frame.wire("roll", scenes.enter(id, tested))
    else:
        for_all = f"{lineup.skill.verb if tested else 'Step'} for all"
        frame.put("roll", up[0].moves[0].label if up[0].awaits_rescue else for_all)
        frame.wire("roll", scenes.roll_for_all(id, count))
    label = f"Enter real {model.game.piece[1]} for all"
    odds.draw_other_roll(frame, label, "pencil", scenes.enter(id, tested) if tested else None)
