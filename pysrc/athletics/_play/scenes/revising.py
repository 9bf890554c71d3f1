"""Replaces the dice of a row's latest roll, after points are spent or a correction is made."""

from ..._core.attempt import Attempt
from ..._core.errors import InputError
from ..history import checks
from ..history.checks import LoggedCheck
from ..history.entry import Entry, scene_of, time_of
from ..party.character import Character
from . import helping, moves
from .campaign import CampaignScenes
from .codec import write_event
from .editor import SceneEditor
from .events import Logged, every_event, unfolded
from .live import LiveScene, live_scene
from .saved import NextRoll


def revise(
    campaign: CampaignScenes, logged: LoggedCheck, attempt: Attempt, what: str, *, corrected: bool
) -> None:
    """Replaces a roll's event in place, and unfolds the scene again from that event."""
    live = live_scene(campaign, scene_of(logged.entry.id))
    if not live or not live.open_result(logged.entry.id):
        raise InputError("That scene has moved on. Go back through it with Undo.")
    saved, editor = live.saved, SceneEditor(live)
    events = every_event(campaign.log, saved)
    place = [entry.id for entry, _ in events].index(logged.entry.id)
    old, before = events[place].event, unfolded(saved, events[:place])
    if not {old.row, *old.changes} <= live.everyone.keys():
        raise InputError("Someone in that move is gone for good.")
    people = {id: _just_before(row.who, logged.entry) for id, row in live.everyone.items()}
    people = {id: who for id, who in people.items() if id in before.rows}
    then = SceneEditor(
        LiveScene(campaign, live.id, saved._replace(now=before), people, old.waiting)
    )
    with editor.changing(f"{logged.entry.account.who}'s {what}"):
        logged = checks.revised(campaign, logged, attempt, corrected=corrected)
        row, entry = then.live.everyone[old.row], logged.entry
        if old.helpers:
            event, entry = helping.outcome(then.live, row, old.move, old.helpers, logged)
        else:
            made = row.rules.roll(old.move, logged.result)
            event = moves.event_for(then.live, row, old.move, made, logged.result)
            entry = moves.with_its_harm(then, row, made, entry)
        event, entry = then.completed(event, entry)
        event = event._replace(previous=old.previous)
        campaign.log.save(entry := entry._replace(event=write_event(saved.skill, event)))
        now = unfolded(saved, [Logged(entry, event), *events[place + 1 :]], before)
        editor.saved = saved._replace(now=now)
        for id in old.changes:
            editor.set_next_roll(id, NextRoll(saved.next_rolls.get(id, NextRoll()).boosts))


def _just_before(who: Character, entry: Entry) -> Character:
    """Returns a character as they were just before an entry was made."""
    own = [change.line.at for change in entry.changes if change.who == who.id]
    return who._replace(now=who.before_time(min(own, default=time_of(entry.id))))
