"""Says how much time has passed in a scene."""

from .words import Number, counted


class Clock:
    """Counts in rounds. A game with another measure of time has a subclass."""

    unit = "round"

    def took(self, time: Number | float) -> str:
        return counted(time, self.unit)

    def usually(self, time: Number, rolls: int) -> str:
        """Says what an obstacle takes, in a forecast."""
        return self.took(time)

    def briefly(self, time: Number | float) -> str:
        return self.took(round(time))

    def when(self, time: Number) -> str:
        """Names a move that ended at this time."""
        return f"{self.unit.capitalize()} {time}"

    def reading(self, time: Number) -> str:
        return self.when(time) if time else "Not started"
