"""What the rule gives, and why. It is always in view, above the roll bar."""

from functools import lru_cache

from athletics._core.account import story
from athletics._core.check import Check
from athletics._core.odds import Odds
from athletics._core.play import play
from athletics._core.units import Display

from ..app.drawing.html import Child, Html, h, join
from ..app.drawing.widgets import button
from . import actions
from .proposal import Proposal, weighed


@lru_cache(maxsize=4)
def answer(proposed: Proposal | None, display: Display, version: str) -> Html:
    if not proposed:
        return Html()
    attempt, odds = weighed(proposed)
    check = attempt.check
    nudges = (
        check.nudge
        and check.tested
        and h(
            "div.nudges",
            button("−", actions.nudge(version, -1), aria_label="Easier by 1"),
            button("+", actions.nudge(version, 1), aria_label="Harder by 1"),
        )
    )
    return join(h("div", _lines(check, odds, display)), nudges)


def _lines(check: Check, odds: Odds, display: Display) -> Child:
    gives = check.gives(display) if odds.allowed else ""
    if not odds.tests:
        first, *rest = story(play(check, lambda test: test.spread()[0][0]), display)
        return h("p", h("b", first)), h("p", gives or " ".join(rest[:1]))
    what, why, _ = odds.tests[0].demand()
    if gives and check.headline.leads:  # The amount matters more than the test does.
        return h("p", h("b", gives)), h("p", what, " ", why)
    return h("p", h("b", what), " ", why), gives and h("p", gives)
