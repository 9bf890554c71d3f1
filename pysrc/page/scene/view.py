"""The Scene view: one obstacle, a row for each character, and the next roll."""

from fractions import Fraction
from functools import partial

from athletics._play.scenes import passes, summary
from athletics._play.scenes.live import LiveScene
from athletics._play.scenes.row import LiveRow
from athletics._play.scenes.saved import SCENE

from ..app import undo
from ..app.actions import Action
from ..app.archive import from_the_archive
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, Html, h
from ..app.model import Model
from ..app.undo import undo_pair
from ..check import actions as check_actions
from ..check import odds_view, result_view, roll_bar, unapplied_view
from ..check.proposal import Proposal, proposal, weighed
from . import actions, combat, row_actions, row_view, tools_view
from .picture import scene_picture
from .stage import Stage
from .state import SceneState

_ONLY_ON_A_FORM = (
    "people",
    "link-notice",
    "resume",
    "borrowed",
    "table-tools",
    "answer",
    "party-odds",
)


def draw(model: Model, frame: Frame, live: LiveScene | None, stage: Stage | None) -> None:
    for region in _ONLY_ON_A_FORM:
        frame.put(region)
    if not live:
        _draw_none(model, frame)
        return
    rows, saved = live.rows, live.saved
    number = f"{stage.number}/{stage.out_of} " if stage else ""
    clock = summary.clock(live, stage.began if stage else Fraction(0))
    heading = h("div", h("h2", number, saved.name), h("small", clock, id="clock"))
    if live.in_combat:  # The clock is then what the GM looks for.
        about = (number, saved.name) if live.has_obstacle else None
        heading = h("div", h("h2", clock, id="clock"), about and h("small", about))
    look = "combat" if live.in_combat else "party" if len(rows) > 1 else ""
    frame.mark("play-view", "data-wide", bool(look))
    frame.mark("scene-view", "class", f"stack tight {look}".strip())
    frame.put(
        "scene-head",
        h("div.heading.undoable", heading, _undo(model, live, stage)),
        stage and stage.note and h("p.caution.note", h("b", "Your note: "), stage.note),
    )
    frame.mark("scene-head", "data-print-notes", bool(stage and stage.prints_note))
    playing = [] if live.over else [row.who for row in rows if not row.out]
    frame.put("scene-due", unapplied_view.notices(model, playing))
    if (
        saved.is_untouched and not live.in_combat
    ):  # It takes its room at once, and later moves a frame after the rows.
        frame.put("scene-picture", scene_picture(live))
    frame.put("rows", (h("li", id=f"rows-{n}", data_character=x.id) for n, x in enumerate(rows)))
    for n, row in enumerate(rows):
        frame.put(f"rows-{n}", row_view.draw(live, row, takes_one=bool(stage and stage.takes_one)))
        frame.mark(f"rows-{n}", "data-up", row in live.up)  # A new round redraws no row.
        moves_others = any(other in live.movers for other in rows[n + 1 :])
        held = moves_others and row.id in SceneState.of(model).held_open and not live.in_combat
        frame.mark(f"rows-{n}", "data-held", held)
    last = next(summary.roll_by_roll(live), None)
    said = (last and f"{last.text}.", clock and (last or live.in_combat) and f"{clock}.")
    spoken = any(said) and h("p.unseen", " ".join(text for text in said if text))
    if len(rows) == 1 and (logged := live.open_result(rows[0].saved.last_roll)):
        result_view.draw(model, frame, logged, spoken)
    else:
        result_view.draw_none(frame, spoken)
    _draw_bar(model, frame, live, stage)


def draw_next_frame(
    model: Model, frame: Frame, live: LiveScene | None, stage: Stage | None
) -> None:
    proposed = _proposed(live) if live else None
    odds = proposed and odds_view.odds_panel(
        proposed, model.display, False, False, odds_view.shows_chart(model)
    )
    frame.put("odds", odds)
    tools_view.draw(model, frame, live, stage)


def draw_advice(model: Model, frame: Frame) -> None:
    """Offers someone who is alone in a scene the dice that they can buy before their roll."""
    live = SceneState.of(model).live()
    if not live or not (proposed := _proposed(live)) or live.rows[0].half_entered:
        frame.put("advice")
        return
    game, row, check = model.game, live.rows[0], weighed(proposed)[0].check
    boost = partial(row_actions.boost, live.id, row.id, row.version)
    points = game.points_left(row.who.values, game.points_lent(row.who.values, check))
    frame.put("advice", odds_view.boosts(proposed, points, model.display, boost))


