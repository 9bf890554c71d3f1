"""Takes a party through a route's obstacles, each as a scene."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..._core.crossing import LEAD
from ..._core.errors import InputError
from ..._core.forecast.passage import passage
from ..._core.scene import Progress
from ..._games import SKILLS
from ..party.character import Character, new_character
from ..party.ledger import EXTRA
from ..scenes import gm_actions, helping, roster
from ..scenes.editor import SceneEditor
from ..scenes.live import LiveScene, live_scene
from ..scenes.moment import BEHIND, Event, RowChange, SavedRow, Setup
from ..scenes.row import LiveRow
from ..storage.records import new_id
from . import onward, run
from .campaign import CampaignRoutes
from .chances import merit
from .route import RESTED, Obstacle, read_step
from .saved import SavedRoute


def current_scene(campaign: CampaignRoutes, route: SavedRoute) -> LiveScene | None:
    """The scene that the party is in, or was in last if its obstacle has been removed."""
    scenes = run.played(campaign, route)
    id = route.scenes.get(route.at, "")
    return (
        live_scene(campaign, id if id in scenes else max(scenes, default="")) if route.at else None
    )


def is_going_back(campaign: CampaignRoutes, route: SavedRoute, step: Obstacle) -> bool:
    """Whether an obstacle is one that the party is at or has passed, and has a scene to resume."""
    reached = route.ids[: route.ids.index(route.at) + 1] if route.at in route.ids else []
    return step.id in reached and route.scenes.get(step.id) in run.played(campaign, route)


def go_to(
    campaign: CampaignRoutes, id: str, route: SavedRoute, step: Obstacle, party: Sequence[Character]
) -> str:
    """Moves the party to an obstacle, and returns its scene. `party` starts a new run."""
    leaving, back = current_scene(campaign, route), is_going_back(campaign, route, step)
    if not route.at:
        route = route._replace(scenes={})
    there = live_scene(campaign, route.scenes.get(step.id, ""))
    moving = not (leaving and there and leaving.id == there.id)
    if leaving and moving:
        roster.finish_falls(leaving.rows)
    with campaign.history.step(f"going to {step.name}"):
        if there and (back or not (there.saved.taken_back or there.saved.is_untouched)):
            scene = there.id
            _resume(campaign, SceneEditor(there), step, leaving if moving else None, back=back)
        else:
            _abandon(there)
            scene = _start(campaign, id, route, step, _arriving(leaving, step, party))
        if moving:
            _abandon(leaving)
        campaign.routes.save(
            id, route._replace(at=step.id, scenes={**route.scenes, step.id: scene})
        )
    return scene


def stop(campaign: CampaignRoutes, id: str, route: SavedRoute) -> SavedRoute:
    """Ends a route's run, which stays until the next one starts."""
    with campaign.history.step(f"finishing {route.name}"):
        if leaving := current_scene(campaign, route):
            roster.finish_falls(leaving.rows)
        _abandon(leaving)
        campaign.routes.save(id, route := route._replace(at=""))
    return route


def follow_edit(campaign: CampaignRoutes, route: SavedRoute) -> None:
    """Makes the scene that the party is in agree with its obstacle, as that has been edited."""
    live, step = live_scene(campaign, route.scenes.get(route.at, "")), route.step(route.at)
    if live and step and not live.saved.taken_back and live.setup.prepared != _prepared(step):
        with (editor := SceneEditor(live)).changing(f"the change to {step.name}"):
            _play_as_edited(campaign, editor, step)


def joiner_row(campaign: CampaignRoutes, live: LiveScene, who: Character) -> SavedRow | None:
    """How someone starts who joins a route's scene late, with what they took from their last."""
    if not live.setup.prepared:
        return None
    before = _last_row(campaign, live, who.id)
    return _starting_row(read_step(live.setup.prepared), before)._replace(carrier="")


def _last_row(campaign: CampaignRoutes, live: LiveScene, who: str) -> LiveRow | None:
    """Someone's row in the latest other scene of the same run."""
    route = campaign.routes.get(live.saved.route)
    played = run.played(campaign, route) if route else {}
    others = [id for id, scene in played.items() if who in scene.rows and id != live.id]
    last = live_scene(campaign, others[-1]) if others else None
    return last.everyone.get(who) if last else None


