"""A skill's form, and the obstacle that is set up on it."""

from collections.abc import Mapping
from typing import Any, Self
from urllib.parse import urlencode

from athletics._core.check import Skill, Waivable, has_control
from athletics._core.fields import AMOUNTS, Field, Values
from athletics._core.links import read_query, typed_units
from athletics._core.units import Display
from athletics._core.words import figure
from athletics._play.preferences import own_key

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
        self.from_words = False
        self.form = Form(form_id(skill), {**skill.obstacle_fields(), **stat_controls(skill)})
        self.obstacle: dict[str, Any] = {}
        prefix = own_key(skill.key, "")
        self.brought = {  # By character.
            key.removeprefix(prefix): self._read(query)
            for key, query in (situations or {}).items()
            if key.startswith(prefix)
        }
        self._saved = dict(self.brought)

    def load(self, query: str, who: str, *, keeps_theirs: bool) -> Self:
        """Sets the obstacle from a query, and unless `keeps_theirs`, what a character brings."""
        theirs = self.brought.pop(who, {})
        self.drop_waivers()
        self.change(who, self._read(query))
        if keeps_theirs:
            self.brought[who] = theirs
            self.drop_waivers()
        return self

    def drop_waivers(self) -> None:
        """Takes back the GM's waivers, each of which was for one obstacle."""
        waiver = self.skill.waiver if issubclass(self.skill, Waivable) else ""
        for who, own in self.brought.items():
            self.brought[who] = {name: value for name, value in own.items() if name != waiver}

    def to_save(self, display: Display) -> dict[str, str]:
        """The queries to save. Those that are as they were are left for other tabs to change."""
        edited = {who: own for who, own in self.brought.items() if own != self._saved.get(who, {})}
        self._saved = dict(self.brought)
        own = {own_key(self.skill.key, who): values for who, values in edited.items()}
        every = {self.skill.key: self.obstacle, **own}
        return {key: self.query(values, display) for key, values in every.items()}

    def values(self, who: str) -> dict[str, Any]:
        # Gear can be a way of going up, which does not count once the obstacle goes down.
        defaults = self.skill.defaults
        decided = {name: value for name, value in self.obstacle.items() if value != defaults[name]}
        return self.obstacle | self.brought.get(who, {}) | decided

    def change(self, who: str, values: Values) -> None:
        given = {**self.values(who), **values}
        own = self.skill(given).brought()
        theirs = {*own, *self.skill.personal_fields()}
        before = self.skill(self.obstacle).values
        self.obstacle = {name: value for name, value in given.items() if name not in theirs}
        untouched = {k: v for k, v in self.brought.get(who, {}).items() if k not in values}
        self.brought[who] = untouched | own
        shared = (k for k in values if k not in theirs and not self.skill.fields[k].rare)
        if theirs.isdisjoint(values) and any(values[name] != before[name] for name in shared):
            self.drop_waivers()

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


def remembered_draft(skill: Skill, situations: Mapping[str, str], who: str) -> Draft:
    """A skill's form as it was left."""
    has_own = own_key(skill.key, who) in situations
    draft = Draft(skill, situations)
    draft.load(situations.get(skill.key, ""), who, keeps_theirs=has_own).drop_waivers()
    return draft
