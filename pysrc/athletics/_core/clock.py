"""Says how much time has passed in a scene."""

from .words import Number, counted


class Clock:
    """Counts in rounds. A game with another measure of time has a subclass."""

    unit = "round"
    combat_step = "round"  # What the GM's button moves on to.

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

    def in_combat(self, turn: int, number: int) -> str:
        """Reads the clock in one pass of a turn."""
        return f"Round {turn}"

    def countdown(self, time: Number) -> str:
        """Says how long something in combat has yet to run."""
        return self.took(time)
