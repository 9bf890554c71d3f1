"""What a load does to whoever carries it."""

from fractions import Fraction
from typing import NamedTuple


class Burden(NamedTuple):
    kg_per_strength: int
    fatigue: str
    stun: int
    movement: Fraction
    can_run: bool


BURDENS = (
    Burden(5, "none", 0, Fraction(1), can_run=True),
    Burden(10, "light", 1, Fraction(1), can_run=True),
    Burden(15, "moderate", 3, Fraction(1, 2), can_run=False),
    Burden(20, "serious", 6, Fraction(1, 4), can_run=False),
)
MOST_TO_RUN = BURDENS[1].kg_per_strength
MOST_TO_MOVE = BURDENS[-1].kg_per_strength
