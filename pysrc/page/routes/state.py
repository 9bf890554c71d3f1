"""Which route a tab shows, and which it is adding obstacles to."""

from typing import NamedTuple

from athletics._core.links import LONGEST
from athletics._play.routes.route import Route
from athletics._play.routes.saved import SavedRoute

from ..app.actions import unchanged
from ..app.model import FeatureState, Model


class ShownRoute(NamedTuple):
    route: Route
    id: str = ""  # Empty, like `saved`, for one that a link has only shown.
    saved: SavedRoute | None = None

    @property
    def version(self) -> str:
        return self.id or str(hash(self.route.link(notes=True)))


class BadLink(NamedTuple):
    link: str
    mistake: str


class Preparing(NamedTuple):
    route: str
    obstacle: str = ""  # The one that the form is changing. With none, it adds one.


class RouteState(FeatureState):
    bookmarked = ("id", "linked", "bad_link", "preparing")

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.id = ""  # Of the saved route that is showing, or was last.
        self.linked: Route | None = None  # One that is only being looked at.
        self.bad_link: BadLink | None = None
        self.preparing: Preparing | None = None
        self.notes_to_print = ""  # The version of the route whose private notes may go on paper.

    def shown(self) -> ShownRoute | None:
        if saved := self.model.campaign.routes.get(self.id):
            return ShownRoute(saved.route, self.id, saved)
        return ShownRoute(self.linked) if self.linked else None

    def address(self, *, notes: bool) -> str | None:
        """The view as a link. None for one with a mistake, which a reload should show again."""
        if self.bad_link:
            return None
        if self.linked:
            link = self.linked.link(notes=notes)
            return link if len(link) <= LONGEST else "routes"
        return f"routes?{self.id}" if self.id else "routes"

    def show(self, id: str) -> None:
        """Picks a saved route, or with no id the list of them."""
        if saved := self.model.campaign.routes.get(id):
            self.model.show_game(saved.game)
        self.id = id if saved else ""
        self.linked = self.bad_link = self.preparing = None

    def before_another_game(self) -> None:
        self.show("")

    def before_another_skill(self) -> None:
        if self.preparing:
            self.preparing = Preparing(self.preparing.route)


def shown_route(model: Model, version: str) -> ShownRoute:
    """The route that a button was drawn for, if it is still the one on the screen."""
    return unchanged(RouteState.of(model).shown(), version)
