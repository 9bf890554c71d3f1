"""The Karma Pool: what its uses cost, and how likely each is to help."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from athletics._core.attempt import Attempt, Boosts
from athletics._core.check import Result
from athletics._core.draws import Draw, Test
from athletics._core.errors import InputError
from athletics._core.fields import Values, Whole
from athletics._core.game import Shift
from athletics._core.odds import endings, honest

from .dice import KARMA_DICE, DiceTest, Roll, Use

SPENT = Whole("Karma spent", 0, 100, 0).named("karma_spent")
# These two let an import tell a pool that has grown from one that has yet to record a loss.
LOST = Whole("Karma lost for good", 0, 1000, 0).named("karma_lost")
ON_FILE = Whole("Karma Pool on file", 0, 1000, 0).named("karma_on_file")  # Before any loss.


def rising_cost(times: int) -> int:
    """The cost of so many uses: 1 for the first, 2 for the second, and so on."""
    return times * (times + 1) // 2


def left(values: Values, lent: int = 0) -> int:
    return max(0, int(values["karma_pool"] + lent - values["karma_spent"]))


def spent_on(roll: Roll) -> int:
    """Points that come back at a refresh. A bought success never does."""
    dice = sum(part.value for part in roll.test.pool if part.label == KARMA_DICE)
    return rising_cost(dice) + rising_cost(roll.rerolls) + roll.averted


def bill(draws: Iterable[Draw], paid: Shift, values: Values, lent: int, who: str) -> Shift:
    rolls = [draw for draw in draws if isinstance(draw, Roll)]
    spent, lost = sum(map(spent_on, rolls)), sum(roll.bought for roll in rolls)
    # Points that only a link gave cannot be lost from the character's own pool.
    own = min(lost, values["karma_pool"] - paid.get("karma_pool", 0))
    due = {"karma_spent": spent + lost - own, "karma_pool": -own, "karma_lost": own}
    more = {name: amount - paid.get(name, 0) for name, amount in due.items()}
    check_price(more, values, lent, who)
    return {name: amount for name, amount in more.items() if amount}


def check_price(price: Shift, values: Values, lent: int, who: str) -> None:
    cost = price.get("karma_spent", 0) - price.get("karma_pool", 0)
    if cost > (points := left(values, lent)):
        raise InputError(f"That takes {cost} Karma, and {who} has {points} left.")


def dice_offers(
    tests: tuple[Test[Any], ...], boosts: Boosts, points: int
) -> Iterator[tuple[str, Boosts]]:
    pledged = sum(map(rising_cost, boosts.values()))
    for test in tests:
        dice = boosts.get(test.name, 0) + 1
        # No more than the rating rolled.
        if isinstance(test, DiceTest) and dice <= test.pool[0].value and pledged + dice <= points:
            where = f" on the {test.name.lower()}" if len(tests) > 1 else ""
            yield f"Spend {dice} Karma for one more die{where}", {**boosts, test.name: dice}


def chance_of_helping(attempt: Attempt, result: Result, roll: Roll, use: Use) -> float:
    """The chance that a use of Karma betters the result, with every other die staying as it is."""
    fresh = use.fresh.spread() if use.fresh else [(None, 1.0)]
    check, kept = attempt.check, {**attempt.draws, **{d.test.name: d for d in result.draws}}

    def spread(asked: Test[Any]) -> Sequence[tuple[Draw, float]]:
        test = attempt.adjust(asked)
        if test.name == roll.test.name:
            return [(roll.after(use, dice), chance) for dice, chance in fresh]
        if isinstance(old := kept.get(test.name), Roll) and isinstance(test, DiceTest):
            return old.recount_spread(test)
        return test.spread()

    now = check.merit(result.outcome, result.facts)
    chances: dict[bool, float] = {}
    for ending, chance in endings(check, spread):
        better = check.merit(*ending) > now
        chances[better] = chances.get(better, 0) + chance
    return honest(chances).get(True, 0.0)
