"""A result in words."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from .chat_text import chat_line, chat_name, chat_words
from .check import Check, Result
from .draws import Draw
from .fields import Choice, Switch, Text
from .rulings import ASSUMED, HOUSE_RULE, WAIVED
from .units import Display

_WITH = "  With "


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
    return lines + [f"{_WITH}{aid.name}: {aid.does}" for aid in result.check.aids()]


class Account(NamedTuple):
    """All that is said of a result, fixed as text."""

    who: str
    title: str
    situation: str
    verdict: str
    story: list[str]
    workings: list[str]
    notes: list[str]

    def in_a_line(self) -> str:
        answer, *details = self.story
        return " ".join([f"{answer.rstrip('.')}.", *details])

    def as_lines(self) -> list[str]:
        """The long account, with every name as it was typed."""
        told = f"{self.verdict}: {self.in_a_line()}" if self.verdict else self.in_a_line()
        heading = f"{self.who}: {self._heading()}" if self.who else self._heading()
        return [heading, told, *self.workings, *self.notes]

    def plain(self) -> str:
        """The long account, for a MUSH or a chat."""
        lines = self._signed().as_lines()
        return "\n".join(("  " if line.startswith(" ") else "") + chat_line(line) for line in lines)

    def brief(self, rolls: Iterable[str], bought: str = "", usual: Container[str] = ()) -> str:
        """One line, for a MUSH or a chat.

        It ends with what makes the numbers differ from the published page's: dice that were
        `bought`, abilities, effects, and any note that is not among the `usual` ones.
        """
        aids = (line.removeprefix(_WITH) for line in self.workings if line.startswith(_WITH))
        helped = ", ".join(filter(None, (bought, *map(_aid_in_brief, aids))))
        why = [f"With {helped}"] if helped else []
        notes = [note.partition(": ") for note in self.notes]
        for kind in (WAIVED, HOUSE_RULE, ASSUMED):
            if texts := [text for each, _, text in notes if each == kind and text not in usual]:
                why.append(f"{kind}: {' '.join(texts)}")
        told = f"{self.verdict} - {self.in_a_line()}" if self.verdict else self.in_a_line()
        return " | ".join(map(chat_words, [self._signed().as_lines()[0], *rolls, told, *why]))

    def _heading(self) -> str:
        return f"{self.title} ({self.situation})" if self.situation else self.title

    def _signed(self) -> "Account":
        return self._replace(who=self.who and chat_name(self.who))


def _aid_in_brief(line: str) -> str:
    """Shortens "Name: what it does (its source)" to "Name (what it does)"."""
    name, _, does = line.rpartition(": ")
    return f"{name} ({does.partition(' (')[0]})"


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
