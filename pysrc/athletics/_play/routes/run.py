"""Computes the clock and the account of a route's latest run from its scenes."""

from fractions import Fraction
from math import ceil

from ..._core.chat_text import chat_line
from ..scenes import summary
from ..scenes.live import LiveScene, live_scene
from ..scenes.saved import SavedScene
from .campaign import CampaignRoutes
from .saved import SavedRoute


def played(campaign: CampaignRoutes, route: SavedRoute) -> dict[str, SavedScene]:
    """Returns the scenes of a route's run that are not undone, by id, oldest first."""
    found = {id: campaign.scenes.get(id) for id in route.visits}
    return {id: scene for id, scene in found.items() if scene and not scene.taken_back}


def whole_turns(scene: SavedScene) -> Fraction:
    """Returns a scene's time in whole turns, as the party moves on at the start of a turn."""
    if not scene.kind.keeps_time:
        return Fraction(0)
    now, turn = scene.now, scene.kind.turn
    # A turn that only some have had does not count yet, or the rest would lose theirs.
    time = now.taken if scene.ended else max(now.clock, now.taken - turn)
    return Fraction(ceil(time / turn) * turn)


def time_taken(campaign: CampaignRoutes, route: SavedRoute) -> Fraction:
    """Returns the route's clock, which is the sum of its scenes' times."""
    return sum(map(whole_turns, played(campaign, route).values()), Fraction(0))


def began(campaign: CampaignRoutes, live: LiveScene) -> Fraction:
    """Returns the time that a route took before one of its scenes, or 0 outside a route."""
    route = campaign.routes.get(live.saved.route)
    scenes = played(campaign, route) if route and live.id in route.visits else {}
    return sum((whole_turns(scene) for id, scene in scenes.items() if id < live.id), Fraction(0))


def account(campaign: CampaignRoutes, route: SavedRoute) -> list[str]:
    """Returns a line for the whole run, and one for each obstacle so far, in order of play."""
    scenes = {id: live_scene(campaign, id) for id in route.visits}
    timed = [live for live in scenes.values() if live and live.is_timed]
    time = time_taken(campaign, route)
    known = timed and time and all(live.kind.keeps_time for live in timed)
    lines = [f"{route.name} · {timed[0].rules.clock.took(time)}" if known else route.name]
    numbers, passed = {step: n for n, step in enumerate(route.ids)}, 0

    def skipped(until: int) -> list[str]:
        ahead = list(enumerate(route.steps, 1))[passed:until]
        return [
            f"{n}. {step.name}: {'Not started' if step.id == route.at else 'Skipped'}"
            for n, step in ahead
            if step.id not in route.scenes
        ]

    for id, step in route.visits.items():
        live, n = scenes[id], numbers.get(step)
        if n is not None:
            told = _ending(live) if live else "Played, but no longer on record"
            lines += [*skipped(n), f"{n + 1}. {route.steps[n].name}: {told}"]
            passed = max(passed, n + 1)
        elif live and not live.saved.is_untouched:
            lines.append(f"{live.saved.name}, since removed: {_ending(live)}")
    return lines + skipped(numbers.get(route.at, -1) + 1 if route.at else len(route.steps))


def brief(campaign: CampaignRoutes, route: SavedRoute) -> str:
    """Returns the account of a run, for a MUSH or a chat."""
    scenes = filter(None, (live_scene(campaign, id) for id in route.visits))
    names = {name for live in scenes for name in summary.typed_names(live)}
    names |= {route.name, *(step.name for step in route.steps)}
    return "\n".join(chat_line(line, names) for line in account(campaign, route))


def _ending(live: LiveScene) -> str:
    saved = live.saved
    if saved.taken_back or (saved.abandoned and saved.is_untouched and not saved.revisit):
        return "Skipped"
    headline = summary.headline(live)
    told = summary.story(live)
    return f"{headline} ({'; '.join(told)})" if told else headline
