"""A result in words."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from .check import Check, Result
from .draws import Draw
from .fields import Choice, Switch, Text
from .units import Display
from .words import plain_marks


def story(result: Result, display: Display) -> list[str]:
    """The answer first, then any detail."""
    if not result.allowed and (refusal := result.check.refusal(display)):
        return [text for text in refusal if text]
    return result.check.tell(result, display)


def situation(check: Check, display: Display, leaving_out: Container[str] = ()) -> str:
    """The obstacle in a line, leaving out what is switched off or zero."""
    parts = []
    for name, field in check.obstacle_fields().items():
        value = check.values[name]
        if (
            name in leaving_out
            or field.is_replaced(check.values)
            or not (value or field.default)
            or value == "none"
            or (field.rare and value == field.default)
        ):
            continue
        if isinstance(field, Switch):
            parts.append(field.label if value else f"{field.label}: no")
        elif isinstance(field, Choice | Text) and field.short == field.label:
            parts.append(field.show(value, display))
        else:
            parts.append(f"{field.short} {field.show(value, display)}")
    return ", ".join(parts)


def dice_line(draw: Draw) -> str:
    return f"{draw.test.name}, {draw.test}: {draw}"


def workings(result: Result) -> list[str]:
    """Each test's dice or cards, and the reason for its numbers."""
    lines = []
    for draw in result.draws:
        lines.append(dice_line(draw))
        if draw.remark:
            lines.append(f"  {draw.remark}")
        lines += [f"  {total}" for total in draw.test.sums() if len(total.parts) > 1]
    return lines + [f"  With {aid.name}: {aid.does}" for aid in result.check.aids()]


class Account(NamedTuple):
    """All that is said of a result, fixed as text."""

    who: str
    title: str
    situation: str
    verdict: str
    story: list[str]
    workings: list[str]
    notes: list[str]

    def dice_lines(self) -> list[str]:
        return [line for line in self.workings if not line.startswith(" ")]

    def in_a_line(self) -> str:
        answer, *details = self.story
        return " ".join([f"{answer.rstrip('.')}.", *details])

    def plain(self) -> str:
        """The long account."""
        told = f"{self.verdict}: {self.in_a_line()}" if self.verdict else self.in_a_line()
        return self._signed("\n".join([self._heading(), told, *self.workings, *self.notes]))

    def brief(self, rolls: Iterable[str]) -> str:
        """One line, for a MUSH or a chat."""
        told = f"{self.verdict} - {self.in_a_line()}" if self.verdict else self.in_a_line()
        return self._signed(" | ".join([self._heading(), *rolls, told]))

    def _heading(self) -> str:
        return f"{self.title} ({self.situation})" if self.situation else self.title

    def _signed(self, text: str) -> str:
        return f"{self.who}: {plain_marks(text)}" if self.who else plain_marks(text)


def account(result: Result, display: Display, who: str = "") -> Account:
    check = result.check
    return Account(
        who,
        check.title,
        situation(check, display),
        check.outcome_name(result.outcome),
        story(result, display),
        workings(result),
        [str(note) for note in check.notes(result, display)],
    )
