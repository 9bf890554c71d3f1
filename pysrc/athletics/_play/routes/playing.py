"""Takes a party through a route's obstacles, each as a scene."""

from collections.abc import Sequence

from ..._core.crossing import LEAD
from ..party.character import Character
from ..scenes import gm_actions, roster
from ..scenes.editor import SceneEditor
from ..scenes.live import LiveScene, live_scene
from ..scenes.moment import Event, RowChange, SavedRow
from ..scenes.row import LiveRow
from . import arrival, run
from .campaign import CampaignRoutes
from .route import RESTED, Obstacle, read_step
from .saved import SavedRoute


def current_scene(campaign: CampaignRoutes, route: SavedRoute) -> LiveScene | None:
    """Returns the party's scene, or its latest scene if the obstacle has been removed."""
    scenes = run.played(campaign, route)
    id = route.scenes.get(route.at, "")
    return (
        live_scene(campaign, id if id in scenes else max(scenes, default="")) if route.at else None
    )


def go_to(
    campaign: CampaignRoutes, id: str, route: SavedRoute, step: Obstacle, party: Sequence[Character]
) -> str:
    """Moves the party to an obstacle, and returns its scene. `party` starts a new run."""
    leaving = current_scene(campaign, route)
    if not route.at:
        route = route._replace(scenes={}, revisited={})
    with campaign.history.step(f"going to {step.name}"):
        if leaving and route.scenes.get(step.id) == leaving.id and not leaving.saved.left:
            _resume(campaign, SceneEditor(leaving), step)
            campaign.routes.save(id, route._replace(at=step.id))
            return leaving.id
        _leave(leaving)
        scene = arrival.next_scene(campaign, route, step, leaving, party)
        scene_id = roster.start(campaign, scene._replace(route=id, route_name=route.name))
        campaign.routes.save(id, route.with_visit(step.id, scene_id))
    return scene_id


def stop(campaign: CampaignRoutes, id: str, route: SavedRoute) -> SavedRoute:
    """Ends a route's run. The run's record is kept until the next run starts."""
    with campaign.history.step(f"finishing {route.name}"):
        _leave(current_scene(campaign, route))
        campaign.routes.save(id, route := route._replace(at=""))
    return route


def follow_edit(campaign: CampaignRoutes, route: SavedRoute) -> None:
    """Updates the party's current scene to match its edited obstacle."""
    live, step = live_scene(campaign, route.scenes.get(route.at, "")), route.step(route.at)
    if not (live and step) or live.saved.taken_back or live.saved.left:
        return
    if live.setup.prepared != arrival.prepared(step):
        with (editor := SceneEditor(live)).changing(f"the change to {step.name}"):
            _play_as_edited(campaign, editor, step)


def joiner_row(campaign: CampaignRoutes, live: LiveScene, who: Character) -> SavedRow | None:
    """Returns the starting row for a late joiner, carrying over state from their last scene."""
    if not live.setup.prepared:
        return None
    before = _last_row(campaign, live, who.id)
    return arrival.starting_row(read_step(live.setup.prepared), before)._replace(carrier="")


def _last_row(campaign: CampaignRoutes, live: LiveScene, who: str) -> LiveRow | None:
    """Returns a character's row in the latest other scene of the same run, or None."""
    route = campaign.routes.get(live.saved.route)
    played = run.played(campaign, route) if route else {}
    others = [id for id, scene in played.items() if who in scene.rows and id != live.id]
    last = live_scene(campaign, others[-1]) if others else None
    return last.everyone.get(who) if last else None


def _resume(campaign: CampaignRoutes, editor: SceneEditor, step: Obstacle) -> None:
    """Resumes the party's current scene, applying any edits to its obstacle."""
    with editor.changing(""):
        campaign.scenes.enter(editor.id, (row.id for row in editor.live.rows))
        editor.saved = editor.saved._replace(abandoned=False)
        if editor.live.setup.prepared != arrival.prepared(step):
            _play_as_edited(campaign, editor, step)


def _play_as_edited(campaign: CampaignRoutes, editor: SceneEditor, step: Obstacle) -> None:
    """Applies to a scene the edits made to its obstacle since `setup.prepared` was saved."""
    setup = editor.live.setup
    house = {
        name: setup.inputs[name] for name in editor.live.skill.house_fields if name in setup.inputs
    }
    old = read_step(setup.prepared) if setup.prepared else step
    was, now = (
        arrival.setup_of(old, house) if setup.prepared else setup,
        arrival.setup_of(step, house),
    )
    inputs = {name: value for name, value in now.inputs.items() if value != was.inputs.get(name)}
    goal = {name: value for name, value in now.goal.items() if value != was.goal.get(name)}
    roster.change_obstacle(
        editor, now._replace(inputs={**setup.inputs, **inputs}, goal={**setup.goal, **goal})
    )
    before, after = (arrival.starting_row(each, None).own for each in (old, step))
    defaults = editor.live.skill.defaults
    brought = {
        k: after.get(k, defaults[k]) for k in {*before, *after} if before.get(k) != after.get(k)
    }
    for row in editor.live.rows if brought else ():
        if not (row.who.extra or row.saved.activity):
            roster.bring(editor, row, brought)
    if old.is_for_one != step.is_for_one:
        _change_who(editor, step)
    if old.whole_goal[RESTED.name] != step.whole_goal[RESTED.name]:
        _change_rest(campaign, editor, step)
    if (old.pursuer(), old.whole_goal.get(LEAD)) != (step.pursuer(), step.whole_goal.get(LEAD)):
        _change_pursuer(editor, old, step)


def _change_who(editor: SceneEditor, step: Obstacle) -> None:
    if step.is_for_one:
        gm_actions.take_over(editor, arrival.best(editor.live, step))
        return
    for row in editor.live.rows:
        if row.saved.sits_out and not row.carried:
            gm_actions.set_sitting_out(editor, row, False)


def _change_rest(campaign: CampaignRoutes, editor: SceneEditor, step: Obstacle) -> None:
    """Applies or removes the rest, for each row that has not yet moved."""
    changes: dict[str, RowChange] = {}
    for row in (row for row in editor.live.rows if not row.progress.steps):
        start = arrival.starting_row(step, _last_row(campaign, editor.live, row.id))
        changes[row.id] = {"progress": row.progress.as_tired_as(start.progress)}
    text = "They rest first" if step.whole_goal[RESTED.name] else "They do not rest first"
    editor.log(Event("", text, changes))


def _change_pursuer(editor: SceneEditor, old: Obstacle, step: Obstacle) -> None:
    for row in editor.live.rows:
        if row.who.extra and row.saved.pursuer and row.who.name == old.pursuer().get("name"):
            roster.leave(editor, row)
    if pursuer := arrival.pursuer_of(step):
        roster.join(editor, pursuer, roster.pursuer_row(editor.live, step.whole_goal[LEAD]))


def _leave(live: LiveScene | None) -> None:
    """Closes the scene that the party is leaving. It is never written again."""
    if live and not live.saved.left:
        roster.finish_falls(live.rows)
        live.campaign.scenes.save(live.id, live.saved._replace(left=True, abandoned=not live.ended))
