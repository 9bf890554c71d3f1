"""The condition monitor and the Karma Pool."""

from collections.abc import Callable
from functools import partial

from athletics._core.fields import Values
from athletics._core.game import Shift
from athletics._core.words import counted
from athletics._games.sr3 import karma, wounds
from athletics._games.sr3.character import Runner
from athletics._play.party.character import Character
from page.app.actions import Action
from page.app.drawing.html import Child, Html, h
from page.app.drawing.icons import icon
from page.app.drawing.widgets import button, button_row, wired

from . import actions

_TRACKS = {"stun": "Stun", "physical": "Physical"}


def wound_chip(values: Values) -> Child:
    if not (values["stun"] or values["physical"]):
        return None
    runner = Runner(values)
    if not (runner.wound_penalty or runner.unconscious):
        return None
    state = (
        "Dead"
        if runner.dead
        else "Bleeding out"
        if runner.physical > wounds.TRACK
        else "Unconscious"
    )
    state = state if runner.unconscious else f"+{runner.wound_penalty} TN"
    return h("span.stat.hurt", icon("wound"), h("span.unseen", "Wounds: "), state)


def condition(values: Values) -> str:
    runner = Runner(values)
    if runner.dead:
        return "Dead."
    if runner.unconscious:
        over = runner.physical - wounds.TRACK
        if over <= 0:
            return "Unconscious."
        every = counted(runner.body, "Combat Turn")
        return (
            f"Unconscious and bleeding out, overflow {over} of {runner.overflow}. They lose "
            f"another box every {every} until treated."
        )
    if penalty := runner.wound_penalty:
        return f"Wounds add +{penalty} to target numbers."
    return "No wound modifier." if runner.stun or runner.physical else "Unhurt."


def monitor(who: Character) -> Child:
    runner, left = Runner(who.stats), karma.left(who.values)
    spent = who.values["karma_spent"]
    over = spent - runner.karma_pool
    return (
        (_track(who, name, partial(actions.tap_box, who.id, name)) for name in _TRACKS),
        bool(runner.stun or runner.physical) and h("p.applied", condition(who.stats)),
        h(
            "div.heading",
            h(
                "p",
                icon("star"),
                " Karma ",
                h("b", f"{left} of {runner.karma_pool}"),
                over > 0 and f", {over} overspent",
            ),
            button_row(
                button("Spend 1", actions.spend_karma(who.id), disabled=not left),
                button("Refresh", actions.refresh_karma(who.id), disabled=not spent),
            ),
        ),
    )


def glance(who: Character) -> Child:
    def track(name: str) -> Child:
        filled = who.values[name]
        bar = h("meter", value=filled, max=wounds.TRACK, aria_hidden="true")
        return bool(filled) and h("span.mini-track", f"{_TRACKS[name]} {filled}", bar)

    left = h("span", icon("star"), h("span.unseen", "Karma: "), str(karma.left(who.values)))
    return h("span.mini-monitor", left, map(track, _TRACKS))


def wound_levels(values: Values, pick: Callable[[str, int], Action]) -> Child:
    """Draws Light, Moderate and Serious for each track. A second tap clears the track."""

    def levels(name: str) -> Html:
        now = max(boxes for boxes in wounds.BOXES if boxes <= values[name])
        buttons = (
            button(
                (level, h("span.unseen", f" {_TRACKS[name]} wound")),
                pick(name, 0 if boxes == now else boxes),
                aria_pressed=str(boxes == now).lower(),
            )
            for level, boxes in zip(wounds.LEVELS, wounds.BOXES, strict=True)
            if 0 < boxes < wounds.TRACK
        )
        label = "Wound" if name == "physical" else _TRACKS[name]
        return h(f"div.wound-levels.{name}", h("span", label, aria_hidden="true"), buttons)

    return [levels(name) for name in reversed(_TRACKS)]


def wound_buttons(who: Character, hurt: Callable[[Shift], Action], healing: bool) -> Child:
    def levels(name: str) -> Child:
        filled = who.values[name]

        def moved(boxes: int) -> int:
            return min(boxes, filled) if healing else boxes

        buttons = (
            button(
                (level, " ", h("span.unseen", f"{_TRACKS[name]}, "), h("small", moved(boxes))),
                hurt({name: -boxes if healing else boxes}),
                disabled=healing and not filled,
            )
            for level, boxes in zip(wounds.LEVELS, wounds.BOXES, strict=True)
            if boxes
        )
        return h("div.levels", buttons)

    def up_to(name: str, box: int) -> Action:
        return hurt({name: actions.boxes_after(who.values[name], box) - who.values[name]})

    return [_track(who, name, partial(up_to, name), levels(name)) for name in reversed(_TRACKS)]


def _track(who: Character, name: str, tap: Callable[[int], Action], above: Child = None) -> Html:
    label, filled, boxes = _TRACKS[name], who.values[name], wounds.TRACK
    if name == "physical" and filled >= wounds.TRACK:
        boxes += Runner(who.stats).overflow + 1

    def box(n: int) -> Html:
        mark = wounds.LEVELS[wounds.BOXES.index(n)][0] if n in wounds.BOXES else ""
        if n > wounds.TRACK:
            mark = "Dead" if n == boxes else f"+{n - wounds.TRACK}"
        return h(
            "button.box",
            h("span", mark, aria_hidden="true"),
            h("span.unseen", f"{label} box {n}"),
            type="button",
            aria_pressed=str(n <= filled).lower(),
            **wired(tap(n)),
        )

    return h(
        "fieldset",
        h("legend", f"{label}: {filled}"),
        above,
        h("div.track", map(box, range(1, boxes + 1))),
    )
