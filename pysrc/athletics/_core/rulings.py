"""Our own readings and guesses, each declared beside the condition under which it matters."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .fields import Choice, Field, Values

RULING = "Our ruling"
ASSUMED = "Assumed"
BOOK = "Core book, via fan digests"
HOUSE_RULE = "House rule"

Condition = Callable[[Any, Any], object]


class Note(NamedTuple):
    kind: str
    text: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"


class Ruling(NamedTuple):
    kind: str
    subject: str | Field[Any]  # Its wording, or the house rule that sets it.
    matters: Condition

    def note(self, values: Values) -> Note:
        if isinstance(self.subject, str):
            return Note(self.kind, self.subject)
        field, value = self.subject, values[self.subject.name]
        kind = self.kind if value == field.default else HOUSE_RULE
        if isinstance(field, Choice):
            return Note(kind, field.options[value].hint)
        return Note(kind, f"{field.label} is {field.show(value)}.")


def ruling(subject: str | Field[Any], kind: str = RULING) -> Callable[[Condition], Ruling]:
    """Marks a method of a check that says whether this ruling bears on a result."""
    return lambda matters: Ruling(kind, subject, matters)


def assumed(subject: str | Field[Any]) -> Callable[[Condition], Ruling]:
    return ruling(subject, ASSUMED)
