"""How the Log view is filtered, and how much of it shows."""

from ..app.model import FeatureState, Model
from ..app.requests import Reveal

PAGE = 20


class LogState(FeatureState):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.character = self.night = ""  # Empty for all of them.
        self.day = ""  # The ISO date that it starts from, going back. Empty for today.
        self.shown = PAGE
        self.left_at = ""  # The entry whose Repeat led away from it.

    def arrive(self, *, by_going_back: bool) -> None:
        if self.left_at and by_going_back:
            self.model.requests.append(Reveal(element_id(self.left_at), "center"))
        elif self.left_at:
            self.shown = PAGE
        self.left_at = ""

    def refresh(self) -> None:
        if self.model.view != "log" and not self.left_at:  # A long page is slow to come back to.
            self.shown = PAGE


def element_id(entry: str) -> str:
    return f"entry-{entry}"
