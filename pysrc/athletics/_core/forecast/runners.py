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
    def setting_out(self) -> Hashable:
        """Where they start, and how they move off."""
        shares = ((number, *places.items()) for number, places in self.shares.items())
        return self.turns[0].gait, *shares

    @property
    def motion(self) -> Hashable:
        """What decides their places. It is equal for those who differ only in how they tire."""
        return self.setting_out, *(id(turn.together) for turn in self.turns)

    def keep_up_with(self, turns: list[Turn]) -> bool:
        """Whether they move as in these turns, until a last one that is no longer."""
        *whole, last = self.turns
        return (
            len(whole) < len(turns)
            and max(last.together) <= max(turns[len(whole)].together)
            and all(a.together is b.together for a, b in zip(whole, turns, strict=False))
        )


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
