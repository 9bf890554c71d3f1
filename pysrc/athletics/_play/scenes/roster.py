"""Starts a scene, changes its rows and its obstacle, and undoes or redoes the whole scene."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice

from ..._core.check import Check
from ..._core.errors import InputError
from ..._core.fields import Fields, Switch, Values
from ..._core.units import Display
from ..._core.words import Number, as_noun, listed
from ..._games import GAMES
from ..history.entry import scene_of, time_of
from ..history.reversal import toggle_undone, too_old
from ..party.character import Character
from . import helping
from .campaign import CampaignScenes
from .codec import scene_kind
from .editor import SceneEditor
from .live import LiveScene
from .moment import Activity, Event, Moment, RowChange, SavedRow, Setup, Told
from .row import LiveRow
from .saved import MOST_ROWS, SavedScene


def shared_inputs(obstacle: Check, borrowed: Values) -> Values:
    """Returns the inputs that every row shares, including the `borrowed` character fields."""
    names = {*obstacle.situation_fields(), *obstacle.house_fields} - {*obstacle.personal_fields()}
    return {name: obstacle.values[name] for name in obstacle.fields if name in names} | dict(
        borrowed
    )


def brought(check: Check) -> Values:
    """Returns a check's personal values, without those that are goals of its scene."""
    goals = scene_kind(check.key).goals
    return {name: value for name, value in check.brought().items() if name not in goals}


def row_for(check: Check, stats: Values, usual: Values) -> SavedRow:
    """Returns a row with a form's personal values and changed stats, except tallies."""
    own = {k: v for k, v in stats.items() if k not in GAMES[check.game].tallies and v != usual[k]}
    return SavedRow(own={**own, **brought(check)})


def outline(skill: str, setup: Setup, rows: Mapping[str, SavedRow]) -> SavedScene:
    """Returns a new, unsaved scene. Raises `InputError` if it has too many rows."""
    _check_size(len(rows))
    opening = Moment(setup, {id: row._replace(order=n) for n, (id, row) in enumerate(rows.items())})
    return SavedScene(skill, opening, opening)


def start(campaign: CampaignScenes, saved: SavedScene) -> str:
    with campaign.history.step(f"the start of the {as_noun(saved.title)}"):
        for who in filter(None, map(campaign.party.find, saved.rows)):
            campaign.party.save(who)  # A sample is saved only once it is used.
        id = campaign.scenes.add(saved, campaign.log.reserve_timestamp())
        SceneEditor(LiveScene(campaign, id, saved)).save()  # Everyone may be past already.
        return id


def join(
    editor: SceneEditor, who: Character, start: SavedRow | None = None, *, notable: bool = False
) -> None:
    """Adds a character to a scene, or brings one back, at the scene's clock."""
    live, rows = editor.live, editor.saved.rows
    editor.campaign.party.save(who)
    editor.campaign.scenes.enter(editor.id, [who.id])
    if old := live.everyone.get(who.id):
        text = "Is back" if old.saved.left else "Goes on"
        change: RowChange = {"left": False, "progress": old.progress.waiting_until(live.time)}
    else:
        _check_size(len(rows) + 1)
        row = start or SavedRow()
        text = "Gives chase" if row.pursuer else "Joins"
        change = {
            "progress": live.visitor(who, row).rules.entering_combat()
            if live.in_combat
            else row.progress,
            "own": row.own,
            "order": len(rows),
            "pursuer": row.pursuer,
            "sits_out": row.sits_out,
        }
        change["progress"] = change["progress"].waiting_until(live.time)
    editor.log(Event(who.id, text, {who.id: change}, notable=notable))


def pursuer_row(live: LiveScene, lead: Number) -> SavedRow:
    """Returns a row for a pursuer who starts `lead` behind the hindmost quarry."""
    quarries = (
        row.progress.covered
        for row in live.unfinished
        if not (row.saved.pursuer or row.saved.activity)
    )
    covered = min(quarries, default=Fraction(0)) - lead
    return SavedRow(SavedRow().progress._replace(covered=covered), pursuer=True)


def leave(editor: SceneEditor, row: LiveRow) -> None:
    finish_falls([row])
    for rider in editor.live.passengers(row.id):
        helping.put_down(editor, rider)
    editor.note(row, "Leaves", left=True, carrier="")


def finish_falls(rows: list[LiveRow]) -> None:
    """Raises `InputError` if any row is still falling, as the fall's damage would be lost."""
    if falling := [row.name for row in rows if row.is_falling]:
        verb = "is" if len(falling) == 1 else "are"
        raise InputError(f"{listed(falling)} {verb} still falling. Roll the fall first.")


def try_again(editor: SceneEditor, row: LiveRow) -> None:
    progress = row.rules.again() if row.progress.over else row.progress
    if progress:
        editor.campaign.scenes.enter(editor.id, [row.id])
        editor.note(row, "Tries again", progress=progress)


def bring(editor: SceneEditor, row: LiveRow, values: Values) -> None:
    """Sets a row's personal values. A value that equals the row's usual one is not saved."""
    own = {**row.saved.own, **values}
    own = {k: v for k, v in own.items() if k not in values or v != row.usual.get(k)}
    if own != row.saved.own:
        text = _changes_told(row, values)
        editor.log(Event(row.id, text, {row.id: {"own": own}}))


