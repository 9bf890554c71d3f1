"""The five uses of the Karma Pool."""

from dataclasses import replace
from typing import NamedTuple

from athletics._core.tests import Modifier
from athletics._core.words import counted

from .dice import DiceTest, Roll

_DICE = "Karma dice"


class Use(NamedTuple):
    key: str
    label: str
    cost: int
    fresh: DiceTest | None = None  # The dice that it rolls again.


def rising_cost(times: int) -> int:
    """1 for the first, 2 for the second, and so on."""
    return times * (times + 1) // 2


def with_dice(test: DiceTest, dice: int) -> DiceTest:
    return replace(test, pool=(*test.pool, Modifier(_DICE, dice))) if dice else test


def most_dice(test: DiceTest) -> int:
    """No more than the rating rolled."""
    return test.pool[0].value


def spent_on(roll: Roll) -> int:
    """Points that come back at a refresh. A bought success never does."""
    dice = sum(part.value for part in roll.test.pool if part.label == _DICE)
    return rising_cost(dice) + rising_cost(roll.rerolls) + roll.averted


def uses(roll: Roll) -> list[Use]:
    """What may be spent on a test that has been rolled."""
    if roll.disaster:
        return [Use("avert", "Avert the disaster", 1)]
    if roll.averted:
        return []
    test, found = roll.test, []
    if again := test.count - roll.hits if test.target else 1:
        dice = counted(again, "failed die", "failed dice") if test.target else "the lowest die"
        fresh = replace(test, name="Karma reroll", pool=(Modifier("Rolled again", again),))
        found.append(Use("reroll", f"Reroll {dice}", roll.rerolls + 1, fresh))
    if roll.hits:
        found.append(Use("buy", "Buy a success", 1))
    return found


def spend(roll: Roll, use: Use, fresh: Roll | None) -> Roll:
    """`fresh` is how the dice of `use.fresh` came up."""
    if fresh:
        return replace(_rerolled(roll, fresh), rerolls=roll.rerolls + 1, bought=roll.bought)
    return (
        replace(roll, averted=True) if use.key == "avert" else replace(roll, bought=roll.bought + 1)
    )


def _rerolled(roll: Roll, fresh: Roll) -> Roll:
    test = roll.test
    if test.target:
        if roll.dice and fresh.dice:
            new = iter(fresh.dice)
            return test.score(tuple(d if d >= test.target else next(new) for d in roll.dice))
        return Roll(test, roll.hits + fresh.hits, all_ones=fresh.all_ones and not roll.hits)
    if roll.dice:
        lowest = roll.dice.index(min(roll.dice))
        return test.score((*roll.dice[:lowest], fresh.highest, *roll.dice[lowest + 1 :]))
    highest = max(fresh.highest, roll.highest if test.count > 1 else 0)
    return Roll(test, highest=highest, all_ones=highest == 1)
