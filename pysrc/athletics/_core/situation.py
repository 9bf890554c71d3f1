"""A skill's inputs: which are the obstacle's, which the character's, and which count."""

from functools import cache, cached_property
from typing import Any, ClassVar, Self

from .effects import Effect, Effects
from .fields import Fields, Inputs, changed


class Situation(Inputs):
    """One character facing one obstacle, under a table's house rules."""

    key: ClassVar[str]  # As in a link: the game, a slash and the skill.
    character_fields: ClassVar[Fields]
    house_fields: ClassVar[Fields]
    reads: ClassVar[tuple[str, ...]]  # The character's fields and house rules that it uses.
    asks_for: ClassVar[tuple[str, ...]] = ()  # Character's fields that the form asks for in place.
    borrows: ClassVar[tuple[str, ...]] = ()  # Character's fields that are the obstacle's here.

    @classmethod
    @cache
    def situation_fields(cls) -> Fields:
        """The skill's own fields."""
        shared = {*cls.character_fields, *cls.house_fields}
        return {name: field for name, field in cls.fields.items() if name not in shared}

    @classmethod
    @cache
    def personal_fields(cls) -> Fields:
        """The fields for what a person brings or chooses."""
        return {name: field for name, field in cls.fields.items() if field.personal}

    @classmethod
    @cache
    def obstacle_fields(cls) -> Fields:
        """The skill's own fields, and any that it borrows from the character."""
        return {**{name: cls.fields[name] for name in cls.borrows}, **cls.situation_fields()}

    @classmethod
    @cache
    def stat_fields(cls) -> Fields:
        """The character's fields that it reads and does not borrow."""
        own = set(cls.reads) - set(cls.borrows)
        return {name: field for name, field in cls.character_fields.items() if name in own}

    @classmethod
    @cache
    def effects_field(cls) -> Effects | None:
        return next((f for f in cls.character_fields.values() if isinstance(f, Effects)), None)

    @property
    def name(self) -> str:
        return self.key.partition("/")[2]

    @cached_property
    def in_effect(self) -> tuple[Effect, ...]:
        """The character's effects that are switched on, and bear on this skill."""
        return tuple(effect for effect in self.bearing_effects() if effect.on)

    def bearing_effects(self) -> list[Effect]:
        field = self.effects_field()
        if not field or field.name not in self.reads:
            return []
        return [effect for effect in self.values[field.name] if field.bears(effect, self.name)]

    def counts(self, name: str) -> bool:
        """Whether an input belongs in this check's link. A sparse one does only once it is set."""
        return not self.fields[name].sparse or self.values[name] != self.defaults[name]

    def inputs(self) -> dict[str, Any]:
        """All that the result depends on."""
        names = filter(self.counts, (*self.situation_fields(), *self.reads))
        found = {name: self.values[name] for name in names}
        if (field := self.effects_field()) and found.pop(field.name, None) and self.in_effect:
            found[field.name] = self.in_effect
        return found

    def brought(self) -> dict[str, Any]:
        """What this person brings to the obstacle."""
        return changed(self.personal_fields(), self.values)

    def bare(self) -> Self:
        """The obstacle as anyone else meets it."""
        return self.but(**{name: self.defaults[name] for name in self.brought()})

    def mistake(self) -> str:
        """Why inputs that each read well cannot go together, if they cannot."""
        return ""
