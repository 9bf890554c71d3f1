"""A skill's form, and the obstacle that is set up on it."""

from typing import Any
from urllib.parse import urlencode

from athletics._core.check import Skill, has_control
from athletics._core.fields import AMOUNTS, Field, Values
from athletics._core.links import read_query, typed_units
from athletics._core.units import Display
from athletics._core.words import figure

from ..app.amounts import is_exact
from ..app.form import Form


def form_id(skill: Skill) -> str:
    return skill.key.replace("/", "-")


def stat_controls(skill: Skill) -> dict[str, Field[Any]]:
    return {name: field for name, field in skill.stat_fields().items() if has_control(field)}


class Draft:
    def __init__(self, skill: Skill, query: str = "", *, from_link: bool = False) -> None:
        self.skill = skill
        self.from_link = from_link  # Until it is used, it does not replace what is remembered.
        self.form = Form(form_id(skill), {**skill.obstacle_fields(), **stat_controls(skill)})
        found = read_query(query, skill.fields, from_chat=True).values
        self.obstacle: dict[str, Any] = {k: found[k] for k in found if k in skill.obstacle_fields()}
        units = typed_units(query, skill.fields)
        self.form.units = {name: unit for name, unit in units.items() if name in self.obstacle}

    def query(self, display: Display, overrides: Values | None = None) -> str:
        """What differs from a new obstacle, in the units that it was given in."""
        fields = self.skill.fields
        own = {
            name: self.obstacle[name]
            for name in self.skill.obstacle_fields()
            if name in self.obstacle
            and (name in self.skill.borrows or self.obstacle[name] != fields[name].default)
        }
        values = own | dict(overrides or {})
        return urlencode({k: self._write(k, v, display) for k, v in values.items()}, safe=",:")

    def _write(self, name: str, value: Any, display: Display) -> str:
        field, unit = self.skill.fields[name], self.form.units.get(name)
        if isinstance(field, AMOUNTS) and value and unit:
            usual = unit is field.unit and unit is display.unit(unit)
            if not usual and is_exact(field, value, unit):
                return figure(field.unit.to(unit, value)) + unit.symbol
        return field.write(value)
