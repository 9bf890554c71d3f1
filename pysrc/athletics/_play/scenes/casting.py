"""Starting a scene, changing who is in it and what they face, and ending it."""

from collections.abc import Mapping
from fractions import Fraction

from ..._core.check import Check
from ..._core.crossing import Crossing
from ..._core.errors import InputError
from ..._core.fields import Values
from ..._core.scene import Progress
from ..._core.words import Number
from ..._games import GAMES, SKILLS
from ..campaigns.campaign import Campaign
from ..character import Character
from ..entry import scene_of, time_of
from ..reversal import toggle_undone, too_old
from . import chase, helping
from .lane import Lane
from .lineup import Lineup
from .saved import MOST_ROWS, Row, SavedScene, scene_kind
from .tracker import Tracker, waiting


def outline(obstacle: Check, goal: Values, shared: Values, rows: Mapping[str, Row]) -> SavedScene:
    """A scene about to start. `shared` has any character's fields that are the obstacle's."""
    names = {*obstacle.situation_fields(), *obstacle.house_fields} - {*obstacle.personal_fields()}
    inputs = {name: obstacle.values[name] for name in obstacle.fields if name in names}
    ordered = {id: row._replace(order=n) for n, (id, row) in enumerate(rows.items())}
    return _within_limit(SavedScene(obstacle.key, {**inputs, **shared}, goal, ordered))


def row_for(check: Check, stats: Values, usual: Values, spell: str) -> Row:
    """For whoever filled in the form. Tallies are always the character's, as steps move them."""
    own = {k: v for k, v in stats.items() if k not in GAMES[check.game].tallies and v != usual[k]}
    return Row(scene_kind(check.key).opening(check, Progress()), own | check.brought(), spell=spell)


def start(campaign: Campaign, saved: SavedScene) -> str:
    with campaign.history.step(f"the start of the {SKILLS[saved.skill].title.lower()}"):
        for who in filter(None, map(campaign.party.find, saved.rows)):
            campaign.party.save(who)  # A sample is saved only once it is used.
        return campaign.scenes.add(saved)


def join(tracker: Tracker, who: Character) -> None:
    """Or comes back to it. Either way they start from the scene's clock."""
    lineup, saved = tracker.lineup, tracker.saved
    tracker.campaign.party.save(who)
    tracker.campaign.scenes.enter(tracker.id, [who.id])
    lane = lineup.everyone.get(who.id) or lineup.visitor(who)
    row = lane.row._replace(left=False)
    if who.id not in saved.rows:
        row = row._replace(order=len(saved.rows), own=lane.scene.roped() if saved.roped else {})
    if not lane.ended:
        row = row._replace(progress=waiting(lane, lineup.time))
    tracker.saved = _within_limit(saved._replace(rows={**saved.rows, who.id: row}))
    if who.id not in saved.rows:
        tracker.saved = chase.lined_up(tracker.saved, who.id)


def leave(tracker: Tracker, lane: Lane) -> None:
    riders = map(tracker.lineup.everyone.__getitem__, tracker.lineup.passengers(lane.id))
    for rider in (*riders, *[lane] * lane.carried):
        helping.put_down(tracker, rider)
    tracker.saved = tracker.saved.with_row(lane.id, left=True)


def try_again(tracker: Tracker, lane: Lane) -> None:
    if progress := lane.scene.again():
        tracker.campaign.scenes.enter(tracker.id, [lane.id])
        tracker.note("Tries again", lane.id)
        time = tracker.lineup.time if tracker.lineup.movers else lane.time
        tracker.set_progress(lane, waiting(lane, time, progress))


def bring(tracker: Tracker, lane: Lane, values: Values) -> None:
    """Whatever they would have anyway is left to follow the character and the obstacle."""
    usual = {**tracker.lineup.skill.defaults, **lane.who.stats, **tracker.saved.inputs}
    own = {
        k: v for k, v in {**lane.row.own, **values}.items() if k not in values or v != usual.get(k)
    }
    tracker.saved = tracker.saved.with_row(lane.id, own=own)