def _proposed(live: LiveScene) -> Proposal | None:
    """The check that the main button would make, in a scene for one."""
    alone = len(live.rows) == 1 and not live.in_combat
    attempt = live.up[0].attempt if alone and live.up else None
    return proposal(attempt.check, attempt.boosts) if attempt else None


def _draw_none(model: Model, frame: Frame) -> None:
    words = "Set up a check, then tap “Whole party”."
    none = h("div.panel.stack", h("h2", "No scene in progress"), h("p", words))
    archived = SceneState.of(model).is_archived
    frame.put("scene-head", from_the_archive(model, "the scene") if archived else none)
    frame.mark("play-view", "data-wide", None)
    frame.put("scene-due")
    frame.put("rows")
    result_view.draw_none(frame)
    odds_view.draw_bar(
        model, frame, None, "Back to the check", lambda *_: check_actions.pick_skill()
    )


def _undo(model: Model, live: LiveScene, stage: Stage | None) -> Child:
    history = model.campaign.history
    step, on = history.last_in(live.id), history.to_redo
    started_it = step and step.back.get(SCENE.key(live.id), {}) is None
    if started_it and not (stage and stage.number > 1):  # There is nowhere to go back to.
        step = None
    return undo_pair(
        (step.label, actions.undo_step(live.id, step.version)) if step else None,
        (on.label, undo.redo(on.version, True)) if on and on.is_in(live.id) else None,
    )


def _draw_bar(model: Model, frame: Frame, live: LiveScene, stage: Stage | None) -> None:
    id, up = live.id, live.round
    if live.in_combat and not live.over and live.present:
        _draw_combat_bar(model, frame, live)
        return
    if not up:
        paused = not live.over and bool(live.paused)
        label = "Resume" if paused else "Finish"
        only = actions.resume(id, "") if paused else actions.finish(id)
        if stage and not paused:
            label, only = stage.onward
        odds_view.draw_bar(model, frame, None, label, lambda *_: only)
        frame.put("glance", len(live.rows) > 1 and h("b.clamped", summary.headline(live)))
        return
    tested = [[row.id, row.version] for row in up if row.test]
    if len(live.rows) == 1:
        row, move = up[0], up[0].moves[0]
        rolled = actions.move(id, row.id, row.version, move.key)

        def step(typed: bool, by_keys: bool) -> Action:
            return actions.enter(id, tested, by_keys) if typed or row.half_entered else rolled

        odds_view.draw_bar(model, frame, _proposed(live), move.label, step)
        return
    frame.put("glance", _who_is_up(live, up, "up next"))
    if all(row.half_entered for row in up):
        frame.put("roll", "Enter the rest")
        frame.wire("roll", actions.enter(id, tested))
    else:
        frame.put("roll", _for_all(live, tested=bool(tested)))
        frame.wire("roll", actions.roll_for_all(id, live.version))
    real = roll_bar.real_dice_label(model, " for all")
    roll_bar.draw_other_roll(frame, real, actions.enter(id, tested) if tested else None)


def _draw_combat_bar(model: Model, frame: Frame, live: LiveScene) -> None:
    """Draws the button that moves the clock, or else the one for a fall that must come first."""
    frame.put("glance", _who_is_up(live, live.up, "to act"))
    frame.mark("advice", "data-wanted", None)
    if not (landed := passes.landed(live)):
        frame.put("roll", f"Next {live.rules.clock.combat_step}")
        frame.wire("roll", combat.next_pass(live.id, live.version, False))
        roll_bar.draw_other_roll(frame, None, None)
        return
    row = landed[0]
    real = actions.enter(live.id, [[row.id, row.version]])
    rolled = actions.move(live.id, row.id, row.version, row.moves[0].key)
    own = bool(row.test) and (model.campaign.preferences.own_dice or row.half_entered)
    frame.put("roll", f"Roll {row.name}'s fall")
    frame.wire("roll", real if own else rolled)
    roll_bar.draw_other_roll(frame, None, None)


def _who_is_up(live: LiveScene, up: list[LiveRow], words: str) -> Html:
    everyone = len(up) == len(live.rows) > 1
    caption = f"{len(up)} {words}" if len(up) > 1 and not everyone else words.capitalize()
    names = "Everyone" if everyone else ", ".join(row.name for row in up) or "No one"
    return h("span.up", h("small", caption), h("b", names))


def _for_all(live: LiveScene, *, tested: bool) -> str:
    """Names the main button of a scene for several."""
    first, *others = live.round
    if first.awaits_rescue or not (tested or others):
        return first.moves[0].label
    return (
        f"{live.skill.verb} for {'all' if others else first.name}" if tested else "Everyone goes on"
    )
