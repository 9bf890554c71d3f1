"""Adds, changes and deletes routes."""

from collections.abc import Iterable

from ..._core.errors import InputError
from ..storage.records import new_id
from . import playing
from .campaign import CampaignRoutes
from .route import MOST_STEPS, Obstacle, Route
from .saved import MOST_ROUTES, ROUTES, Removed, SavedRoute


def own_house_rules(campaign: CampaignRoutes, route: Route) -> dict[str, object]:
    """Returns a route's house rules that differ from the table's."""
    table = campaign.preferences.house_rules(route.game)
    return {name: value for name, value in route.beside.items() if table.get(name, value) != value}


def add(campaign: CampaignRoutes, route: Route) -> str:
    """Saves a new route, without any character's stats that came with it."""
    if sum(not saved.deleted for saved in campaign.routes.every().values()) >= MOST_ROUTES:
        raise InputError(f"There can be {MOST_ROUTES} routes at most. Delete one first.")
    saved = SavedRoute(route.name, route.game, (), own_house_rules(campaign, route))
    steps = (step._replace(id="") for step in route.steps)
    save(campaign, id := new_id(), with_steps(saved, steps), f"adding {route.name}")
    return id


def save(campaign: CampaignRoutes, id: str, saved: SavedRoute, label: str) -> None:
    with campaign.history.step(label):
        campaign.routes.save(id, saved)
        playing.follow_edit(campaign, saved)


def delete(campaign: CampaignRoutes, id: str, saved: SavedRoute) -> None:
    save(campaign, id, saved._replace(deleted=True), f"deleting {saved.name}")


def bring_back(campaign: CampaignRoutes, id: str, saved: SavedRoute) -> None:
    save(campaign, id, saved._replace(deleted=False), f"bringing back {saved.name}")


def erase(campaign: CampaignRoutes, id: str) -> None:
    """Deletes a route for good. Its scenes stay in the log."""
    campaign.store.put(ROUTES.key(id), None)
    campaign.history.drop_steps_on([ROUTES.key(id)])


def erase_step(campaign: CampaignRoutes, id: str, saved: SavedRoute, removed: Removed) -> None:
    """Deletes a removed obstacle for good, with the steps of Undo that hold a copy of it."""
    rest = tuple(each for each in saved.removed if each != removed)
    campaign.routes.save(id, saved._replace(removed=rest))
    campaign.history.drop_steps_on([ROUTES.key(id)])


def with_steps(saved: SavedRoute, steps: Iterable[Obstacle]) -> SavedRoute:
    """Returns a route with these obstacles. Any dropped obstacle is added to `removed`."""
    named = tuple(step._replace(id=step.id or new_id()[:6]) for step in steps)
    if len(named) > MOST_STEPS:
        raise InputError(f"A route has {MOST_STEPS} obstacles at most. Start another for the rest.")
    # If the party's obstacle goes, they are at the next one that is left.
    ahead = saved.ids[saved.ids.index(saved.at) :] if saved.at in saved.ids else []
    at = next((id for id in ahead if any(step.id == id for step in named)), "")
    candidates = (*(Removed(step, n) for n, step in enumerate(saved.steps)), *saved.removed)
    kept = {step.id for step in named}
    removed = tuple(each for each in candidates if each.step.id not in kept)
    return saved._replace(steps=named, at=at, removed=removed)
