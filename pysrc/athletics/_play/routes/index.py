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
        """Every route by its id, deleted or not, in the order of their names."""
        found = {id: self._store.read(ROUTES, id) for id in self._store.ids(ROUTES)}
        readable = [(id, saved) for id, saved in found.items() if saved]
        return dict(sorted(readable, key=lambda pair: pair[1].name.casefold()))

    def of(self, game: str) -> dict[str, SavedRoute]:
        return {id: r for id, r in self.every().items() if r.game == game and not r.deleted}

    def deleted(self, game: str) -> dict[str, SavedRoute]:
        return {id: r for id, r in self.every().items() if r.game == game and r.deleted}

    def runs(self) -> dict[str, SavedRoute]:
        """The route that each scene was played for, if that was in its latest run."""
        return {scene: saved for saved in self.every().values() for scene in saved.visits}

    def save(self, id: str, saved: SavedRoute) -> None:
        self._store.write(ROUTES, id, saved)

    def played_with(self, scene: str) -> list[str]:
        """Lists a scene, and any others that it was played with in a route."""
        route = self.runs().get(scene)
        return list(route.visits) if route else [scene]
