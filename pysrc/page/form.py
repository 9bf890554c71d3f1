"""What a form on screen holds: the values that it shows, and text that could not be read."""

from fractions import Fraction
from typing import Any

from athletics._core.errors import InputError
from athletics._core.fields import AMOUNTS, Amount, Field, Fields, OptionalAmount, Values
from athletics._core.links import Mistake
from athletics._core.units import (
    AS_WRITTEN,
    FOOT,
    HOUR,
    KILOGRAM,
    KILOMETER,
    METER,
    MILE,
    MINUTE,
    POUND,
    SPELLINGS,
    Display,
    Unit,
)
from athletics._core.words import figure

_OTHER_UNIT = {METER: FOOT, FOOT: METER, KILOGRAM: POUND, MILE: KILOMETER, HOUR: MINUTE}


def unit_choices(field: Amount | OptionalAmount) -> tuple[Unit, ...]:
    far = (KILOMETER, MILE) if field.unit is METER and field.high > 100_000 else ()
    return field.unit, _OTHER_UNIT[field.unit], *far


def texts(field: Field[Any], value: Any, say: Display) -> dict[str, str]:
    """What a field's controls show for a value, by control name."""
    if not isinstance(field, AMOUNTS):
        return {field.name: field.write(value)}
    unit, text = say.unit(field.unit), ""
    if value is not None:
        choices = unit_choices(field) if say.system == "rules" else ()
        # Someone who typed 30 ft should get it back as that, not as 9.144 m.
        unit = next((u for u in choices if field.unit.to(u, value) * 100 % 1 == 0), unit)
        shown = Fraction(field.unit.to(unit, value))
        text = field.write(value) if unit is field.unit else figure(shown)
    return {field.name: text, f"{field.name}.unit": unit.symbol}


class Form:
    """A converted value is rounded on screen, so a control is read only when it is edited."""

    def __init__(self, id: str, fields: Fields, values: Values | None = None) -> None:
        self.id, self.fields = id, fields
        self.values: dict[str, Any] = dict(values or {})
        self.mistakes: dict[str, Mistake] = {}

    def enter(self, name: str, text: str, unit: str = "") -> bool:
        """Takes what was typed, and says whether it could be read."""
        try:
            self.values[name] = self.fields[name].read(text, SPELLINGS.get(unit))
        except InputError as error:
            self.mistakes[name] = Mistake(name, text, str(error))
            return False
        self.mistakes.pop(name, None)
        return True

    def catch_up(self, values: Values, say: Display) -> dict[str, str]:
        """The controls to rewrite so that they show `values`. What was just typed is left be."""
        stale: dict[str, str] = {}
        for name, field in self.fields.items():
            if name not in self.values and name in self.mistakes:  # It came in a link.
                stale |= texts(field, field.default, AS_WRITTEN) | {name: self.mistakes[name].text}
            elif name not in self.values or self.values[name] != values[name]:
                self.mistakes.pop(name, None)
                stale |= texts(field, values[name], say)
            self.values[name] = values[name]
        return stale
