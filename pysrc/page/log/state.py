"""How the Log view is filtered, and how much of it shows."""

from ..app.model import FeatureState, Model

PAGE = 20


class LogState(FeatureState):
    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.character = self.night = ""  # Empty for all of them.
        self.shown = PAGE

    def refresh(self) -> None:
        if self.model.view != "log":  # A long page would be slow to come back to.
            self.shown = PAGE
