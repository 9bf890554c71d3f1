"""The Scene view: a tracker, its latest roll, and its next step."""

from typing import Any

from athletics._core.forecast import ROLLS
from athletics._core.rulings import RULING, Note
from athletics._core.scene import BAD_END, GOING, GOOD_END, Scene
from athletics._core.words import counted, percent
from athletics._play.tracker import Tracker

from ..model import navigation, scenes, undo
from ..model.model import Model
from . import odds, result
from .art import art_of
from .charts import Bar, chart, is_telling
from .frame import Frame
from .html import Html, h, join
from .pictures import gauge_picture
from .widgets import button, facts, fold, notice, row, rulings

_PAST_SHOWN = 8


def draw(model: Model, frame: Frame) -> None:
    for region in ("link-notice", "resume", "borrowed", "table-tools"):
        frame.put(region)
    if not (tracker := model.tracker()):
        frame.put("tracker", _no_scene(model.character.name))
        result.draw_none(frame)
        odds.draw_bar(model, frame, "Back to the check", lambda *_: navigation.pick_skill())
        return
    scene, last = tracker.scene(), tracker.saved.last
    frame.put("tracker", _tracker(model, tracker, scene))
    spoken = last and h("p.unseen", f"{last.text}. {scene.clock()}.")
    if (logged := tracker.logged()) and not logged.entry.undone:
        result.draw(model, frame, logged, spoken)
    else:
        result.draw_none(frame, spoken)
    target = tracker.character.id, tracker.saved.moment
    if tracker.saved.over:
        odds.draw_bar(model, frame, "Finish", lambda *_: scenes.leave(*target))
    else:
        key, label = scene.moves()[0][:2]
        odds.draw_bar(
            model, frame, label, lambda typed, keys: scenes.move(*target, key, typed, keys)
        )


def forecast_view(scene: Scene[Any]) -> Html:
    ruling = rulings([Note(RULING, scene.ruling)])
    if reason := scene.blocked(scene.moves()[0]):
        return notice(h("p", reason), tone="bad")
    if not (forecast := scene.forecast()):
        return ruling
    noun = scene.check.verb.lower()
    even = next((n for n, chance in enumerate(forecast.within, 1) if chance >= 0.5), None)
    figures = [
        ("Even odds within", counted(even, noun))
        if even
        else (f"There in {ROLLS} {noun}s", percent(forecast.within[-1]))
    ]
    if scene.mishap:
        figures.append((f"Ends in {scene.mishap}", percent(forecast.mishap)))
    series = [Bar(str(n), chance) for n, chance in enumerate(forecast.within, 1)]
    title = f"Chance of getting there within this many {noun}s"
    picture = is_telling(series) and chart(title, series, tallest=1, label_every=2)
    return join(facts(figures, "facts.big"), picture, ruling)


def _no_scene(name: str) -> Html:
    return h(
        "div.panel.stack",
        h("h2", "No scene in progress"),
        h("p", f"Set up a check for {name}, then tap “Play it out”."),
    )


def _tracker(model: Model, tracker: Tracker, scene: Scene[Any]) -> Html:
    saved, progress, gauge = tracker.saved, tracker.progress, scene.gauge()
    target, last = (tracker.character.id, saved.moment), saved.last
    moves = [] if progress.over else scene.moves()
    blocked = scene.blocked(moves[0]) if moves else ""
    tone = {GOING: "plain", GOOD_END: "success", BAD_END: "disaster"}.get(progress.stage, "failure")
    latest = sorted(saved.past, reverse=True)[:_PAST_SHOWN]
    steps = [h("li", saved.past[n].text, value=n) for n in latest]
    status = art_of(scene.check.game).status(scene.check.values)
    redo = model.campaign.history.to_redo
    return join(
        h(
            "div.heading",
            h("h2", scene.check.title),
            h("span.strip", h("span.stat", scene.clock()), status),
        ),
        h(
            f"div.panel.stack.tight.scene.is-{tone}",
            h(
                "h3.answer",
                last.text if last else "Ready",
                id="scene-state",
                data_stage=progress.stage,
            ),
            gauge_picture(gauge),
            h("p.heading", h("b", gauge.label), " ", h("small", scene.about())),
        ),
        blocked and notice(h("p", blocked), tone="bad"),
        row(
            (
                button(m.label, scenes.move(*target, m.key, False), disabled=bool(scene.blocked(m)))
                for m in moves[1:]
            ),
            button(
                "Undo step",
                undo.undo_step(last.entry if last else ""),
                "quiet",
                "undo",
                disabled=not last,
            ),
            redo
            and tracker.key in redo.forward
            and button("Redo", undo.redo(redo.id), "quiet", "redo", title=f"Redo {redo.label}"),
            not progress.over and button("Abandon", scenes.leave(*target), "quiet"),
        ),
        fold(
            "story",
            "Steps so far, and our ruling",
            steps and h("ol.bullets", steps),
            rulings([Note(RULING, scene.ruling)]),
        ),
    )