def take_sides(tracker: Tracker, id: str, pursuer: bool) -> None:
    if not tracker.lineup.is_chase:  # What went before was no chase.
        tracker.saved = tracker.saved._replace(judged=tracker.lineup.time)
    tracker.saved = chase.lined_up(tracker.saved.with_chase(id, pursuer=pursuer, caught_by=""), id)


def give_head_start(tracker: Tracker, id: str, start: Number) -> None:
    """In the unit that the scene is shown in."""
    row, scene = tracker.saved.rows[id], tracker.lineup.scene
    assert isinstance(scene, Crossing)
    start = Fraction(scene.shown_in.to(scene.unit, start))
    if start and start >= scene.distance:
        raise InputError(f"A head start must be under the whole {scene.length(scene.distance)}.")
    progress = row.progress._replace(covered=start)
    tracker.saved = chase.lined_up(
        tracker.saved.with_row(id, progress=progress, head_start=start), id
    )


def let_go_on(tracker: Tracker, lane: Lane) -> None:
    """No one who is level now can catch them until they have been ahead again."""
    rows, covered = tracker.saved.rows, lane.progress.covered
    chased = lane.row.chase
    behind = {
        id: rows[id].progress.covered < covered and id != chased.caught_by
        for id in chased.behind
        if id in rows
    }
    tracker.note("Breaks free", lane.id)
    tracker.saved = tracker.saved.with_chase(
        lane.id, behind=behind, caught_by="", caught_at=Fraction(0)
    )
    if not lane.progress.over and tracker.lineup.movers:
        tracker.set_progress(lane, waiting(lane, tracker.lineup.time))


def change_obstacle(tracker: Tracker, inputs: Values, goal: Values, told: str) -> None:
    tracker.note(told)
    saved = tracker.saved
    tracker.saved = saved._replace(inputs={**saved.inputs, **inputs}, goal={**saved.goal, **goal})
    for lane in tracker.look().unfinished:
        if isinstance(lane.scene, Crossing) and 0 < lane.progress.covered >= lane.scene.distance:
            raise InputError(f"{lane.name} is that far already.")


def why_fixed(lineup: Lineup) -> str:
    """Why a whole scene can no longer be undone or redone. Empty if it can."""
    for who in (lane.who for lane in lineup.everyone.values() if not lane.who.extra):
        if who.since > time_of(lineup.id):  # Some of what it did to them may be folded.
            return too_old(who.name, "redo" if lineup.saved.taken_back else "undo")
    return ""


def set_taken_back(lineup: Lineup, taken_back: bool) -> None:
    """Undoes all that a scene did to its characters, or redoes it."""
    if reason := why_fixed(lineup) or _why_out_of_reach(lineup):
        raise InputError(reason)
    campaign, saved, log = lineup.campaign, lineup.saved, lineup.campaign.log
    ids = [id for id in log.ids() if scene_of(id) == lineup.id] if taken_back else saved.taken_back
    entries = [entry for entry in log.entries(ids) if entry.undone != taken_back]
    verb = "taking back" if taken_back else "putting back"
    with campaign.history.step(f"{verb} the {lineup.skill.title.lower()}"):
        for entry in entries:
            toggle_undone(campaign, entry)
        undone = tuple(entry.id for entry in entries if taken_back)
        campaign.scenes.save(lineup.id, saved._replace(taken_back=undone))


def _why_out_of_reach(lineup: Lineup) -> str:
    local = set(lineup.campaign.log.ids())
    lines = (line for lane in lineup.everyone.values() for line in lane.who.lines)
    needed = {line.entry for line in lines if scene_of(line.entry) == lineup.id}
    needed |= {step.entry for step in lineup.saved.past.values() if step.entry}
    if local.issuperset({*needed, *lineup.saved.taken_back}):
        return ""
    return "This scene is so long that part of it is in the archive, so it stays as it is."


def _within_limit(saved: SavedScene) -> SavedScene:
    if len(saved.rows) > MOST_ROWS:
        raise InputError(f"A scene holds {MOST_ROWS} at most, and that makes {len(saved.rows)}.")
    return saved