def take_sides(editor: SceneEditor, row: LiveRow, pursuer: bool) -> None:
    for rider in (row,) if row.carrier else editor.live.passengers(row.id):
        helping.put_down(editor, rider)
    editor.note(
        row, "Gives chase" if pursuer else "Gives up the chase", pursuer=pursuer, caught_by=""
    )


def change_obstacle(editor: SceneEditor, setup: Setup, activity: Activity | None = None) -> None:
    """Changes the scene's obstacle, or else an activity, for every row that shares it.

    Each row keeps its position, which may become the end or stop being the end.
    """
    live = editor.live
    rows = [row for row in live.everyone.values() if row.saved.activity == activity]
    old, rules = (activity.setup, rows[0].rules) if activity else (live.setup, live.rules)
    was, now = {**old.inputs, **old.goal}, {**setup.inputs, **setup.goal}
    new = {name: value for name, value in now.items() if value != was.get(name)}
    text = _values_told({**rules.check.fields, **rules.goals}, new, live.display) or "Renamed"
    changes: dict[str, RowChange] = {}
    for row in rows:
        change = RowChange(activity=activity._replace(setup=setup)) if activity else RowChange()
        moved = LiveRow(live.taking_part(row).inputs._replace(setup=setup)).rules.refitted()
        if moved != row.progress:
            told = Told("Is at the end" if moved.over else "Has further to go")
            change |= {"progress": moved.waiting_until(live.time), "told": told}
        if change:
            changes[row.id] = change
    for row in live.everyone.values() if activity else ():
        if activity and row.saved.rope_on == activity:
            changes.setdefault(row.id, {})["rope_on"] = activity._replace(setup=setup)
    editor.log(
        Event(rows[0].id, text, changes) if activity else Event("", text, changes, setup=setup)
    )


def why_fixed(live: LiveScene) -> str:
    """Returns why a whole scene can no longer be undone or redone, or an empty string."""
    for who in (row.who for row in live.everyone.values() if not row.who.extra):
        if who.since > time_of(live.id):  # Some of what it did to them may be folded.
            return too_old(who.name, "redo" if live.saved.taken_back else "undo")
    log = live.campaign.log
    for row in (row for row in live.everyone.values() if row.who.erased):
        entries = log.entries(id for id in log.ids() if scene_of(id) == live.id)
        if any(change.who == row.id for entry in entries for change in entry.changes):
            return f"{row.name} is gone for good."
    return ""


def set_taken_back(live: LiveScene, taken_back: bool) -> None:
    """Undoes all that a scene did to its characters, or redoes it."""
    if reason := why_fixed(live):
        raise InputError(reason)
    campaign, saved = live.campaign, live.saved
    ids = _entries_that_count(live) if taken_back else saved.taken_back
    _check_all_is_local(live, ids)
    entries = [entry for entry in campaign.log.entries(ids) if entry.undone != taken_back]
    verb = "taking back" if taken_back else "putting back"
    with campaign.history.step(f"{verb} the {as_noun(live.skill.title)}"):
        for entry in entries:
            toggle_undone(campaign, entry)
        undone = tuple(entry.id for entry in entries if taken_back)
        editor = SceneEditor(live)
        editor.saved, editor.left_hanging = saved._replace(taken_back=undone), set()
        editor.save()


def _entries_that_count(live: LiveScene) -> list[str]:
    """Lists a scene's entries that changed a character, and its latest, newest first.

    Only these are marked as undone, so a long scene takes no longer. The rest follow the scene.
    """
    campaign = live.campaign
    lines = (line for who in campaign.party.everyone() for line in who.lines)
    changed = {line.entry for line in lines if scene_of(line.entry) == live.id}
    own = campaign.log.entries(id for id in campaign.log.ids() if scene_of(id) == live.id)
    latest = islice((entry.id for entry in own if not entry.undone), 1)
    return sorted(changed.union(latest), reverse=True)


def _check_all_is_local(live: LiveScene, ids: Iterable[str]) -> None:
    log, saved = live.campaign.log, live.saved
    local = log.ids()
    # The oldest entries go to the archive first, so the oldest that is left would point at one.
    oldest = log.get(next((id for id in reversed(local) if scene_of(id) == live.id), ""))
    needed = {*ids, saved.now.last, *(line.entry for line in saved.earlier)}
    needed.add(oldest.event.get("previous", "") if oldest else "")
    if not needed.issubset(("", *local)):
        raise InputError("This scene is so long that part of it is in the archive, so it stays.")


def _changes_told(row: LiveRow, values: Values) -> str:
    return _values_told({**row.skill.fields, **row.rules.brings()}, values, row.inputs.display)


def _values_told(fields: Fields, values: Values, display: Display) -> str:
    def told(name: str) -> str:
        field, value = fields[name], values[name]
        if isinstance(field, Switch):
            return field.label if value else f"{field.label} no more"
        return f"{field.label} is now {field.show(value, display)}"

    return ", ".join(map(told, values))


def _check_size(rows: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(f"A scene holds {MOST_ROWS} at most, and that makes {rows}.")
