"""A route's latest run, as its scenes tell it: the clock, and the account."""

from fractions import Fraction
from math import ceil

from ..._core.chat_text import chat_line
from ..scenes import summary
from ..scenes.live import LiveScene, live_scene
from ..scenes.saved import SavedScene
from .campaign import CampaignRoutes
from .saved import SavedRoute


def played(campaign: CampaignRoutes, route: SavedRoute) -> dict[str, SavedScene]:
    """The scenes of a route's run that still count, by their id, oldest first."""
    found = {id: campaign.scenes.get(id) for id in sorted(route.scenes.values())}
    return {id: scene for id, scene in found.items() if scene and not scene.taken_back}


def whole_turns(scene: SavedScene) -> Fraction:
    """The time that a scene took. The party moves on together, at the start of a turn."""
    if not scene.kind.keeps_time:
        return Fraction(0)
    now, turn = scene.now, scene.kind.turn
    # A turn that only some have had does not count yet, or the rest would lose theirs.
    time = now.taken if scene.ended else max(now.clock, now.taken - turn)
    return Fraction(ceil(time / turn) * turn)


def time_taken(campaign: CampaignRoutes, route: SavedRoute, besides: str = "") -> Fraction:
    """The route's clock, which is the sum of its scenes, leaving out any one of them."""
    others = (scene for id, scene in played(campaign, route).items() if id != besides)
    return sum(map(whole_turns, others), Fraction(0))


def account(campaign: CampaignRoutes, route: SavedRoute) -> list[str]:
    """A line for the whole run, and one for each obstacle so far."""
    scenes = {step: live for step, id in route.scenes.items() if (live := live_scene(campaign, id))}
    timed = [live for live in scenes.values() if live.skill.lasts]
    time = time_taken(campaign, route)
    known = timed and time and all(live.kind.keeps_time for live in timed)
    lines = [f"{route.name} · {timed[0].rules.clock.took(time)}" if known else route.name]
    reached = [n for n, id in enumerate(route.ids, 1) if id == route.at or id in route.scenes]
    for n, step in enumerate(route.steps[: max(reached, default=0) if route.at else None], 1):
        if live := scenes.get(step.id):
            told = _ending(live)
        else:
            # Before format 3, an old scene was cleared along with its entries.
            told = "Played, but no longer on record" if step.id in route.scenes else "Skipped"
            told = "Not started" if step.id == route.at else told
        lines.append(f"{n}. {step.name}: {told}")
    removed = (live for step, live in scenes.items() if step not in route.ids)
    return lines + [
        f"{live.saved.name}, since removed: {_ending(live)}"
        for live in removed
        if not live.saved.is_untouched
    ]


def brief(campaign: CampaignRoutes, route: SavedRoute) -> str:
    return "\n".join(map(chat_line, account(campaign, route)))


def _ending(live: LiveScene) -> str:
    saved = live.saved
    if saved.taken_back or (saved.abandoned and saved.is_untouched):
        return "Skipped"
    headline = summary.headline(live)
    told = summary.story(live)
    return f"{headline} ({'; '.join(told)})" if told else headline
