"""What follows a scene's rows by a frame: its picture, other moves, tools and rolls so far."""

from itertools import islice

from athletics._core.rulings import RULING, Note
from athletics._core.words import as_noun
from athletics._games import GAMES
from athletics._play.campaigns.recall import borrowing_is_due
from athletics._play.scenes import passes, summary
from athletics._play.scenes.live import LiveScene, live_scene
from athletics._play.scenes.summary import Happening

from ..app.actions import action, still_there
from ..app.archive import from_the_archive
from ..app.dialog import Dialog
from ..app.drawing.frame import Frame
from ..app.drawing.html import Child, h, with_classes
from ..app.drawing.widgets import button, button_row, fold
from ..app.drawing.workings import rulings
from ..app.model import Model
from . import actions, changes, combat
from .picture import scene_picture
from .players_view import show_the_players
from .stage import Stage
from .state import SceneState

_PAST_SHOWN = 12
_OTHERS_SHOWN = 6


def draw(model: Model, frame: Frame, live: LiveScene | None, stage: Stage | None) -> None:
    frame.put("scene-picture", scene_picture(live) if live and not live.in_combat else None)
    frame.put("scene-moves", _moves(live) if live else None)
    tools: Child = (_tools(live, stage) if live else None, _others(model))
    if stage:
        tools = fold("menu", "More: skip, go back, add someone…", stage.tools, tools)
    about = h("p.hint", stage and f"{stage.route_name}. ", summary.about(live)) if live else None
    frame.put("tools", h("div.stack.tight", about, tools, _story(live) if live else None))


class EveryRoll(Dialog):
    reads_log = True

    def __init__(self, scene: str, name: str) -> None:
        super().__init__(f"{name}, roll by roll")
        self.scene = scene

    def body(self, model: Model) -> Child:
        live = live_scene(model.campaign, self.scene)
        found = list(summary.roll_by_roll(live)) if live else []
        waiting = borrowing_is_due(model.campaign) and from_the_archive(model, "older rolls")
        return waiting, _listed(found[::-1])


@action
def show_every_roll(model: Model, scene: str) -> None:
    model.dialog = EveryRoll(scene, still_there(model.campaign.scenes.get(scene)).name)


def _listed(happenings: list[Happening]) -> Child:
    timed = any(each.when for each in happenings)
    lines = [
        h(
            "li",
            timed and h("small", when),
            h("span", text),
            tests and h("small", " · ".join(tests)),
        )
        for when, text, tests in happenings
    ]
    return lines and h(with_classes("ul.steps", timed=timed), lines)


def _moves(live: LiveScene) -> Child:
    id, saved, several = live.id, live.saved, len(live.rows) > 1
    if saved.taken_back:
        return h("p.caution", "This scene was undone in the log, where it can be redone.")
    if saved.left:
        return h("p.hint", "The party has gone on from here, so this stays as it was.")
    if saved.abandoned:
        return button("Go on with it", actions.set_abandoned(id, False), glyph="play")
    if live.in_combat:
        waits = passes.something_will_happen(live) and not passes.landed(live)
        wait = combat.next_pass(id, live.version, True)
        return (
            button("Until something happens", wait, disabled=not waits),
            button("End combat", combat.end(id, live.version), "quiet"),
        )
    moves = [
        button(f"All: {label}" if several else label, actions.move_all(id, live.version, label))
        for label in live.other_moves()
    ]
    if any(row.skill.lasts and row.test and not row.half_entered for row in live.up):
        label = f"{live.skill.verb} until something happens"
        moves.append(button(label, actions.roll_on(id, live.version)))
    return moves


def _tools(live: LiveScene, stage: Stage | None) -> Child:
    id, closed = live.id, live.saved.closed
    return h(
        "div.row.close",
        not closed
        and (
            button("Add someone", changes.show_joiners(id), "quiet", "plus"),
            live.has_obstacle
            and button("Change the obstacle", changes.edit_obstacle(id), "quiet", "pencil"),
            bool(GAMES[live.saved.game].idle)
            and not live.in_combat
            and button("Start combat", combat.start(id, live.version), "quiet", "combat"),
        ),
        button("Show the players", show_the_players(), "quiet", "screen"),
        not stage and button("Copy the story", actions.copy_scene(id), "quiet", "copy"),
        not (live.over or stage or live.in_combat)
        and button("Abandon", actions.set_abandoned(id, True), "quiet", "close"),
    )


def _story(live: LiveScene) -> Child:
    latest = list(islice(summary.roll_by_roll(live), _PAST_SHOWN + 1))
    helps = live.kind.helps if len(live.everyone) > 1 and live.story else ()
    ours = [live.kind.ruling, *(f"{help.title}: {help.ruling}" for help in helps)]
    ours += GAMES[live.saved.game].about_combat if live.in_combat else ()
    notes = [Note(RULING, text) for text in ours if text]
    more = len(latest) > _PAST_SHOWN and button(
        "Every roll", show_every_roll(live.id), "quiet", "log"
    )
    title = "Rolls so far, and our ruling" if notes else "Rolls so far"
    return fold(
        "story", title, _listed(latest[:_PAST_SHOWN]), more and button_row(more), rulings(notes)
    )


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
            f"Go to the {as_noun(saved.title)}",
            actions.open_scene(id),
            "quiet",
            "play",
        )
        for id, saved in found
        if saved and not saved.over and saved.game == model.skill.game
    ]
    return buttons and h("div.row.close", buttons)
