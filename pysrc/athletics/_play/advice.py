"""What would help: the changes in the player's own power, found by trying each on the odds."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any, NamedTuple

from .._core.check import Check, Outcome
from .._core.odds import Odds, odds
from .._games.sr3 import karma
from .._games.sr3.dice import DiceTest
from .attempt import Attempt

GOOD_ODDS = 0.6
MOST_SHOWN = 3
_NOTICEABLE = 0.005


class Advice(NamedTuple):
    label: str
    values: dict[str, Any]
    karma_dice: dict[str, int]
    odds: Odds


def advise(attempt: Attempt, now: Odds, karma_left: int) -> list[Advice]:
    """The best few, or none when the odds are good already."""
    if now.chance >= GOOD_ODDS:
        return []
    check = attempt.check

    def tried(label: str, values: dict[str, Any]) -> Advice:
        after = odds(check.but(**values), attempt.adjust)
        return Advice(label, values, dict(attempt.karma_dice), after)

    levers = list(_levers(check))
    found = [tried(*lever) for lever in levers] + list(one_more_die(attempt, now, karma_left))
    if not any(advice.odds.allowed for advice in found):
        # Two things may each forbid the check: a load, and the lack of a run-up.
        pairs = combinations(levers, 2)
        found = [tried(f"{a} and {b.lower()}", x | y) for (a, x), (b, y) in pairs]
    helpful = [advice for advice in found if _gain(check, now, advice.odds) > _NOTICEABLE]
    return sorted(helpful, key=lambda advice: -_gain(check, now, advice.odds))[:MOST_SHOWN]


def one_more_die(attempt: Attempt, now: Odds, karma_left: int) -> Iterator[Advice]:
    """For each test that may take another Karma die, the odds with it."""
    pledged = sum(map(karma.rising_cost, attempt.karma_dice.values()))
    for test in now.tests:
        dice = attempt.karma_dice.get(test.name, 0) + 1
        affordable = pledged + dice <= karma_left
        if isinstance(test, DiceTest) and dice <= karma.most_dice(test) and affordable:
            more = {**attempt.karma_dice, test.name: dice}
            where = f" on the {test.name.lower()}" if len(now.tests) > 1 else ""
            after = odds(attempt.check, attempt._replace(karma_dice=more).adjust)
            yield Advice(f"Spend {dice} Karma for one more die{where}", {}, more, after)


def _levers(check: Check) -> Iterator[tuple[str, dict[str, Any]]]:
    fields: dict[str, Any] = {**check.situation_fields(), **check.stat_fields()}
    for name, field in fields.items():
        value, lever = check.values[name], field.lever
        if lever and lever.only_from in (None, value):
            new = min(value + lever.by, field.high) if lever.by else type(value)(lever.to)
            if new != value:
                yield lever.label, {name: new}


def _gain(check: Check, before: Odds, after: Odds) -> float:
    """On a scale where 1 is all the way from hopeless to certain. Negative if it does harm."""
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
