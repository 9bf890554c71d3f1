"""What the rule gives, and why. It is always in view, above the roll bar."""

from functools import lru_cache
from typing import Any

from athletics._core.account import story
from athletics._core.attempt import begin
from athletics._core.check import Check
from athletics._core.draws import Test
from athletics._core.fields import Whole
from athletics._core.odds import Odds
from athletics._core.play import play
from athletics._core.units import Display
from athletics._core.words import signed

from ..app.drawing.html import Child, Html, h, join
from ..app.drawing.widgets import button
from . import actions
from .proposal import Proposal, weighed


@lru_cache(maxsize=4)
def answer(proposed: Proposal | None, display: Display, version: str, sample: bool) -> Html:
    if not proposed:
        return Html()
    attempt, odds = weighed(proposed)
    whose = sample and (h("span.tag", "Sample"), " ")
    first, second = _lines(attempt.check, odds, display)
    lines = h("div", h("p", whose, first), second and h("p", second))
    return join(lines, _nudges(attempt.check, version))


def _nudges(check: Check, version: str) -> Child:
    """Draws − and +, if they move the test that is shown or have been used."""
    if not check.nudge:
        return None
    name, step = check.nudge
    field, now = check.fields[name], check.values[name]
    test, nearby = _first_test(check), (check.but(**{name: now + by}) for by in (-1, 1))
    if now == field.default and all(_first_test(each) == test for each in nearby):
        return None

    def nudge(harder: int, label: str) -> Child:
        at_its_end = isinstance(field, Whole) and not field.low <= now + harder * step <= field.high
        face = h("small", field.label.split()[0]), f" {signed(harder * step)}"
        spoken = h("span.unseen", f": {label}")
        return button((face, spoken), actions.nudge(version, harder), disabled=at_its_end)

    pair = [nudge(-1, "Easier by 1"), nudge(1, "Harder by 1")]
    return h("div.nudges", pair[::step])


def _first_test(check: Check) -> Test[Any] | None:
    return begin(check, typed=True).awaited()


def _lines(check: Check, odds: Odds, display: Display) -> tuple[Child, Child]:
    gives = check.gives(display) if odds.allowed else ""
    if not odds.tests:
        first, *rest = story(play(check, lambda test: test.spread()[0][0]), display)
        return h("b", first), gives or " ".join(rest[:1])
    test = odds.tests[0]
    what, why, _ = test.demand()
    costs = check.costs(display)
    if gives and check.headline.leads:  # The amount matters more than the test does.
        asks = bool(test.target) and f"{test.name}: ", what, " ", why
        return h("b", gives), (asks, costs and f" · {costs}")
    more = " · ".join(filter(None, (gives, costs)))
    return (h("b", what), " ", why), more
