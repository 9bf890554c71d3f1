"""Lengths, weights and times on a form: which unit shows, and what a rounded figure stands for."""

from fractions import Fraction

from athletics._core.fields import Amount, OptionalAmount
from athletics._core.units import (
    FOOT,
    HOUR,
    KILOGRAM,
    KILOMETER,
    METER,
    MILE,
    MINUTE,
    POUND,
    STOREY,
    Display,
    Unit,
)
from athletics._core.words import Number, figure

AnyAmount = Amount | OptionalAmount
_OTHER_UNIT = {METER: FOOT, FOOT: METER, KILOGRAM: POUND, MILE: KILOMETER, HOUR: MINUTE}
_LONG_FIGURE = 10_000


def unit_choices(field: AnyAmount) -> tuple[Unit, ...]:
    far = (KILOMETER, MILE) if field.unit is METER and field.high > 100_000 else ()
    return field.unit, _OTHER_UNIT[field.unit], *far, *((STOREY,) if field.upright else ())


def step_in(field: AnyAmount, unit: Unit) -> int:
    if unit is MINUTE:
        return 15
    return field.step if unit.size < 4 * field.unit.size else 1


def is_exact(field: AnyAmount, value: Number, unit: Unit) -> bool:
    """Whether two decimals lose nothing."""
    return field.unit.to(unit, value) * 100 % 1 == 0


def shown(
    field: AnyAmount, value: Fraction | None, display: Display, kept: Unit | None
) -> tuple[str, Unit]:
    """Picks the text and the unit for an amount. Someone who typed 30 ft gets that, not 9.144 m."""
    usual = display.unit(field.unit)
    allowed = [unit for unit in unit_choices(field) if display.unit(unit) is unit]
    if value is None:
        return "", kept if kept in allowed and kept else usual
    exact = [unit for unit in allowed if is_exact(field, value, unit)]
    if kept and kept in exact:
        unit = kept
    elif usual in exact and field.unit.to(usual, value) < _LONG_FIGURE:
        unit = usual
    else:
        unit = min(exact, key=lambda u: len(figure(field.unit.to(u, value))), default=usual)
    return field.write(value) if unit is field.unit else figure(field.unit.to(unit, value)), unit


def unrounded(field: AnyAmount, value: Fraction, before: Fraction | None) -> Fraction:
    """Finds the value that a rounded figure stands for. We show 4 m as 13.12 ft, so that is 4 m."""
    candidates: list[Number] = [*field.edges, Fraction(round(value * 2), 2)]
    for unit in unit_choices(field):
        # In a much larger unit, two decimals are too coarse to stand for anything else.
        if unit.size < 10 * field.unit.size:
            for candidate in ([before] if before and unit is not field.unit else []) + candidates:
                if field.unit.to(unit, value) == round(Fraction(field.unit.to(unit, candidate)), 2):
                    return Fraction(candidate)
    return value
