"""A route's dialogs: one cell in full, one step, and sharing."""

from athletics._core.odds import odds
from athletics._core.words import percent
from athletics._play.routes.chances import facing, passage, would_help
from athletics._play.scenes.summary import obstacle_told

from ..app.drawing.html import Child, h
from ..app.drawing.widgets import (
    aids,
    breakdown,
    button,
    button_row,
    facts,
    notice,
    test_line,
    tickbox,
)
from ..app.model import Model
from . import actions, obstacles, play
from .grid import column


def cell(model: Model, dialog: actions.Cell) -> Child:
    if not (who := model.campaign.party.get(dialog.who)):
        return h("p", "They are gone from the party.")
    scene = facing(dialog.step, column(model, dialog.route, who).values, model.display)
    now, check = passage(scene), scene.moves()[0].check or scene.check
    one_roll = odds(check)
    figures = [("Gets past", percent(now.chance))]
    figures += [("Usually takes", scene.took(now.time))] * bool(now.time)
    figures += [("One roll succeeds", percent(one_roll.chance))] * bool(
        scene.mishap and one_roll.tests
    )
    better = [(label, percent(after.chance)) for label, after in would_help(scene, now)]
    none = (
        "Nothing that they can change would help."
        + " A friend could: see Help on their row, in play." * bool(scene.helps)
    )
    return (
        h("p.hint", obstacle_told(scene)),
        now.reason and notice(h("p", now.reason), tone="bad"),
        facts(figures, "facts.big"),
        (
            h("p.caution", text)
            for text in (scene.unforeseen(), *check.cautions(model.display) * one_roll.allowed)
            if text
        ),
        (h("div.draw", test_line(test), map(breakdown, test.sums())) for test in one_roll.tests),
        aids(check),
        now.chance < 1
        and (h("h3.label", "What would help"), facts(better, "lines") or h("p.hint", none)),
    )


def step(model: Model, dialog: obstacles.EditStep) -> Child:
    saved = model.campaign.routes.get(dialog.route)
    if not saved or not (found := saved.step(dialog.step.id)):
        return h("p", "This step has been removed.")
    at, n = (dialog.route, found.id), saved.ids.index(found.id)
    return h(
        "fieldset.stack.tight",
        h(
            "p.hint",
            f"Step {n + 1} of {len(saved.steps)}. ",
            obstacle_told(facing(found, {}, model.display)),
        ),
        h(
            "div.row.spread",
            button("Edit the obstacle", obstacles.prepare(*at), glyph="pencil"),
            button("Play from here", play.go_to(dialog.route, saved.at, found.id), glyph="play"),
        ),
        h(
            "div.row.spread",
            button("Move up", obstacles.move(*at, -1), disabled=not n),
            button("Move down", obstacles.move(*at, 1), disabled=n == len(saved.steps) - 1),
        ),
        h(
            "div.row.close",
            button("Duplicate", obstacles.duplicate(*at), "quiet", "copy"),
            button("Remove", obstacles.remove(*at), "quiet", "trash"),
        ),
        disabled=dialog.edited,  # Or what was typed would be lost.
    )


def share_notes(dialog: actions.ShareRoute) -> Child:
    notes, switch = (
        dialog.route.has_notes,
        actions.include_notes.awaiting(dialog.serial),
    )
    return notes and tickbox("Include my private notes", switch, dialog.notes)


def share_file(dialog: actions.ShareRoute) -> Child:
    look = "" if dialog.address else "primary"
    return (
        not dialog.address
        and notice(h("p", "This route is too long for a link. Send it as a file.")),
        button_row(button("Download as a file", actions.download(dialog.serial), look, "download")),
    )
