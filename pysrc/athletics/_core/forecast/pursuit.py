"""The chance of each pair of places in a chase, the quarry's and the pursuer's, turn by turn."""

from collections.abc import Iterator
from typing import NamedTuple

from .fronts import Spread
from .packed import NOTHING, Packed, Packing
from .work import Work


class Track(NamedTuple):
    """The way and the pursuer, in the largest unit that makes all of the quarry's strides whole."""

    end: int
    pursuer_strides: Spread  # In a turn, and in paces: a unit of the pursuer's own.
    # After so many paces the pursuer is at (paces * pace + start) / measure.
    pace: int
    start: int
    measure: int

    @property
    def any_lead(self) -> int:
        """A lead that no one who is still going can have."""
        return self.end - self.start // self.measure

    def pursuer_at(self, paces: int) -> float:
        return (paces * self.pace + self.start) / self.measure

    def out_of_reach(self, paces: int) -> int:
        """The first place that is ahead of a pursuer who has made so many paces."""
        return (paces * self.pace + self.start) // self.measure + 1


class Pursuit:
    """Those who are still going, uncaught: a row of their places for each of the pursuer's."""

    def __init__(self, packing: Packing, track: Track) -> None:
        self._packing, self._track = packing, track
        self._rows: list[Packed] = []
        self._paces = 0  # Those of the first row's pursuer.
        self._clear = NOTHING  # Those who are so far ahead that the pursuer no longer matters.

    def rows(self) -> Iterator[tuple[int, Packed]]:
        """Yields the pursuer's paces, and the places of those whom that pursuer may yet catch."""
        return enumerate(self._rows, self._paces)

    def places(self) -> Packed:
        """The places of all who are still going, wherever the pursuer is."""
        going = self._clear
        for row in self._rows:
            going = self._packing.add(going, row)
        return going

    def set_out(self, places: Spread) -> None:
        """Adds some whose pursuer has yet to move."""
        first, *rest = [NOTHING] * self._paces + self._rows or [NOTHING]
        self._rows, self._paces = [self._packing.add(first, self._packing.pack(places)), *rest], 0

    def play_turn(self, strides: Spread, safe_lead: int) -> Work[None]:
        """Moves both sides, and takes out all who arrive or are caught.

        The pursuer is forgotten by all who then lead by more than `safe_lead`.
        """
        packing, end = self._packing, self._track.end
        weights = packing.weights(strides)
        self._clear = packing.below(packing.moved(self._clear, weights), end)
        for number, row in enumerate(self._rows):
            self._rows[number] = packing.below(packing.moved(row, weights), end)
            yield
        self._trim()
        if self._rows:
            yield from self._pursue(safe_lead)
            self._trim()

    def _pursue(self, safe_lead: int) -> Work[None]:
        packing, track, rows = self._packing, self._track, []
        self._paces += min(track.pursuer_strides)
        for paces, row in enumerate(packing.mixed(self._rows, track.pursuer_strides), self._paces):
            if (ahead := track.out_of_reach(paces)) >= track.end:
                break
            uncaught, safe = packing.at_least(row, ahead), ahead + safe_lead
            self._clear = packing.add(self._clear, packing.at_least(uncaught, safe))
            rows.append(packing.below(uncaught, safe))
            yield
        self._rows = rows

    def _trim(self) -> None:
        filled = [number for number, row in enumerate(self._rows) if row.slots]
        self._rows = self._rows[filled[0] : filled[-1] + 1] if filled else []
        self._paces += filled[0] if filled else 0
