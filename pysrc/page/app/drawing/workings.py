"""A test, its modifiers and its verdict, as every view shows them."""

from collections.abc import Iterable
from typing import Any

from athletics._core.check import Check, Outcome
from athletics._core.draws import Sum, Test
from athletics._core.rulings import Note
from athletics._core.words import figure, signed

from .html import Child, Html, h
from .icons import icon

_OUTCOME_ICONS = {
    Outcome.SUCCESS: "tick",
    Outcome.AUTOMATIC: "tick",
    Outcome.FAILURE: "close",
    Outcome.DISASTER: "warning",
    Outcome.NOT_ALLOWED: "ban",
}


def verdict(outcome: Outcome, name: str) -> Html:
    return h(f"span.verdict.is-{outcome}", icon(_OUTCOME_ICONS[outcome]), name)


def test_line(test: Test[Any], *more: Child) -> Html:
    return h("p.test", h("span", h("b", test.name), " ", str(test)), more)


def breakdown(total: Sum) -> Html:
    """One named term for each modifier."""
    terms = (
        h("span.term", h("b", signed(part.value) if n else figure(part.value)), " ", part.label)
        for n, part in enumerate(total.parts)
    )
    return h(
        "p.sum", h("span.total", f"{total.label} {figure(total.total)}"), [(" ", t) for t in terms]
    )


def aids(check: Check) -> Html:
    return rulings(Note(aid.name, aid.does) for aid in check.aids())


def rulings(notes: Iterable[Note]) -> Html:
    items = [h("li", h("b", f"{kind}: "), text) for kind, text in notes]
    return h("ul.notes", items) if items else Html()
