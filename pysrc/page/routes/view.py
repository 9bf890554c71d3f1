"""The Routes view: all of them, or one with its chances."""

from athletics._core.words import counted
from athletics._play.routes import run
from athletics._play.routes.route import Obstacle
from athletics._play.routes.saved import SavedRoute

from ..app import paste_link, sharing
from ..app.archive import from_the_archive
from ..app.drawing.characters import in_line
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, h
from ..app.drawing.widgets import (
    Deleted,
    button,
    button_row,
    deleted_fold,
    file_picker,
    fold,
    notice,
    offer,
    tickbox,
)
from ..app.model import Model
from ..app.undo import undo_bar
from ..app.view import View
from ..party import attendance
from . import actions, grid_view, obstacles
from . import play as routes_play
from . import sharing as routes_sharing
from .cell import CellDetails
from .grid import Grid
from .slices import Slice
from .state import RouteState, ShownRoute


def draw(model: Model, frame: Frame) -> None:
    state = RouteState.of(model)
    if not (shown := state.shown()):
        frame.put("routes-head", _all(model))
        frame.put("grid")
        frame.put("routes-foot")
        return
    frame.put("routes-head", _head(model, shown))
    frame.mark("grid", "data-print-notes", state.notes_to_print == shown.version)
    grid_view.draw(frame, Grid(model, shown.route), shown)
    frame.put("routes-foot", _foot(model, shown))


def draw_more_chances(model: Model, frame: Frame) -> None:
    """Does a slice of the work that is wanted: an open cell's advice, and then the grid."""
    if isinstance(cell := model.dialog, CellDetails) and cell.unfinished:
        cell.draw_more(model, frame)
        frame.unfinished = True
    elif shown := RouteState.of(model).shown():
        grid_view.draw_what_is_new(frame, Grid(model, shown.route, Slice()), shown)


def _all(model: Model) -> Child:
    game, found = model.game, model.campaign.routes.of(model.skill.game)

    def line(id: str, saved: SavedRoute) -> Child:
        at = saved.step(saved.at)
        about = counted(len(saved.steps), "obstacle") + (f" · in play, at {at.name}" if at else "")
        return offer(saved.name, about, actions.open_route(id), "routes")

    bad = RouteState.of(model).bad_link
    trouble = bad and notice(
        h("p", h("b", "This route has a mistake. "), bad.mistake, role="alert"),
        button_row(
            button("Correct the link", paste_link.paste(bad.link, bad.mistake), glyph="pencil")
        ),
        tone="bad",
    )
    return (
        h("div.heading.undoable", h("h2", "Routes"), undo_bar(model.campaign.history)),
        trouble,
        not found
        and h(
            "p",
            "A route is a night's obstacles, in order. It shows who is likely to get through and "
            "where it will go wrong, and then you can play it.",
        ),
        h("div.tiles", (line(*pair) for pair in found.items())) if found else None,
        game.example
        and offer(
            f"Example: {game.example[0]}", "Ready to play", actions.open_example(game.key), "play"
        ),
        button_row(
            button("New route", actions.ask_for_new(game.key), "primary", "plus"),
            button("Paste link", paste_link.paste(), glyph="link"),
            file_picker("Open a file", routes_sharing.open_file.awaiting()),
        ),
        deleted_fold([_deleted(*pair) for pair in model.campaign.routes.deleted(game.key).items()]),
    )


def _deleted(id: str, saved: SavedRoute) -> Deleted:
    about = counted(len(saved.steps), "obstacle")
    return Deleted(saved.name, about, actions.bring_back(id), actions.ask_to_erase(id))


def _head(model: Model, shown: ShownRoute) -> Child:
    route, id, saved = shown
    version = shown.version
    table = {**model.character.stats, **model.campaign.preferences.house_rules(route.game)}
    beside = {name: value for name, value in route.beside.items() if value != table[name]}
    at = saved and saved.step(saved.at)
    play = "Play again" if saved and saved.scenes else "Play"
    return (
        h(
            "div.heading.undoable",
            button("Routes", actions.open_route(""), "quiet.back", "back"),
            undo_bar(model.campaign.history),
        ),
        h("h2.answer", route.name, " ", not saved and h("span.tag", "not saved")),
        beside
        and notice(
            h(
                "p",
                h("b", "This route sets "),
                in_line(model.game.base.fields, beside, model.display),
                ".",
            ),
            button_row(button("Drop these", actions.drop_beside(version))),
        ),
        saved and saved.scenes and not at and _account(model, id, saved),
        route.steps
        and h(
            "div.row.spread",
            button(f"Go on: {at.name}", routes_play.go_to(id, at.id, at.id), "primary", "play")
            if at
            else button(play, routes_play.play(version), "primary", "play"),
            not saved and button("Save", actions.save(version), glyph="download"),
            button("Share", routes_sharing.share(version), glyph="share"),
        ),
    )


def _account(model: Model, id: str, saved: SavedRoute) -> Child:
    if routes_play.run_is_archived(model, saved):
        return from_the_archive(model, "the last run")
    whole, *steps = run.account(model.campaign, saved)
    return h(
        "section.panel.stack.tight.account",
        h("h3.label", "So far" if saved.at else "How it went"),
        h("b", whole),
        (h("p", line) for line in steps),
        button_row(button("Copy the story", routes_play.copy_account(id), "quiet", "copy")),
    )


def _foot(model: Model, shown: ShownRoute) -> Child:
    route, id, saved = shown
    here = attendance.present(model)
    members = model.campaign.party.members(route.game)
    boxes = (tickbox(who.name, attendance.tick.awaiting(who.id), who in here) for who in members)
    in_play = saved and saved.step(saved.at)
    return (
        not route.steps and h("p", "No obstacles yet. Set each one up on its usual form."),
        saved
        and button_row(
            button(
                "Add an obstacle", obstacles.prepare(id), "" if route.steps else "primary", "plus"
            )
        ),
        saved and in_play and _account(model, id, saved),
        (len(members) > 1 or not here)
        and fold("present", f"Who is here ({len(here)} of {len(members)})", boxes),
        h(
            "div.row.close",
            route.steps and button("Print", sharing.print_view(), "quiet", "print"),
            route.has_notes and _notes_tickbox(model, shown.version),
            in_play and button("Start again", routes_play.play(id), "quiet", "reset"),
            saved
            and (
                button("Rename", actions.ask_to_rename(id), "quiet", "pencil"),
                button("Duplicate", actions.duplicate(id), "quiet", "copy"),
                button("Delete", actions.delete(id), "quiet", "trash"),
            ),
        ),
        saved and deleted_fold([_removed(id, each.step) for each in saved.removed]),
    )


def _removed(route: str, step: Obstacle) -> Deleted:
    at, about = (route, step.id), "with a note" if step.note else ""
    return Deleted(step.name, about, obstacles.bring_back(*at), obstacles.ask_to_erase(*at))


def _notes_tickbox(model: Model, version: str) -> Child:
    ticked = RouteState.of(model).notes_to_print == version
    return tickbox("Print my private notes", actions.print_notes.awaiting(version), ticked)


VIEW = View(draw, draw_more_chances, recall=routes_play.recall, counts_wounds=True)