def _prepared(step: Obstacle) -> str:
    return step.link(notes=False)


def _setup(step: Obstacle, house: Mapping[str, Any]) -> Setup:
    (values, goal), skill = step.for_a_scene(), SKILLS[step.skill]
    borrowed = {name: values[name] for name in skill.borrows if name in values}
    inputs = roster.shared_inputs(skill({**house, **values}).bare(), borrowed)
    return Setup(
        inputs, {name: goal[name] for name in step.kind.goals}, step.title, _prepared(step)
    )


def _starting_row(step: Obstacle, before: LiveRow | None) -> SavedRow:
    skill = SKILLS[step.skill]
    own = roster.brought(skill(step.for_a_scene()[0]))
    if not before:
        return SavedRow(own=own, sits_out=step.is_for_one)
    took_part = not (before.saved.sits_out or before.carried)
    progress = before.rules.leaving() if took_part else before.progress.carried_on()
    stats = {k: v for k, v in before.saved.own.items() if k in skill.character_fields}
    return SavedRow(
        Progress() if step.whole_goal[RESTED.name] else progress,
        own={**stats, **own},
        sits_out=step.is_for_one,
        carrier=before.carrier,
        night=before.inputs.night,
    )


def _arriving(
    leaving: LiveScene | None, step: Obstacle, party: Sequence[Character]
) -> dict[str, SavedRow]:
    if leaving:
        rows = {row.id: _starting_row(step, row) for row in onward.travellers(leaving)}
        if not rows:
            raise InputError("No one is left to go on. Bring someone along, or finish the route.")
    elif not (rows := {who.id: _starting_row(step, None) for who in party}):
        raise InputError("Tick someone under “Who is here” first.")
    return {
        id: row if row.carrier in rows else row._replace(carrier="") for id, row in rows.items()
    }


def _start(
    campaign: CampaignRoutes, id: str, route: SavedRoute, step: Obstacle, rows: dict[str, SavedRow]
) -> str:
    setup = _setup(step, {**campaign.preferences.house_rules(route.game), **route.house})
    if step.is_for_one:
        live = LiveScene(campaign, "", roster.outline(step.skill, setup, rows))
        best = _best(live)
        taking = {best.id, *(rider.id for rider in live.passengers(best.id) if rider.carried)}
        rows = {id: row._replace(sits_out=id not in taking) for id, row in rows.items()}
    if pursuer := _pursuer(step):
        campaign.party.save(pursuer)
        rows[pursuer.id] = SavedRow(Progress(covered=-step.whole_goal[LEAD]), pursuer=True)
    scene = roster.outline(step.skill, setup, rows)
    return roster.start(campaign, scene._replace(route=id, route_name=route.name))


def _best(live: LiveScene) -> LiveRow:
    """Who is proposed for an obstacle that takes one of the party."""
    party = [row for row in live.rows if not (row.carrier or row.who.extra)] or live.rows
    return max(party, key=lambda row: merit(row.rules, passage(row.rules)))


def _pursuer(step: Obstacle) -> Character | None:
    values, game = step.pursuer(), SKILLS[step.skill].game
    return new_character(new_id(), game, {**values, EXTRA.name: True}) if values else None


def _resume(
    campaign: CampaignRoutes,
    editor: SceneEditor,
    step: Obstacle,
    leaving: LiveScene | None,
    *,
    back: bool,
) -> None:
    """Takes up a scene that has begun, as the obstacle and the party now are."""
    scenes = campaign.scenes
    with editor.changing(""):
        editor.saved = editor.saved._replace(abandoned=False)
        scenes.enter(editor.id, (row.id for row in editor.live.rows))
        if leaving:
            _come_back(editor, leaving, rested=step.whole_goal[RESTED.name] and not back)
        if leaving and not back:
            _meet(editor, leaving, _arriving(leaving, step, ()))
        if editor.live.setup.prepared != _prepared(step):
            _play_as_edited(campaign, editor, step)


