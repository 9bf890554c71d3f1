"""Units of measure. Rules compute in their own unit, and convert only at the edges."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from .words import Number, counted, figure


class Unit(NamedTuple):
    symbol: str
    kind: str
    size: Fraction  # In meters, kilograms or minutes.
    spellings: str

    def to(self, other: "Unit", value: Number) -> Number:
        return value if other is self else value * self.size / other.size


METER = Unit("m", "length", Fraction(1), "meter meters metre metres")
CENTIMETER = Unit(
    "cm", "length", Fraction(1, 100), "centimeter centimeters centimetre centimetres cms"
)
KILOMETER = Unit("km", "length", Fraction(1000), "kilometer kilometers kilometre kilometres kms")
FOOT = Unit("ft", "length", Fraction("0.3048"), "foot feet '")
INCH = Unit("in", "length", FOOT.size / 12, "inch inches ins \" ''")
YARD = Unit("yd", "length", FOOT.size * 3, "yard yards yds")
MILE = Unit("mi", "length", FOOT.size * 5280, "mile miles")
STOREY = Unit("storeys", "length", Fraction(3), "storey story stories floor floors")  # Our ruling.
KILOGRAM = Unit(
    "kg", "weight", Fraction(1), "kgs kilo kilos kilogram kilograms kilogramme kilogrammes"
)
POUND = Unit("lb", "weight", Fraction("0.45359237"), "lbs pound pounds")
HOUR = Unit("h", "time", Fraction(60), "hr hrs hour hours")
MINUTE = Unit("min", "time", Fraction(1), "mins minute minutes")

_LENGTHS = (METER, CENTIMETER, KILOMETER, FOOT, INCH, YARD, MILE, STOREY)
UNITS = (*_LENGTHS, KILOGRAM, POUND, HOUR, MINUTE)
SPELLINGS = {word: unit for unit in UNITS for word in (unit.symbol, *unit.spellings.split())}

_SWAPS = {
    "rules": {},
    "metric": {"ft": METER, "mi": KILOMETER},
    "imperial": {"m": FOOT, "km": MILE, "kg": POUND},
}


class Display(NamedTuple):
    """How a table wants things told."""

    system: str = "rules"  # Or "metric", or "imperial".
    confirmed: frozenset[str] = frozenset()  # Guesses of ours that it has checked in its book.
    # Amounts that were typed with a unit: each one's value, the rule's unit and the typed one.
    typed: tuple[tuple[Number, Unit, Unit], ...] = ()

    def unit(self, unit: Unit) -> Unit:
        return _SWAPS[self.system].get(unit.symbol, unit)

    def __call__(self, value: Number, unit: Unit = METER) -> str:
        typed = (theirs for amount, ours, theirs in self.typed if (amount, ours) == (value, unit))
        shown = next(typed, self.unit(unit))
        amount = unit.to(shown, value)
        return counted(amount, "storey") if shown is STOREY else f"{figure(amount)} {shown.symbol}"

    def limit(self, value: Number, unit: Unit = METER) -> str:
        """Shows a limit so that, typed back, it is within it.

        A form restores halves; others round down.
        """
        if value * 2 % 1 == 0:
            return self(value, unit)
        shown = self.unit(unit)
        return f"{figure(floor(unit.to(shown, value) * 100) / 100)} {shown.symbol}"


AS_WRITTEN = Display()
