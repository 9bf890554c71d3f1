"""Takes a party through a route's steps, each as a scene."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from ..._core.words import plain_marks
from ..._games import SKILLS
from ..campaigns.campaign import Campaign
from ..character import Character
from ..scenes import casting, telling
from ..scenes.lineup import Lineup, lineup_of
from ..scenes.saved import Row
from ..scenes.tracker import Tracker
from ..storage.records import new_id
from .route import Obstacle
from .saved import SavedRoute


def played(campaign: Campaign, saved: SavedRoute) -> dict[str, Lineup]:
    """By step, in the route's order."""
    found = {id: lineup_of(campaign, saved.scenes.get(id, "")) for id in saved.ids}
    return {id: lineup for id, lineup in found.items() if lineup}


def go_to(
    campaign: Campaign, id: str, saved: SavedRoute, step: Obstacle, party: Sequence[Character]
) -> str:
    """Returns the step's scene: its own, or a new one for those who have come this far."""
    scenes = played(campaign, saved)
    with campaign.history.step(f"going to {step.name}"):
        if saved.at != step.id:
            _abandon(scenes.get(saved.at))
        if (lineup := scenes.get(step.id)) and not lineup.saved.taken_back:
            scene = lineup.id
            campaign.scenes.enter(scene, (lane.id for lane in lineup.unfinished))
            with (tracker := Tracker(lineup)).changing(""):
                tracker.saved = tracker.saved._replace(abandoned=False)
        else:
            earlier = [scenes[n] for n in saved.ids[: saved.ids.index(step.id)] if n in scenes]
            scene = _start(campaign, id, saved, step, party, earlier)
        campaign.routes.save(
            id, saved._replace(at=step.id, scenes={**saved.scenes, step.id: scene})
        )
    return scene


def stop(campaign: Campaign, id: str, saved: SavedRoute, *, afresh: bool) -> SavedRoute:
    """At the end of the route. `afresh` forgets the run, though its scenes stay in the log."""
    with campaign.history.step(f"{'starting' if afresh else 'finishing'} {saved.name}"):
        _abandon(played(campaign, saved).get(saved.at))
        saved = saved._replace(at="", scenes={} if afresh else saved.scenes)
        campaign.routes.save(id, saved)
    return saved


def account(campaign: Campaign, saved: SavedRoute) -> list[str]:
    """A line for the whole, and one for each step so far."""
    scenes = played(campaign, saved)
    reached = saved.ids.index(saved.at) + 1 if saved.at in saved.ids else len(saved.steps)
    time, timed = _elapsed(list(scenes.values())), [n for n in scenes.values() if n.scene.timed]
    lines = [saved.name + (f" · {timed[0].scene.took(time)}" if timed and time else "")]
    for n, step in enumerate(saved.steps[:reached], 1):
        lineup = scenes.get(step.id)
        # Before format 3, an old scene was cleared along with its entries.
        missing = "Played, but no longer on record" if step.id in saved.scenes else "Skipped"
        lines.append(f"{n}. {step.name}: {_ending(lineup) if lineup else missing}")
    return lines


def brief(campaign: Campaign, saved: SavedRoute) -> str:
    return plain_marks("\n".join(account(campaign, saved)))


def _abandon(left: Lineup | None) -> None:
    if left and not left.over:
        left.campaign.scenes.save(left.id, left.saved._replace(abandoned=True))


def _ending(lineup: Lineup) -> str:
    saved = lineup.saved
    if saved.taken_back or (saved.abandoned and not (saved.past or lineup.stuck)):
        return "Skipped"
    troubles = (
        (
            lane.name,
            telling.standing(lineup, lane)
            if lane.row.chase.caught_by
            else telling.setback(lineup, lane),
        )
        for lane in lineup.lanes
        if len(lineup.lanes) > 1 or not lane.ended
    )
    helps = dict.fromkeys(step.text for step in saved.past.values() if step.helpers)
    told = "; ".join([*helps, *(f"{name}: {trouble}" for name, trouble in troubles if trouble)])
    return telling.headline(lineup) + (f" ({told})" if told else "")


def _elapsed(scenes: Sequence[Lineup]) -> Fraction:
    """The party moves on together, at the start of a turn."""
    counted = (n for n in scenes if not n.saved.taken_back)
    return Fraction(sum(ceil(n.taken / n.scene.turn) * n.scene.turn for n in counted))


def _start(
    campaign: Campaign,
    id: str,
    saved: SavedRoute,
    step: Obstacle,
    party: Sequence[Character],
    earlier: list[Lineup],
) -> str:
    skill, began = SKILLS[step.skill], _elapsed(earlier)
    house = {**campaign.preferences.house_rules(saved.game), **saved.house}
    shared = {name: step.values[name] for name in skill.borrows if name in step.values}
    last = next((n for n in reversed(earlier) if not n.saved.taken_back), None)
    lanes = {n.id: n for n in last.lanes if not (n.out or n.who.extra)} if last else {}
    rows = {}
    for who in [lane.who for lane in lanes.values()] or party:
        before = lanes[who.id].row if who.id in lanes else Row()
        gone = {*shared, *(last.skill.borrows if last else ())}
        kept = {
            k: v for k, v in before.own.items() if k in skill.character_fields and k not in gone
        }
        check = skill({**who.stats, **house, **kept, **step.values})
        start = step.kind.opening(check, before.progress)._replace(waited=began)
        rows[who.id] = Row(start, kept | check.brought(), spell=new_id() * skill.builds_up)
    outline = casting.outline(skill({**house, **step.values}).bare(), step.whole_goal, shared, rows)
    return casting.start(
        campaign, outline._replace(route=id, title=step.title, began=began, judged=began)
    )