def _come_back(editor: SceneEditor, leaving: LiveScene, *, rested: bool) -> None:
    """Logs the party's return, from the start of a turn and as tired as they have become."""
    changes: dict[str, RowChange] = {}
    for row in editor.live.rows:
        change: RowChange = {"onward": ""} if row.saved.onward == BEHIND else {}
        if since := leaving.everyone.get(row.id):
            tired = row.progress.as_tired_as(Progress() if rested else since.progress)
            if tired != row.progress:
                change = {"onward": row.saved.onward, **change, "progress": tired}
        if change:
            changes[row.id] = change
    editor.log(Event("", "The party is back", changes, not_before=run.whole_turns(editor.saved)))


def _meet(editor: SceneEditor, leaving: LiveScene, arriving: dict[str, SavedRow]) -> None:
    """Makes a scene's party those who have come to it this time, and any who waited in it."""
    left_behind = {row.id for row in leaving.rows} - arriving.keys()
    for row in editor.live.rows:
        if row.id in left_behind and not (row.who.extra or row.out):
            roster.leave(editor, row)
    for id, start in arriving.items():
        here, who = editor.live.everyone.get(id), editor.campaign.party.get(id)
        if who and (not here or here.saved.left):
            roster.join(editor, who, start._replace(carrier=""))
    for id, start in arriving.items():
        if (row := editor.live.everyone[id]).carrier != start.carrier:
            if row.carrier:
                helping.put_down(editor, row)
            if start.carrier and not editor.live.everyone[start.carrier].ended:
                helping.pick_up(editor, editor.live.everyone[start.carrier], row)


def _play_as_edited(campaign: CampaignRoutes, editor: SceneEditor, step: Obstacle) -> None:
    """Applies what has changed in an obstacle since its scene last heard of it."""
    setup = editor.live.setup
    house = {
        name: setup.inputs[name] for name in editor.live.skill.house_fields if name in setup.inputs
    }
    old = read_step(setup.prepared) if setup.prepared else step
    was, now = _setup(old, house) if setup.prepared else setup, _setup(step, house)
    inputs = {name: value for name, value in now.inputs.items() if value != was.inputs.get(name)}
    goal = {name: value for name, value in now.goal.items() if value != was.goal.get(name)}
    roster.change_obstacle(
        editor, now._replace(inputs={**setup.inputs, **inputs}, goal={**setup.goal, **goal})
    )
    before, after = (_starting_row(each, None).own for each in (old, step))
    defaults = editor.live.skill.defaults
    brought = {
        k: after.get(k, defaults[k]) for k in {*before, *after} if before.get(k) != after.get(k)
    }
    for row in editor.live.rows if brought else ():
        if not row.who.extra:
            roster.bring(editor, row, brought)
    if old.is_for_one != step.is_for_one:
        _change_who(editor, step)
    if old.whole_goal[RESTED.name] != step.whole_goal[RESTED.name]:
        _change_rest(campaign, editor, step)
    if (old.pursuer(), old.whole_goal.get(LEAD)) != (step.pursuer(), step.whole_goal.get(LEAD)):
        _change_pursuer(editor, old, step)


def _change_who(editor: SceneEditor, step: Obstacle) -> None:
    if step.is_for_one:
        gm_actions.take_over(editor, _best(editor.live))
        return
    for row in editor.live.rows:
        if row.saved.sits_out and not row.carried:
            gm_actions.set_sitting_out(editor, row, False)


def _change_rest(campaign: CampaignRoutes, editor: SceneEditor, step: Obstacle) -> None:
    """Gives or takes away the rest of all who have not yet set out."""
    changes: dict[str, RowChange] = {}
    for row in (row for row in editor.live.rows if not row.progress.steps):
        start = _starting_row(step, _last_row(campaign, editor.live, row.id))
        changes[row.id] = {"progress": row.progress.as_tired_as(start.progress)}
    text = "They rest first" if step.whole_goal[RESTED.name] else "They do not rest first"
    editor.log(Event("", text, changes))


def _change_pursuer(editor: SceneEditor, old: Obstacle, step: Obstacle) -> None:
    for row in editor.live.rows:
        if row.who.extra and row.saved.pursuer and row.who.name == old.pursuer().get("name"):
            roster.leave(editor, row)
    if pursuer := _pursuer(step):
        roster.join(editor, pursuer, roster.pursuer_row(editor.live, step.whole_goal[LEAD]))


def _abandon(left: LiveScene | None) -> None:
    if left and not left.over:
        left.campaign.scenes.save(left.id, left.saved._replace(abandoned=True))
