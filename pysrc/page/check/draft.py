"""A skill's form, and the obstacle that is set up on it."""

from collections.abc import Mapping
from typing import Any, Self
from urllib.parse import urlencode

from athletics._core.check import Skill, has_control
from athletics._core.fields import AMOUNTS, Field, Values, changed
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
    """The obstacle is the same for everyone. What a character brings to it is their own."""

    def __init__(self, skill: Skill, situations: Mapping[str, str] | None = None) -> None:
        """`situations` has the saved queries, from which it takes what each character brings."""
        self.skill = skill
        self.from_link = False  # Until it is used, it does not replace what is remembered.
        self.form = Form(form_id(skill), {**skill.obstacle_fields(), **stat_controls(skill)})
        self.obstacle: dict[str, Any] = {}
        prefix = own_key(skill, "")
        self.brought = {  # By character.
            key.removeprefix(prefix): self._read(query)
            for key, query in (situations or {}).items()
            if key.startswith(prefix)
        }

    def load(self, query: str, who: str, *, keeps_theirs: bool) -> Self:
        """Sets the obstacle from a query, and unless `keeps_theirs`, what a character brings."""
        theirs = self.brought.pop(who, {})
        self.change(who, self._read(query))
        if keeps_theirs:
            self.brought[who] = theirs
        return self

    def values(self, who: str) -> dict[str, Any]:
        # Gear can be a way of going up, which does not count once the obstacle goes down.
        decided = changed(self.skill.fields, self.obstacle)
        return self.obstacle | self.brought.get(who, {}) | decided

    def change(self, who: str, values: Values) -> None:
        given = {**self.values(who), **values}
        self.brought[who] = own = self.skill(given).brought()
        theirs = {*own, *self.skill.personal_fields()}
        self.obstacle = {name: value for name, value in given.items() if name not in theirs}

    def query(self, values: Values, display: Display, overrides: Values | None = None) -> str:
        """Writes the values that differ from a new obstacle's, in the units they were given in."""
        fields = self.skill.fields
        own = {
            name: values[name]
            for name in self.skill.obstacle_fields()
            if name in values
            and (name in self.skill.borrows or values[name] != fields[name].default)
        }
        every = own | dict(overrides or {})
        return urlencode({k: self._write(k, v, display) for k, v in every.items()}, safe=",:")

    def _read(self, query: str) -> dict[str, Any]:
        own, fields = self.skill.obstacle_fields(), self.skill.fields
        found = read_query(query, fields, from_chat=True).values
        self.form.units |= {k: unit for k, unit in typed_units(query, fields).items() if k in own}
        return {name: value for name, value in found.items() if name in own}

    def _write(self, name: str, value: Any, display: Display) -> str:
        field, unit = self.skill.fields[name], self.form.units.get(name)
        if isinstance(field, AMOUNTS) and value and unit:
            usual = unit is field.unit and unit is display.unit(unit)
            if not usual and is_exact(field, value, unit):
                return figure(field.unit.to(unit, value)) + unit.symbol
        return field.write(value)


def own_key(skill: Skill, who: str) -> str:
    """The key, among the saved situations, of what a character brings to a skill."""
    return f"{skill.key} {who}"


def remembered_draft(skill: Skill, situations: Mapping[str, str], who: str) -> Draft:
    """A skill's form as it was left."""
    has_own = own_key(skill, who) in situations
    return Draft(skill, situations).load(situations.get(skill.key, ""), who, keeps_theirs=has_own)
