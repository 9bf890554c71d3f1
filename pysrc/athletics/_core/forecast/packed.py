"""Distributions packed into big integers, so that one multiplication makes a whole move.

Each chance is a whole number of units in a slot of its own. Everything rounds down, so the all but
impossible drops away by itself, and counting the roundings gives a bound on the error.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import isqrt, ldexp
from operator import mul
from typing import NamedTuple

# The bits that keep a chance right to 3e-7, through as many roundings as the limit on work allows.
USUAL_BITS = 45
_FEWEST_BITS = 20
_COARSER_WEIGHTS = 8  # Bits. A move's weights are few, so rounding them loses less.
_ROWS_LINED_UP = 12  # At a time. Rows that are far apart would need long runs of empty slots.
_DIGIT = 30  # The bits in each digit of a Python integer.
_KARATSUBA = 100  # Digits, past which multiplying takes less than a product for each pair.
_PRODUCTS_A_SUM = 40  # Products of two digits that count as one sum of work.
_WORK_OF_A_CALL = 50


class Packed(NamedTuple):
    """The chance of each position from `start` on. The lowest slot is that of `start`."""

    start: int
    slots: int


NOTHING = Packed(0, 0)


class Packing:
    """The arithmetic of packed distributions, at one precision."""

    def __init__(self, bits: int, spend: Callable[[int], None]) -> None:
        bits = max(bits, _FEWEST_BITS)
        self.bits, self._spend = bits, spend
        self._weight_bits = bits - _COARSER_WEIGHTS
        self._width = bits + self._weight_bits + 1  # Room for a chance times a weight.
        self._mask, self._mask_slots = (1 << bits + 1) - 1, 1
        self._weights: dict[int, tuple[Packed, Mapping[int, float]]] = {}
        self._units_lost = 0  # At most.

    @property
    def error(self) -> float:
        """The most that any sum of chances can be off by, after all that has been done."""
        return ldexp(self._units_lost, -self.bits)

    def pack(self, chances: Mapping[int, float]) -> Packed:
        self._units_lost += len(chances)
        return self._packed(chances, self.bits)

    def unpack(self, spread: Packed) -> dict[int, float]:
        chances, slots, whole = {}, spread.slots, 1 << self.bits
        self._spend(5 * slots.bit_length() // self._width)
        for position in range(spread.start, self.beyond(spread)):
            if units := slots & 2 * whole - 1:
                chances[position] = units / whole
            slots >>= self._width
        return chances

    def weights(self, strides: Mapping[int, float]) -> Packed:
        """Packs the chance of each stride, for one move of everyone's."""
        self._units_lost += len(strides) << _COARSER_WEIGHTS
        if id(strides) not in self._weights:  # Keeping the strides keeps their identity unique.
            self._weights[id(strides)] = self._packed(strides, self._weight_bits), strides
        return self._weights[id(strides)][0]

    def moved(self, spread: Packed, weights: Packed) -> Packed:
        """Returns the distribution after a move."""
        if not spread.slots:
            return NOTHING
        self._count_product(spread.slots.bit_length(), weights.slots.bit_length())
        return self._rounded(spread.start + weights.start, spread.slots * weights.slots)

    def mixed(self, rows: Sequence[Packed], strides: Mapping[int, float]) -> Iterator[Packed]:
        """Yields the rows after a move from row to row, from the shortest stride's onward."""
        longest_first = range(max(strides), min(strides) - 1, -1)
        weights = [_in_units(strides.get(n, 0.0), self._weight_bits) for n in longest_first]
        self._units_lost += len(strides) << _COARSER_WEIGHTS
        taken, padded = len(weights), [NOTHING] * (len(weights) - 1) + list(rows)
        for top in range(0, len(padded), _ROWS_LINED_UP):
            block = padded[top : top + _ROWS_LINED_UP + taken - 1]
            start = min((row.start for row in block if row.slots), default=0)
            lined_up = [
                row.slots and row.slots << (row.start - start) * self._width for row in block
            ]
            for first in range(min(len(block), _ROWS_LINED_UP)):
                slots = sum(map(mul, weights, lined_up[first : first + taken]))
                self._count_product(slots.bit_length() * taken, self._width)
                yield self._rounded(start, slots)

    def below(self, spread: Packed, position: int) -> Packed:
        """Returns the part of a distribution that is short of a position."""
        kept = max(0, position - spread.start) * self._width
        if kept >= spread.slots.bit_length():
            return spread
        return Packed(spread.start, spread.slots & (1 << kept) - 1)

    def at_least(self, spread: Packed, position: int) -> Packed:
        """Returns the part of a distribution that is at a position or beyond."""
        if position <= spread.start:
            return spread
        return Packed(position, spread.slots >> (position - spread.start) * self._width)

    def raised_to(self, spread: Packed, position: int) -> Packed:
        """Returns a distribution with all that is short of a position moved up to it."""
        short = Packed(position, self._units(self.below(spread, position)))
        return self.add(short, self.at_least(spread, position))

    def add(self, one: Packed, other: Packed) -> Packed:
        if not (one.slots and other.slots):
            return one if one.slots else other
        low, high = (one, other) if one.start <= other.start else (other, one)
        return Packed(low.start, low.slots + (high.slots << (high.start - low.start) * self._width))

    def _units(self, spread: Packed) -> int:
        """The sum of a distribution's slots, by casting out nines."""
        self._count_product(spread.slots.bit_length(), self._width)
        return spread.slots % ((1 << self._width) - 1)

    def chance(self, spread: Packed) -> float:
        return self._units(spread) / (1 << self.bits)

    def beyond(self, spread: Packed, ignoring: int = 0) -> int:
        """The position after the last that has any chance, `ignoring` so many of its low bits."""
        slots = spread.slots
        if ignoring:
            mask = self._mask_for(slots)
            slots &= mask & mask << ignoring
        return spread.start - (-slots.bit_length() // self._width)

    def _packed(self, chances: Mapping[int, float], bits: int) -> Packed:
        start = min(chances)
        self._spend(_WORK_OF_A_CALL + 10 * len(chances))
        slots = (_in_units(p, bits) << (n - start) * self._width for n, p in chances.items())
        return Packed(start, sum(slots))

    def _rounded(self, start: int, products: int) -> Packed:
        """Turns chances times weights back into chances, and trims the empty slots."""
        self._units_lost += products.bit_length() // self._width + 1
        if not (slots := products >> self._weight_bits & self._mask_for(products)):
            return NOTHING
        empty = ((slots ^ slots - 1).bit_length() - 1) // self._width
        return Packed(start + empty, slots >> empty * self._width)

    def _mask_for(self, slots: int) -> int:
        """The bits of each slot that hold a chance."""
        while self._mask_slots * self._width < slots.bit_length():
            self._mask |= self._mask << self._mask_slots * self._width
            self._mask_slots *= 2
        return self._mask

    def _count_product(self, one: int, other: int) -> None:
        """Counts the work of multiplying two numbers of so many bits."""
        products = one * other // _DIGIT**2
        if (short := min(one, other) // _DIGIT) > _KARATSUBA:
            products = products * isqrt(_KARATSUBA * short) // short
        self._spend(_WORK_OF_A_CALL + products // _PRODUCTS_A_SUM)


def _in_units(chance: float, bits: int) -> int:
    numerator, denominator = chance.as_integer_ratio()
    return (numerator << bits) // denominator
