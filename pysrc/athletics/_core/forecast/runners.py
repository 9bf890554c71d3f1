"""Those who are chased, in groups that can share a sum."""

from collections.abc import Hashable, Iterable, Iterator
from typing import NamedTuple

from .fronts import Spread
from .pursuit import Track
from .turns import Turn


class Runners(NamedTuple):
    """Those who go through the same turns, from whichever of them they set out in."""

    track: Track
    turns: list[Turn]  # All that any of them can get to.
    starts: dict[int, Spread]  # Their places, by the number of the turn in which they set out.
    time: float  # What each has taken by then.
    rolls: float
    can_arrive: bool

    @property
    def chance(self) -> float:
        return sum(sum(places.values()) for places in self.starts.values())

    @property
    def shares(self) -> dict[int, Spread]:
        """The `starts`, with chances that add up to 1."""
        whole = self.chance
        return {
            number: {place: chance / whole for place, chance in places.items()}
            for number, places in self.starts.items()
        }

    @property
    def motion(self) -> Hashable:
        """What decides their places. It is equal for those who differ only in how they tire."""
        shares = ((number, *places.items()) for number, places in self.shares.items())
        return *shares, *(id(turn.together) for turn in self.turns)


def joined(everyone: Iterable[Runners]) -> Iterator[Runners]:
    """Joins to each group those who set out in a state that it comes to, as the tired do."""
    waiting = sorted(everyone, key=lambda runners: runners.turns[0].next_phase.state.progress.laden)
    while waiting:
        first, *others = waiting
        turns, starts, can_arrive = first.turns, dict(first.starts), first.can_arrive
        waiting, numbers = [], {turn: number for number, turn in enumerate(turns)}
        for other in others:
            later = numbers.get(other.turns[0], 0)
            if later in starts or (other.time, other.rolls) != (first.time, first.rolls):
                waiting.append(other)
                continue
            starts[later], can_arrive = other.starts[0], can_arrive or other.can_arrive
            for turn in other.turns[len(turns) - later :]:
                numbers.setdefault(turn, len(turns))
                turns = [*turns, turn]
        yield first._replace(turns=turns, starts=starts, can_arrive=can_arrive)
