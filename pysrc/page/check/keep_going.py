"""Going on from a roll that did not finish its obstacle, in a scene of one."""

from athletics._core.scene import GOING
from athletics._play.history import checks
from athletics._play.history.checks import LoggedCheck
from athletics._play.history.reversal import toggle_undone

from ..app.actions import StaleActionError, action, still_there, unchanged
from ..app.drawing.html import Child
from ..app.drawing.widgets import offer
from ..app.model import Model
from .proposal import scene_of_one
from .state import CheckState, form_version, open_form


def offer_for(model: Model, logged: LoggedCheck) -> Child:
    check = logged.attempt.check
    if not (check.keep_going and check.whole_way and _can_go_on(model, logged)):
        return None
    scene = scene_of_one(check, model.display)
    after = scene.roll(scene.moves()[0].key, logged.result).progress
    so_far = scene.at(after, check).gauge().label
    go_on = keep_going(logged.entry.id, logged.version)
    return after.stage == GOING and offer(check.keep_going, so_far, go_on, "play")


def _can_go_on(model: Model, logged: LoggedCheck) -> bool:
    """Whether a scene of one could take over from a form's roll."""
    if logged.entry.in_scene or model.campaign.scenes.in_combat(logged.entry.character):
        return False
    # A scene deals in the character's own wounds, and not in a link's.
    has_a_links_wounds = not model.overrides.keys().isdisjoint(model.game.tallies)
    is_refused = CheckState.of(model).check().refused
    return bool(logged.result.draws) and not (has_a_links_wounds or is_refused)


@action
def keep_going(model: Model, entry: str, version: str) -> None:
    """Starts a scene for the active character, and moves their roll into it."""
    from athletics._play.scenes import moves, roster
    from athletics._play.scenes.editor import SceneEditor
    from athletics._play.scenes.live import live_scene
    from athletics._play.scenes.moment import Setup

    campaign, found = model.campaign, still_there(model.campaign.log.get(entry))
    logged = unchanged(None if found.undone else checks.reopen(found), version)
    check = logged.attempt.check
    state = open_form(model, form_version(found.character, check.key))
    if not _can_go_on(model, logged):
        raise StaleActionError
    setup = Setup(roster.shared_inputs(check.bare(), {}), scene_of_one(check, model.display).goal)
    row = roster.row_for(check, state.link_stats, model.character.stats)
    campaign.party.save(model.character)
    # A roll that later steps have built on cannot be erased, so it stays in the log as undone.
    campaign.history.retract(entry)
    if campaign.log.get(entry):
        toggle_undone(campaign, found)
    id = roster.start(campaign, roster.outline(check.key, setup, {found.character: row}))
    live = still_there(live_scene(campaign, id))
    with (editor := SceneEditor(live)).changing(f"the roll for {found.account.who}"):
        moves.roll(editor, live.rows[0], live.rows[0].moves[0].key, logged.attempt)
    state.forget_result()
    model.follow_link(model, f"scene?{id}")
    model.go("scene")
