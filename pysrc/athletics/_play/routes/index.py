"""All of a table's routes, including those that were deleted and can be brought back."""

from ..storage.store import Store
from .saved import ROUTES, SavedRoute


class Routes:
    def __init__(self, store: Store) -> None:
        self._store = store

    def get(self, id: str) -> SavedRoute | None:
        saved = self._store.read(ROUTES, id) if id else None
        return saved if saved and not saved.deleted else None

    def every(self) -> dict[str, SavedRoute]:
        """Returns every route by its id, deleted or not, sorted by name."""
        found = {id: self._store.read(ROUTES, id) for id in self._store.ids(ROUTES)}
        readable = [(id, saved) for id, saved in found.items() if saved]
        return dict(sorted(readable, key=lambda pair: pair[1].name.casefold()))

    def of(self, game: str) -> dict[str, SavedRoute]:
        return {id: r for id, r in self.every().items() if r.game == game and not r.deleted}

    def deleted(self, game: str) -> dict[str, SavedRoute]:
        return {id: r for id, r in self.every().items() if r.game == game and r.deleted}

    def runs(self) -> dict[str, SavedRoute]:
        """Maps the id of each scene in a route's latest run to that route."""
        return {scene: saved for saved in self.every().values() for scene in saved.visits}

    def save(self, id: str, saved: SavedRoute) -> None:
        self._store.write(ROUTES, id, saved)

    def played_with(self, scene: str) -> list[str]:
        """Returns the ids of the scenes in the same run as a scene, or only its own id."""
        route = self.runs().get(scene)
        return list(route.visits) if route else [scene]
