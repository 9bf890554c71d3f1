"""Draws the odds in three goes, so that a slow phone shows the answer first.

The roll bar comes at once, the chart in the next frame, and the advice when the player pauses.
"""

from functools import lru_cache
from typing import NamedTuple

from athletics._core.check import Check
from athletics._core.odds import Odds, odds
from athletics._core.units import Display
from athletics._games import SKILLS
from athletics._play.advice import Advice, advise, one_more_die
from athletics._play.attempt import Attempt
from athletics._play.party import Character

from ..views import odds as views
from ..views.html import Html, join
from . import dom


class Question(NamedTuple):
    """All that the odds depend on, in a form that can be compared and hashed."""

    skill: str
    values: tuple[tuple[str, object], ...]
    karma_dice: tuple[tuple[str, int], ...]


@lru_cache(maxsize=32)
def _answer(question: Question) -> tuple[Attempt, Odds]:
    check = SKILLS[question.skill](dict(question.values))
    attempt = Attempt(check, None, dict(question.karma_dice), {})
    return attempt, odds(check, attempt.adjust)


def _question(check: Check, karma_dice: dict[str, int]) -> Question:
    return Question(check.key, tuple(check.values.items()), tuple(karma_dice.items()))


def odds_of(check: Check) -> Odds:
    return _answer(_question(check, {}))[1]


class _Wanted(NamedTuple):
    question: Question
    say: Display
    karma_left: int
    in_scene: bool


class Prospects:
    def __init__(self) -> None:
        self._wanted: _Wanted | None = None
        self._charted: tuple[_Wanted, bool] | None = None
        self._advised: _Wanted | None = None
        self.answered = False  # Whether a result is showing.
        self.advice: list[Advice] = []
        self.karma_offers: list[Advice] = []

    def show(
        self,
        check: Check,
        karma_dice: dict[str, int],
        who: Character,
        say: Display,
        *,
        in_scene: bool,
    ) -> Odds:
        left = who.karma_left(who.karma_lent(check))
        wanted = _Wanted(_question(check, karma_dice), say, left, in_scene)
        attempt, now = _answer(wanted.question)
        if wanted != self._wanted:
            self._want(wanted)
            dom.put("glance", views.glance(attempt.check, now, say))
        return now

    def clear(self, instead: Html | str = "", tools: Html | str = "") -> None:
        self._want(None)
        for region, html in {"glance": "", "advice": "", "odds": instead, "tools": tools}.items():
            dom.put(region, html)

    def draw_chart(self) -> None:
        if not (wanted := self._wanted):
            return
        attempt, now = _answer(wanted.question)
        foretold = self.answered and not now.tests
        if self._charted != (wanted, foretold):
            self._charted = wanted, foretold
            dom.put("odds", views.odds_panel(attempt.check, now, wanted.say, answered=foretold))
            dom.put("tools", "" if wanted.in_scene else views.tools(attempt.check))

    def draw_advice(self) -> None:
        if not (wanted := self._wanted) or wanted == self._advised:
            return
        self._advised = question, say, left, in_scene = wanted
        attempt, now = _answer(question)
        self.advice = [] if in_scene else advise(attempt, now, left)
        self.karma_offers = list(one_more_die(attempt, now, left))
        helps = views.advice_panel(attempt.check, now, self.advice, say)
        pledged = dict(question.karma_dice)
        dice = views.karma_dice_panel(attempt.check, now, self.karma_offers, pledged, say)
        dom.put("advice", join(helps, dice))
        dom.mark("advice", "aria-busy", None)

    def _want(self, wanted: _Wanted | None) -> None:
        # Old advice must not be taken while the new is being worked out.
        self._wanted, self._charted, self._advised = wanted, None, None
        self.advice, self.karma_offers = [], []
        dom.mark("advice", "aria-busy", "true")
