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
from ..history.entry import scene_of, time_of
from ..history.reversal import toggle_undone, too_old
from ..party.character import Character
from . import chase, helping
from .campaign import CampaignScenes
from .editor import SceneEditor, waiting
from .live import LiveScene
from .row import LiveRow
from .saved import MOST_ROWS, SavedRow, SavedScene, scene_kind


def outline(
    obstacle: Check, goal: Values, shared: Values, rows: Mapping[str, SavedRow]
) -> SavedScene:
    """A scene about to start. `shared` has any character's fields that are the obstacle's."""
    names = {*obstacle.situation_fields(), *obstacle.house_fields} - {*obstacle.personal_fields()}
    inputs = {name: obstacle.values[name] for name in obstacle.fields if name in names}
    ordered = {id: saved_row._replace(order=n) for n, (id, saved_row) in enumerate(rows.items())}
    return _within_limit(SavedScene(obstacle.key, {**inputs, **shared}, goal, ordered))


def row_for(check: Check, stats: Values, usual: Values, harm_run: str) -> SavedRow:
    """Makes the row of whoever filled in the form. Tallies stay the character's own."""
    own = {k: v for k, v in stats.items() if k not in GAMES[check.game].tallies and v != usual[k]}
    return SavedRow(
        scene_kind(check.key).opening(check, Progress()), own | check.brought(), harm_run=harm_run
    )


def start(campaign: CampaignScenes, saved: SavedScene) -> str:
    with campaign.history.step(f"the start of the {SKILLS[saved.skill].title.lower()}"):
        for who in filter(None, map(campaign.party.find, saved.rows)):
            campaign.party.save(who)  # A sample is saved only once it is used.
        return campaign.scenes.add(saved)


def join(editor: SceneEditor, who: Character) -> None:
    """Adds someone to a scene, or brings them back to it, at the scene's clock."""
    live, saved = editor.live, editor.saved
    editor.campaign.party.save(who)
    editor.campaign.scenes.enter(editor.id, [who.id])
    row = live.everyone.get(who.id) or live.visitor(who)
    saved_row = row.saved._replace(left=False)
    if who.id not in saved.rows:
        saved_row = saved_row._replace(
            order=len(saved.rows), own=row.roped() if saved.roped else {}
        )
    if not row.ended:
        saved_row = saved_row._replace(progress=waiting(row, live.time))
    editor.saved = _within_limit(saved._replace(rows={**saved.rows, who.id: saved_row}))
    if who.id not in saved.rows:
        editor.saved = chase.lined_up(editor.saved, who.id)


def leave(editor: SceneEditor, row: LiveRow) -> None:
    riders = map(editor.live.everyone.__getitem__, editor.live.passengers(row.id))
    for rider in (*riders, row) if row.carried else riders:
        helping.put_down(editor, rider)
    editor.saved = editor.saved.with_row(row.id, left=True)


def try_again(editor: SceneEditor, row: LiveRow) -> None:
    if progress := row.rules.again():
        editor.campaign.scenes.enter(editor.id, [row.id])
        editor.note("Tries again", row.id)
        time = editor.live.time if editor.live.movers else row.time
        editor.set_progress(row, waiting(row, time, progress))


def bring(editor: SceneEditor, row: LiveRow, values: Values) -> None:
    """Sets what someone brings. What they would have anyway is left to follow its source."""
    usual = {**editor.live.skill.defaults, **row.who.stats, **editor.saved.inputs}
    own = {
        k: v for k, v in {**row.saved.own, **values}.items() if k not in values or v != usual.get(k)
    }
    editor.saved = editor.saved.with_row(row.id, own=own)


def take_sides(editor: SceneEditor, id: str, pursuer: bool) -> None:
    if not editor.live.is_chase:  # What went before was no chase.
        editor.saved = editor.saved._replace(judged=editor.live.time)
    editor.saved = chase.lined_up(editor.saved.with_chase(id, pursuer=pursuer, caught_by=""), id)


def give_head_start(editor: SceneEditor, id: str, start: Number) -> None:
    """Gives a row a head start, in the unit that the scene is shown in."""
    saved_row, rules = editor.saved.rows[id], editor.live.rules
    assert isinstance(rules, Crossing)
    start = Fraction(rules.shown_in.to(rules.unit, start))
    if start and start >= rules.distance:
        raise InputError(f"A head start must be under the whole {rules.length(rules.distance)}.")
    progress = saved_row.progress._replace(covered=start)
    editor.saved = chase.lined_up(
        editor.saved.with_row(id, progress=progress, head_start=start), id
    )


def let_go_on(editor: SceneEditor, row: LiveRow) -> None:
    """Frees a quarry. No one who is level now can catch them until they have been ahead again."""
    rows, covered = editor.saved.rows, row.progress.covered
    chased = row.saved.chase
    behind = {
        id: rows[id].progress.covered < covered and id != chased.caught_by
        for id in chased.behind
        if id in rows
    }
    editor.note("Breaks free", row.id)
    editor.saved = editor.saved.with_chase(
        row.id, behind=behind, caught_by="", caught_at=Fraction(0)
    )
    if not row.progress.over and editor.live.movers:
        editor.set_progress(row, waiting(row, editor.live.time))


def change_obstacle(editor: SceneEditor, inputs: Values, goal: Values, told: str) -> None:
    editor.note(told)
    saved = editor.saved
    editor.saved = saved._replace(inputs={**saved.inputs, **inputs}, goal={**saved.goal, **goal})
    for row in editor.look().unfinished:
        if isinstance(row.rules, Crossing) and 0 < row.progress.covered >= row.rules.distance:
            raise InputError(f"{row.name} is that far already.")


def why_fixed(live: LiveScene) -> str:
    """Why a whole scene can no longer be undone or redone. Empty if it can."""
    for who in (row.who for row in live.everyone.values() if not row.who.extra):
        if who.since > time_of(live.id):  # Some of what it did to them may be folded.
            return too_old(who.name, "redo" if live.saved.taken_back else "undo")
    return ""


def set_taken_back(live: LiveScene, taken_back: bool) -> None:
    """Undoes all that a scene did to its characters, or redoes it."""
    if reason := why_fixed(live) or _why_out_of_reach(live):
        raise InputError(reason)
    campaign, saved, log = live.campaign, live.saved, live.campaign.log
    ids = [id for id in log.ids() if scene_of(id) == live.id] if taken_back else saved.taken_back
    entries = [entry for entry in log.entries(ids) if entry.undone != taken_back]
    verb = "taking back" if taken_back else "putting back"
    with campaign.history.step(f"{verb} the {live.skill.title.lower()}"):
        for entry in entries:
            toggle_undone(campaign, entry)
        undone = tuple(entry.id for entry in entries if taken_back)
        campaign.scenes.save(live.id, saved._replace(taken_back=undone))


def _why_out_of_reach(live: LiveScene) -> str:
    local = set(live.campaign.log.ids())
    lines = (line for row in live.everyone.values() for line in row.who.lines)
    needed = {line.entry for line in lines if scene_of(line.entry) == live.id}
    needed |= {step.entry for step in live.saved.past.values() if step.entry}
    if local.issuperset({*needed, *live.saved.taken_back}):
        return ""
    return "This scene is so long that part of it is in the archive, so it stays as it is."


def _within_limit(saved: SavedScene) -> SavedScene:
    if len(saved.rows) > MOST_ROWS:
        raise InputError(f"A scene holds {MOST_ROWS} at most, and that makes {len(saved.rows)}.")
    return saved
