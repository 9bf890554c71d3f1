"""Starts and ends combat, and gives a row an activity of its own."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from ..._core.check import Check
from ..._core.fields import Values
from ..._core.scene import FALLING
from ..._games import GAMES
from ..party.character import Character
from . import helping, roster, summary
from .campaign import CampaignScenes
from .codec import scene_kind
from .editor import SceneEditor
from .live import LiveScene
from .moment import Activity, Combat, Event, RowChange, SavedRow, Setup, Told
from .row import LiveRow

_FIRST_PASS = Combat(1, 1)


def start_among(campaign: CampaignScenes, people: Sequence[Character]) -> str:
    """Starts a scene in combat, with no obstacle. Returns its id."""
    idle = GAMES[people[0].game].idle
    assert idle, "Only a game with combat offers it."
    setup = Setup(campaign.preferences.house_rules(idle.game), {})
    saved = roster.outline(idle.key, setup, {who.id: SavedRow() for who in people})
    opening = saved.opening._replace(combat=_FIRST_PASS)
    return roster.start(campaign, saved._replace(opening=opening, now=opening))


def start(editor: SceneEditor) -> None:
    """Starts combat in a scene, at the start of a turn, with everyone where they are."""
    live, changes = editor.live, dict[str, RowChange]()
    free = [row.id for row in live.rows if not live.campaign.scenes.holding(row.id)]
    editor.campaign.scenes.enter(editor.id, free)
    turn = live.kind.turn
    began = Fraction(ceil((live.time if live.unfinished else live.moment.taken) / turn) * turn)
    for row in live.everyone.values():
        acted = _FIRST_PASS if row.time > began and not row.ended else Combat()
        change = RowChange(acted=acted) if row.saved.acted != acted else RowChange()
        progress = row.rules.entering_combat()
        takes_part = not (row.saved.sits_out or row.out)
        if progress != row.progress and (takes_part or progress.stage != FALLING):
            change["progress"] = progress
        if change:
            changes[row.id] = change
    editor.log(
        Event("", "Combat starts", changes, notable=True, combat=_FIRST_PASS, not_before=began)
    )


def end(editor: SceneEditor) -> None:
    """Ends combat. Each row keeps its own time again."""
    live = editor.live
    roster.finish_falls(live.rows)
    changes = {id: change for id, row in live.everyone.items() if (change := _leaving(live, row))}
    editor.log(Event("", "Combat ends", changes, notable=live.has_obstacle, combat=Combat()))


def _leaving(live: LiveScene, row: LiveRow) -> RowChange:
    """Returns the change to a row when combat ends."""
    mover = live.everyone[row.carrier] if row.carried else row
    stops = row.saved.sits_out or live.taking_part(mover).rules.leaving_combat().over
    if stops and row.rules.has_beside:  # The breath keeps them in the scene.
        return _turning_to(live, row, live.no_activity()) | {"carrier": ""}
    if stops and row.saved.sat_out and not row.carrier:
        return _turning_to(live, row, Activity(live.saved.skill, live.setup)) | {"sits_out": True}
    progress = live.taking_part(row).rules.leaving_combat()
    if (acted := row.saved.acted).turn == live.moment.combat.turn and not progress.pending:
        # A move in this unfinished turn has used up its time.
        used = min(Fraction(acted.number, row.rules.passes), Fraction(1)) * row.kind.turn
        progress = progress.waiting_until(live.time + used)
    return {"progress": progress} if progress != row.progress else {}


def begin(editor: SceneEditor, row: LiveRow, check: Check, stats: Values) -> None:
    """Starts a form's check as a row's activity. `stats` override the character's stats."""
    kind = scene_kind(check.key)
    goal = {name: field.default for name, field in kind.goals.items()} | dict(kind.as_an_activity)
    activity = Activity(check.key, Setup(roster.shared_inputs(check.bare(), {}), goal))
    if kind.goes_beside:
        _begin_beside(editor, row, activity)
    else:
        _begin(editor, row, activity, roster.row_for(check, stats, row.who.stats).own)


def stop(editor: SceneEditor, row: LiveRow) -> None:
    """Ends a row's activity. Raises `InputError` if the row is falling."""
    _begin(editor, row, editor.live.no_activity(), {})


def return_to_the_obstacle(editor: SceneEditor, row: LiveRow) -> None:
    """Ends a row's own activity, and puts the row at the start of the scene's obstacle."""
    editor.campaign.scenes.enter(editor.id, [row.id])
    _begin(editor, row, Activity(editor.saved.skill, editor.live.setup), {})


def _begin(editor: SceneEditor, row: LiveRow, activity: Activity, brought: Values) -> None:
    roster.finish_falls([row])
    if row.in_play and row.saved.activity == editor.live.own_activity(activity):
        # They are at it already, and keep their place.
        without = {name: row.usual[name] for name in roster.brought(row.rules.check)}
        roster.bring(editor, row, {**without, **brought})
        return
    if row.carrier:
        helping.put_down(editor, row)
    live = editor.live
    change = _turning_to(live, row, activity)
    change["own"] = {**change["own"], **brought}
    rules = live.visitor(row.who, row.saved._replace(**change)).rules
    change["progress"] = progress = rules.entering_combat() if live.in_combat else rules.progress
    changes = {row.id: change}
    for rider in live.passengers(row.id):
        changes[rider.id] = _turning_to(live, rider, activity)
        if progress.stage != FALLING:
            changes[rider.id] |= helping.as_a_passenger(
                live, rider, change["activity"], type(rules)
            )
    about = summary.obstacle_told(rules)
    text = f"Begins: {rules.check.title}" + (f" ({about})" if about else "")
    text = "Stops" if activity == live.no_activity() else text
    editor.log(Event(row.id, text, changes, notable=True))


def _turning_to(live: LiveScene, row: LiveRow, activity: Activity) -> RowChange:
    """Returns the change that switches a row's activity. The row's personal values are kept."""
    own = live.own_activity(activity)
    lasting = {*row.skill.character_fields, *scene_kind(activity.skill).personal}
    return {
        "activity": own,
        "progress": row.fresh_progress.waiting_until(live.time),
        "own": {name: value for name, value in row.saved.own.items() if name in lasting},
        "was_past": bool(own) and row.is_past,
        "sat_out": bool(own) and (row.saved.sits_out or row.saved.sat_out),
        "sits_out": False,
        "caught_by": "",
        "told": Told(),
    }


def _begin_beside(editor: SceneEditor, row: LiveRow, activity: Activity) -> None:
    """Begins a held breath, for any passengers too."""
    live, changes = editor.live, dict[str, RowChange]()
    for each in (row, *live.passengers(row.id)):
        change = RowChange(beside=activity, told=Told())
        # An obstacle that was passed on a breath of its own has no room for another.
        if each.progress.over and each.progress.breath and not each.rules.has_beside:
            change |= _turning_to(live, each, live.no_activity())
        rules = live.visitor(each.who, each.saved._replace(**change)).rules
        changes[each.id] = change | {"progress": rules.with_beside().waiting_until(live.time)}
    editor.log(Event(row.id, "Holds their breath", changes, notable=True))
