"""What each button and field does. Importing these modules registers their handlers."""

from . import checks, data, group, log, navigation, party, results, scenes, sharing

__all__ = ["checks", "data", "group", "log", "navigation", "party", "results", "scenes", "sharing"]
