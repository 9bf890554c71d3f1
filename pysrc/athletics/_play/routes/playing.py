"""Takes a party through a route's steps, each as a scene."""

from collections.abc import Sequence
from fractions import Fraction
from math import ceil

from ..._core.words import plain_marks
from ..._games import SKILLS
from ..party.character import Character
from ..scenes import roster, summary
from ..scenes.editor import SceneEditor
from ..scenes.live import LiveScene, live_scene
from ..scenes.saved import SavedRow
from ..storage.records import new_id
from .campaign import CampaignRoutes
from .route import Obstacle
from .saved import SavedRoute


def played(campaign: CampaignRoutes, saved: SavedRoute) -> dict[str, LiveScene]:
    """The scene of each obstacle that has been played, in the route's order."""
    found = {id: live_scene(campaign, saved.scenes.get(id, "")) for id in saved.ids}
    return {id: live for id, live in found.items() if live}


def go_to(
    campaign: CampaignRoutes, id: str, saved: SavedRoute, step: Obstacle, party: Sequence[Character]
) -> str:
    """Returns the step's scene: its own, or a new one for those who have come this far."""
    scenes = played(campaign, saved)
    with campaign.history.step(f"going to {step.name}"):
        if saved.at != step.id:
            _abandon(scenes.get(saved.at))
        if (live := scenes.get(step.id)) and not live.saved.taken_back:
            scene = live.id
            campaign.scenes.enter(scene, (row.id for row in live.unfinished))
            with (editor := SceneEditor(live)).changing(""):
                editor.saved = editor.saved._replace(abandoned=False)
        else:
            earlier = [scenes[n] for n in saved.ids[: saved.ids.index(step.id)] if n in scenes]
            scene = _start(campaign, id, saved, step, party, earlier)
        campaign.routes.save(
            id, saved._replace(at=step.id, scenes={**saved.scenes, step.id: scene})
        )
    return scene


def stop(campaign: CampaignRoutes, id: str, saved: SavedRoute, *, afresh: bool) -> SavedRoute:
    """Ends a route's run. `afresh` also forgets it, though its scenes stay in the log."""
    with campaign.history.step(f"{'starting' if afresh else 'finishing'} {saved.name}"):
        _abandon(played(campaign, saved).get(saved.at))
        saved = saved._replace(at="", scenes={} if afresh else saved.scenes)
        campaign.routes.save(id, saved)
    return saved


def account(campaign: CampaignRoutes, saved: SavedRoute) -> list[str]:
    """A line for the whole, and one for each step so far."""
    scenes = played(campaign, saved)
    reached = saved.ids.index(saved.at) + 1 if saved.at in saved.ids else len(saved.steps)
    time, timed = _elapsed(list(scenes.values())), [n for n in scenes.values() if n.rules.timed]
    lines = [saved.name + (f" · {timed[0].rules.took(time)}" if timed and time else "")]
    for n, step in enumerate(saved.steps[:reached], 1):
        live = scenes.get(step.id)
        # Before format 3, an old scene was cleared along with its entries.
        missing = "Played, but no longer on record" if step.id in saved.scenes else "Skipped"
        lines.append(f"{n}. {step.name}: {_ending(live) if live else missing}")
    return lines


def brief(campaign: CampaignRoutes, saved: SavedRoute) -> str:
    return plain_marks("\n".join(account(campaign, saved)))


def _abandon(left: LiveScene | None) -> None:
    if left and not left.over:
        left.campaign.scenes.save(left.id, left.saved._replace(abandoned=True))


def _ending(live: LiveScene) -> str:
    saved = live.saved
    if saved.taken_back or (saved.abandoned and not (saved.past or live.stuck)):
        return "Skipped"
    troubles = (
        (
            row.name,
            summary.standing(live, row)
            if row.saved.chase.caught_by
            else summary.setback(live, row),
        )
        for row in live.rows
        if len(live.rows) > 1 or not row.ended
    )
    helps = dict.fromkeys(step.text for step in saved.past.values() if step.helpers)
    told = "; ".join([*helps, *(f"{name}: {trouble}" for name, trouble in troubles if trouble)])
    return summary.headline(live) + (f" ({told})" if told else "")


def _elapsed(scenes: Sequence[LiveScene]) -> Fraction:
    """The party moves on together, at the start of a turn."""
    counted = (n for n in scenes if not n.saved.taken_back)
    return Fraction(sum(ceil(n.taken / n.rules.turn) * n.rules.turn for n in counted))


def _start(
    campaign: CampaignRoutes,
    id: str,
    saved: SavedRoute,
    step: Obstacle,
    party: Sequence[Character],
    earlier: list[LiveScene],
) -> str:
    skill, began = SKILLS[step.skill], _elapsed(earlier)
    house = {**campaign.preferences.house_rules(saved.game), **saved.house}
    shared = {name: step.values[name] for name in skill.borrows if name in step.values}
    last = next((n for n in reversed(earlier) if not n.saved.taken_back), None)
    arrived = {n.id: n for n in last.rows if not (n.out or n.who.extra)} if last else {}
    rows = {}
    for who in [row.who for row in arrived.values()] or party:
        before = arrived[who.id].saved if who.id in arrived else SavedRow()
        gone = {*shared, *(last.skill.borrows if last else ())}
        kept = {
            k: v for k, v in before.own.items() if k in skill.character_fields and k not in gone
        }
        check = skill({**who.stats, **house, **kept, **step.values})
        start = step.kind.opening(check, before.progress)._replace(waited=began)
        rows[who.id] = SavedRow(
            start, kept | check.brought(), harm_run=new_id() if skill.builds_up else ""
        )
    outline = roster.outline(skill({**house, **step.values}).bare(), step.whole_goal, shared, rows)
    return roster.start(
        campaign, outline._replace(route=id, title=step.title, began=began, judged=began)
    )
