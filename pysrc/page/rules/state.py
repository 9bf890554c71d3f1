"""What the Rules view is filtered by, and which topic it starts with."""

from ..app.model import FeatureState


class RulesState(FeatureState):
    outlasts_campaign = True  # As the text in the filter's box does.
    words = ""
    first = ""  # The skill whose form linked here.
