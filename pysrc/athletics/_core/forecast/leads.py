"""How far ahead a quarry must be for the pursuer not to matter any more."""

from collections.abc import Sequence

from .fronts import Spread
from .packed import Packing
from .pursuit import Track
from .work import Work

_REMOTE = 12  # Bits. A catch that is only this much likelier than a rounding error is ignored.


def safe_leads(
    packing: Packing, track: Track, places: Spread, turns: Sequence[Spread]
) -> Work[list[int]]:
    """Returns a lead that the pursuer will not make up, for the end of each turn.

    The list stops at the turn by which all but everyone would have arrived.
    """
    count = yield from _turns_needed(packing, track, places, turns)
    gains: Spread = {}
    for paces, chance in track.pursuer_strides.items():
        gain = -(-paces * track.pace // track.measure)  # Rounded in the pursuer's favour.
        gains[gain] = gains.get(gain, 0) + chance
    # No catch after the last turn counts. From there back, this is the most that they ever gain.
    most_gained, leads, risk = packing.pack({0: 1.0}), [0, 0], 0
    losses: dict[int, Spread] = {}
    for strides in reversed(turns[1 : count - 1]):
        yield
        if id(strides) not in losses:
            losses[id(strides)] = {-stride: chance for stride, chance in strides.items()}
        for change in (gains, losses[id(strides)]):
            most_gained = packing.moved(most_gained, packing.weights(change))
        most_gained = packing.raised_to(most_gained, 0)
        leads.append(packing.beyond(most_gained, ignoring=_REMOTE) - 1)
        risk = max(risk, packing.units(packing.at_least(most_gained, leads[-1] + 1)))
    packing.units_lost += risk  # Only the greatest, as no one is let go twice.
    return leads[::-1][:count]


def _turns_needed(
    packing: Packing, track: Track, places: Spread, turns: Sequence[Spread]
) -> Work[int]:
    going = packing.pack(places)
    for count, strides in enumerate(turns, 1):
        yield
        going = packing.below(packing.moved(going, packing.weights(strides)), track.end)
        if not going.slots:
            return count
    return len(turns)
