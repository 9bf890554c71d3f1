"""What would help: the changes in the player's own power, found by trying each on the odds."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from .._core.attempt import Attempt, Boosts
from .._core.check import Check, Outcome
from .._core.fields import Fields
from .._core.odds import Odds, odds
from .._core.units import Display
from .._core.words import percent
from .._games import GAMES

GOOD_ODDS = 0.6
MOST_SHOWN = 3
NOTICEABLE = 0.03


class Advice(NamedTuple):
    label: str
    values: dict[str, Any]
    boosts: Boosts
    odds: Odds


def gist(check: Check, odds: Odds, display: Display) -> tuple[str, str]:
    """Returns the odds as one figure and its caption."""
    headline = check.headline
    if not odds.allowed:
        return "Not allowed", "as things stand"
    if headline.leads and odds.spread:
        if len(odds.spread) == 1:
            return headline.show(next(iter(odds.spread)), display), "for certain"
        # An average shown as 0 would promise what is only likely.
        mean = round(Fraction(max(odds.mean, 0.01)), 1 if odds.mean >= 1 else 2)
        return headline.show(mean, display), "on average"
    if not odds.tests and odds.chance:
        return "Sure", "no test needed"
    return percent(odds.chance), "success"


def gain_told(check: Check, before: Odds, after: Odds, display: Display) -> str:
    """Says how the odds would change. Empty if the change is too small to show."""
    old, (new, caption) = gist(check, before, display)[0], gist(check, after, display)
    if not before.allowed:
        return f"Allowed: {new} {caption}"
    if old != new:
        return f"{old} → {new} {caption}"
    old, new = (percent(each.of(Outcome.DISASTER)) for each in (before, after))
    disaster = check.outcome_name(Outcome.DISASTER).lower()
    return f"Only makes {disaster} less likely: {old} → {new}" if old != new else ""


def advise(attempt: Attempt, now: Odds, points: int, display: Display) -> list[Advice]:
    """Finds the few changes that would help most. There are none when the odds are good already."""
    if now.chance >= GOOD_ODDS:
        return []
    check = attempt.check

    def tried(label: str, values: dict[str, Any]) -> Advice:
        return Advice(label, values, attempt.boosts, odds(check.but(**values), attempt.adjust))

    changes = list(levers(check))
    found = [tried(*lever) for lever in changes] + list(one_more_die(attempt, now, points))
    if not any(advice.odds.allowed for advice in found):
        # Two things may each forbid the check: a load, and the lack of a run-up.
        pairs = combinations(changes, 2)
        found = [tried(f"{a} and {b.lower()}", x | y) for (a, x), (b, y) in pairs]
    helpful = [
        advice
        for advice in found
        if _gain(check, now, advice.odds) >= NOTICEABLE
        and gain_told(check, now, advice.odds, display)
    ]
    return sorted(helpful, key=lambda advice: -_gain(check, now, advice.odds))[:MOST_SHOWN]


def one_more_die(attempt: Attempt, now: Odds, points: int) -> Iterator[Advice]:
    """Works out the odds with one more die, for each test that can be bought one."""
    for label, boosts in GAMES[attempt.check.game].boost_offers(now.tests, attempt.boosts, points):
        yield Advice(label, {}, boosts, odds(attempt.check, attempt._replace(boosts=boosts).adjust))


def levers(check: Check, more: Fields | None = None) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yields each change that the player could make to a check, or to `more` of its fields."""
    fields: dict[str, Any] = {**(more or {}), **check.obstacle_fields(), **check.stat_fields()}
    for name, field in fields.items():
        value, lever = check.values.get(name), field.lever
        if lever and value is not None and lever.only_from in (None, value):
            new = min(value + lever.by, field.high) if lever.by else type(value)(lever.to)
            if new != value:
                yield lever.label, {name: new}


def _gain(check: Check, before: Odds, after: Odds) -> float:
    """Scores a change, where 1 is all the way from hopeless to certain.

    Negative if it does harm.
    """
    if not after.allowed:
        return 0
    leads = check.headline.leads and after.spread
    if not before.allowed:
        return after.chance or float(bool(leads))
    sign = 1 if check.headline.more_is_better else -1
    better = sign * (after.mean - before.mean) / max(abs(before.mean), abs(after.mean), 1e-9)
    if leads:
        return better
    safer = before.of(Outcome.DISASTER) - after.of(Outcome.DISASTER)
    return after.chance - before.chance or safer
