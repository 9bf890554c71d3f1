"""A scene's tracker, and its forecast."""

from typing import Any

from athletics._core.forecast import ROLLS
from athletics._core.rulings import RULING, Note
from athletics._core.scene import BAD_END, GOING, GOOD_END, Gauge, Scene
from athletics._core.words import counted, percent
from athletics._games import SKILLS
from athletics._games.sr3.character import Runner
from athletics._play.tracker import SavedScene

from .charts import Bar, chart
from .forms import wound_chip
from .html import Child, Html, h, join
from .icons import icon
from .pictures import svg
from .widgets import button, facts, fold, notice, row, rulings

_PAST_SHOWN = 8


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
        else (f"Across in {ROLLS} {noun}s", percent(forecast.within[-1]))
    ]
    if scene.mishap:
        figures.append((f"Ends in {scene.mishap}", percent(forecast.mishap)))
    series = [Bar(str(n), chance) for n, chance in enumerate(forecast.within, 1)]
    title = f"Chance of being across within this many {noun}s"
    return join(facts(figures, "facts.big"), chart(title, series, tallest=1, label_every=2), ruling)


def resume(saved: SavedScene) -> Html:
    label = f"Back to the {SKILLS[saved.skill].title.lower()} in progress"
    return h("a.button", icon("play"), label, href="#scene")


def no_scene(name: str) -> Html:
    return h(
        "div.panel.stack",
        h("h2", "No scene in progress"),
        h("p", f"Set up a check for {name}, then tap “Play it out”."),
        row(button("Back to the check", "skill", "", "primary")),
    )


def tracker_view(scene: Scene[Any], saved: SavedScene) -> Html:
    check, progress = scene.check, saved.progress
    moves = [] if progress.over else scene.moves()
    blocked = scene.blocked(moves[0]) if moves else ""
    tone = {GOING: "plain", GOOD_END: "success", BAD_END: "disaster"}.get(progress.stage, "failure")
    past = [h("li", step.text) for step in reversed(saved.past[-_PAST_SHOWN:])]
    gauge = scene.gauge()
    return join(
        h(
            "div.heading",
            h("h2", check.title),
            h(
                "span.strip",
                h("span.stat", scene.clock()),
                isinstance(check, Runner) and wound_chip(check),
            ),
        ),
        h(
            f"div.panel.stack.tight.scene.is-{tone}",
            h(
                "h3.answer",
                saved.past[-1].text if saved.past else "Ready",
                id="scene-state",
                data_stage=progress.stage,
            ),
            _picture(gauge),
            h("p.heading", h("b", gauge.label), " ", h("small", scene.about())),
        ),
        blocked and notice(h("p", blocked), tone="bad"),
        row(
            (
                button(move.label, "move", move.key, disabled=bool(scene.blocked(move)))
                for move in moves[1:]
            ),
            button("Undo step", "undo-step", glyph="undo", look="quiet", disabled=not saved.past),
            not progress.over and button("Abandon", "leave-scene", look="quiet"),
        ),
        fold(
            "story",
            "Steps so far, and our ruling",
            past and h("ol.bullets", past, reversed=True),
            rulings([Note(RULING, scene.ruling)]),
        ),
    )


def _picture(gauge: Gauge) -> Html:
    shapes: Child
    if gauge.shape in ("up", "down"):
        start, end = (84, 12) if gauge.shape == "up" else (12, 84)
        y = start + (end - start) * gauge.share
        courses = "".join(f"M170 {n}h150" for n in range(32, 90, 14))
        shapes = (
            h("path.ground", d="M0 90h170V18h150v78H0z"),
            h("path.mortar", d=courses),
            h("path.rule.faint", d=f"M158 {start}V{end}"),
            h("path.trail", d=f"M158 {start}V{y:.0f}"),
            h("circle.figure", cx=158, cy=y, r=6),
        )
        return svg(gauge.label, 96, shapes)
    x = 28 + 264 * gauge.share
    if gauge.shape == "bonds":
        gap = 24 * gauge.share
        cuffs = (h("circle.trail", cx=160 + side * (42 + gap), cy=26, r=18) for side in (-1, 1))
        shapes = cuffs, h("path.trail", d=f"M{136 - gap:.0f} 26h24M{184 + gap:.0f} 26h-24")
    elif gauge.shape == "meter":
        shapes = (
            h("rect.step.off", x=0, y=14, width=320, height=24, rx=4),
            h("rect.figure", x=0, y=14, width=320 * gauge.share, height=24, rx=4),
        )
    else:
        water = gauge.shape == "water"
        shapes = (
            h("path.ground", d="M0 32h28v20H0zM292 32h28v20h-28z" if water else "M0 32h320v8H0z"),
            water and h("path.rule", d="M28 40q11-7 22 0" + "t22 0" * 11),
            h("path.rule", d="M300 32V6l14 5-14 5"),
            h("path.trail", d=f"M28 25H{x:.0f}"),
            h("circle.figure", cx=x, cy=25, r=6),
        )
    return svg(gauge.label, 52, shapes)
