"""How far ahead a quarry must be for the pursuer not to matter any more."""

from .fronts import Spread
from .packed import NOTHING, Packing
from .runners import Runners
from .work import Work

_REMOTE = 12  # Bits. A catch that is only this much likelier than a rounding error is ignored.


def safe_leads(packing: Packing, runners: Runners) -> Work[list[int]]:
    """Returns a lead that the pursuer will not make up, for the end of each turn.

    The list stops at the turn by which all but everyone would have arrived.
    """
    track, count = runners.track, (yield from _turns_needed(packing, runners))
    gains: Spread = {}
    for paces, chance in track.pursuer_strides.items():
        gain = -(-paces * track.pace // track.measure)  # Rounded in the pursuer's favour.
        gains[gain] = gains.get(gain, 0) + chance
    # No catch after the last turn counts. From there back, this is the most that they ever gain.
    most_gained, leads = packing.pack({0: 1.0}), [0, 0]
    losses: dict[int, Spread] = {}
    for turn in reversed(runners.turns[1 : count - 1]):
        yield
        strides = turn.together
        if id(strides) not in losses:
            losses[id(strides)] = {-stride: chance for stride, chance in strides.items()}
        for change in (gains, losses[id(strides)]):
            most_gained = packing.moved(most_gained, packing.weights(change))
        most_gained = packing.raised_to(most_gained, 0)
        leads.append(packing.beyond(most_gained, ignoring=_REMOTE) - 1)
    return leads[::-1][:count]


def _turns_needed(packing: Packing, runners: Runners) -> Work[int]:
    going, starts = NOTHING, runners.shares
    for number, turn in enumerate(runners.turns):
        yield
        if number in starts:
            going = packing.add(going, packing.pack(starts[number]))
        going = packing.moved(going, packing.weights(turn.together))
        going = packing.below(going, runners.track.end)
        if not going.slots and number >= max(starts):
            return number + 1
    return len(runners.turns)
