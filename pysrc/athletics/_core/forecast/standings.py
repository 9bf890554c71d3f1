"""Plays a chase with fair dice, and says what each turn of it holds."""

from collections.abc import Callable, Hashable
from math import frexp
from typing import NamedTuple

from .fronts import Spread
from .leads import safe_leads
from .packed import NOTHING, Packing
from .pursuit import Pursuit
from .runners import Runners
from .turns import Turn
from .work import Work


class Standing(NamedTuple):
    """What a turn holds for some runners, in shares of them all."""

    ending: float  # Those who arrive in it, are stopped, or are caught at its end.
    near_the_end: Spread  # The places at its start from which they could arrive in it.


class _Known(NamedTuple):
    """A finished sum. It also serves those who move alike but are stopped sooner."""

    bits: int
    turns: list[Turn]
    standings: list[Standing]


class Sums:
    """The standings in one chase. Runners who move alike share them, so the likeliest go first."""

    def __init__(self, spend: Callable[[int], None]) -> None:
        self._spend = spend
        self._known: dict[Hashable, list[_Known]] = {}

    def standings(self, runners: Runners, bits: int) -> Work[list[Standing]]:
        """Returns the standing in each turn, until no one is going."""
        # The less likely they are, the fewer of their digits count.
        packing = Packing(bits + frexp(runners.chance)[1], self._spend)
        known = self._known.setdefault(runners.setting_out, [])
        for each in known:
            if each.bits >= packing.bits and runners.keep_up_with(each.turns):
                return _cut_short(each.standings, len(runners.turns))
        standings = yield from _played(runners, packing)
        known.append(_Known(packing.bits, runners.turns, standings))
        return standings

    def arriving(self, runners: Runners, bits: int) -> Work[float]:
        """Returns the chance of being among these runners and getting away."""
        standings, share = (yield from self.standings(runners, bits)), 0.0
        for turn, standing in zip(runners.turns, standings, strict=False):
            yield
            share += sum(own for _, own in turn.arrivals(standing.near_the_end, runners.track.end))
        return runners.chance * share


def _cut_short(standings: list[Standing], turns: int) -> list[Standing]:
    """Returns the standings if all who are still going after so many turns are stopped."""
    if len(standings) <= turns:
        return standings
    last = standings[turns - 1]
    ending = sum(standing.ending for standing in standings[turns - 1 :])
    return [*standings[: turns - 1], last._replace(ending=ending)]


def _played(runners: Runners, packing: Packing) -> Work[list[Standing]]:
    leads = yield from safe_leads(packing, runners)
    pursuit, starts = Pursuit(packing, runners.track), runners.shares
    going, standings = NOTHING, []
    for number, (turn, lead) in enumerate(zip(runners.turns, leads, strict=False)):
        yield
        if number in starts:
            pursuit.set_out(starts[number])
            going = pursuit.places()
        elif not going.slots and number > max(starts):
            break
        near_the_end = packing.at_least(going, runners.track.end - max(turn.together))
        before, going = packing.chance(going), NOTHING
        if number + 1 < len(leads):
            yield from pursuit.play_turn(turn.together, lead)
            going = pursuit.places()
        standings.append(Standing(before - packing.chance(going), packing.unpack(near_the_end)))
    return standings
