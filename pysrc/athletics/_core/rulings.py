"""Our own readings and guesses, each declared beside the condition under which it matters."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .fields import Choice, Field, Values
from .units import AS_WRITTEN, Display

RULING = "Our ruling"
ASSUMED = "Assumed"
HOUSE_RULE = "House rule"
WAIVED = "Waived by the GM"
CONFIRMED = "Confirmed by your table"

Condition = Callable[[Any, Any], object]
Subject = str | Callable[[Display], str] | Field[Any]  # Its wording, or the house rule for it.


class Note(NamedTuple):
    kind: str
    text: str

    def __str__(self) -> str:
        return f"{self.kind}: {self.text}"


class Ruling(NamedTuple):
    kind: str
    subject: Subject
    matters: Condition

    def claim(self, values: Values) -> str:
        """What a table with the book can confirm. Settings save it, so a guess keeps its name."""
        if isinstance(field := self.subject, Field):
            return f"{field.name}={field.write(values[field.name])}"
        return self.matters.__name__.lstrip("_")

    def note(self, values: Values, display: Display = AS_WRITTEN) -> Note:
        kind, subject = self.kind, self.subject
        if isinstance(subject, Field):
            value = values[subject.name]
            kind = kind if value == subject.default else HOUSE_RULE
            if isinstance(subject, Choice):
                text = subject.options[value].hint
            else:
                text = f"{subject.label} is {subject.show(value)}."
        else:
            text = subject if isinstance(subject, str) else subject(display)
        confirmed = self.kind == ASSUMED and self.claim(values) in display.confirmed
        return Note(CONFIRMED if confirmed else kind, text)


def ruling(subject: Subject, kind: str = RULING) -> Callable[[Condition], Ruling]:
    """Marks a method of a check that says whether this ruling bears on a result."""
    return lambda matters: Ruling(kind, subject, matters)


def assumed(subject: Subject) -> Callable[[Condition], Ruling]:
    return ruling(subject, ASSUMED)
